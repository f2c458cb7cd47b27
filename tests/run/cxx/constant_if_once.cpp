// The condition of `if constexpr` is manifestly constant-evaluated, and never runs ([stmt.if]/2).
#include "check.h"

constexpr bool is_constant() { return __builtin_is_constant_evaluated(); }
int undefined();
constexpr bool only_constant() { return __builtin_is_constant_evaluated() || undefined(); }

int plain() {
  if constexpr (is_constant()) return 1; else return 2;
}
template <class> int negated() {
  if constexpr (!(only_constant())) return 1; else return 2;
}
constexpr int folded() {
  if constexpr (is_constant()) return 1; else return 2;
}

int main() {
  int value = folded();
  constexpr bool local = is_constant();
  const bool implied = is_constant();
  CHECK(plain() == 1 && negated<void>() == 2 && value == 1 && local && implied);
  CHECK([](auto) { if constexpr (only_constant()) return 3; else return 4.5; }(0) == 3);
  switch (value) {
  case is_constant(): return 0;
  }
  return 1;
}
