// flags: --emulate=clang-22
// A pointer or reference that `auto` deduces keeps the alignment of a typedef, as in Clang. GCC drops it.
#include "../cxx/check.h"

typedef int Vector __attribute__((vector_size(16)));
typedef Vector Loose __attribute__((aligned(1), may_alias));

__attribute__((noinline)) Vector swap_in(char *at, Vector value) {
  auto pointer = reinterpret_cast<Loose *>(at);
  const auto &object = *pointer;
  Vector old = object;
  *pointer = value;
  return old;
}

int main() {
  alignas(16) char bytes[32] = {};
  char *volatile at = bytes + 1;
  CHECK(swap_in(at, Vector{1, 2, 3, 4})[3] == 0 && swap_in(at, Vector{})[3] == 4);
}
