#include "../check.h"

struct mixed { signed small : 3; unsigned middle : 13; _Bool flag : 1; int : 0; long long wide : 64; char after; };
struct __attribute__((packed)) straddling { char first : 7; unsigned long long second : 61; short third : 9; };
union overlay { unsigned whole; struct { unsigned low : 4, high : 28; }; };

static struct mixed constant = {-2, 8191, 1, -5, 'x'};
static struct straddling packed = {-64, 0x1fffffffffffffff, -256};

int main(void) {
    CHECK(constant.small == -2 && constant.middle == 8191 && constant.flag && constant.wide == -5);
    CHECK(constant.after == 'x' && packed.first == -64 && packed.second == 0x1fffffffffffffff && packed.third == -256);

    volatile int five = 5;
    struct mixed local = {.middle = five, .after = 1};
    CHECK(local.small == 0 && local.middle == 5 && !local.flag && local.wide == 0);
    CHECK((local.small = five) == -3 && (local.middle = -five) == 8187 && (local.flag = five) == 1);
    CHECK((local.middle += 5) == 0 && local.middle-- == 0 && local.middle == 8191 && local.small == -3);
    local.small = 3;
    CHECK(++local.small == -4 && local.middle - 8192 < 0 && local.after == 1);

    packed.second = five;
    CHECK(packed.first == -64 && packed.second == 5 && packed.third == -256);

    union overlay overlay = {.low = 0xf};
    overlay.high = 0xfffffff;
    CHECK(overlay.whole == 0xffffffff);
}
