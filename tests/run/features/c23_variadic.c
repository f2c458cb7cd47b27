// flags: -std=c23
// c-refuses: without a named parameter
#include <stdarg.h>
#include "feature.h"

// feature: `...` with no named parameter
static int only(...) { va_list list; va_start(list); int value = va_arg(list, int); va_end(list); return value; }
RUN { CHECK(only(4) == 4); }
