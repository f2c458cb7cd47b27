#include "runtime.h"

struct Left {
  int left = 1;
  virtual int who() const { return left; }
  virtual Left *self() { return this; }
  virtual ~Left() { note('L'); }
};
struct Right {
  int right = 2;
  virtual int other(int add) = 0;
  virtual Right *clone() { return this; }
  virtual int sum(int count, ...) { return count; }
  virtual Noisy make() { return 'r'; }
  virtual ~Right() { note('R'); }
};
struct Both final : Left, Right {
  int both = 3;
  int who() const override { return both * 10 + Left::who(); }
  int other(int add) override { return both + add; }
  Both *clone() override { return both ? this : nullptr; }
  int sum(int count, ...) override {
    __builtin_va_list list;
    __builtin_va_start(list, count);
    return both + __builtin_va_arg(list, int);
  }
  Noisy make() override { return char('a' + both); }
  ~Both() { note('B'); }
};
struct Inheriting : Noisy { using Noisy::Noisy; int extra = 4; };

int main() {
  Both *both = new Both;
  Left *left = both;
  Right *right = both, *none = static_cast<Both *>(nullptr);
  CHECK((void *)right != both && static_cast<Both *>(right) == both && !none);
  CHECK(left->who() == 31 && right->other(1) == 4 && right->sum(1, 5) == 8);
  CHECK(right->make().letter == 'd');
  TRACED("dD");
  CHECK(right->clone() == right);
  both->both = 0;
  CHECK(!right->clone());

  CHECK(dynamic_cast<Right *>(left) == right && dynamic_cast<Both *>(right) == both);
  CHECK(dynamic_cast<void *>(right) == both && !dynamic_cast<Left *>(none));
  CHECK(typeid(*right) == typeid(Both) && !strcmp(typeid(*left).name(), "4Both"));
  CHECK(!strcmp(typeid(const char *const *).name(), "PKPKc") && typeid(int) == typeid(const int &));
  delete right;
  TRACED("BRL");

  Left alone;
  CHECK(!dynamic_cast<Both *>(&alone));
  try { (void)dynamic_cast<Both &>(alone); } catch (std::exception &error) { note(error.what()[9]); }
  try { (void)typeid(*none); } catch (std::exception &error) { note(error.what()[9]); }
  TRACED("ct");
  CHECK(Inheriting('i').extra == 4);
  TRACED("iI");
}
