/* Counts the entries of the functions that GCC has built with -finstrument-functions, and prints them by address. */
#include <stdint.h>
#include <stdio.h>

enum { SLOTS = 1 << 16 };
static struct { void *function; unsigned long count; } slots[SLOTS];

void __cyg_profile_func_enter(void *function, void *caller) {
    size_t at = (uintptr_t)function % SLOTS;
    (void)caller;
    while (slots[at].function && slots[at].function != function) at = (at + 1) % SLOTS;
    slots[at].function = function;
    slots[at].count++;
}

__attribute__((destructor)) static void print_entries(void) {
    for (size_t at = 0; at < SLOTS; at++)
        if (slots[at].function) fprintf(stderr, "%016jx %lu\n", (uintmax_t)(uintptr_t)slots[at].function, slots[at].count);
}
