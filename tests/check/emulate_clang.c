// flags: --emulate=clang-16
#include <math.h>
#include <stdlib.h>

int main(void) {
    char *text = (int *)0; // warning: incompatible pointer
    return *text + undeclared(); // error: implicit declaration
}

#pragma clang section text = "other" // error: #pragma clang section
