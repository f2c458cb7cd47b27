// flags: -std=c11
#include <stdatomic.h>
#include "feature.h"

// feature: `_Alignas` and `_Alignof`
RUN { _Alignas(64) char c; CHECK((unsigned long)&c % 64 == 0 && _Alignof(short) == 2); }

// feature: `_Atomic` and `<stdatomic.h>`
RUN { _Atomic int n = 1; n *= 3; CHECK(atomic_fetch_add(&n, 1) == 3 && n == 4); }

// feature: `_Generic`
RUN { CHECK(_Generic("", char *: 1, default: 0) && _Generic(1.f, double: 0, float: 1)); }

// feature: `_Noreturn`, `_Static_assert` and `_Thread_local`
_Noreturn void stop(void);
_Static_assert(sizeof(char) == 1, "");
static _Thread_local int own = 2;
RUN { CHECK(++own == 3); }

// feature: anonymous structures and unions
RUN { struct { union { struct { char a, b; }; short both; }; } s = {.b = 1}; CHECK(s.both && !s.a); }

// feature: `u`, `U` and `u8` literals
RUN { CHECK(sizeof u"\U0001F600" == 6 && U'é' == 0xe9 && sizeof u8"é" == 3); }
