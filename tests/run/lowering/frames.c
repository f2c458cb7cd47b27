#include "../check.h"

__attribute__((noinline)) static void jump_by_copy(void **buffer) {
    void *copy[5];
    __builtin_memcpy(copy, buffer, sizeof copy);
    __builtin_longjmp(copy, 1);
}

int main(void) {
    void *buffer[5];
    volatile int rounds = 0;
    if (__builtin_setjmp(buffer) == 0) {
        rounds++;
        jump_by_copy(buffer);
    }
    CHECK(rounds == 1);
    CHECK((char *)__builtin_dwarf_cfa() > (char *)buffer && (char *)__builtin_dwarf_cfa() < (char *)buffer + 4096);
}
