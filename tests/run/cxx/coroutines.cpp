// flags: -std=c++20 -Wall -Wextra -Werror
// feature: coroutines
#include <coroutine>
#include <new>

#include "check.h"

using std::coroutine_handle, std::suspend_always, std::suspend_never;

template <class T> struct Generator {
  struct promise_type {
    T current;
    Generator get_return_object() { return coroutine_handle<promise_type>::from_promise(*this); }
    suspend_always initial_suspend() { return {}; }
    suspend_always final_suspend() noexcept { return {}; }
    suspend_always yield_value(T value) { return current = value, suspend_always(); }
    void return_void() {}
    void unhandled_exception() { throw; }
  };
  coroutine_handle<promise_type> handle;
  Generator(coroutine_handle<promise_type> handle) : handle(handle) {}
  Generator(Generator &&) = delete;
  ~Generator() { handle.destroy(); }
  bool next() { return handle(), !handle.done(); }
  T get() { return handle.promise().current; }
  T sum() {
    T total{};
    while (next()) total += get();
    return total;
  }
};

Generator<int> count(int from, int to) {
  for (int i = from; i < to; i++) co_yield i;
}

template <class... Ts> Generator<long> each(Ts... values) { ((co_yield values), ...); }

template <class T> Generator<T> maybe(T value) {
  if constexpr (sizeof(T) > 1) co_yield value;
}

struct Range {
  int size;
  Generator<int> values() const { for (int i = 0; i < size; i++) co_yield i; }
  virtual Generator<int> twice() { co_yield size; co_yield this->size; }
};

void generators() {
  CHECK(count(1, 5).sum() == 10 && each(1, 2L, '\3').sum() == 6);
  CHECK(maybe(5).sum() == 5 && maybe('a').sum() == 0);
  Range range;
  range.size = 4;
  CHECK(range.values().sum() == 6 && range.twice().sum() == 8);
  int base = 10;
  auto lambda = [&base, step = 2](auto more) -> Generator<int> { co_yield base; co_yield step + more; };
  CHECK(lambda(3).sum() == 15);
  Generator<int> (*pointer)() = []() -> Generator<int> { static int calls; co_yield ++calls; };
  CHECK(pointer().sum() == 1 && pointer().sum() == 2);
}

Generator<int> scopes(Noisy first, Noisy &second) {
  Noisy c('c');
  co_yield first.letter;
  {
    Noisy d('d');
    (void)Noisy('e'), co_yield second.letter;
  }
  Noisy parts[] = {'f', (co_yield 0, 'g')};
}

void destruction() {
  Noisy b('b');
  TRACED("b");
  const char *rest[] = {"A", "cCA", "cdeEDCA", "cdeEDfFCA", "cdeEDfgGFCA"};
  for (int steps = 0; steps < 5; steps++) {
    {
      auto generator = scopes('a', b);
      TRACED("a+aA");
      for (int i = 0; i < steps; i++) CHECK(generator.next() == (i < 3));
    }
    TRACED(rest[steps]);
  }
}

struct Task {
  struct promise_type {
    coroutine_handle<> waiting = std::noop_coroutine();
    long result = 0;
    Task get_return_object() { return {coroutine_handle<promise_type>::from_promise(*this)}; }
    suspend_always initial_suspend() { return {}; }
    auto final_suspend() noexcept {
      struct Last : suspend_always {
        auto await_suspend(coroutine_handle<promise_type> own) noexcept { return own.promise().waiting; }
      };
      return Last();
    }
    void return_value(long value) { result = value; }
    void unhandled_exception() { result = -1; }
  };
  coroutine_handle<promise_type> handle;
  ~Task() { handle.destroy(); }
  long run() { return handle(), handle.promise().result; }
  bool await_ready() { return false; }
  auto await_suspend(coroutine_handle<> waiting) { return handle.promise().waiting = waiting, handle; }
  long await_resume() { return handle.promise().result; }
};

Task one() { co_return 1; }
Task fibonacci(int n) { co_return n < 2 ? n : co_await fibonacci(n - 1) + co_await fibonacci(n - 2); }
Task many() {
  long total = 0;
  while (total < 2000000) total += co_await one();
  co_return total;
}
Task guarded(bool again) try {
  throw (int)co_await one();
} catch (int value) {
  if (again) throw;
  co_return value + 1;
}

namespace units {
enum class Seconds { two = 2 };
template <class T> struct Ready : suspend_never {
  T value;
  T await_resume() { return value; }
};
Ready<int> operator co_await(Seconds seconds) { return {{}, int(seconds)}; }
}
struct Cell {
  int value;
  units::Ready<int &> operator co_await() { return {{}, value}; }
};
struct Declines : suspend_always {
  bool await_suspend(coroutine_handle<>) { return false; }
  Noisy await_resume() { return 'r'; }
};
struct Refuses : suspend_always {
  void await_suspend(coroutine_handle<>) { throw 5; }
};
template <class T> Task awaiters(T seconds) {
  Cell cell{1};
  co_await cell += co_await seconds;
  Noisy made = co_await Declines();
  try {
    co_await Refuses();
  } catch (int value) {
    cell.value += value;
  }
  co_return cell.value;
}

void tasks() {
  CHECK(fibonacci(10).run() == 55);
  CHECK(many().run() == 2000000);
  CHECK(guarded(false).run() == 2 && guarded(true).run() == -1);
  CHECK(awaiters(units::Seconds::two).run() == 8);
  TRACED("rR");
}

// It runs at once, and frees itself. `failure` is the letter of the step that throws.
static char failure;
static void step(char letter) {
  note(letter);
  if (letter == failure) throw letter;
}
struct Eager {
  int value;
  struct Proxy {
    ~Proxy() { note('G'); }
    operator Eager() { return step('v'), Eager{1}; }
  };
  struct promise_type {
    static inline size_t allocated;
    static void *operator new(size_t size, int &tag, Noisy &) noexcept {
      note('n');
      return tag ? ::operator new(allocated = size) : nullptr;
    }
    static void operator delete(void *memory, size_t size) {
      note(size == allocated ? 'N' : '?');
      ::operator delete(memory);
    }
    static Eager get_return_object_on_allocation_failure() { return {-1}; }
    promise_type(int &tag, Noisy &) { tag++, step('p'); }
    ~promise_type() { note('P'); }
    Proxy get_return_object() { return step('g'), Proxy(); }
    suspend_never initial_suspend() { return step('i'), suspend_never(); }
    suspend_never final_suspend() noexcept { return note('f'), suspend_never(); }
    units::Ready<int> await_transform(int value) { return {{}, value * 2}; }
    void return_void() { note('r'); }
    void unhandled_exception() { note('u'); }
  };
};
Eager eager(int tag, Noisy) {
  CHECK(co_await tag == 4);
  step('b');
}

void start_and_end() {
  CHECK(eager(0, 'a').value == -1);
  TRACED("anA");
  const char *traces[][2] = {{"", "an+apgibrfvGPANA"}, {"p", "an+apANA"}, {"g", "an+apgPANA"}, {"i", "an+apgiGPANA"},
                             {"b", "an+apgibufvGPANA"}, {"v", "an+apgibrfvGPANA"}};
  for (auto [letter, expected] : traces) {
    failure = *letter;
    try {
      CHECK(eager(1, 'a').value == 1 && (failure == 0 || failure == 'b'));
    } catch (char thrown) {
      CHECK(thrown == failure);
    }
    TRACED(expected);
  }
}

Generator<int> throwing() {
  Noisy a('a');
  co_yield 1;
  throw 7;
}

void escaping_exception() {
  auto generator = throwing();
  try {
    generator.sum();
  } catch (int value) {
    note('0' + value);
  }
  CHECK(generator.handle.done());
  TRACED("aA7");
}

struct alignas(128) Wide {
  int value;
  void operator+=(const Wide &other) { value += other.value; }
};
static bool is_aligned(const void *address, size_t align) {
  const void *volatile hidden = address;
  return (size_t)hidden % align == 0;
}
Generator<Wide> wide() {
  alignas(512) char local = 1;
  co_yield {is_aligned(&local, 512)};
  co_yield {local};
}

void alignment() {
  auto first = wide(), second = wide();
  CHECK(is_aligned(&first.handle.promise(), 128) && is_aligned(&second.handle.promise(), 128));
  CHECK(first.sum().value == 2 && second.sum().value == 2);
}

// Any function can be one, by the traits.
struct Tag {};
template <class R> struct std::coroutine_traits<R, Tag> {
  struct promise_type {
    R get_return_object() { return R(3); }
    suspend_never initial_suspend() { return {}; }
    suspend_never final_suspend() noexcept { return {}; }
    void return_void() { note('r'); }
    void unhandled_exception() {}
  };
};
void nothing(Tag) { co_return note('o'); }
int number(Tag) noexcept { co_return; }

Generator<int> jumps(int n) {
  switch (n) {
    do {
      co_yield 1;
      [[fallthrough]];
    case 1:
      co_yield __extension__({ co_yield 10; if (n == 3) continue; 100; });
    } while (co_yield 1000, ++n < 4);
  }
again:
  co_yield 10000;
  if (n++ < 5) goto again;
}

int main() {
  generators();
  tasks();
  start_and_end();
  escaping_exception();
  alignment();
  nothing(Tag());
  CHECK(number(Tag()) == 3);
  TRACED("orr");
  CHECK(jumps(1).sum() == 23232);
  destruction();
}
