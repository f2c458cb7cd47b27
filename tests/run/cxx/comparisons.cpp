// flags: -std=c++20
// feature: `<=>`, and rewritten and defaulted comparisons
#include <compare>

extern "C" void abort();
#define CHECK(...) ((__VA_ARGS__) ? (void)0 : (__builtin_printf("line %d\n", __LINE__), abort()))

struct Base {
  int major;
  auto operator<=>(const Base &) const = default;
};
struct Version : Base {
  char tags[2][2];
  friend auto operator<=>(const Version &, const Version &) = default;
};
struct Measure {
  Base unit;
  double size;
  auto operator<=>(const Measure &) const = default;
};
static_assert(__is_same(decltype(Version() <=> Version()), std::strong_ordering));
static_assert(__is_same(decltype(Measure() <=> Measure()), std::partial_ordering));
static_assert(Base{1} < Base{2} && Base{2} == Base{2} && noexcept(Base() != Base()));

struct Old {
  int value;
  bool operator==(Old other) const { return value == other.value; }
  bool operator<(Old other) const { return value < other.value; }
};
struct New {
  Old old;
  std::weak_ordering operator<=>(const New &) const = default;
  bool operator>=(const New &) const = default;
};
struct Deleted {
  Old old;
  auto operator<=>(const Deleted &) const = default;
};
template <class T> concept Ordered = requires(T a) { a < a; };
static_assert(Ordered<New> && !Ordered<Deleted>);

int calls;
struct Meters {
  long value;
  bool operator==(long other) const { return ++calls, value == other; }
  std::strong_ordering operator<=>(long other) const { return ++calls, value <=> other; }
};
template <class T> struct Pair {
  T first, second;
  auto operator<=>(const Pair &) const = default;
};
template <class A, class B> auto compare(A a, B b) -> decltype(a <=> b) { return a <=> b; }
enum class Level : unsigned char { low = 1, high = 200 };

int main() {
  int array[2];
  double nan = __builtin_nan("");
  CHECK(compare(1, 2L) < 0 && compare(2u, 1u) > 0 && compare(Level::high, Level::low) > 0);
  CHECK(compare(array + 1, array) == std::strong_ordering::greater && (-0.0 <=> 0.0) == 0);
  CHECK((nan <=> 1) == std::partial_ordering::unordered);

  Version a{{1}, {{1, 2}, {3, 4}}}, b{{1}, {{1, 2}, {3, 5}}};
  CHECK(a < b && b > a && a <= a && a != b && a == a);
  CHECK(!(Measure{{1}, nan} <= Measure{{1}, 2}) && Measure{{0}, nan} < Measure{{1}, 2});
  CHECK(New{{1}} < New{{2}} && New{{2}} >= New{{2}} && New{{2}} == New{{2}});
  CHECK(Pair<Base>{{1}, {2}} < Pair<Base>{{1}, {3}});

  Meters three{3};
  CHECK(3 == three && 4 != three && 2 < three && three < 4 && (2 <=> three) < 0 && calls == 5);
}
