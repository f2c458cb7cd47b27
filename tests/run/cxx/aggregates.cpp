// flags: -std=c++20
// feature: designated and parenthesised aggregate initialisation
// feature: deduction of template arguments for aggregates and aliases
#include "check.h"

struct Options {
  int width = 80, height;
  const char *title = "none";
  union { int code; float weight; };
};
int area(Options options) { return options.width * options.height; }
struct First { int a; };
struct Second { int b; };
int pick(First) { return 1; }
int pick(Second) { return 2; }
template <class T> T tall(int height) { return {.height = height}; }

struct Both : First { Noisy noisy; int rest = 7; };
struct Refers { const Noisy &noisy; };
template <class T, class... A> T made(A... arguments) { return T(arguments...); }

template <class T, class U> struct Pair { T first; U second; };
template <class T, int N> struct Row { T cells[N]; };
template <class T> struct Cell { Cell(T value) : value(value) {} T value; };
template <class T> using Pointer = Cell<T *>;

struct Declared { Declared() = default; int value; };
static_assert(!__is_aggregate(Declared));

int main() {
  Options options{.height = 2, .title{"title"}, .weight = 1.5f};
  CHECK(options.width == 80 && !strcmp(options.title, "title") && options.weight == 1.5f);
  CHECK(area({.width = 3, .height = 4}) == 12 && pick({.a = 1}) == 1 && pick({.b = 1}) == 2);
  CHECK(tall<Options>(5).height == 5);

  {
    Both both(First{1}, 'a');
    CHECK(both.a == 1 && both.rest == 7);
    Refers braced{'b'};
    Refers parenthesized('c');
    note('.');
    (void)braced, (void)parenthesized;
  }
  TRACED("abcC.BA");
  int numbers[](1, 2.5, 3), *more = new int[4](1, 2);
  CHECK(sizeof numbers == 3 * sizeof(int) && numbers[1] == 2 && more[1] == 2 && more[3] == 0);
  delete[] more;
  CHECK(made<First>(4.5).a == 4 && static_cast<First>(3).a == 3);

  Pair pair{1, 2.5};
  Row row{{'a', 'b', 'c'}};
  Pointer pointer(numbers + 0);
  static_assert(__is_same(decltype(pair), Pair<int, double>) && __is_same(decltype(row), Row<char, 3>));
  CHECK(pair.second == 2.5 && row.cells[2] == 'c' && *pointer.value == 1);
}
