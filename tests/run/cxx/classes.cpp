#include "check.h"

namespace shapes {
struct Point {
  int x, y;
  int sum() const { return x + y; }
  Point &move(int by) { x += by, y += by; return *this; }
  static int count;
  static const int sides = 4;
};
int Point::count = 3;
Point operator+(Point a, const Point &b) { return {a.x + b.x, a.y + b.y}; }
}

struct Empty {};
struct Padded { Padded() : whole(1), last(2) {} int whole; char last; };
struct InPadding : Padded { char next = 3; };
struct Holder { int &target; const int &view; };
struct Bits { unsigned low : 3, high : 5; bool flag : 1; };
union Either { int number = 7; float real; };
struct Tagged { int tag = 1; union { int whole = 2; char part; }; int after = whole + tag; };
enum class Flag : bool { Off, On };

int between(int a, Empty, int b) { return a * 10 + b; }
int &pick(bool first, int &a, int &b) { return first ? a : b; }
int with_default(int a, int b = shapes::Point::sides) { return a + b; }

int main() {
  shapes::Point p{1, 2};
  CHECK(p.move(1).move(2).sum() == 9);
  CHECK((p + p).y == 10 && p.count == 3);
  CHECK(between(1, Empty(), 2) == 12 && with_default(1) == 5);

  InPadding in;
  CHECK(sizeof in == sizeof(Padded));
  static_cast<Padded &>(in) = Padded();
  CHECK(in.next == 3);

  int a = 1, b = 2;
  pick(false, a, b) = 5;
  Holder holder{a, b};
  ++holder.target;
  CHECK(a == 2 && holder.view == 5);
  ++(a += 3) *= 2;
  (a, b) = 9;
  CHECK(a == 12 && b == 9);
  int row[3] = {}, at = 0;
  ++(row[at++] = 4);
  CHECK(row[0] == 5 && at == 1);

  Bits bits{};
  ++(bits.low = 6);
  bits.flag = true;
  CHECK(bits.low == 7 && bits.high == 0 && (a ? bits.low : bits.high) == 7);

  Either either;
  Tagged tagged;
  CHECK(either.number == 7 && tagged.after == 3 && Tagged{5}.after == 7);
  switch (Flag flag = Flag::On) {
  case Flag::Off: CHECK(false);
  case Flag::On: a = int(flag);
  }
  CHECK(a == 1);
}
