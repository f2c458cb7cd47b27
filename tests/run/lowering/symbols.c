#include "../check.h"

int counter = 5;
extern int renamed __asm__("counter");
extern int aliased __attribute__((alias("counter")));

static int original(void) { return 7; }
int second_name(void) __attribute__((alias("original")));
static int weakly(void) __attribute__((weakref("never_defined")));
extern int absent __attribute__((weak));
unsigned long length(const char *) __asm__("strlen");

static int (*resolve(void))(void) { return original; }
int indirect(void) __attribute__((ifunc("resolve")));

static int started;
__attribute__((constructor(200))) static void second(void) { started = started * 10 + 2; }
__attribute__((constructor(150))) static void first(void) { started = started * 10 + 1; }

__attribute__((used, section("portico_table"))) static int entries[] = {1, 2};
extern int __start_portico_table[], __stop_portico_table[];

static _Thread_local int per_thread = 3;
static int tick(void) { static int count; return ++count; }
static int tock(void) { static int count = 10; return ++count; }

int main(void) {
    ++*(volatile int *)&renamed;
    CHECK(*(volatile int *)&counter == 6 && *(volatile int *)&aliased == 6);
    CHECK(second_name() == 7 && indirect() == 7 && !weakly && !&absent && length("four") == 4 && started == 12);
    CHECK(__stop_portico_table - __start_portico_table == 2 && ++per_thread == 4);
    CHECK(tick() == 1 && tock() == 11 && tick() == 2);
}
