// These builtins neither copy nor evaluate an object of a class.
#include "check.h"

struct Unique {
  Unique() { ++made; }
  Unique(const Unique &) = delete;
  int value = made;
  static inline int made;
};

template <class T> int is_constant(T &object) { return __builtin_constant_p(object); }

int main() {
  Unique object;
  static_assert(!__builtin_constant_p(object));
  CHECK(!__builtin_constant_p(object) && !__builtin_constant_p(Unique()) && !is_constant(object));
  CHECK(__builtin_classify_type(object) == 12);
  CHECK(Unique::made == 1);
}
