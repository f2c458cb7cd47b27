// A long run of calls is split into blocks, and values stay alive across the cuts.
#include <assert.h>

static int add(int a, int b) { return a + b; }

#define FOUR(x) add(step, add(step, add(step, add(step, x))))
#define SIXTEEN(x) FOUR(FOUR(FOUR(FOUR(x))))
#define MANY(x) SIXTEEN(SIXTEEN(SIXTEEN(SIXTEEN(SIXTEEN(x)))))

int main(int step, char **names) {
    assert(MANY(MANY(0)) == 160);
    assert((names ? MANY(1) : MANY(2)) == 81);
    int both = names && MANY(-80), either = !names || MANY(0);
    assert(!both && either);
}
