struct Left { int left = 1; };
struct Right {
    int right;
    constexpr Right(int value) : right(value) {}
    constexpr int twice() const { return right * 2; }
};
struct Both : Left, Right {
    const Both *self = this;
    int sum = left + right;
    using Right::Right;
    constexpr Both() : Both(5) { sum++; }
};

constexpr Both both;
static_assert(both.self == &both && both.sum == 7);
static_assert(&static_cast<const Both &>(static_cast<const Right &>(both)) == &both);

constexpr int Both::*data = &Right::right;
constexpr int (Both::*method)() const = &Right::twice;
static_assert(both.*data == 5 && (both.*method)() == 10 && data != &Left::left && data != nullptr);

constexpr Both inherited(2);
static_assert(inherited.self == &inherited && inherited.sum == 3);

struct Variant {
    union { int number; const char *text; };
    constexpr Variant(int value) : number(value) {}
    constexpr Variant(const char *value) : text(value) {}
};
constexpr char reassigned() {
    Variant variant = 1;
    variant = Variant("ab");
    return variant.text[1];
}
static_assert(reassigned() == 'b');

struct Row { int cells[3]; };
constexpr int copied() {
    Row row{{1, 2}}, copy = row;
    copy.cells[0] = 7;
    auto [a, b, c] = copy.cells;
    return row.cells[0] * 1000 + a * 100 + b * 10 + c;
}
static_assert(copied() == 1720);

constexpr const int &extended = 6 * 7;
constexpr const int *to_extended = &extended;
static_assert(*to_extended == 42);

struct Tag {};
constexpr int tagged(Tag) { return 3; }
void pass(Tag tag) { static_assert(tagged(tag) == 3); }

constexpr int sparse[1 << 24] = {1};
static_assert(sparse[(1 << 24) - 1] == 0 && sparse + (1 << 24) - sparse == 1 << 24);

template <int N> struct Sum { static constexpr long long value = Sum<N - 1>::value + Sum<N - 2>::value; };
template <> struct Sum<1> { static constexpr long long value = 1; };
template <> struct Sum<0> { static constexpr long long value = 0; };
static_assert(Sum<90>::value == 2880067194370816120);
