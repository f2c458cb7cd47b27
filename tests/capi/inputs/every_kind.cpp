namespace std { class type_info; }
namespace brief = std;
using namespace brief;
extern "C" int count;
struct Base { int field = 1; Base(int); virtual int method() const; };
class Derived : public virtual Base { public: using Base::Base; int row[2]; };
template <class T, int N, int *P, template <class> class W, class... Rest> struct All {};
template <class T> struct Wrap {};
template <class, int, template <class> class> void make(...);
template <int N, class... T> auto pattern(T... t) {
  All<char, N + 1, &count, Wrap> all;
  (void)make<int, N, Wrap>(t...);
  return (t + ... + N) + sizeof...(T);
}
template <int *P, int N, template <class> class W, class... T> void fill() {}
template void fill<&count, 1, Wrap, int>();
struct Point { int x; };
int use(Derived &derived, int Base::*member, int (Base::*call)() const) try {
  Derived made(1), copy = made;
  const Point &point{Point{.x = 1}};
  Point other = {.x = 2};
  member = &Base::field;
  if (int found = derived.*member; found) delete new Base(static_cast<char>(found));
  for (int item : derived.row) fill<&count, 1, Wrap, char>();
  auto [first, second] = derived.row;
  (void)typeid(derived);
  return [first = first] { return first; }() + (derived.*call)() + derived.method() + noexcept(1) + __is_pod(int);
} catch (int number) {
  throw;
}
Base::Base(int) { this->field++; }
