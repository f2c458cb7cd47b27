#include "check.h"

struct Quiet { ~Quiet() { note('Q'); } };
struct Throws : Quiet { Quiet member; Throws() { throw 1; } };
struct Holder : Noisy { int numbers[2]; Holder() : Noisy('h'), numbers{1, 2} {} };
template <class T> using Same = T;

struct Derived;
struct Base { virtual Derived &operator=(const Derived &); };
struct Derived : Base { int value; Derived(int value) : value(value) {} };
Derived &Base::operator=(const Derived &) { return static_cast<Derived &>(*this); }

struct Plain { char text[4] = "abc"; };

int main() {
  try { Throws throws; } catch (int) {}
  TRACED("QQ");
  {
    const int &element = Holder().numbers[1];
    Noisy &&second = Same<Noisy[2]>{'a', 'b'}[1];
    TRACED("hab");
    CHECK(element == 2 && second.letter == 'b');
  }
  TRACED("BAH");

  Derived target(1);
  static_cast<Base &>(target) = Derived(2);
  CHECK(target.value == 2);

  Plain first{}, second;
  Plain &(Plain::*assign)(const Plain &) = &Plain::operator=;
  first.text[0] = 'x';
  CHECK((second.*assign)(first).text[0] == 'x');

  const int constant = 3;
  CHECK([&] { return &constant; }() == &constant && [=] { return &constant; }() != &constant);
  CHECK([&constant] { constexpr int copy = constant; return copy; }() == 3);
}
