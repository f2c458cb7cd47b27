// flags: -Wall -Wextra
struct Lock { Lock(); ~Lock(); };
struct Plain { int value; };
struct [[nodiscard]] Status { int code; };
Status attempt();
Status &latest();
[[nodiscard]] int count();
const int limit = 3;
namespace { void hidden() {} } // warning: is defined but not used
static void for_templates(int) {}

template <class T> int never_instantiated(T used, int ignored) { // warning: unused parameter 'ignored'
    int never; // warning: unused variable 'never'
    T unknown;
    for_templates(used);
    return 0;
}

template <class T> int choose(T first, T second) {
    if constexpr (sizeof(T) == 1) return first; else return second;
}

int objects([[maybe_unused]] int excused, int) {
    Lock lock;
    const Lock &extended = Lock();
    Plain plain; // warning: unused variable 'plain'
    Lock &same = lock; // warning: unused variable 'same'
    auto [value] = Plain{1};
    int captured = 0, set_inside;
    auto run = [&] { set_inside = captured; };
    run();
    attempt(); // warning: the result of 'attempt' is ignored
    latest();
    count(); // warning: the result of 'count' is ignored
    static_cast<void>(count());
    try { throw 1; } catch (int thrown) {}
    return choose(value, 1) + choose('a', 'b');
}
