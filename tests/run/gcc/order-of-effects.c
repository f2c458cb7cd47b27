// A value that has been computed does not change when a later operand writes to where it came from.
#include "../check.h"

struct pair { int first, second; };
static int trail, cells[3], *cursor = cells;
static int note(int digit) { return trail = trail * 10 + digit; }
static struct pair swapped(struct pair pair) { return (struct pair){pair.second, pair.first}; }

int main(void) {
    int a = 1, b;
    int list[] = {a, a = 5, a, note(1), note(2)};
    CHECK(list[0] == 1 && list[2] == 5 && trail == 12);
    b = ({ int kept = a; a = 7; kept; });
    CHECK(b == 5 && (a ?: note(3)) == 7 && trail == 12);
    CHECK((*cursor++ = 4) == 4 && cells[0] == 4 && cursor == cells + 1);
    struct pair pair = {1, 2}, other;
    other = pair = swapped(pair);
    CHECK(pair.first == 2 && pair.second == 1 && other.first == 2);
    for (a = 0; a < 3; a++) b += a && ({ if (a == 1) continue; 1; });
    CHECK(b == 6);
}
