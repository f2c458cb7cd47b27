// Overload sets and nests of blocks that are large enough for lookup's indexes and shortcuts.
#include "check.h"

#define FOUR(each, n) each(n##0) each(n##1) each(n##2) each(n##3)
#define MANY(each) FOUR(each, 1) FOUR(each, 2) FOUR(each, 3) FOUR(each, 4) FOUR(each, 5) FOUR(each, 6) FOUR(each, 7) FOUR(each, 8) FOUR(each, 9)

template <int N> struct Tag {
  friend int hidden(Tag) { return N; }
  friend int revealed(Tag);
};
#define DECLARE(n) int value(Tag<n>); template <class T> int value(Tag<n>, T);
#define DEFINE(n) \
  int value(const Tag<n>) { return n; } \
  template <class U> int value(Tag<n>, U) { return -n; } \
  int Members::get(Tag<n>) { return n; } \
  Tag<n> made##n;
#define MEMBER(n) static int get(Tag<n>);
MANY(DECLARE)
struct Members { MANY(MEMBER) };
MANY(DEFINE)
int revealed(Tag<93>) { return 1; }

namespace extra { int far = 3; }
int near = 0, middle = 0;
#define DEEP(...) {{{{{{{{{{{{{{{{ __VA_ARGS__ }}}}}}}}}}}}}}}}

int main() {
  CHECK(value(made10) == 10 && value(made93) == 93 && value(made52, 0) == -52 && Members::get(made71) == 71);
  CHECK(hidden(made93) == 93 && (revealed)(made93) == 1);
  int near = 1;
  DEEP(DEEP(CHECK(near == 1 && middle == 0);) int middle = 2; using namespace extra;
       DEEP(DEEP(CHECK(near == 1 && middle == 2 && far == 3);) int near = 4; DEEP(CHECK(near == 4);)))
}
