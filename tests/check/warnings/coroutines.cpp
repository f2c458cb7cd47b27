// flags: -std=c++17 -fcoroutines -Wall -Wextra -Wshadow -Wunreachable-code
#include <coroutine>

template <class Returns> struct With {
  struct promise_type : Returns {
    With get_return_object();
    std::suspend_always initial_suspend();
    std::suspend_always final_suspend() noexcept;
    std::suspend_always yield_value(int);
    void unhandled_exception();
  };
};
struct Void { void return_void(); };
struct Value { void return_value(int); };
namespace {
struct Local {};
std::suspend_always operator co_await(Local) { return {}; }
}

With<Void> may_end(int used) { co_yield used; }
template <class T> With<Void> in_template(T used) { co_await used; }
With<Value> returns(int value) {
  co_await Local();
  switch (value) {
  case 0:
    co_return 1;
  default:
    co_return 2;
  }
}
With<Value> endless() { for (;;) co_yield 1; }
With<Value> falls_off(bool early) {
  if (early) co_return 1;
} // warning: return
With<Value> unset() {
  int value;
  co_return value; // warning: 'value'
}
