// Each template keeps the overloads that came before it, although all share one list.
#include <cassert>

template <int N> struct Tag {};
namespace own {
int pick(...) { return 0; }
#define STEP(n) \
    int pick(Tag<n>) { return n; } \
    template <class T> int after##n(T tag) { return pick(tag); }
STEP(1) STEP(2) STEP(3) STEP(4) STEP(5) STEP(6) STEP(7) STEP(8) STEP(9) STEP(10)
namespace branch {
using own::pick;
int pick(Tag<11>) { return -11; }
template <class T> int aside(T tag) { return pick(tag); }
}
STEP(11) STEP(12) STEP(13)
}

#define CHECK(n) assert(own::after##n(Tag<n>()) == n && own::after##n(Tag<n + 1>()) == 0)

int main() {
    CHECK(3); CHECK(4); CHECK(5); CHECK(6); CHECK(7); CHECK(8); CHECK(9); CHECK(10); CHECK(11); CHECK(12); CHECK(13);
    assert(own::branch::aside(Tag<11>()) == -11 && own::branch::aside(Tag<12>()) == 0);
}
