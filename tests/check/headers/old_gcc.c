// flags: -fgnuc-version=4.2
#include <stdio.h>
_Static_assert(sizeof(_Float32) == sizeof(float), "glibc's typedef");
