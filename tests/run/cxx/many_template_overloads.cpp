// Among many overloads, a template is still matched with its earlier declarations.
#include <cassert>

template <int, class> struct Tag {};
template <class, class> struct Pair {};
template <class T> using Third = Tag<3, T>;
template <class T, class U = int, int N = 2> struct Defaulted {};

#define DECLARE(n) template <class T> int pick(Tag<n, T>);
#define TEN(n) DECLARE(n##0) DECLARE(n##1) DECLARE(n##2) DECLARE(n##3) DECLARE(n##4) DECLARE(n##5) DECLARE(n##6) DECLARE(n##7)
TEN(1) TEN(2) TEN(3) DECLARE(3) DECLARE(4) DECLARE(5)
template <class U> int pick(Pair<int, U>);
template <class U> int pick(const Pair<char, U> &);
template <class T> int pick(Defaulted<long, T>);
template <class... T> int pick(Pair<short, T...>);

template <class T, int N> class Owner {
    static const int secret = 40;
    template <class U> friend int pick(Pair<T, U>);
    template <class U> friend int pick(Tag<N + 1, U>) { return secret + N; }
};
Owner<int, 3> owner;

struct Plain {
    template <class U> friend int pick(Tag<5L, U>) { return 5; }
};

template <class V> int pick(Pair<int, V>) { return Owner<int, 3>::secret; }
template <class V> int pick(Pair<char, V> const &) { return 1; }
template <class V> int pick(Third<V>) { return 3; }
template <class V> int pick(Tag<(char)20 + 1, V>) { return 21; }
template <class V> int pick(Defaulted<long, V, 2>) { return 6; }
template <class... V> int pick(Pair<short, V...>) { return 7; }

int main() {
    assert(pick(Pair<int, int>()) == 40 && pick(Pair<char, int>()) == 1 && pick(Pair<short, int>()) == 7);
    assert(pick(Tag<3, int>()) == 3 && pick(Tag<4, int>()) == 43 && pick(Tag<5, int>()) == 5);
    assert(pick(Tag<21, int>()) == 21 && pick(Defaulted<long>()) == 6);
}
