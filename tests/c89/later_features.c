#include "../run/check.h"

#include <stdarg.h>

struct point { int x, y; };
union either { char text[8]; double real; struct point *point; };
struct flags { _Bool on : 1; unsigned char small : 3; long long wide : 40; int : 0; signed last : 4; };
struct tail { int count; struct { short a, b; }; int items[]; };

static struct point points[] = {[2].y = 5, [0] = {1, 2}};
static union either second = {.real = 1.5}, third = {.point = points + 2};
static struct flags flags = {.wide = -3, .on = 1, .last = -8};
static struct tail tail = {2, {.b = 4}, {7, 9}};
static int *listed = (int[]){1, 2, 3};

int true = 1, bool;

static inline int twice(int n) { return 2 * n; }
static double _Complex square(double _Complex z) { return z * z; }

static int trace(int n, int matrix[n][n]) {
    int total = 0;
    for (int i = 0; i < n; i++) total += matrix[i][i];
    return total;
}

static int twice_over(int count, ...) {
    va_list list, copy;
    va_start(list, count);
    va_copy(copy, list);
    int total = 0;
    while (count--) total += va_arg(list, int) + va_arg(copy, int);
    va_end(copy);
    va_end(list);
    return total;
}

static int class_of(int c) {
    switch (c) {
    case 'a' ... 'z': return 1;
    case '0': return 2;
    }
    return 0;
}

int main(void) {
    CHECK(points[2].y == 5 && points[1].x == 0 && second.real == 0x1.8p0 && third.point->y == 5);
    CHECK(flags.on && flags.wide == -3 && flags.last == -8 && (flags.small -= 1) == 7 && flags.wide == -3);
    CHECK(tail.b == 4 && tail.items[1] == 9 && listed[2] == 3);

    _Bool truth = 256, half = 0.5;
    CHECK(truth == true && !bool && half == 1 && --truth == 0 && --truth == 1);
    double _Complex z = square(1 + 2.0i);
    CHECK(__real__ z == -3 && __imag__ z == 4 && z / z == 1);
    CHECK(((struct point){.y = twice(4)}).y == 8 && ({ int inner = 3; twice(inner); }) == 6);

    // It would run out of memory if an array outlived its block.
    for (int round = 0; round < 100000; round++) {
        int n = 1000 + round % 2, matrix[n][n];
        matrix[n - 1][n - 1] = round;
        CHECK(sizeof matrix == n * n * sizeof(int) && matrix[n - 1][n - 1] == round);
    }
    CHECK(trace(2, (int[2][2]){{1, 2}, {3, 4}}) == 5 && twice_over(2, 3, 4) == 14);
    CHECK(class_of('m') == 1 && class_of('0') == 2 && class_of('!') == 0);

    volatile double infinite = __builtin_inf();
    volatile unsigned bits = 0x00f0;
    CHECK(__builtin_isinf(infinite) && __builtin_isnan(infinite - infinite) && __builtin_signbit(-infinite));
    CHECK(__builtin_popcount(bits) == 4 && __builtin_clz(bits) == 24 && __builtin_bswap32(bits) == 0xf0000000);
    CHECK(sizeof __func__ == 5 && u"é"[0] == 0xe9 && _Generic(bits, unsigned: 1));
}
