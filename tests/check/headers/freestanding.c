// flags: -std=c23 -pedantic-errors -ffreestanding
#include <float.h>
#include <iso646.h>
#include <limits.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdckdint.h>
#include <stddef.h>
#include <stdint.h>
#include <stdnoreturn.h>
#include <unwind.h>

#define HAS_TYPE(value, type) _Generic(value, type: true, default: false)

static_assert(CHAR_BIT == 8 and UCHAR_MAX == 255 and SHRT_MIN == -32768 and UINT_MAX == -1u);
static_assert(HAS_TYPE(USHRT_MAX, int) and HAS_TYPE(ULONG_MAX, unsigned long) and HAS_TYPE(LLONG_MIN, long long));
static_assert(LLONG_WIDTH == 64 and BOOL_WIDTH == 1 and BITINT_MAXWIDTH >= ULLONG_WIDTH);
static_assert(sizeof(int16_t) == 2 and INT64_MIN == -0x7fffffffffffffff - 1 and UINT32_MAX == 0xffffffff);
static_assert(HAS_TYPE(INT64_C(1), int_least64_t) and HAS_TYPE(UINTMAX_C(1), uintmax_t) and HAS_TYPE(UINT8_C(1), int));
static_assert(HAS_TYPE(SIZE_MAX, size_t) and HAS_TYPE(PTRDIFF_MIN, ptrdiff_t) and HAS_TYPE(L'a', wchar_t));
static_assert(sizeof(intptr_t) == sizeof(void *) and INT_FAST16_WIDTH == sizeof(int_fast16_t) * CHAR_BIT);
static_assert(FLT_MANT_DIG == 24 and DBL_DIG == 15 and DBL_MIN_10_EXP == -307 and DBL_DECIMAL_DIG == 17);
static_assert(HAS_TYPE(FLT_MAX, float) and HAS_TYPE(DBL_EPSILON, double) and HAS_TYPE(LDBL_TRUE_MIN, long double));
static_assert(HAS_TYPE(nullptr, nullptr_t) and alignof(max_align_t) >= alignof(long double));
static_assert(offsetof(struct _Unwind_Exception, exception_cleanup) == 8 and ATOMIC_INT_LOCK_FREE == 2);
static_assert(sizeof(unsigned _BitInt(BITINT_MAXWIDTH)) * CHAR_BIT >= BITINT_MAXWIDTH);
