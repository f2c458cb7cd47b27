// feature: addresses of nested functions
// gcc-refuses: the address of a nested function
// c-refuses: the address of a nested function
#include "../check.h"

#include <stdarg.h>
#include <stdlib.h>

static int outer_is_seen(int depth, int (*outer)(void)) {
    int own(void) { return depth; }
    return depth ? outer_is_seen(depth - 1, own) * 10 + (outer ? outer() : 9) : outer();
}

int main(void) {
    int direction = -1, values[] = {2, 3, 1};
    int compare(const void *left, const void *right) { return direction * (*(int *)left - *(int *)right); }
    qsort(values, 3, sizeof *values, compare);
    CHECK(values[0] == 3 && values[2] == 1);
    direction = 1;
    qsort(values, 3, sizeof *values, compare);
    CHECK(values[0] == 1 && values[2] == 3);

    CHECK(outer_is_seen(2, 0) == 129);

    int (*seen_from_inside(void))(const void *, const void *) { return compare; }
    CHECK(seen_from_inside() == compare);

    double sum(int count, ...) {
        va_list list;
        va_start(list, count);
        double total = direction;
        while (count--) total += va_arg(list, double);
        va_end(list);
        return total;
    }
    CHECK(sum(2, 0.5, 0.25) == 1.75);
}
