#include "../check.h"

int main(void) {
    int value = 5, copy, pair[2] = {1, 2};
    __asm__("" : "=r"(copy) : "0"(value + 1));
    __asm__ volatile("" : "+m"(pair), [named] "+r"(value) : "i"(sizeof(int) * 2), "m"(copy) : "memory");
    CHECK(copy == 6 && value == 5 && pair[1] == 2);
#ifdef __x86_64__
    register long pinned __asm__("r12") = 40;
    long sum;
    __asm__("leaq %c[extra](%%r12), %0" : "=r"(sum) : "r"(pinned), [extra] "i"(1 + 1));
    CHECK(sum == 42);
    __asm__ goto("testl %0, %0; jnz %l[taken]" : : "r"(value) : "cc" : taken);
    return 1;
taken:;
#endif
}
