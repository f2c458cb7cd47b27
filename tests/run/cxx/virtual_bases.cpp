#include "runtime.h"

struct Top {
  int top;
  Top(int top = 0) : top(top) { note('t'); }
  virtual char name() { return 'T'; }
  virtual Top *self() { return this; }
  virtual ~Top() { note(name()); }
};
struct Interface { virtual int value() { return 0; } };
struct Left : virtual Top, virtual Interface {
  int left = top + 1;
  Left() : Top(1) { note(static_cast<Top *>(this)->name()); }
  char name() override { return 'L'; }
  Left *self() override { return this; }
  ~Left() { note(name()); }
};
struct Right : virtual Top, virtual Interface {
  int right = 20;
  Right() : Top(2) { note(dynamic_cast<Right *>(static_cast<Top *>(this)) == this ? 'r' : '!'); }
  Right(int) : Right() {}
  int value() override { return right; }
};
struct Bottom : Left, Right {
  Bottom() : Top(7), Right(0) { note(name()); }
  char name() override { return 'B'; }
  ~Bottom() { note('b'); }
};
struct Below : Noisy, Bottom { Below() : Noisy('n') {} };

int main() {
  {
    Bottom bottom;
    TRACED("tLrB");
    Top &top = bottom;
    Interface &interface = static_cast<Left &>(bottom);
    CHECK(top.top == 7 && bottom.left == 8 && top.name() == 'B' && interface.value() == 20);
    CHECK(top.self() == &top && dynamic_cast<Right *>(&top) == &bottom);
    Bottom copy = bottom;
    CHECK(copy.top == 7 && static_cast<Top &>(copy).name() == 'B');
  }
  TRACED("bLTbLT");
  Top *top = new Below;
  CHECK(top->top == 0);
  delete top;
  TRACED("tnLrBbLNT");
  Left left;
  CHECK(left.left == 2 && left.value() == 0);
}
