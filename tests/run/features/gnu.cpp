#include "feature.h"

// feature: type traits as keywords
struct Base { virtual ~Base(); };
static_assert(__is_polymorphic(Base) && __has_virtual_destructor(Base) && !__is_trivially_copyable(Base));

// feature: variable length arrays, compound literals and statement expressions in C++
int alive;
struct Counted { Counted() { alive++; } ~Counted() { alive--; } };
struct Point { int x, y; };
RUN { int n = 3; { Counted row[n]; CHECK(({ Counted one; alive; }) == 4); } CHECK(!alive && (Point){1, 2}.y == 2); }

// feature: `init_priority` and `abi_tag`
int order;
struct [[gnu::abi_tag("tag")]] Ordered { int place = ++order; };
Ordered second __attribute__((init_priority(2000))), first __attribute__((init_priority(1000)));
RUN { CHECK(first.place == 1 && second.place == 2); }

// feature: `__PRETTY_FUNCTION__`, and literal operator templates for strings
template <class C, C... letters> const char *operator""_name() { return __PRETTY_FUNCTION__; }
RUN { CHECK(__builtin_strstr("ab"_name, "C = char")); }
