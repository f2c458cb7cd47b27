// flags: -std=c++14
#include "feature.h"

// feature: generic lambdas and init-captures
RUN { auto add = [base = 1 + 1](auto n) { return base + n; }; CHECK(add(1) == 3 && add(0.5) == 2.5); }

// feature: deduced return types and `decltype(auto)`
int stored;
auto copy() { return stored; }
decltype(auto) refer() { return (stored); }
RUN { refer() = 2; CHECK(copy() == 2); }

// feature: statements in `constexpr` functions
constexpr int triangle(int n) { int sum = 0; while (n) sum += n--; return sum; }
static_assert(triangle(4) == 10, "");

// feature: variable templates
template <class T> constexpr T half = T(0.5);
static_assert(half<int> == 0 && half<float> == 0.5, "");

// feature: binary literals and digit separators
static_assert(0b11'00 == 12, "");

// feature: aggregates with default member initialisers
struct Size { int width, height = width * 2; };
static_assert(Size{2}.height == 4, "");

// feature: sized deallocation
unsigned long freed;
void operator delete(void *block) noexcept { __builtin_free(block); }
void operator delete(void *block, decltype(sizeof 0) size) noexcept { freed = size, __builtin_free(block); }
RUN { Size *volatile size = new Size; delete size; CHECK(freed == sizeof(Size)); }
