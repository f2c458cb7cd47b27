// flags: -std=c++20
// feature: `consteval`, `constinit` and `std::is_constant_evaluated`
// feature: allocation, unions, virtual calls and `try` in constant expressions
// feature: `std::bit_cast` and `std::source_location`
#include "runtime.h"

namespace std {
template <class T> struct allocator {
  constexpr T *allocate(size_t count) { return static_cast<T *>(::operator new(count * sizeof(T))); }
  constexpr void deallocate(T *first, size_t) { ::operator delete(first); }
};
template <class T, class... A> constexpr T *construct_at(T *place, A... arguments) {
  return ::new ((void *)place) T(arguments...);
}
struct source_location {
  struct __impl {
    const char *_M_file_name, *_M_function_name;
    unsigned _M_line, _M_column;
  };
  const __impl *where;
  static consteval source_location current(const void *where = __builtin_source_location()) {
    return {static_cast<const __impl *>(where)};
  }
};
} // namespace std

// Appends its digit when destroyed.
struct Mark {
  long *log;
  int digit;
  constexpr Mark(long &log, int digit) : log(&log), digit(digit) {}
  constexpr Mark(const Mark &inner, int digit) : log(inner.log), digit(digit) {}
  constexpr ~Mark() { *log = *log * 10 + digit; }
};
struct Marks : Mark {
  Mark members[2];
};
constexpr void take(Mark) {}
constexpr long destructions() {
  long log = 0;
  {
    Marks all{{log, 1}, {{log, 2}, {log, 3}}};
    const Mark &extended = Mark(log, 4);
    Mark(Mark(log, 5), 6);
    take({log, 7}), Mark(extended, 8);
  }
  delete[] new Mark[2]{{log, 9}, {log, 0}};
  return log;
}
static_assert(destructions() == 6587432109);

template <class T> struct Stack {
  T *first = nullptr;
  size_t size = 0;
  constexpr void push(T value) {
    T *grown = std::allocator<T>().allocate(size + 1);
    for (size_t index = 0; index < size; ++index) std::construct_at(grown + index, first[index]);
    std::construct_at(grown + size, value);
    release(), first = grown, ++size;
  }
  constexpr void release() {
    for (T *element = first; element != first + size; ++element) element->~T();
    if (first) std::allocator<T>().deallocate(first, size);
  }
  constexpr ~Stack() { release(); }
};
constexpr int sum_to(int last) {
  Stack<int> stack;
  int sum;
  try {
    for (sum = 0; last; --last) stack.push(last);
  } catch (...) {
    asm("");
  }
  for (size_t index = 0; index < stack.size; ++index) sum += stack.first[index];
  return sum;
}
static_assert(sum_to(10) == 55);
constexpr Stack<int> empty;

struct Shape {
  int seen = sides();
  constexpr virtual int sides() const { return 0; }
  constexpr virtual const Shape *self() const { return this; }
  constexpr virtual ~Shape() {}
};
struct Named {
  constexpr virtual ~Named() {}
};
struct Square : Named, Shape {
  constexpr int sides() const override { return 4; }
  constexpr const Square *self() const override { return this; }
  constexpr ~Square() {}
};
constexpr bool dispatches() {
  Square square;
  Shape *shape = &square, plain, *other = &plain;
  bool holds = shape->sides() == 4 && shape->seen == 0 && shape->self() == shape &&
               (shape->*&Shape::sides)() == 4 && dynamic_cast<Named *>(shape) == static_cast<Square *>(shape) &&
               !dynamic_cast<Square *>(other) && &typeid(*shape) == &typeid(Square);
  delete static_cast<Named *>(new Square);
  return holds;
}
static_assert(dispatches());

union Either {
  int number;
  struct {
    short parts[2];
  } pair;
};
constexpr int switches() {
  Either either{1};
  either.pair.parts[1] = 2;
  int part = either.pair.parts[1];
  either.number = 40;
  return either.number + part;
}
static_assert(switches() == 42);
static_assert(-1 << 1 == -2 && 3 << 31 == -2147483647 - 1);

struct Fields {
  unsigned low : 4;
  int high : 12;
  unsigned char rest[2];
};
static_assert(__builtin_bit_cast(unsigned, 1.0f) == 0x3f800000);
constexpr unsigned packed = __builtin_bit_cast(unsigned, (Fields{5, -3, {7, 9}}));
static_assert(__builtin_bit_cast(Fields, packed).high == -3);

constexpr int when() { return __builtin_is_constant_evaluated() ? 1 : 2; }
consteval int square(int value) { return value * value; }
consteval int apply(int function(int), int value) { return function(value); }
consteval int fourth(int value) { return apply(square, square(value)); }
consteval const int &largest(const int &a, const int &b) { return a < b ? b : a; }
constexpr int small = 1, large = 2;
struct Checked {
  const char *text;
  int length = 0, mode = when();
  consteval Checked(const char *text) : text(text) {
    while (text[length]) ++length;
  }
  consteval virtual int twice() const { return 2 * length; }
  virtual int plain() const { return length; }
};
int measure(Checked checked, int extra = square(3)) { return checked.plain() + extra + checked.mode; }
constinit int counter = fourth(2) + when();
constinit thread_local int per_thread = when();

int line_of_call(std::source_location place = std::source_location::current()) { return place.where->_M_line; }
struct Placed {
  std::source_location place = std::source_location::current();
};

int main() {
  CHECK(destructions() == 6587432109 && sum_to(4) == 10 && dispatches() && switches() == 42);
  Fields fields{5, -3, {7, 9}};
  CHECK(__builtin_bit_cast(unsigned, fields) == packed && __builtin_bit_cast(Fields, packed).rest[1] == 9);

  constexpr int required = when();
  const int tried = when();
  int running = when();
  const int failed = when() + running;
  constexpr struct { int mode; } whole{when()};
  const int *volatile addresses[] = {&required, &tried, &whole.mode};
  CHECK(*addresses[0] == 1 && *addresses[1] == 1 && *addresses[2] == 1 && running == 2 && failed == 4);

  CHECK(measure("four") == 14 && ++counter == 18 && per_thread == 1 && &largest(small, large) == &large);
  CHECK([](int value) consteval { return value + when(); }(1) == 2);
  CHECK(line_of_call() == __LINE__ && Placed{}.place.where->_M_line == __LINE__);
  CHECK(!strcmp(std::source_location::current().where->_M_function_name, "int main()"));
}
