// flags: -std=c++20
// feature: template lambdas, packs of init-captures, and lambdas in unevaluated operands
#include "check.h"

template <int... N> struct Sequence {};
template <class... T> auto delayed(T... values) {
  return [... held = values + 1, &... same = values] { return (held + ...); };
}
template <class T> struct Ordered {
  using Less = decltype([](T a, T b) { return a < b; });
  template <class U> auto converter(U) -> decltype([](U value) { return T(value); }) { return {}; }
};
template <auto tag = [] {}> struct Unique {};
static_assert(!__is_same(Unique<>, Unique<>));
template <class T> concept IsSequence = requires(T value) { []<int... N>(Sequence<N...>) {}(value); };
static_assert(IsSequence<Sequence<1>> && !IsSequence<int>);

struct Counter {
  int count = 1;
  int next() { return [=, this] { return ++count; }(); }
};

int main() {
  CHECK([]<int... N>(Sequence<N...>) { return (N * ...); }(Sequence<2, 3, 4>()) == 24);
  auto mixed = []<class T>(T a, T b, auto c) { return a + b + c; };
  CHECK(mixed(1, 2, 0.5) == 3.5 && mixed.operator()<char>(1, 2L, 3) == 6);
  CHECK(delayed(1, 2, 3)() == 9);
  Ordered<int>::Less less, other;
  less = other;
  CHECK(less(1, 2) && Counter().next() == 2);
  CHECK(Ordered<int>().converter(0.0)(2.5) == 2);
}
