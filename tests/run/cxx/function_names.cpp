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

enum class Color { Red };
template <class T, class U = T *> struct Box {
  template <int N, class... Rest> static void take(const T &, Rest...) {
    NAMED("take", "static void Box<T, U>::take(const T&, Rest ...) [with int N = 2; Rest = {char}; T = int; U = int*]");
  }
};
template <class T> constexpr const char *type_name() { return __PRETTY_FUNCTION__; }
template <auto V> auto value_name() { return __PRETTY_FUNCTION__; }

int main() {
  Box<int>::take<2>(0, 'a');
  CHECK(!strcmp(type_name<Box<Box<unsigned long>>>(),
                "constexpr const char* type_name() [with T = Box<Box<long unsigned int> >]"));
  CHECK(!strcmp(value_name<Color::Red>(), "auto value_name() [with auto V = Color::Red]"));
  CHECK(!strcmp(value_name<Color(3)>(), "auto value_name() [with auto V = (Color)3]"));
  NAMED("main", "int main()");
  space::Class(1) + "";
  space::Class::run(1);
}
