// flags: -std=c++20
// feature: template arguments of class and floating types, and addresses of subobjects
#include "check.h"

template <size_t N> struct Text {
  char letters[N];
  constexpr Text(const char (&given)[N]) {
    for (size_t i = 0; i < N; i++) letters[i] = given[i];
  }
};
template <Text text> const char *spelled() { return text.letters; }
template <Text text> constexpr size_t operator""_size() { return sizeof text.letters; }

struct Point { int x, y; };
struct Shape : Point {
  double scale;
  union { int whole; char part; };
  const int *target;
  int Point::*axis;
};
template <auto value> struct Tag { static constexpr auto held = value; };
template <auto value> const void *object() { return &value; }
template <Point p> constexpr int sum(Tag<p>) { return p.x + p.y; }
template <double d> double scaled(double x) { return x * d; }
static_assert(__is_same(Tag<Point{1, 2}>, Tag<Point{1, 1 + 1}>) && !__is_same(Tag<Point{1, 2}>, Tag<Point{2, 1}>));
static_assert(!__is_same(Tag<0.0>, Tag<-0.0>) && sum(Tag<Point{3, 4}>()) == 7);

int global, row[3];
Point corner;
template <auto where> int *address() { return where; }
template <int &what> int &referent() { return what; }

int main() {
  CHECK(!strcmp(spelled<"text">(), "text") && spelled<"a">() == spelled<"a">() && "four"_size == 5);
  CHECK(object<Point{1, 2}>() == object<Point{1, 2}>() && object<Point{1, 2}>() != object<Point{}>());
  constexpr Shape shape{{1, 2}, 0.5, {.part = 'p'}, &global, &Point::y};
  const Shape &held = *static_cast<const Shape *>(object<shape>());
  CHECK(held.*held.axis == 2 && held.scale == 0.5 && held.part == 'p' && held.target == &global);
  CHECK(address<row + 1>() == &row[1] && address<row + 3>() == row + 3 && &referent<corner.y>() == &corner.y);
  CHECK(address<&corner.y>() == &corner.y && address<&global + 1>() == &global + 1);
  CHECK(scaled<1.5>(2) == 3);
}
