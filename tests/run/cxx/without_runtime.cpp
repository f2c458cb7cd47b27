#include "check.h"

// flags: -fno-exceptions -fno-rtti
struct Base { virtual char name() { return 'b'; } virtual ~Base() { note('B'); } };
struct Derived : virtual Base { Noisy member{'m'}; char name() override { return 'd'; } };
bool use(const Noisy &) { return true; }

int main() {
  Base *base = new Derived;
  note(base->name());
  traced && use('t');
  delete base;
  TRACED("mdtTMB");
}
