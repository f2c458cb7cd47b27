// Unlike with `setjmp`, locals keep their latest values without `volatile`.
#include "check.h"

static void *buffer[5];
__attribute__((noinline)) static void leave(void) { __builtin_longjmp(buffer, 1); }

int main(void) {
  int rounds = 0;
  if (__builtin_setjmp(buffer) == 0)
    for (;;) rounds = 7, leave();
  CHECK(rounds == 7);
}
