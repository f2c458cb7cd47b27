#include "check.h"

template <class F> int twice(F f) { return f(f(1)); }
inline int counter() { return [] { static int count; return ++count; }(); }
struct Owner {
  int value = 2;
  int plus = [this] { return value + 1; }();
  auto by_copy() { return [*this] { return value; }; }
  int add(int other) { return [=] { return [&] { return value + other; }(); }(); }
};
struct Pair { int first; Noisy second; };

int main() {
  int base = 3, row[2] = {4, 5};
  const int constant = 7;
  CHECK(twice([base](int x) { return x * base; }) == 9);
  CHECK(twice([&](auto x) { return base += x; }) == 8);
  auto copied = [row, count = 0]() mutable { return row[count++]++; };
  CHECK(copied() == 4 && copied() == 5 && row[0] == 4);
  CHECK([] { return constant; }() == 7);
  int (*plain)(int) = [](int x) { return -x; };
  CHECK(plain(2) == -2 && counter() == 1 && counter() == 2);

  Owner owner;
  auto kept = owner.by_copy();
  owner.value = 10;
  CHECK(kept() == 2 && owner.add(1) == 11 && owner.plus == 3);
  {
    Noisy a('a');
    auto holder = [a] { return a.letter; };
    note(holder());
  }
  TRACED("a+aaAA");
  {
    auto [number, noisy] = Pair{1, 'p'};
    auto &[x, y] = row;
    y = number;
    CHECK(row[1] == 1 && noisy.letter == 'p');
  }
  TRACED("pP");
}
