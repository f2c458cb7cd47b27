// Templates come out as templates, and names as they were written.
extern "C" int printf(const char *, ...);
namespace outer::inner {
inline namespace v1 {
template <class T, int N = (3 > 2), template <class...> class... Others>
struct Box {
    using value_type = T;
    template <class U> struct Rebind { typedef Box<U, N + 1> type; };
    template <class U> static constexpr U zero = U();
    T items[N] = {};
    explicit operator bool() const noexcept(N > 0) { return true; }
    template <class U> auto as() const -> decltype(U(items[0]));
    friend bool operator==(const Box &, const Box &) { return true; }
};
}
template <class T, int N, template <class...> class... Others>
template <class U>
auto Box<T, N, Others...>::as() const -> decltype(U(items[0])) { return static_cast<U>(items[0]); }
template <class T> struct v1::Box<T *, 0> {};
}
namespace short_name = outer::inner;
using short_name::Box;
template struct outer::inner::Box<int>;
extern template struct outer::inner::Box<char>;

template <class... Bases> struct All final : virtual Bases... {
    using Bases::operator()...;
    All(Bases... bases) try : Bases(bases)... {} catch (...) {}
};
template <class... Bases> All(Bases...) -> All<Bases...>;
template <class B> int rebound(B box) {
    typename B::template Rebind<long>::type other;
    if constexpr (sizeof(other) > sizeof(box)) return box.template as<int>() + B::template zero<int>;
    else return -1;
}
template <class... T> constexpr int count(T... values) { return (0 + ... + values) + sizeof...(T); }
template <> constexpr int count<>() { return -1; }

class Base {
    enum class Secret : unsigned char { kept = 4 };

public:
    typedef Secret Open;
    virtual int kind() const & { return 1; }
    virtual ~Base() = default;
    Base &operator=(Base &&) = delete;
};
struct Derived : Base {
    int bits : 3;
    int kind() const & override { return 10 * Base::kind(); }
};
constexpr int operator""_k(unsigned long long value) { return value * 1000; }

int main() {
    Base *base = new Derived{};
    using Method = int (Base::*)() const &;
    Method method = &Base::kind;
    int pair[] = {1, 2}, total = 0;
    auto &[first, second] = pair;
    for (int item : pair) total += item;
    All all{[](int) { return 1; }, [copy = first, &second](double) mutable noexcept -> int { return copy + second; }};
    if (Box<int> box; auto truth = bool(box)) total += truth + rebound(box);
    printf("%d %d %d %d %d %d\n", base->kind(), (base->*method)(), total, all(1.0), count(1, 2) + 1_k, int(Base::Open::kept));
    // stdout: 10 10 4 3 1005 4
    delete base;
}
