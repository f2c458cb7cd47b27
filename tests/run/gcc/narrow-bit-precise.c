// flags: -std=c2x
#include "../check.h"

struct holder { unsigned _BitInt(37) whole; _BitInt(100) wide; _BitInt(9) field : 5; };
static struct holder kept = {137438953471uwb, -3, -16};

__attribute__((noinline)) static _BitInt(100) twice(_BitInt(100) value) { return value + value; }
__attribute__((noinline)) static _BitInt(7) same(_BitInt(7) value) { return value; }

int main(void) {
    volatile unsigned _BitInt(37) one = 1;
    CHECK((unsigned _BitInt(37))(kept.whole + one) == 0 && kept.field == -16);
    CHECK(twice(kept.wide << 70) >> 70 == -6 && same(-64) == -64 && (double)kept.wide == -3);
    _BitInt(7) sum;
    CHECK(__builtin_add_overflow(same(60), 4, &sum) && sum == -64);
}
