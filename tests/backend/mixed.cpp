// One half is built with -DLIBRARY and the other without, each by another compiler.
#include <cstdarg>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <typeinfo>
#include <vector>

struct Empty {};
struct Shape {
  virtual std::string name() const = 0;
  virtual Shape *clone() const = 0;
  virtual ~Shape();
};
struct Counted { long count = 0; virtual long next(); virtual ~Counted() {} };
struct Square : Counted, virtual Shape {
  std::vector<int> sides;
  explicit Square(int side);
  std::string name() const override;
  Square *clone() const override;
};
struct Failure : std::runtime_error { using runtime_error::runtime_error; };
struct Pair : Empty { float first; double second; };

inline int &shared() { static int value = std::string("four").size(); return value; }
template <class T> struct Registry { static std::string name; };
template <class T> std::string Registry<T>::name = std::to_string(++shared());
extern thread_local std::string of_thread;
extern std::string global;

std::map<std::string, int> tally(std::vector<std::string> words, Empty, std::unique_ptr<int> start);
std::string describe(const Shape &);
long apply(Counted &, long (Counted::*)(), long Counted::*);
Pair flip(Empty, Pair);
Square *make_row(int);
void fail(std::string);
bool catches(void (*)());
void unwinds(void (*)(), int &destroyed);
std::string joined(int count, ...);
int sum(int count, va_list);
std::string (Shape::*virtual_method())() const;

#ifdef LIBRARY
thread_local std::string of_thread = "thread";
std::string global = "global";
Shape::~Shape() {}
long Counted::next() { return ++count; }
Square::Square(int side) : sides(4, side) {}
std::string Square::name() const { return "square " + std::to_string(sides[0]); }
Square *Square::clone() const { return new Square(*this); }
std::map<std::string, int> tally(std::vector<std::string> words, Empty, std::unique_ptr<int> start) {
  std::map<std::string, int> counts;
  for (auto &word : words) counts[word] += *start;
  return counts;
}
std::string describe(const Shape &shape) {
  return shape.name() + (dynamic_cast<const Counted *>(&shape) ? " counted " : " ") + Registry<int>::name;
}
long apply(Counted &counted, long (Counted::*method)(), long Counted::*field) {
  return (counted.*method)() * 10 + counted.*field;
}
Pair flip(Empty, Pair pair) { return {{}, float(pair.second), pair.first}; }
Square *make_row(int side) { return new Square[2]{Square(side), Square(side + 1)}; }
void fail(std::string why) { throw Failure(why); }
bool catches(void (*thrower)()) {
  try { thrower(); } catch (const Shape &shape) { return shape.name() == "square 9"; }
  return false;
}
void unwinds(void (*thrower)(), int &destroyed) {
  struct Mark { int &count; ~Mark() { ++count; } } mark{destroyed};
  try { thrower(); } catch (char) {} catch (...) { ++destroyed; throw; }
}
std::string joined(int count, ...) {
  va_list list;
  va_start(list, count);
  std::string text = std::to_string(sum(count, list));
  va_end(list);
  return text;
}
std::string (Shape::*virtual_method())() const { return &Shape::name; }
#else
int sum(int count, va_list list) { return count ? count * va_arg(list, int) : 0; }
#define CHECK(...) if (!(__VA_ARGS__)) return __LINE__
struct Cube : Square {
  Cube() : Square(2) {}
  std::string name() const override { return "cube of " + Square::name(); }
  long next() override { return 7; }
};

int main() {
  CHECK(tally({"a", "b", "a"}, {}, std::make_unique<int>(2))["a"] == 4);
  Cube cube;
  CHECK(describe(cube) == "cube of square 2 counted 5" && Registry<int>::name == "5" && shared() == 5);
  std::unique_ptr<Shape> copy(static_cast<Shape &>(cube).clone());
  CHECK(typeid(*copy) == typeid(Square) && dynamic_cast<Square &>(*copy).next() == 1);
  CHECK(apply(cube, &Counted::next, &Counted::count) == 70);
  CHECK(flip({}, {{}, 1, 2}).first == 2 && of_thread + global == "threadglobal");
  Square *row = make_row(3);
  CHECK(row[1].name() == "square 4");
  delete[] row;
  CHECK(catches([] { throw Square(9); }));
  int destroyed = 0;
  try { unwinds([] { static Square square(1); throw &square; }, destroyed); }
  catch (const Shape *shape) { destroyed += 10 * (shape->name() == "square 1"); }
  CHECK(destroyed == 12 && joined(2, 21) == "42");
  CHECK((cube.*virtual_method())() == "cube of square 2" && virtual_method() == &Shape::name);
  try { fail("why"); } catch (const Failure &failure) { return std::string(failure.what()) != "why"; }
  return 1;
}
#endif
