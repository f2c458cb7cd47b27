// flags: -std=c2x
// gcc-refuses: an integer of 200 bits
// c-refuses: an integer of 32 bytes
#include "../check.h"

constexpr struct { int count; double scale; } table = {3, 0.5};
static unsigned _BitInt(200) big = (unsigned _BitInt(200))1 << 199 | 5;
static _BitInt(65) negative = -18446744073709551616wb;

static int choose(_BitInt(150) n) {
    switch (n) {
    case (_BitInt(150))1 << 100: return 1;
    case -1: return 2;
    }
    return 0;
}

int main(void) {
    unsigned _BitInt(3) small = 7;
    CHECK(++small == 0 && (small -= 1) == 7 && small + 1uwb == 0 && small + 1 == 8);
    CHECK(big >> 199 == 1 && big * 2 == 10 && (int)big == 5 && (double)big == 0x1p199 && negative < 0 && negative / 2 == -1wb - 9223372036854775807wb);
    CHECK(choose(big >> 99) == 1 && choose(-1) == 2 && choose(0) == 0);

    int sized[table.count] = {}, n = 4, variable[n] = {};
    CHECK(sizeof sized == 3 * sizeof(int) && sized[2] == 0 && variable[3] == 0 && table.scale == 0.5);
    int *null = nullptr;
    typeof(nullptr) none = nullptr;
    CHECK(null == none && !none && (bool)&n);
}
