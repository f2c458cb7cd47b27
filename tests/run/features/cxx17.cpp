// flags: -std=c++17
#include <new>
#include "feature.h"

// feature: structured bindings
RUN { struct { int a; char b; } pair{1, 2}; auto &[a, b] = pair; a += b; CHECK(pair.a == 3); }

// feature: `if constexpr`, and initialisers in `if` and `switch`
template <class T> int value(T t) { if constexpr (sizeof t == 1) return t.none; else return t; }
RUN { if (int n = value(2); n != 2) CHECK(0); switch (int n = 1; n) { case 1: return; } CHECK(0); }

// feature: fold expressions, and packs in using-declarations
template <class... F> struct Overloaded : F... { using F::operator()...; };
template <class... T> constexpr int difference(T... n) { return (100 - ... - n); }
static_assert(difference(1, 2) == 97);

// feature: deduction of class template arguments
template <class... F> Overloaded(F...) -> Overloaded<F...>;
RUN { Overloaded both{[](int) { return 1; }, [](double) { return 2; }}; CHECK(both(0) + both(0.0) == 3); }

// feature: `auto` template parameters, and relaxed matching of template template arguments
template <auto N, class = void> struct Constant { static constexpr auto value = N; };
template <template <auto> class C> constexpr auto letter = C<'a'>::value;
SAME(decltype(letter<Constant>), const char);

// feature: inline variables and nested namespace definitions
namespace outer::inner { inline int shared = 3; }
RUN { CHECK(outer::inner::shared == 3); }

// feature: guaranteed copy elision, and the order of evaluation
struct Pinned { Pinned *self = this; Pinned() {} Pinned(Pinned &&) = delete; };
RUN { Pinned pinned = [] { return Pinned(); }(); int n = 0, row[2]{}; row[n++] = n++ + 5; CHECK(pinned.self == &pinned && row[1] == 5); }

// feature: `constexpr` lambdas, and capture of `*this`
struct Counter { int n = 1; constexpr auto later() const { return [*this] { return n; }; } };
static_assert(Counter().later()() == 1);

// feature: `noexcept` in function types
static_assert(!__is_same(void() noexcept, void()));

// feature: aggregates with bases, and enumerations from braces
struct Extended : Counter { int more; };
enum class Byte : unsigned char {};
static_assert(Extended{{2}, 3}.n == 2 && int(Byte{7}) == 7);

// feature: `new` of over-aligned types
struct alignas(256) Page {};
RUN { Page *page = new Page; CHECK((unsigned long)page % 256 == 0); delete page; }

// feature: `[[fallthrough]]`, `[[nodiscard]]`, `[[maybe_unused]]` and `__has_include`
static_assert(__has_cpp_attribute(fallthrough) && __has_cpp_attribute(nodiscard) && __has_cpp_attribute(maybe_unused));
#if !__has_include(<new>)
#error
#endif
