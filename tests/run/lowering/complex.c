#include "../check.h"

#include <complex.h>
#include <math.h>

static double complex constant = (1 + 2 * I) * (3 - 4 * I) / (1 + 2 * I);
static int calls;
static float complex next(void) { return ++calls + 1.0fi; }

int main(void) {
    volatile double complex a = 1 + 2 * I, b = 3 - 4 * I;
    CHECK(a + b == 4 - 2 * I && a - b == -2 + 6 * I && a * b == 11 + 2 * I && a * b / a == b && constant == b);
    CHECK(-a == -1 - 2 * I && ~a == 1 - 2 * I && conj(a) == ~a && creal(a) == 1 && cimag(a) == 2);
    CHECK(2 - a == 1 - 2 * I && a / 2 == 0.5 + I && 5 / a == 1 - 2 * I && a != 1 && (int)b == 3);
    CHECK((_Bool)(a - 1) && !(a - a) && (a - 1 ? 1 : 0));

    long double complex wide = a;
    wide *= b;
    wide++;
    __imag__ wide += 1;
    CHECK(wide == 12 + 3 * I && __real__ wide == 12 && wide / wide == 1);
    double real = 2;
    real *= a;
    CHECK(real == 2 && __imag__ real == 0);
    CHECK(next() * 2 == 2 + 2 * I && calls == 1);

    /* Annex G: infinities survive, and a real operand brings no imaginary zero. */
    volatile double infinity = INFINITY, zero = 0;
    double complex wild = __builtin_complex((double)infinity, (double)NAN);
    CHECK(isinf(creal(wild * a)) && isinf(creal(a / (double complex)zero)) && a / wild == 0);
    CHECK(cimag(__builtin_complex((double)infinity, 1.0) * 2) == 2);
    CHECK(signbit(cimag(__builtin_complex(1.0, -zero) + 1)));

    volatile _Complex int m = 7 + 1i, n = 2 - 1i;
    _Complex char tiny = m;
    CHECK(m * n == 15 - 5i && m * 3i / 3i == m && m + 1 == 8 + 1i && tiny == m && (double complex)n == 2 - I);
}
