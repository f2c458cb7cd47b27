#include "../check.h"

/* 2049 is no _Float16, but the sum is rounded only when it is stored. */
static _Float16 folded = (_Float16)2048 + (_Float16)1 + (_Float16)1;

int main(void) {
    volatile _Float16 large = 2048, one = 1, most = 60000;
    _Float16 sum = large + one + one, mean = (most + most) / (one + one), total = one;
    total += large + one;
    CHECK(sum == 2050 && folded == 2050 && mean == 60000 && total == 2050);
    CHECK((_Float16)((_Float16)(large + one) + one) == 2048);
}
