#include "../check.h"

/* The same call, folded for static data and computed from operands that are hidden from the compiler. */
#define HIDDEN(x) ({ volatile __auto_type hidden = (x); hidden; })
#define SAME(f, x) do { \
    static __typeof__(f(x)) folded = f(x); \
    CHECK(folded == f(HIDDEN(x))); \
} while (0)

struct aligned { char c; int member __attribute__((aligned(16))); } variable __attribute__((aligned(64)));

_Static_assert(__alignof__(variable) == 64 && __alignof__(variable.member) == 16, "their own alignment");
_Static_assert(__builtin_constant_p(1 + 2) && !__builtin_constant_p(variable.c), "");
_Static_assert(__builtin_strlen("ab\0c") == 2 && __builtin_strcmp("a", "b") < 0, "");
_Static_assert(__builtin_mul_overflow_p(1 << 16, 1 << 15, 0) && !__builtin_mul_overflow_p(1 << 16, 1 << 15, 0u), "");

static double infinity = __builtin_inf(), nan = __builtin_nan("0x5");

int main(void) {
    SAME(__builtin_clz, 0x1234u);
    SAME(__builtin_ctzll, 1ull << 40);
    SAME(__builtin_clrsb, -200);
    SAME(__builtin_ffs, 48);
    SAME(__builtin_popcountl, -2ul);
    SAME(__builtin_parity, 7u);
    SAME(__builtin_bswap64, 0x0102030405060788ull);
    SAME(__builtin_llabs, -9ll);
    SAME(__builtin_fabs, -1.5);
    SAME(__builtin_floor, -1.5);
    SAME(__builtin_roundf, 2.5f);
    SAME(__builtin_sqrt, 2.0);
    SAME(__builtin_sqrt, 0x1p-1073);
    SAME(__builtin_sqrtl, 3.0L);
    SAME(__builtin_isnormal, 1e-310);
    SAME((unsigned long long), 1.8e19);
    SAME((float), 16777217);
    SAME((double), (unsigned __int128)-1);
    SAME((__int128), -1e30L);
    unsigned long long bits;
    __builtin_memcpy(&bits, &nan, sizeof bits);
    CHECK(infinity > 1e308 && bits == 0x7ff8000000000005);
}
