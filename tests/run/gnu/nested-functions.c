// feature: nested functions
// Nested functions that are called by name, or use nothing around them, need no trampoline.
#include "../check.h"

static int apply(int (*function)(int), int value) { return function(value); }

static int three_levels(int first) {
    int second = 20;
    int middle(int third) {
        int inner(void) { return ++first + second++ + third; }
        return inner() + 1000 * inner();
    }
    return middle(300) + 1000000 * first;
}

static int is_even_in_steps(unsigned number) {
    int steps = 0;
    auto int odd(unsigned);
    int even(unsigned rest) { return rest ? odd(rest - 1) : 1; }
    int odd(unsigned rest) { steps++; return rest ? even(rest - 1) : 0; }
    int answer = even(number);
    return answer + 10 * steps;
}

static int each_call_has_its_own(int depth) {
    int mine = depth;
    int read(void) { return mine; }
    return depth ? each_call_has_its_own(depth - 1) * 10 + read() : read();
}

static unsigned long bounds_are_shared(int count) {
    typedef short row[count];
    row cells[2];
    count = 100;
    void fill(void) {
        for (unsigned index = 0; index < sizeof(row) / sizeof(short); index++) cells[1][index] = index;
    }
    unsigned long size(void) { return sizeof cells; }
    fill();
    return size() + 100 * cells[1][2];
}

static int closed;

static void cleans_up(void) {
    int weight = 7;
    void close(int *value) { closed += weight * *value; }
    __attribute__((cleanup(close))) int handle = 3;
    weight++;
}

struct wide { long parts[5]; };

int main(void) {
    CHECK(three_levels(1) == 3324322);
    CHECK(is_even_in_steps(6) == 31 && is_even_in_steps(3) == 20);
    CHECK(each_call_has_its_own(3) == 123);
    CHECK(bounds_are_shared(3) == 12 + 200);
    cleans_up();
    CHECK(closed == 24);

    static int calls;
    int twice(int value) { calls++; return 2 * value; }
    CHECK(apply(twice, 4) == 8 && calls == 1);

    long scale = 3;
    struct wide scaled(struct wide value) { value.parts[4] *= scale; return value; }
    CHECK(scaled((struct wide){{1, 2, 3, 4, 5}}).parts[4] == 15);

    const char *name(void) { return __func__; }
    CHECK(__builtin_strcmp(name(), "name") == 0 && __builtin_strcmp(__func__, "main") == 0);
    for (int round = 0; round < 2; round++) {
        int square = round * round + 5;
        int read(void) { return square; }
        CHECK(read() == round + 5);
    }
}
