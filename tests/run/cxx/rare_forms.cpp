#include "check.h"

template <class A, class B> constexpr bool same = false;
template <class A> constexpr bool same<A, A> = true;

namespace own_defaults {
template <class T, class U = char> struct Pair {};
template <template <class T, class = T *> class X> using Apply = X<int>;
static_assert(same<Apply<Pair>, Pair<int, int *>>);
template <template <class> class X, class T> int count(X<T>) { return 1; }
}

namespace discarded {
auto pick() { if constexpr (false) return 0; else return 0.5; }
auto nothing() { if constexpr (true) {} else if (true) return 1; }
static_assert(same<decltype(pick()), double> && same<decltype(nothing()), void>);
}

namespace bindings {
struct Bits { unsigned low : 3; int : 2; int high : 5; };
struct Point { int x, y; };
Point make() { return {1, 2}; }
auto [first, second] = make();
int pair[2] = {3, 4};
auto &[left, right] = pair;
void run() {
  CHECK(first + second == 3 && &right == pair + 1 && left == 3);
  Bits bits{1, 2};
  auto &[low, high] = bits;
  low = 9, bits.high = -3;
  CHECK(bits.low == 1 && high == -3);
  using Two = Noisy[2];
  { auto [a, b] = Two{'a', 'b'}; CHECK(a.letter < b.letter); }
  TRACED("abBA");
}
}

namespace generic {
void run() {
  auto twice = [](auto x) { return x + x; };
  int (*of_int)(int) = twice;
  double (*of_double)(double) = twice;
  int (*count)(char, long) noexcept = [](auto... all) noexcept { return int(sizeof...(all)); };
  CHECK(of_int(2) == 4 && of_double(1.25) == 2.5 && count(0, 0) == 2);
}
}

namespace packs {
template <class... T> struct Aligned { alignas(T...) char byte; };
static_assert(alignof(Aligned<char, double, short>) == alignof(double));
int sum(int a, int b) { return a + b; }
template <class... T> int sizes() { return sum([] { T local{}; return int(sizeof local); }()...); }
template <class... T> struct Values { template <T... V> static constexpr int last = (V, ...); };
static_assert(Values<int, char>::last<1, 'a'> == 'a');
template <class... A> struct Outer {
  template <class... B> auto add(A... a) -> decltype(sum(a + B()...)) { return sum(a + B(1)...); }
};
}

namespace vectors {
template <class T, int N> struct Simd { typedef T type __attribute__((vector_size(N * sizeof(T)))); };
static_assert(sizeof(Simd<float, 4>::type) == 16);
}

namespace lookup {
struct Guest;
namespace inner {
class Host { friend struct Guest; static constexpr int secret = 1; };
struct Guest { static constexpr int known = Host::secret; };
}
using T = char;
template <class T> struct Box { int size(); };
template <class U> int Box<U>::size() { return sizeof(T); }
struct Callable {
  int operator()(int x) { return x + 1; }
  int through() { return [this] { return operator()(1); }(); }
};
inline namespace versioned { int level = 1; }
int level = 2;
namespace other { struct Tag {}; int find(Tag) { return 1; } }
struct Any { Any(other::Tag) {} };
int local() { int find(Any); return find(other::Tag{}); }
int find(Any) { return 2; }
struct Holder { typedef int Number; };
class Secretive { typedef int Key; template <class T> friend int open(T, typename T::Key); };
template <class T> int open(T, typename T::Key key) { return key; }
}

namespace inherited {
struct Root { int value; Root() : value(0) {} Root(int value) : value(value) {} };
struct Middle : virtual Root { using Root::Root; };
struct Leaf : Middle { using Middle::Middle; };
}

namespace not_trivial {
struct Greedy {
  int copies = 0;
  Greedy() = default;
  Greedy(const Greedy &) = default;
  template <class T> Greedy(T &&other) : copies(other.copies + 1) {}
};
struct Whole { Greedy part; };
}

namespace forwarding {
template <class T> int kind(T &&) { return 1; }
template <> int kind(int &) { return 2; }
template <auto> struct Which { static constexpr int is = 0; };
template <int N> struct Which<N> { static constexpr int is = 1; };
template <char C> struct Which<C> { static constexpr int is = 2; };
static_assert(Which<1>::is == 1 && Which<'a'>::is == 2 && Which<1L>::is == 0);
}

struct Variant { int tag; union { char small; long large; }; };
int old_text(char *) { return 1; }
int both_texts(char *) { return 1; }
int both_texts(const char *) { return 2; }
template <class Char, Char... units> int operator""_length() { return sizeof...(units); }
[[using gnu: noinline, cold]] int apply(auto (*function)() -> int) { return function(); }
struct Flag : Noisy { using Noisy::Noisy; explicit operator bool() const { return letter != 'n'; } };

int main() {
  CHECK(own_defaults::count(own_defaults::Pair<int>()) == 1);
  bindings::run();
  generic::run();
  CHECK(packs::sizes<char, int>() == 5);
  CHECK(packs::Outer<int, int>().add<char, char>(1, 2) == 5);
  CHECK(lookup::Box<int>().size() == 1 && lookup::Callable().through() == 2 && lookup::local() == 2);
  CHECK(open(lookup::Secretive(), 3) == 3);
  int number = 0, fallback = 0;
  (&number)->lookup::Holder::Number::~Number();
  CHECK(inherited::Leaf(7).value == 7);
  not_trivial::Whole whole, moved(static_cast<not_trivial::Whole &&>(whole));
  CHECK(moved.part.copies == 1);
  int (*of_lvalue)(int &) = forwarding::kind;
  CHECK(of_lvalue(number) == 2 && forwarding::kind(1) == 1);
  Variant variant{};
  long Variant::*large = &Variant::large;
  CHECK(&(variant.*large) == &variant.large);
  CHECK(old_text("a") == 1 && both_texts("a") == 2 && "abc"_length == 3 && apply([] { return 4; }) == 4);
  int table[] = {[0] = 5, [1] = 6};
  CHECK(table[1] == 6);
  (number ?: fallback) = 8;
  CHECK(number == 0 && fallback == 8 && (fallback++ ?: number) == 8);
  CHECK((Flag('y') ?: Flag('z')).letter == 'y');
  TRACED("y+yYY");
  CHECK((Flag('n') ?: Flag('z')).letter == 'z');
  TRACED("nzZN");
}
