#include "check.h"

struct First { long padding = 1; virtual ~First() {} };
struct Second {
  int a = 2, b = 3;
  int plain(int add) const { return a + add; }
  virtual int dynamic(int) const { return b; }
};
struct Both : First, Second { int dynamic(int add) const override { return padding + add; } };
struct Holder { int before; int Second::*member; int Second::*row[2]; };
typedef int (Both::*Method)(int) const;

Holder zeroed;
Method table[] = {&Second::plain, &Second::dynamic, nullptr};
int Both::*converted = &Second::b;
Method pass(Method method) { return method; }

int main() {
  Both both;
  int Second::*member = &Second::a, Second::*null = nullptr;
  int Both::*derived = member, Both::*still_null = null;
  both.*derived = 5;
  CHECK(both.a == 5 && (&both)->*converted == 3 && member && !still_null);
  CHECK(static_cast<int Second::*>(derived) == member);
  CHECK(!zeroed.member && !zeroed.row[1] && !Holder().row[0] && !Holder{1}.member);

  int (Second::*method)(int) const = &Second::dynamic;
  CHECK((both.*method)(9) == 10 && (Second().*method)(9) == 3);
  CHECK((both.*pass(table[0]))(1) == 6 && (both.*table[1])(1) == 2);
  CHECK(table[1] == method && table[0] != table[1] && table[1] && !table[2]);
  method = nullptr;
  CHECK(table[2] == Method(method));
}
