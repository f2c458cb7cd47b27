// Uses much of C++'s IL. It includes nothing, so that its IL file is small.
extern "C" int printf(const char *, ...);

namespace shapes {
struct Base {
    int id = 1;
    virtual ~Base() { printf("gone %d\n", id); }
    virtual int sides() const = 0;
};
struct Left : virtual Base { int sides() const override { return 3; } };
struct Right : virtual Base { long width = 40; };
struct Both final : Left, Right { explicit Both(int number) { id = number; } };
enum class Unit : unsigned char { Inch, Foot = 12 };
}

template <class T, int Size = 3> struct Array {
    T items[Size];
    T *begin() { return items; }
    T *end() { return items + Size; }
    T &operator[](int index) { return items[index]; }
    static inline int count = Size;
};
template <class T> struct Array<T *, 1> { static constexpr bool is_special = true; };

template <class... Ts> constexpr auto total(Ts... values) -> decltype((values + ...)) { return (values + ...); }

template <class T> int size_or_zero() {
    if constexpr (sizeof(T) > 1) return sizeof(T); else return 0;
}

struct Pair { int first, second; int product() const noexcept { return first * second; } };
static int started = printf("started\n");

int main() {
    using namespace shapes;
    Base *shape = new Both(7);
    printf("%d %ld\n", shape->sides(), dynamic_cast<Right &>(*shape).width);
    delete shape;
    Array<int> array{{1, 2, 3}};
    int sum = 0;
    auto add = [&sum, scale = 2](auto value) { sum += value * scale; };
    for (int value : array) add(value);
    auto [first, second] = Pair{array[1], static_cast<int>(Unit::Foot)};
    int (Pair::*method)() const noexcept = &Pair::product;
    const Pair &kept = Pair{first, second};
    static_assert(total(1, 2L, 3) == 6 && Array<char *, 1>::is_special);
    try {
        static int thrown = (kept.*method)() + started;
        throw thrown;
    } catch (const int &value) {
        printf("%d %d %d %d\n", sum, value, Array<int>::count, size_or_zero<short>());
    }
}
// stdout: started
// stdout: 3 40
// stdout: gone 7
// stdout: 12 32 3 2
