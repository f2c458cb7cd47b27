#define _GNU_SOURCE
#include <tgmath.h>

#define HAS_TYPE(expression, type) _Static_assert(_Generic(expression, type: 1, default: 0), #expression)

HAS_TYPE(sqrt(1.0f), float);
HAS_TYPE(sqrt(1), double);
HAS_TYPE(sqrt(1.0L), long double);
HAS_TYPE(sqrt(1.0f * I), float complex);
HAS_TYPE(sqrt((_Float32)1), _Float32);
HAS_TYPE(pow(1.0f, 2), double);
HAS_TYPE(pow(1.0f * I, 2.0L), long double complex);
HAS_TYPE(fabs(1.0f * I), float);
HAS_TYPE(creal(1.0f), float);
HAS_TYPE(conj(1), double complex);
HAS_TYPE(ldexp(1.0f, 2), float);
HAS_TYPE(nexttoward(1.0f, 2.0L), float);
HAS_TYPE(lround(1.0f), long);
HAS_TYPE(fadd(1.0f, 2.0f), float);
HAS_TYPE(f32add(1, 2), _Float32);

int main(void) {
    int calls = 0, exponent;
    if (sqrt((calls++, 16.0f)) != 4 || calls != 1) return 1;
    if (fabs(3 + 4 * I) != 5 || cimag(sqrt(-4 + 0 * I)) != 2) return 2;
    if (frexp(8.0L, &exponent) != 0.5 || exponent != 4) return 3;
    if (fma(2, 3.0f, 4.0L) != 10 || fadd(1.0f, 2) != 3) return 4;
    return 0;
}
