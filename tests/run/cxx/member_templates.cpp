#include "check.h"

// The type of a member template's value parameter comes from its class.
template <class T, T... N> struct Sequence {};
template <class T> struct Numbers {
  template <T... N> static T sum(Sequence<T, N...>) { return (N + ...); }
  template <T First, T Second> struct Pair { static const int kind = 0; };
  template <T Second> struct Pair<0, Second> { static const int kind = 1; };
};
static_assert(Numbers<unsigned>::Pair<0, 2>::kind == 1 && Numbers<unsigned>::Pair<1, 2>::kind == 0);

struct Base {
  Base *self() { return this; }
  template <class T> int size() { return sizeof(T); }
};
template <class T> struct Derived : Base {
  T value;
  int size_of_value() {
    auto base = self();
    return base->size<T>();
  }
  void assign(const Derived &other) { operator=(other); }
};

struct Handler : Base {
  int handle() { return 1; }
  int handle(int code) { return code; }
};

const char *outside = __PRETTY_FUNCTION__;

int main() {
  CHECK(!strcmp(outside, "top level"));
  CHECK(Numbers<long>::sum(Sequence<long, 1, 2>()) == 3);
  Derived<short> one{{}, 1}, two{{}, 2};
  one.assign(two);
  CHECK(one.value == 2 && one.size_of_value() == 2);
  Handler handler;
  CHECK((handler.*static_cast<int (Base::*)(int)>(&Handler::handle))(4) == 4);
}
