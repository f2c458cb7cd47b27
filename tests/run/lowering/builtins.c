#include "../check.h"

#include <limits.h>
#include <math.h>
#include <string.h>

struct holes { char a; int b : 3; double c; char d[3]; };

__attribute__((noinline)) static int stack_memory(int size) {
    char *first = __builtin_alloca(size), *second = __builtin_alloca_with_align(size, 512);
    memset(first, 1, size);
    memset(second, 2, size);
    return first[size - 1] + second[0] + (unsigned long)second % 64;
}

int main(void) {
    volatile unsigned bits = 0x00f01200, none = 0;
    CHECK(__builtin_clz(bits) == 8 && __builtin_clzll(bits) == 40 && __builtin_ctz(bits) == 9);
    CHECK(__builtin_popcount(bits) == 6 && !__builtin_parity(bits) && __builtin_ffs(bits) == 10 && !__builtin_ffs(none));
    CHECK(__builtin_clrsb(bits) == 7 && __builtin_clrsb(~bits) == 7 && __builtin_clrsb(none) == 31);
    CHECK(__builtin_clrsb(~none) == 31 && __builtin_bswap32(bits) == 0x0012f000 && __builtin_bswap16(bits) == 0x12);

    volatile int most = INT_MAX, minus = -1;
    int result;
    unsigned char small;
    CHECK(__builtin_add_overflow(most, 1, &result) && result == INT_MIN && !__builtin_sub_overflow(most, 1u, &result));
    CHECK(!__builtin_mul_overflow(minus, -255L, &small) && small == 255 && __builtin_add_overflow(minus, 0u, &small));
    CHECK(__builtin_abs(minus) == 1 && __builtin_expect(most, minus++) == INT_MAX && minus == 0);

    volatile double half = -2.5, zero = 0, tiny = 1e-310;
    CHECK(fabs(half) == 2.5 && floor(half) == -3 && ceil(half) == -2 && round(half) == -3 && rint(half) == -2);
    CHECK(copysign(1, half) == -1 && fmax(half, NAN) == half && fma(half, 2, 1) == -4 && sqrt(half * half) == 2.5);
    CHECK(fpclassify(half) == FP_NORMAL && fpclassify(zero) == FP_ZERO && fpclassify(tiny) == FP_SUBNORMAL);
    CHECK(isnan(zero / zero) && __builtin_isinf_sign(half / zero) == -1 && !isnormal(tiny) && isfinite(tiny));
    CHECK(isless(half, zero) && !isgreaterequal(half, NAN) && islessgreater(half, 0) && isunordered(half, NAN));
    CHECK(__builtin_powi(half, 2) == 6.25 && stack_memory(100) == 3);

    char text[8] = "abcdef";
    CHECK(memmove(text + 1, text, 3) == text + 1 && __builtin_memcpy(text, "z", 1) == text && !strcmp(text, "zabcef"));
    CHECK(__builtin_object_size(text + 2, 0) == 6 && __builtin_constant_p(3 * 4) && !__builtin_constant_p(most));
    CHECK(__builtin_assume_aligned(text, 1) == text && __builtin_frame_address(0) && __builtin_return_address(0));
    __builtin_prefetch(text + minus++);
    CHECK(minus == 1);

    struct holes dirty, clean;
    memset(&dirty, 0xff, sizeof dirty);
    memset(&clean, 0, sizeof clean);
    dirty.a = clean.a = 1, dirty.b = clean.b = -1, dirty.c = clean.c = 2;
    memset(clean.d, 0xff, sizeof clean.d);
    __builtin_clear_padding(&dirty);
    CHECK(memcmp(&dirty, &clean, sizeof dirty) == 0);
    CHECK(__builtin_add_overflow_p(minus, 3, dirty.b) && !__builtin_add_overflow_p(minus, 2, dirty.b));
}
