#include "check.h"

bool use(const Noisy &) { return note('.'), true; }
void take(Noisy) { note('.'); }
Noisy make(char letter) { return Noisy(letter); }
Noisy named(char letter) {
  Noisy result(letter);
  Noisy other('o');
  return result;
}
Noisy either(bool first) {
  Noisy a('a'), b('b');
  return first ? a : b;
}
struct Pair { const Noisy &first; char second; };
struct Self {
  Self *self = this;
  Self() {}
  Self(const Self &) = delete;
};
Self self() { return Self(); }
struct Defaulted { Defaulted(const Noisy & = Noisy('d')) { note('.'); } };
struct Ordered { Ordered &operator=(int) { return *this; } };
Ordered &left(Ordered &it) { return note('l'), it; }
int right() { return note('r'), 0; }

int main() {
  use('a'), use('b');
  TRACED("a.b.BA");
  take(make('a'));
  TRACED("a.A");
  { Noisy kept = make('a'); note('.'); take(kept); }
  TRACED("a.+a.AA");
  { Noisy kept = named('a'); note('.'); }
  TRACED("aoO.A");
  either(false);
  TRACED("ab+bBAB");
  for (int round = 0; round < 2; round++) round && use('a'), round ? use('b') : use('c');
  TRACED("c.Ca.b.BA");
  for (int round = 0; use('a') && round < 1; round++, use('b')) note('-');
  TRACED("a.A-b.Ba.A");

  { const Noisy &extended = make('a'); const char &part = Noisy('b').letter; note(part); }
  TRACED("abbBA");
  { Pair pair{'a', (use('t'), 'b')}; note('-'); }
  TRACED("at.T-A");
  { Noisy chosen = traced ? make('a') : make('b'); }
  TRACED("bB");
  Self built = self();
  CHECK(built.self == &built);
  { Defaulted row[2]; }
  TRACED("d.Dd.D");
  Ordered ordered;
  left(ordered) = right();
  TRACED("rl");
  const int &number = 3 + traced;
  CHECK(number == 3);
}
