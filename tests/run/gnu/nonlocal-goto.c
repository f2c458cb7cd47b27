// feature: `goto` out of a nested function
#include "../check.h"

static int search(int wanted) {
    __label__ found;
    int visited = 0;
    void visit(int node) {
        visited++;
        if (node == wanted) goto found;
        if (node < 4) visit(2 * node), visit(2 * node + 1);
    }
    visit(1);
    return -visited;
found:
    return visited;
}

static int from_two_levels(int count) {
    __label__ first, second;
    char kept[count];
    void middle(int which) {
        char dropped[count * 50];
        void inner(void) {
            if (which) goto second;
            goto first;
        }
        __builtin_memset(dropped, 1, sizeof dropped);
        inner();
    }
    kept[0] = 5;
    middle(0);
    return 0;
first:
    kept[0] *= 2;
    middle(1);
    return 1;
second:
    return kept[0];
}

#define FIRST_NEGATIVE(array) ({ \
    __label__ done; \
    int index; \
    for (index = 0; index < 3; index++) \
        if (array[index] < 0) goto done; \
    done: index; })

int main(void) {
    CHECK(search(5) == 4 && search(9) == -7);
    CHECK(from_two_levels(3) == 10);
    int some[] = {1, -2, 3}, none[] = {1, 2, 3};
    CHECK(FIRST_NEGATIVE(some) == 1 && FIRST_NEGATIVE(none) == 3);
}
