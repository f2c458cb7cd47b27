/* flags: -std=c89 -w */
#include <stdarg.h>
#include <setjmp.h>
#include "feature.h"

/* feature: K&R definitions, implicit `int` and implicit declarations */
static half(x) float x; { return x / 2; }
RUN { CHECK(half(5.0) == 2 && later(1) == 2); }
later(x) { return x + 1; }

/* feature: trigraphs */
RUN { EQUAL("??(??)", "[]"); }

/* feature: variadic functions */
static double second(int count, ...) {
    va_list list;
    double value;
    va_start(list, count);
    va_arg(list, int);
    value = va_arg(list, double);
    va_end(list);
    return value;
}
RUN { CHECK(second(2, 'a', 1.5f) == 1.5); }

/* feature: bit-fields */
RUN { struct { signed int low : 3; unsigned high : 2; } bits; bits.low = -4, bits.high = 7; CHECK(bits.low == -4 && bits.high == 3); }

/* feature: `setjmp` and `longjmp` */
RUN { jmp_buf back; volatile int passes = 0; if (setjmp(back) < 2) longjmp(back, ++passes); CHECK(passes == 2); }
