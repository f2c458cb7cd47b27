// flags: --emulate=clang-22 -std=c11 -pedantic-errors
#include <tgmath.h>

#define HAS_TYPE(type, expr) _Static_assert(_Generic(expr, type: 1, default: 0), #expr)

HAS_TYPE(float, sqrt(4.0f));
HAS_TYPE(double, sqrt(4));
HAS_TYPE(long double, sqrt(4.0L));
HAS_TYPE(double complex, sqrt(-4.0 + 0 * I));
HAS_TYPE(double, pow(2.0f, 2));
HAS_TYPE(float complex, pow(2.0f, I));
HAS_TYPE(float, fabs(I));
HAS_TYPE(double complex, conj(1));
HAS_TYPE(long double, fma(1.0f, 1.0f, 1.0L));
HAS_TYPE(float, ldexp(1.0f, 2));
HAS_TYPE(float, nexttoward(1.0f, 2.0L));
HAS_TYPE(long, lround(sqrt(fmax(9, 2.0f))));
