#include "../check.h"

static int dispatch(int which) {
    static void *const targets[] = {&&first, &&second};
    static const int distances[] = {&&first - &&first, &&second - &&first};
    static const long whole = &&second - &&first;
    if (which == 4) goto *(&&first + whole);
    goto *(which < 2 ? targets[which] : &&first + distances[which - 2]);
first:
    return 10;
second:
    return 20;
}

int main(void) {
    CHECK(dispatch(0) == 10 && dispatch(1) == 20 && dispatch(2) == 10 && dispatch(3) == 20);
    CHECK(dispatch(4) == 20);
}
