/* Freestanding. What it computes depends on the machine, and must not depend on the compiler. */
#include <float.h>
#include <limits.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

struct mixed { char c; long l; short s; double d; void *p; _Bool b; long long w; };
struct bits { char c; unsigned a : 3, b : 14; long l : 20; int : 0; signed char t : 5; };
struct __attribute__((packed)) tight { char c; long l; unsigned a : 9; };
union either { long l; char c[3]; };
enum small { ONE = 1 };
enum large { HUGE = 70000 };

#define TYPE(type) sizeof(type), _Alignof(type), __alignof__(type)
#define KIND(value) _Generic(value, int: 1, unsigned: 2, long: 3, unsigned long: 4, long long: 5, default: 6)

const long long constants[] = {
    TYPE(_Bool), TYPE(short), TYPE(int), TYPE(long), TYPE(long long), TYPE(void *), TYPE(float), TYPE(double),
    TYPE(long double), TYPE(_Complex double), TYPE(size_t), TYPE(ptrdiff_t), TYPE(wchar_t), TYPE(va_list),
    TYPE(intptr_t), TYPE(intmax_t), TYPE(int32_t), TYPE(int_least16_t), TYPE(enum small), TYPE(enum large),
    TYPE(struct mixed), TYPE(struct bits), TYPE(struct tight), TYPE(union either),
    offsetof(struct mixed, l), offsetof(struct mixed, d), offsetof(struct mixed, w),
    CHAR_MIN, INT_MIN, INT_MAX, UINT_MAX, LONG_MAX, SIZE_MAX, PTRDIFF_MAX, WCHAR_MAX, INTPTR_MAX, UINT32_MAX,
    DBL_MANT_DIG, LDBL_MANT_DIG, LDBL_MAX_EXP,
    KIND(32767), KIND(32768), KIND(0x8000), KIND(65536), KIND(0x80000000), KIND(2147483648), KIND(sizeof 0),
    KIND(+(unsigned short)1), KIND(1u + 1L), KIND(UINT16_C(1)), KIND(INT32_C(1)), KIND((char *)0 - (char *)0),
    65535u + 1, -1 / 2u, (unsigned short)1 - 2, -1L < 1u, ~0u >> 1, '\xff', 'ab', (int)70000L, sizeof L"ab",
    __builtin_clz(1), __builtin_clzl(1), __builtin_popcount(-1), __builtin_bswap32(0x11223344),
};

const struct mixed mixed = {1, 0x01020304, -2, 1.0 / 3, (void *)0x1234, 1, -0x0102030405060708};
const struct bits bits = {1, 5, 0x2345, -0x12345, -3};
const struct tight tight = {1, 0x01020304, 0x155};
const wchar_t wide[] = L"a\x1234";
const long double third = 1.0L / 3;

#ifdef FUNCTIONS
static long sum(int count, ...) {
    va_list list;
    va_start(list, count);
    long total = 0;
    while (count--) total += va_arg(list, long) + va_arg(list, int);
    va_end(list);
    return total;
}

struct mixed step(struct mixed value, struct bits *flags, unsigned index) {
    char buffer[index + 1];
    __builtin_memset(buffer, index, sizeof buffer);
    switch (flags->a) {
    case 1: value.d *= 2; break;
    case 5: flags->l += sum(1, value.l, buffer[index / 2]); break;
    default: value = mixed;
    }
    value.w <<= constants[index] & 7;
    return value;
}
#endif
