#include "../check.h"

typedef int ints __attribute__((vector_size(16)));
typedef float floats __attribute__((vector_size(16)));
typedef short shorts __attribute__((vector_size(8)));

#define LANES(v, a, b, c, d) ((v)[0] == (a) && (v)[1] == (b) && (v)[2] == (c) && (v)[3] == (d))

static ints constant = {2, 4, 6};

int main(void) {
    volatile int two = 2;
    ints a = {1, two, 3, 4}, b = {10, 20};
    CHECK(LANES(a + b, 11, 22, 3, 4) && LANES(two * a, 2, 4, 6, 8) && LANES(-a >> 1, -1, -1, -2, -2));
    CHECK(LANES(a < b, -1, -1, 0, 0) && LANES(b % a, 0, 0, 0, 0) && LANES(~a, -2, -3, -4, -5) && LANES(constant, 2, 4, 6, 0));
    a[two] += 5;
    a <<= 1;
    a++;
    CHECK(LANES(a, 3, 5, 17, 9));

    floats f = __builtin_convertvector(a, floats) / 2;
    CHECK(LANES(f, 1.5, 2.5, 8.5, 4.5) && LANES(f > 3, 0, 0, -1, -1) && ((ints)f)[0] == 0x3fc00000);
    CHECK(LANES(__builtin_shuffle(a, b, (ints){4, 0, two, 13}), 10, 3, 17, 20));
    CHECK(LANES(__builtin_shufflevector(a, b, 3, 2, 5, 4), 9, 17, 20, 10));
    CHECK(LANES((shorts)(long long)((shorts){1, 2, 3, two}), 1, 2, 3, 2));
}
