// flags: -std=c++20
#include <new>
#include "feature.h"

// feature: `char8_t`
SAME(decltype(u8""[0]), const char8_t &);
int kind(unsigned char) { return 1; }
int kind(char8_t) { return 2; }
RUN { CHECK(kind(u8'a') == 2); }

// feature: `using enum`
enum class Suit { clubs, hearts };
struct Card { using enum Suit; };
RUN { using enum Suit; CHECK(hearts == Card::hearts); }

// feature: initialisers in range-based `for`
RUN { int sum = 0; for (int row[] = {1, 2}; int n : row) sum += n; CHECK(sum == 3); }

// feature: optional `typename`, and argument-dependent lookup of template names
namespace outer::inline inner { struct Tag { using type = int; }; template <int N> int get(Tag) { return N; } }
template <class T> T::type made(T tag) { using Own = T::type; return static_cast<T::type>(Own(get<2>(tag))); }
RUN { CHECK(made(outer::Tag()) == 2); }

// feature: `[[no_unique_address]]`
struct Empty {};
struct Compact { [[no_unique_address]] Empty empty; int value; };
static_assert(sizeof(Compact) == sizeof(int));

// feature: `[[likely]]`, `[[unlikely]]` and `__VA_OPT__`
#define SUM(first, ...) (first __VA_OPT__(+__VA_ARGS__))
RUN { if (SUM(1) + SUM(1, 2) == 4) [[likely]] return; else [[unlikely]] CHECK(0); }

// feature: default initialisers of bit-fields
struct Bits { int low : 4 = 3, high : 4 {2}; };
static_assert(Bits().low + Bits().high == 5);

// feature: destroying `operator delete`
int destroyed;
struct Own {
  ~Own() { destroyed += 1; }
  void operator delete(Own *own, std::destroying_delete_t) { destroyed += 10, ::operator delete(own); }
};
RUN { delete new Own; CHECK(destroyed == 10); }

// feature: arrays of unknown bound in conversions and in `new`
RUN { int row[2] = {1, 2}, (&open)[] = row, *made = new int[]{3, 4}; CHECK(open[1] + made[1] == 6); delete[] made; }

// feature: implicit moves from rvalue references
struct Unique { Unique() {} Unique(Unique &&) {} };
Unique passed(Unique &&value) { return value; }

// feature: static and captured structured bindings
struct Pair { int first, second; };
RUN { static auto [low, high] = Bits(); auto [a, b] = Pair{3, 4}; CHECK([a] { return a; }() + high == 5); }
