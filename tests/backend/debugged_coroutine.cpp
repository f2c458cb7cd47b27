#include <coroutine>

struct Generator {
  struct promise_type {
    int current;
    Generator get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(int value) { return current = value, std::suspend_always(); }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<> handle;
};

struct Counter {
  int step = 5;
  Generator count(int limit) {
    int total = 100;
    for (int index = 0; index < limit; index++) {
      co_yield total;
      total += step; // resumed
    }
  }
};

int main() {
  Counter counter;
  auto handle = counter.count(3).handle;
  while (!handle.done()) handle();
  handle.destroy();
}
