namespace std {
template <class Result> struct coroutine_traits : Result {};
template <class> struct coroutine_handle { static coroutine_handle from_address(void *); };
}
struct Task {
  struct promise_type {
    Task get_return_object();
    Task &initial_suspend(), &final_suspend() noexcept, &yield_value(int);
    void return_void(), unhandled_exception();
  };
  bool await_ready() noexcept;
  void await_suspend(std::coroutine_handle<promise_type>) noexcept, await_resume() noexcept;
};
extern Task other;
Task coroutine() {
  co_await other;
  co_yield 1;
  co_return;
}

enum class Colour { red };
using enum Colour;
template <class T> concept Whole = requires(T value) {
  value;
  typename T::type;
  { value } noexcept;
  requires true;
};
struct Point { int x; };
template <double, Point> void hold() {}
template void hold<1.5, Point{1}>();

Point origin;
template <int *> void point() {}
template void point<&origin.x>();
