#include "../check.h"

#include <setjmp.h>
#include <stdarg.h>

struct large { long values[5]; };
typedef union { int *integer; float *real; } pointer __attribute__((transparent_union));

static double old_style(narrow, real, count, numbers) char narrow; float real; int count, numbers[count]; {
    return narrow + real + numbers[count - 1];
}

static int later();
static int first_word(pointer p) { return *p.integer; }
static long spoil(struct large copy) { return ++copy.values[4]; }

static double add(int count, ...) {
    va_list list, copy;
    va_start(list, count);
    va_copy(copy, list);
    double total = va_arg(copy, int);
    va_end(copy);
    while (count--) {
        total += va_arg(list, int);
        total += va_arg(list, double);
        total += va_arg(list, struct large).values[4];
    }
    va_end(list);
    return total;
}

static jmp_buf buffer;
static void nothing(void) {}
static void forward(void) { return nothing(); }

int main(void) {
    int numbers[] = {1, 2};
    CHECK(old_style(257, 0.5f, 2, numbers) == 3.5 && later((char)3, 2.0f) == 6);
    pointer p = {numbers + 1};
    CHECK(first_word(numbers) == 1 && first_word((float *)numbers) == 1 && first_word(p) == 2);
    struct large large = {{[4] = 10}};
    CHECK(spoil(large) == 11 && large.values[4] == 10);
    CHECK(add(2, (char)1, 0.5f, large, 2, 0.25, large) == 24.75);
    forward();

    volatile int rounds = 0;
    if (setjmp(buffer) < 3) longjmp(buffer, ++rounds);
    CHECK(rounds == 3);
}

static int later(int a, double b) { return a * b; }
