// flags: -std=c++11
#include <initializer_list>
#include "feature.h"

// feature: rvalue references, implicit moves and ref-qualifiers
struct Moves { int moved = 0; Moves() {} Moves(Moves &&) : moved(1) {} int kind() & { return 1; } int kind() && { return 2; } };
struct Holds { Moves inner; };
RUN { Holds a, b = static_cast<Holds &&>(a); CHECK(b.inner.moved && a.inner.kind() == 1 && Moves().kind() == 2); }

// feature: variadic templates
int sum() { return 0; }
template <class T, class... R> int sum(T first, R... rest) { return first + sum(rest...); }
RUN { CHECK(sum(1, 2L, 'a') == 100); }

// feature: `auto`, `decltype`, trailing return types and expression SFINAE
template <class T> auto target(T p, int) -> decltype(*p) { return *p; }
template <class T> T target(T value, ...) { return value; }
RUN { auto n = 1; target(&n, 0) = 2; CHECK(target(n, 0) == 2); SAME(decltype((n)), int &); }

// feature: lambdas
RUN { int a = 1, b = 2; auto f = [a, &b]() mutable { return b += ++a; }; CHECK(f() == 4 && a == 1); }

// feature: `constexpr` and `static_assert`
constexpr int power(int n) { return n ? 2 * power(n - 1) : 1; }
static_assert(power(4) == 16, "");

// feature: list initialisation and range-based `for`
RUN { int total{}; for (int n : {1, 2, 3}) total += n; CHECK(total == 6); }

// feature: delegating and inheriting constructors, and default member initialisers
struct Parent { int a, b = 2; Parent(int a) : a(a) {} Parent() : Parent(1) {} };
struct Child : Parent { using Parent::Parent; };
RUN { CHECK(Child().a == 1 && Child(5).a + Child(5).b == 7); }

// feature: defaulted and deleted functions, `override` and `final`
struct Shape { virtual int sides() { return 0; } Shape() = default; Shape(const Shape &) = delete; };
struct Square final : Shape { int sides() override { return 4; } };
static_assert(__is_final(Square) && !__is_constructible(Square, Square &), "");

// feature: scoped and opaque enumerations
enum class Colour : char;
enum class Colour : char { red = 2 };
static_assert(sizeof(Colour) == 1 && int(Colour::red) == 2, "");

// feature: alias templates, extern templates and default arguments of function templates
template <class T> using Pointer = T *;
template <class T = long> int size(Pointer<T> = nullptr) { return sizeof(T); }
extern template int size(char *);
template int size(char *);
RUN { CHECK(size() == sizeof(long) && size<char>() == 1); }

// feature: `nullptr`, `noexcept` and explicit conversion functions
struct Flag { explicit operator bool() const noexcept { return true; } };
static_assert(noexcept(!Flag()) && !__is_assignable(bool &, Flag) && sizeof nullptr == sizeof(void *), "");

// feature: raw, Unicode and user-defined literals
constexpr unsigned long long operator"" _k(unsigned long long n) { return n * 1000; }
RUN { EQUAL(R"x(\n)")x", "\\n)\""); CHECK(2_k == 2000); SAME(decltype(u'a'), char16_t); }

// feature: `alignas`, `alignof`, `thread_local` and attributes
struct alignas(32) Aligned {};
[[noreturn]] void stop();
thread_local Parent own(3);
RUN { CHECK(alignof(Aligned) == 32 && own.a == 3); }

// feature: inline namespaces and unrestricted unions
inline namespace version { union Slot { Parent parent; char none; Slot() : parent(8) {} }; }
RUN { CHECK(::Slot().parent.a == 8); }
