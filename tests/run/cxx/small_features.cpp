// flags: -std=c++20
#include "check.h"

#define SUM(first, ...) (first __VA_OPT__(+ SUM_OF_TWO(__VA_ARGS__)))
#define SUM_OF_TWO(first, second) (first + second)
static_assert(SUM(1) == 1 && SUM(1, 2, 3) == 6);

int width;
struct Bits {
  int low : 3 = 2;
  int high : 4 {5};
  int last : (true ? 3 : width) = 1;
};
struct Pair { int first, second; };

int counted() {
  static auto [calls, step] = Pair{0, 2};
  thread_local auto [own, unused] = Pair{10, 0};
  return (calls += step) + own++ + unused;
}

int sign(int value) {
  if (value > 0) [[likely]] return 1;
  else if (value == 0) return 0;
  else [[unlikely]] return -1;
}

// Where a derived class puts its first member shows whether it may use the base's tail padding.
template <class Base> struct Derived : Base { char next; };
template <class Base> constexpr bool lends_padding = sizeof(Derived<Base>) == sizeof(Base);
struct Plain { int wide; char narrow; };
struct Defaulted { Defaulted() = default; int wide; char narrow; };
struct MovesItself { int wide; char narrow; void operator=(MovesItself &&); };
struct Overlapping { [[no_unique_address]] int wide; char narrow; };
struct Holder { Overlapping held; char narrow; };
static_assert(!lends_padding<Plain> && !lends_padding<MovesItself> && !__is_aggregate(Defaulted));
static_assert(lends_padding<Defaulted> && lends_padding<Overlapping> && lends_padding<Holder>);

struct Empty {};
struct Other {};
struct Hollow { [[no_unique_address]] Empty empty; };
struct TwoHolders : Hollow { [[no_unique_address]] Other other; };
struct Left : Empty {};
struct Right : Empty {};
struct Repeats : Left, Right {};
struct StartsWithBase : Empty { Empty first; };
struct Fine : Left { Other first; Empty second; };
static_assert(!__is_standard_layout(TwoHolders) && !__is_standard_layout(Repeats));
static_assert(!__is_standard_layout(StartsWithBase) && __is_standard_layout(Fine));

struct Grid { int cells[2][2]; };
constexpr int copied_once() {
  int calls = 0;
  Grid grid{{{1, 2}, {3, 4}}};
  auto [top, bottom] = [&](Grid &&held) -> int (&)[2][2] { return calls++, held.cells; }(Grid(grid));
  return 100 * calls + 10 * top[1] + bottom[0];
}
static_assert(copied_once() == 123);

struct Picky {
  char how;
  constexpr Picky() : how('d') {}
  explicit constexpr Picky(const Picky &) : how('e') {}
  template <class T> constexpr Picky(const T &) : how('t') {}
};
constexpr bool copies_as_written() {
  const Picky all[1];
  auto [copied] = all;
  auto [direct]{all};
  return copied.how == 't' && direct.how == 'e';
}
static_assert(copies_as_written());

int main() {
  CHECK(copied_once() == 123);
  Bits bits;
  CHECK(bits.low == 2 && bits.high == 5 && bits.last == 1 && Bits{1}.high == 5);
  CHECK(counted() == 12 && counted() == 15);
  auto [first, second] = Pair{1, 2};
  auto copy = [=] { return first; };
  [&first, second] { first += second; }();
  CHECK(copy() == 1 && first == 3);
  CHECK(sign(width + 5) == 1 && sign(width) == 0 && sign(width - 5) == -1);
}
