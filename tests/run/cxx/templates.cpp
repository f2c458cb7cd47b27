#include "check.h"

template <class T, int N> struct Array {
  T items[N];
  T &operator[](int index) { return items[index]; }
  template <class U> U as(int index) const { return U(items[index]); }
  static int made;
};
template <class T, int N> int Array<T, N>::made = N;
template <bool, class T = void> struct If {};
template <class T> struct If<true, T> { typedef T type; };
template <class T> typename If<sizeof(T) == 1, int>::type width(T) { return 1; }
template <class T> typename If<(sizeof(T) > 1), int>::type width(T) { return 2; }
template <class T> auto sum(T a, T b) -> decltype(a + b) { return a + b; }
template <class... T> int total(T... values) { return (0 + ... + values) + sizeof...(T); }
template <class T> int &instance() { static int value; return value; }
template <class T> struct Shape { virtual int size() { return sizeof(T); } virtual ~Shape() {} };
template <template <class> class W, class T> int wrapped(W<T> &&shape) { return shape.size(); }
template <int *P> int read() { return *P; }
template <class T> constexpr T unit = T(1);
template struct Shape<short>;
int global = 6;
namespace { struct Hidden { int value = 1; }; }

int main() {
  Array<char, 2> array{{1, 2}};
  array[1] += 1;
  CHECK(array.as<long>(1) == 3 && array.made == 2 && Array<int, 3>::made == 3);
  CHECK(width('a') == 1 && width(1.0) == 2 && sum(1.5, 2.0) == 3.5);
  CHECK(total() == 0 && total(1, 2L, 'a') == 103);
  struct Local {};
  instance<Local>() = 1, instance<Hidden>() = 2;
  CHECK(instance<Local>() == 1 && instance<Hidden>() == 2 && instance<int>() == 0);
  CHECK(wrapped(Shape<short>()) == 2 && wrapped(Shape<char>()) == 1);
  CHECK(read<&global>() == 6 && *&unit<long> == 1);
}
