// Parentheses that do more than group stay; the others go.
extern "C" int printf(const char *, ...);
template <class A, class B> constexpr bool same = false;
template <class A> constexpr bool same<A, A> = true;
template <bool B> constexpr bool truth = B;

namespace space {
struct Tag { int member; int *address() { return &(Tag::member); } };
int found(Tag) { return 1; }
}
int found(...) { return 2; }
int made, global;
struct Made { Made(int = 0) { made++; } int operator+(int) const { return 0; } };
decltype(auto) reference() { return (global); }
template <class T> bool less(T object) { return (object.truth) < 1; }
struct Has { int truth; };

int main() {
    int x = ((1) + (2)) * (3), y = (x * 2) + (-(-x));
    static_assert(same<decltype((x)), int &> && same<decltype(reference()), int &> && truth<(2 > 1)>);
    static_assert(sizeof((Made())) == 1);
    Made object((Made())), other((Made((x))));
    (Made(x));
    (Made()) + 1;
    bool allocated = (x && new int) && y;
    unsigned z = unsigned(x), *list = new unsigned[(2)]{(z), (z, 1u)};
    printf("%d %d %d %d %d %d %u\n", found(space::Tag()), (found)(space::Tag()), y, made, allocated, less(Has()), list[1]);
    // stdout: 1 2 27 4 1 1 1
}
