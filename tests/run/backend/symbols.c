// flags: -ffunction-sections -fdata-sections -fPIC -fstack-protector-strong -Wl,--gc-sections
#include "check.h"

static int order;
__attribute__((constructor)) static void last(void) { order = order * 10 + 3; }
__attribute__((constructor(2000))) static void middle(void) { order = order * 10 + 2; }
__attribute__((constructor(101))) static void first(void) { order = order * 10 + 1; }
__attribute__((destructor)) static void goodbye(void) { printf("goodbye\n"); } // stdout: goodbye

static int seven(void) { return 7; }
static int (*choose(void))(void) { return seven; }
int chosen(void) __attribute__((ifunc("choose")));
int also_seven(void) __attribute__((weak, alias("seven")));
extern int missing __attribute__((weak));

_Thread_local int per_thread = 5, zeroed_per_thread;
const char *const names[] = {"zero", "one" + 1};
struct { char head; char gap[1000]; int *link; short tail; } sparse = {1, .link = &order, .tail = -2};

int main(void) {
  CHECK(order == 123 && chosen() == 7 && also_seven() == 7 && !&missing);
  CHECK(++per_thread == 6 && zeroed_per_thread == 0 && names[1][0] == 'n');
  CHECK(sparse.head == 1 && sparse.gap[999] == 0 && *sparse.link == 123 && sparse.tail == -2);
}
