// flags: -std=c++20
#include <coroutine>
#include <cstdio>

struct Eager {
    struct promise_type {
        Eager get_return_object() { return {}; }
        std::suspend_never initial_suspend() { return {}; }
        std::suspend_never final_suspend() noexcept { return {}; }
        std::suspend_never yield_value(int value) { std::printf("yield %d\n", value); return {}; } // rename: yield_value => give !! implicit
        void return_void() { std::printf("end\n"); }
        void unhandled_exception() {}
    };
};

Eager count(int first) {
    co_yield first; // after: co_yield first + 1;
    try {
        throw first; // before: return {}; !! co_return
    } catch (int) {
        std::printf("caught\n"); // before: co_yield 0; !! in a handler
        std::printf("leaving\n"); // after: co_return;
    }
    co_yield 9;
}

Eager plain() {
    return {}; // before: co_return; !! an edit
}

int main() {
    count(1);
}
// stdout: yield 1
// stdout: yield 2
// stdout: caught
// stdout: leaving
// stdout: end
