// Calls of std::move and its kin become addresses. Functions that only look like them are still called.
#include <cassert>
#include <memory>
#include <utility>

int calls;
int other = 9;
struct Left { int left = 1; };
struct Right { int right = 2; };
struct Both : Left, Right {};

namespace std {
inline int &counted(int &x) { ++calls; return x; }
inline int &counted_in_return(int &x) { return ++calls, x; }
inline int &another(int &) { return other; }
inline Right &base(Both &x) { return x; }
inline Both &derived(Right &x) { return static_cast<Both &>(x); }
inline int &member(Right &x) { return x.right; }
inline int *held(int *&x) { return x; }
inline int &pointee(int *&x) { return *x; }
inline int &by_way_of_counted(int &x) { return counted(x); }
inline int *address_of_counted(int &x) { return &counted(x); }
inline int &defaulted(int &x = other) { return x; }
inline int &variadic(int &x, ...) { return x; }
inline int &endless(int &x) { return endless(x); }
}

struct Noisy {
    int value;
    ~Noisy() { calls += 100; }
    void operator&() = delete;
};

int seven() { return 7; }

int main(int count, char **) {
    int values[] = {1, 2}, *next = values;
    assert(std::move(*next++) == 1 && next == values + 1);
    std::forward<int &>(*next--);
    assert(next == values && std::addressof(values[1]) == values + 1 && std::move(values)[1] == 2);
    assert(std::forward<int (&)()>(seven)() == 7 && std::addressof(seven) == seven);
    assert(&std::as_const(other) == &other && std::move_if_noexcept(other) == 9);
    int &&(*move)(int &) = std::move<int &>;
    assert(move(other) == 9);

    struct { unsigned bits : 3; } field{5};
    assert(std::forward<unsigned>(field.bits + 0u) == 5 && std::move<const unsigned &>(field.bits) == 5);
    assert(std::move(Noisy{3}).value + calls == 3);
    assert(calls == 100);
    Noisy noisy{4};
    assert(std::addressof(noisy)->value == 4);

    calls = 0;
    Both both;
    std::counted(other), std::counted_in_return(other), std::by_way_of_counted(other), std::address_of_counted(other);
    assert(&std::variadic(other, ++calls) == &other && calls == 5);
    assert(&std::another(calls) == &other && &std::defaulted() == &other);
    assert(std::base(both).right == 2 && &std::derived(both) == &both && &std::member(both) == &both.right);
    assert(std::held(next) == values && &std::pointee(next) == values);
    if (count > 5) std::endless(other);
}
