// flags: -Wall -Wextra -Werror
// The branch that `if constexpr` discards is no way to the end of a function.
constexpr bool yes() { return true; }
template <int n> int pick() {
  if constexpr (n == 0 && yes()) return 1; else return 2;
}
int both() {
  if constexpr (!yes()) return 0; else return pick<0>() + pick<1>();
}
