#include "runtime.h"

struct Base { int code; virtual ~Base() {} };
struct Other { long other = 1; virtual ~Other() {} };
struct Derived : Other, Base { Derived(int value) { code = value; } };
int fails(int value = 1) { throw value; }
int use(const Noisy &, int) { return 0; }

struct Partial : Noisy {
  Noisy member{'b'};
  int last = fails();
  Partial() try : Noisy('a') {} catch (int) { note('h'); }
};
struct Delegating {
  Delegating(int) {}
  Delegating() : Delegating(0) { fails(); }
  ~Delegating() { note('D'); }
};
struct Third : Noisy {
  static int made;
  Third() : Noisy('a' + made) { if (++made % 3 == 0) fails(); }
};
int Third::made;
struct Listed { Noisy first, second; int third; };
struct Angry { ~Angry() noexcept(false) { note('!'), fails(5); } };

int leaves_angrily() {
  Noisy a('a');
  Angry angry;
  try { return 1; } catch (int) { note('?'); }
  return 2;
}
Noisy loses_result() {
  Angry angry;
  return 'r';
}
int returns_from_handler() {
  try { throw Noisy('e'); } catch (const Noisy &caught) { return caught.letter; }
}
__attribute__((pure, noinline)) int purely_fails(int value) { return value ? throw value : 0; }
void quiet() noexcept {}

#define CAUGHT(...) try { __VA_ARGS__; note('?'); } catch (int) { note('.'); }

int main() {
  CAUGHT(Noisy a('a'); { Noisy b('b'); } Noisy c('c'); fails(); Noisy d('d'))
  TRACED("abBcCA.");
  CAUGHT(use('a', 0), use('b', 0), fails(), use('c', 0))
  TRACED("abBA.");
  for (int turn = 0; turn < 3; turn++) {
    CAUGHT(turn || fails(), note('-'))
    auto at = [&](int when) { return when == turn ? fails() : 0; };
    CAUGHT(at(0), use('a', 0), use('b', 0), use('c', 0), use('d', 0), at(1), use('e', 0), use('f', 0), use('g', 0),
           use('h', 0), use('i', 0), at(2), use('j', 0))
  }
  TRACED("..-?abcdDCBA.-?abcdefghiIHGFEDCBA.");
  CAUGHT(Partial partial)
  TRACED("abBAh.");
  CAUGHT(Delegating delegating)
  TRACED("D.");
  CAUGHT(Third row[4])
  TRACED("abcCBA.");
  CAUGHT(new Third[4])
  TRACED("defFED.");
  CAUGHT(Listed listed{'a', 'b', fails()})
  TRACED("abBA.");
  CAUGHT(leaves_angrily())
  TRACED("a!A.");
  CAUGHT(loses_result())
  TRACED("r!R.");
  CAUGHT(int value = traced ? 1 : throw 2)
  TRACED(".");
  CAUGHT(note(purely_fails(1)))
  TRACED(".");
  CHECK(returns_from_handler() == 'e');
  TRACED("eE");

  try {
    try {
      Noisy a('a');
      try { throw Derived(4); } catch (int) { note('?'); }
    } catch (Base &base) {
      base.code++;
      throw;
    }
  } catch (long) {
    note('?');
  } catch (Base base) {
    note('0' + base.code);
  }
  TRACED("aA5");
  Derived derived(6);
  try { throw &derived; } catch (const Base *base) { CHECK(base == &derived); }
  try { throw "text"; } catch (const char *const &text) { note(*text); }
  try { throw nullptr; } catch (Base *base) { note(base ? '?' : 'n'); }
  try { throw &quiet; } catch (void (*function)()) { note(function == quiet ? 'q' : '?'); }
  try { throw &Base::code; } catch (int Base::*member) { note('0' + derived.*member); }
  try { throw Noisy('e'); } catch (Noisy copy) { note('.'); }
  for (int round = 0; round < 2; round++) {
    try { throw Noisy('l'); } catch (...) { if (round) break; else continue; }
  }
  TRACED("tnq6e+e.EElLlL");

  std::set_terminate([] { _Exit(0); });
  try { []() noexcept { fails(); }(); } catch (...) {}
  return 1;
}
