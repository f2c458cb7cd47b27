// feature: `__builtin_apply`
#include "../check.h"

#if defined __x86_64__
static long many(int a, double b, long c, long d, long e, long f, long g, long h, float i) {
    return a + b + c + d + e + f + g + 100 * h + i;
}
static double half(double value) { return value / 2; }
static long double third(int value) { return value / 3.0L; }

#define FORWARD(function) __builtin_return(__builtin_apply((void (*)())function, __builtin_apply_args(), 16))

__attribute__((noinline)) long to_many(int a, double b, long c, long d, long e, long f, long g, long h, float i) {
    FORWARD(many);
}
__attribute__((noinline)) double to_half(double value) { FORWARD(half); }
__attribute__((noinline)) long double to_third(int value) { FORWARD(third); }

int main(void) {
    // More rounds than the x87 has registers.
    for (int round = 0; round < 10; round++) {
        CHECK(to_many(1, 2, 3, 4, 5, 6, 7, 8, 9) == 837);
        CHECK(to_half(5) == 2.5);
        CHECK(to_third(6) == 2);
    }
}
#else
int main(void) {}
#endif
