#include "../check.h"

#include <string.h>
#include <wchar.h>

struct point { int x, y; };
struct shape { char name[6]; struct point corners[3]; union { char tag; double size; }; const char *note; };

static int calls;
static int next(void) { return ++calls; }

__attribute__((noinline)) static void dirty(void) {
    volatile char junk[60000];
    for (unsigned i = 0; i < sizeof junk; i++) junk[i] = 0x5a;
}

static long sum(const int *numbers, int count) {
    long total = 0;
    while (count--) total += *numbers++;
    return total;
}

__attribute__((noinline)) static void automatic(int n) {
    struct shape shape = {"tri", {{1, 2}, [2].y = n}, .note = "note"};
    CHECK(memcmp(shape.name, "tri\0\0", 6) == 0 && shape.corners[0].y == 2 && shape.corners[1].x == 0);
    CHECK(shape.corners[2].x == 0 && shape.corners[2].y == n && shape.tag == 0 && shape.note[3] == 'e');

    int mixed[20] = {1, 2, 3, 4, 5, 6, n, 8, 9, 10, 11, 12, [18] = 1};
    int sparse[5000] = {1, 2, 3, 4, 5, [4000] = 1, 2, 3, 4, 5};
    int filled[3000] = {[1 ... 2998] = 2};
    int once[100] = {[10 ... 89] = next()};
    CHECK(sum(mixed, 20) == 72 + n && sum(sparse, 5000) == 30 && sparse[4004] == 5);
    CHECK(sum(filled, 3000) == 5996 && sum(once, 100) == 80 && calls == 1);

    char exact[3] = "abc", padded[300] = "abc", empty[40] = "";
    wchar_t wide[] = L"ab";
    CHECK(exact[2] == 'c' && padded[2] == 'c' && padded[299] == 0 && empty[39] == 0 && wcslen(wide) == 2);
    struct shape edited = {.name = "abcd", .name[1] = 'X'};
    CHECK(strcmp(edited.name, "aXcd") == 0);

    for (int i = 0; i < 3; i++) {
        struct point *fresh = &(struct point){.y = i};
        CHECK(fresh->x++ == 0 && fresh->y == i);
    }
    union number { int whole; double real; } number = (union number)n;
    CHECK(number.whole == n && (int[]){n, 4}[1] == 4);
}

int main(void) {
    dirty();
    automatic(7);
}
