#include "../check.h"

static int calls;
static int bound(int n) { calls++; return n; }

static int corner(int rows, int columns, int grid[rows++][columns]) {
    columns = 0;
    return grid[rows - 2][sizeof *grid / sizeof **grid - 1];
}

__attribute__((noinline)) static void touch(char *memory) { *(volatile char *)memory = 1; }

/* Each way out of a scope must free its arrays, or these loops overflow the stack. */
static void leaves(int size) {
    for (int i = 0; i < 3000; i++) {
        char a[size];
        touch(a);
        if (i % 3 == 0) continue;
        switch (i % 3) {
        case 1: { char b[size]; touch(b); break; }
        default: { char c[size]; touch(c); goto next; }
        }
    next:;
    }
    int rounds = 0;
again:;
    char d[size];
    touch(d);
    if (++rounds < 3000) goto again;
    for (int i = 0; i < 3000; i++) rounds += ({ char e[size]; touch(e); e[0]; });
    CHECK(rounds == 6000);
}

int main(void) {
    int n = 3;
    typedef int row[bound(n)];
    n = 100;
    row one, many[bound(2)];
    CHECK(sizeof one == 12 && sizeof many == 24 && sizeof(row) == 12 && calls == 2);

    row *cursor = many;
    CHECK((char *)++cursor - (char *)many == 12 && cursor - many == 1 && &cursor[-1][2] == &many[0][2]);
    many[1][2] = 42;
    CHECK(corner(2, 3, many) == 42);

    calls = 0;
    CHECK(sizeof(char[bound(5)][2]) == 10 && calls == 1);
    CHECK(sizeof many[bound(0)] == 12 && calls == 2);
    CHECK(sizeof one[bound(0)] == 4 && _Alignof(int[bound(1)]) == _Alignof(int) && calls == 2);
    CHECK((*((int(*)[bound(3)])many + 1))[2] == 42 && calls == 3);
    __typeof__(one) same;
    __auto_type deduced = (char(*)[bound(7)])0;
    CHECK(sizeof same == 12 && sizeof *deduced == 7 && calls == 4);

    _Alignas(64) char aligned[n];
    CHECK((unsigned long)aligned % 64 == 0);
    leaves(100000);
}
