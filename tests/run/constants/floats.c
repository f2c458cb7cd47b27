#include "../check.h"

#include <stdlib.h>

/* The library reads the same digits at run time. */
#define READS(text) \
    CHECK(text##f == strtof(#text, 0) && text == strtod(#text, 0) && text##L == strtold(#text, 0))

int main(void) {
    READS(0.1);
    READS(.5e1);
    READS(17.);
    READS(1.00000005960464477539062500000000001);
    READS(9007199254740993.0);
    READS(1.4012984643e-45);
    READS(2.4703282292062328e-324);
    READS(3.6451995318824746025e-4951);
    READS(1.18973149535723176502e+4932);
    READS(0x1.fffffffffffffffffp0);
    READS(0X.8P-1073);
    READS(0x1p-16445);
    READS(1e99999999999);
    READS(0x1p-99999999999);
    READS(0e99999999999);
}
