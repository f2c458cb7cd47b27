// flags: -D_FORTIFY_SOURCE=2
// When optimising, glibc wraps these functions in `gnu_inline` ones that call the same symbol.
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WRAPPER extern inline __attribute__((gnu_inline, always_inline))
extern "C" {
WRAPPER void exists_only_inline(int &count) { count++; }
}

extern "C" int real_abs(int) __asm__("abs");
WRAPPER int counted_abs(int) __asm__("abs");
static int calls;
WRAPPER int counted_abs(int value) { return calls++, real_abs(value); }

int main() {
  char text[16];
  char *volatile hidden = strcpy(text, "a/b/c");
  const char *constant = hidden;
  assert(strchr(hidden, '/') == text + 1 && strrchr(constant, '/') == text + 3 && strstr(constant, "b/") == text + 2);
  assert(memchr(constant, 'c', 5) == text + 4 && strpbrk(hidden, "cb") == text + 2);
  char *(*volatile pointer)(char *, int) = strchr;
  assert(pointer(text, 'b') == text + 2);
  snprintf(text, sizeof text, "%d", 42);
  assert(atoi(hidden) == 42);
  volatile int negative = -3;
  assert(counted_abs(negative) == 3 && calls == 1);
  exists_only_inline(calls);
  assert(calls == 2);
}
