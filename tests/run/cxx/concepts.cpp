// flags: -std=c++20
// feature: concepts, requires-expressions and subsumption
// feature: abbreviated function templates and constrained `auto`
// feature: conditionally trivial special members, and `explicit(bool)`
#include "check.h"

template <class A, class B> concept Same = __is_same(A, B);
template <class T> concept Small = sizeof(T) <= 4;
template <class T> concept Number = requires(T a) {
  a + a;
  { a * 2 } noexcept -> Same<T>;
};
template <class T> concept SmallNumber = Small<T> && Number<T>;
template <class T> concept Nested = requires {
  typename T::type;
  requires Small<typename T::type>;
};
struct Holder { using type = int; };
struct Wide { using type = long long; };
static_assert(Number<int> && !Number<char> && !Number<Holder> && Nested<Holder> && !Nested<Wide> && !Nested<int>);

template <class T> int rank(T) { return 0; }
template <Number T> int rank(T) { return 1; }
template <class T> requires SmallNumber<T> int rank(T) { return 2; }
int either(auto) { return 0; }
template <class T> requires Small<T> || Number<T> int wider(T) { return 1; }
template <class T> int wider(T) requires Small<T> { return 2; }
int count(Small auto... values) { return sizeof...(values); }
int count(...) { return -1; }

// The right side is not substituted once the left has decided.
template <class T> struct Poison { static_assert(sizeof(T) == 0); static const bool value = true; };
template <class T> concept Guarded = Small<T> || Poison<T>::value;
static_assert(Guarded<char>);
template <class T, class U> concept VoidOrSmall = Same<T, void> || Small<U>;
template <class T> concept Referable = VoidOrSmall<T, T &>;
template <class T> concept Typed = VoidOrSmall<T, typename T::type>;
static_assert(Referable<void> && Typed<void> && Typed<Holder> && !Typed<int>);

template <class T> struct Kind { static const int value = 0; };
template <Number T> struct Kind<T> { static const int value = 1; };
template <SmallNumber T> struct Kind<T> { static const int value = 2; };
template <class T> constexpr int kind = 0;
template <Small T> constexpr int kind<T *> = 1;
static_assert(Kind<Holder>::value == 0 && Kind<double>::value == 1 && Kind<int>::value == 2);
static_assert(kind<int *> == 1 && kind<double *> == 0);

template <class T> struct Box {
  T value;
  int size() const requires Small<T> { return 1; }
  int size() const { return 2; }
  int later() const requires Number<T>;
  template <Same<T> U> int with(U) const;
  friend bool positive(Box box) requires Number<T> { return box.value > 0; }
};
template <class T> int Box<T>::later() const requires Number<T> { return 3; }
template <class T> template <Same<T> U> int Box<T>::with(U) const { return 4; }
template struct Box<Holder *>;
template <class T> concept Late = requires(T box) { box.later(); };
static_assert(Late<Box<int>> && !Late<Box<Holder>>);

template <class T> struct Maybe {
  Maybe() = default;
  Maybe(const Maybe &) requires Small<T> = default;
  Maybe(const Maybe &) { note('c'); }
  ~Maybe() requires Small<T> = default;
  ~Maybe() { note('d'); }
};
static_assert(__is_trivially_copyable(Maybe<int>) && !__is_trivially_copyable(Maybe<double>));

template <class T> struct Wrapper {
  template <class U> explicit(!Same<T, U>) Wrapper(U) {}
};
template <class From> concept Implicit = requires(From from, void (*take)(Wrapper<int>)) { take(from); };
static_assert(Implicit<int> && !Implicit<long>);

// A template is not tried beside a perfect match, so this constraint never asks about itself.
template <class T> concept Copyable = __is_constructible(T, const T &);
struct Any {
  Any() = default;
  Any(const Any &) = default;
  template <Copyable T> Any(T &&) { note('t'); }
};
static_assert(Copyable<Any>);

Small auto halved(Number auto value) { return value / 2; }
template <Small auto N> constexpr int twice = N * 2;

int main() {
  CHECK(rank(Holder()) == 0 && rank(1.5) == 1 && rank(1) == 2);
  CHECK(either("") == 0 && wider(1.5) == 1);
  CHECK(count('a', 1) == 2 && count('a', 1.5) == -1);
  CHECK(Box<int>().size() == 1 && Box<double>().size() == 2 && Box<int>().later() + Box<int>().with(1) == 7);
  CHECK(positive(Box<int>{1}) && !positive(Box<double>{-1}));
  {
    Maybe<int> plain, plain_copy = plain;
    Maybe<double> noisy, noisy_copy = noisy;
    (void)plain_copy;
  }
  TRACED("cdd");
  Any any, from_mutable(any), from_constant(static_cast<const Any &>(any));
  TRACED("t");
  const Same<int> auto &half = halved(twice<4>);
  CHECK(half == 4);
  auto sized = []<class T>(T) requires Small<T> { return sizeof(T); };
  CHECK(sized('a') == 1);
  CHECK(![](auto call) { return requires { call(1.5); }; }(sized));
  int (*chosen)(int) = rank;
  CHECK(chosen(0) == 2);
}
