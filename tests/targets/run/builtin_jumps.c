// A jump restores the register through which an over-aligned frame of variable size reaches its locals, and the
// registers that the caller keeps.
#include "../../run/check.h"

#if defined __arm__ || defined __i386__ || defined __x86_64__
static void *buffer[5];
static volatile int one = 1;

__attribute__((noinline)) static void leave(int count) {
    _Alignas(128) volatile char own[200];
    volatile char more[count];
    own[0] = more[0] = 1;
    __builtin_longjmp(buffer, 1);
}

__attribute__((noinline)) static int come_back(int count) {
    _Alignas(64) volatile int aligned[200];
    char sized[count];
    int rounds = 0;
    aligned[5] = 40, sized[count - 1] = 2;
    if (__builtin_setjmp(buffer) == 0)
        for (;;) rounds = 300, leave(count);
    return rounds + aligned[5] + sized[count - 1];
}

int main(void) {
    int a = one, b = 2 * one, c = 3 * one, d = 4 * one;
    double x = one / 2.0, y = one / 4.0;
    for (int count = 1; count < 100; count += 33) CHECK(come_back(count * one) == 342);
    CHECK(a == 1 && b == 2 && c == 3 && d == 4 && x == 0.5 && y == 0.25);
}
#else
int main(void) {}
#endif
