// flags: -std=c++20 -Wall -Wextra
struct Early {};
Early early() { co_return; } // error: a coroutine needs #include <coroutine>

#include <coroutine>
using std::suspend_always;

struct Basics {
  suspend_always initial_suspend();
  suspend_always final_suspend() noexcept;
  void unhandled_exception();
};
template <class Extra> struct With {
  struct promise_type : Basics, Extra { With get_return_object(); };
};
struct Void { void return_void(); };
struct Value { void return_value(int); };
using Task = With<Void>;
extern suspend_always pause;

int global = (co_await pause, 1); // error: outside a function
Task in_default(int = (co_await pause, 1)); // error: in a default argument
Task places() {
  (void)sizeof(co_await pause, 1); // error: in an unevaluated operand
  static int once = (co_await pause, 1); // error: to initialize a static
  static auto fine = []() -> Task { co_await pause; };
  try {
    co_await pause;
  } catch (...) {
    co_await pause; // error: in a handler
    []() -> Task { co_await pause; }();
    co_return;
  }
}
template <class T> Task in_template() {
  try {} catch (T) { co_yield 1; } // error: in a handler
}

struct Special {
  Special() { co_return; } // error: a constructor cannot be a coroutine
  ~Special() { co_await pause; co_return; } // error: a destructor cannot be a coroutine
};
int main() { co_return; } // error: 'main' cannot be a coroutine
constexpr Task constant() { co_return; } // error: 'constexpr' or 'consteval' function cannot
auto deduced() { co_return; } // error: whose return type is deduced
auto lambda = [] { co_yield 1; }; // error: whose return type is deduced
Task variadic(int, ...) { co_return; } // error: with '...'
constexpr auto never = []() -> Task { co_return; }(); // error: constant

Task returns_first() {
  return {}; // error: returns by 'co_return'
  co_return;
}
Task returns_later() {
  co_await pause;
  return {}; // error: returns by 'co_return'
}

int no_promise() { co_return; } // error: has no 'promise_type'
struct Scalar { using promise_type = int; };
Scalar scalar() { co_return; } // error: is not a class

Task wrong_returns() { co_return 1; } // error: no member named 'return_value'
With<Value> no_value() { co_return; } // error: no member named 'return_void'
Task no_yield() { co_yield 1; } // error: no member named 'yield_value'
struct Both : Void, Value {};
With<Both> both() { co_return; } // error: declares both
struct Gives { int return_value(int); };
With<Gives> gives() { co_return 1; } // error: 'return_value' must return 'void'

struct Odd : suspend_always { int await_suspend(std::coroutine_handle<>); };
struct Twice { suspend_always operator co_await(); };
suspend_always operator co_await(Twice &&);
suspend_always operator co_await(Odd, Odd); // error: operator co_await
Task awaits() {
  co_await 1; // error: cannot be awaited
  co_await Early(); // error: no member named 'await_ready'
  co_await Odd(); // error: 'await_suspend' must return
  co_await Twice(); // error: ambiguous
}

struct Throws {
  struct promise_type : Basics, Void {
    Throws get_return_object();
    suspend_always final_suspend();
  };
};
Throws throws() { co_return; } // error: must be 'noexcept'

struct Placed : Void { void *operator new(decltype(sizeof 0), char *); };
With<Placed> placed(char *) { co_return; }
With<Placed> misplaced(double) { co_return; } // error: no matching function for the call of 'operator new'
struct Fallible : Void {
  void *operator new(decltype(sizeof 0));
  static With<Fallible> get_return_object_on_allocation_failure();
};
With<Fallible> fallible() { co_return; } // error: must be 'noexcept'

struct Fixed { Fixed(Fixed &&) = delete; };
Task immovable(Fixed) { co_return; } // error: deleted
