#include "../check.h"

static int calls;
static int next(void) { return ++calls; }

int main(void) {
    /* A later designator splits the range, whose value is still evaluated once. */
    int split[6] = {[0 ... 5] = next(), [2] = 9};
    CHECK(calls == 1 && split[0] == 1 && split[2] == 9 && split[5] == 1);
}
