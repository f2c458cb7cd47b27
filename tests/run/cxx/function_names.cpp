#include "check.h"

#define NAMED(plain, pretty) CHECK(!strcmp(__func__, plain) && !strcmp(__PRETTY_FUNCTION__, pretty))

namespace space {
struct Class {
  Class(int, ...) { NAMED("Class", "space::Class::Class(int, ...)"); }
  virtual ~Class() { NAMED("~Class", "virtual space::Class::~Class()"); }
  void operator+(const char *) const { NAMED("operator+", "void space::Class::operator+(const char*) const"); }
  static void run(int &&) { NAMED("run", "static void space::Class::run(int&&)"); }
};
}

int main() {
  NAMED("main", "int main()");
  space::Class(1) + "";
  space::Class::run(1);
}
