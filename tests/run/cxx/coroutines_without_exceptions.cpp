// flags: -std=c++20 -fno-exceptions
// gcc-fails: it leaks the memory, and destroys a member twice
#include <coroutine>

#include "check.h"

struct Paused {
  struct promise_type {
    Paused get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
  };
  std::coroutine_handle<> handle;
};
struct Letter : std::suspend_always {
  char await_resume() { return 'z'; }
};
struct Pair {
  Noisy first, second;
  static void *operator new(size_t size) { return note('n'), ::operator new(size); }
  static void operator delete(void *memory) { note('N'), ::operator delete(memory); }
};

Paused half_made() { delete new Pair{'a', co_await Letter()}; }

// What is half made is undone without any exception.
int main() {
  half_made().handle.destroy();
  TRACED("naAN");
  auto handle = half_made().handle;
  handle();
  handle.destroy();
  TRACED("nazZAN");
}
