// flags: -std=gnu++98
#include <typeinfo>
#include "feature.h"

// feature: classes, multiple and virtual inheritance
struct Top { int n; Top(int n = 0) : n(n) {} virtual int get() { return n; } virtual ~Top() {} };
struct Left : virtual Top { int get() { return n + 1; } };
struct Right : virtual Top {};
struct Bottom : Left, Right { Bottom() : Top(4) {} };
RUN { Bottom bottom; Right &right = bottom; CHECK(right.get() == 5); }

// feature: `dynamic_cast` and `typeid`
RUN { Bottom bottom; Right *right = &bottom; CHECK(dynamic_cast<Left *>(right) == &bottom && typeid(*right) == typeid(Bottom)); }

// feature: exceptions, and dynamic exception specifications
static void thrower() throw(Top) { throw Bottom(); }
RUN { try { thrower(); } catch (Top &top) { CHECK(top.n == 4); return; } CHECK(0); }

// feature: overloading, namespaces and argument-dependent lookup
namespace units { struct Meter { operator int() const { return 1; } }; int operator-(Meter, long) { return 7; } }
RUN { CHECK(units::Meter() - 1L == 7 && units::Meter() + 1 == 2); }

// feature: templates, specialisation and SFINAE
template <int N> struct Factorial { enum { value = N * Factorial<N - 1>::value }; };
template <> struct Factorial<0> { enum { value = 1 }; };
template <class T> int is_class(int T::*) { return 1; }
template <class T> int is_class(...) { return 0; }
RUN { CHECK(Factorial<4>::value == 24 && is_class<Top>(0) && !is_class<int>(0)); }

// feature: pointers to members
RUN { int (Top::*get)() = &Top::get; int Top::*n = &Top::n; Bottom bottom; CHECK((bottom.*get)() == bottom.*n + 1); }
