// flags: -std=c++20
#include "check.h"

struct First { int tag; const char name[2]; long rest; };
struct Second { const int kind; char letters[2]; short other; long rest; };
struct Empty {};
struct Inherits : Empty, First {};
struct Aligned { int tag; alignas(8) char name[2]; };
struct Virtual { virtual void act(); int tag; };
union Either { int whole; float real; };
union Reversed { float real; int whole; };
enum class Small : char {};
enum Tiny : char {};

static_assert(__is_layout_compatible(First, const Inherits) && !__is_layout_compatible(First, Second));
static_assert(__is_layout_compatible(Either, Reversed) && __is_layout_compatible(Small, Tiny));
static_assert(!__is_layout_compatible(Small, char) && !__is_layout_compatible(int, unsigned));
static_assert(__is_pointer_interconvertible_base_of(First, Inherits) && !__is_pointer_interconvertible_base_of(Either, Either));

template <class Class, class Member> constexpr bool is_first(Member Class::*member) {
    return __builtin_is_pointer_interconvertible_with_class(member);
}
template <class A, class B> constexpr bool correspond(A a, B b) { return __builtin_is_corresponding_member(a, b); }

#define BOTH_WAYS(...) do { static_assert(__VA_ARGS__); CHECK(__VA_ARGS__); } while (0)

int main() {
    BOTH_WAYS(is_first(&First::tag) && is_first(&Either::real) && !is_first(&First::rest));
    BOTH_WAYS(!is_first(&Virtual::tag) && !is_first(static_cast<int First::*>(nullptr)));
    BOTH_WAYS(correspond(&First::tag, &Second::kind) && correspond(&First::name, &Second::letters));
    BOTH_WAYS(!correspond(&First::rest, &Second::rest) && !correspond(&First::name, &Aligned::name));
    BOTH_WAYS(!correspond(&Either::whole, &Reversed::whole));
}
