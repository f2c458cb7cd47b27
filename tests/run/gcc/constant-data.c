// Constants are read whole, in part and as other types, where the optimiser can see their bytes.
#include "../check.h"

#include <string.h>

struct entry { short key; const char *name; double weight; unsigned low : 3, high : 20; };
union either { float real; unsigned bits; };

static const struct entry entries[] = {{1, "one", 0.5, 5, 99}, [400] = {-2, "two" + 1, -0.0, 7, 1}};
static const struct entry single = {3, "three", 2.5, 1, 2};
static const union either either = {1.0f};
static const int squares[] = {0, 1, 4, 9};
static const char names[2][600] = {"first", "second"};
static const _Complex float turn = 1.0f + 2.0fi;
static const long address = (long)&single;
static const struct { int count; short rest[]; } flexible = {2, {5, 6}};
static const long double third = 1.0L / 3;

static int key_of(struct entry entry) { return entry.key; }

int main(void) {
    struct entry copy = single;
    CHECK(copy.key == 3 && copy.high == 2 && key_of(single) == 3 && key_of(entries[400]) == -2);
    CHECK(entries[0].low == 5 && entries[0].high == 99 && entries[400].high == 1 && !entries[200].name);
    CHECK(strcmp(entries[400].name, "wo") == 0 && __builtin_signbit(entries[400].weight));
    CHECK(either.bits == 0x3f800000 && squares[3] == 9 && memcmp(squares + 1, (int[]){1, 4}, 8) == 0);
    CHECK(strlen(names[1]) == 6 && strlen(names[0] + 500) == 0 && names[1][599] == 0);
    CHECK(__imag__ turn == 2 && (struct entry *)address == &single && flexible.rest[1] == 6);
    CHECK(third == 1.0L / 3);
}
