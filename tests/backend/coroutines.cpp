// Each half awaits the other's coroutines, reads their promises and destroys them. The status is a line that failed.
#include <coroutine>

struct Task {
  struct promise_type {
    std::coroutine_handle<> waiting = std::noop_coroutine();
    int result;
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    struct Last : std::suspend_always {
      std::coroutine_handle<> await_suspend(std::coroutine_handle<promise_type> own) noexcept {
        return own.promise().waiting;
      }
    };
    Last final_suspend() noexcept { return {}; }
    void return_value(int value) { result = value; }
    void unhandled_exception() { result = -1; }
  };
  std::coroutine_handle<promise_type> handle;
  Task(std::coroutine_handle<promise_type> handle) : handle(handle) {}
  Task(Task &&other) : handle(other.handle) { other.handle = nullptr; }
  ~Task() { if (handle) handle.destroy(); }
  bool await_ready() { return handle.done(); }
  std::coroutine_handle<> await_suspend(std::coroutine_handle<> waiting) {
    handle.promise().waiting = waiting;
    return handle;
  }
  int await_resume() { return handle.promise().result; }
};

extern int alive;
struct Counted {
  Counted() { alive++; }
  ~Counted() { alive--; }
};
Task even(int depth), odd(int depth), stuck();

#ifdef LIBRARY
int alive;
Task odd(int depth) {
  int rest = co_await even(depth - 1);
  co_return rest + 1;
}
Task stuck() {
  Counted counted;
  co_await std::suspend_always();
  co_return 0;
}
#else
Task even(int depth) {
  if (depth == 0) co_return 0;
  int rest = co_await odd(depth - 1);
  co_return rest + 10;
}
int main() {
  {
    auto task = odd(5);
    task.handle.resume();
    if (!task.handle.done() || task.handle.promise().result != 23) return __LINE__;
    auto other = stuck();
    other.handle.resume();
    if (other.handle.done() || alive != 1) return __LINE__;
  }
  return alive ? __LINE__ : 0;
}
#endif
