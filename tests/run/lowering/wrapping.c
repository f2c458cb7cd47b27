// flags: -fwrapv -fno-strict-aliasing
#include "../check.h"

#include <limits.h>

__attribute__((noinline)) int is_last(int n) { return n + 1 < n; }
__attribute__((noinline)) int is_own_negation(int n) { return n != 0 && -n == n; }
__attribute__((noinline)) int punned(int *a, float *b) { *a = 0; *b = 1; return *a; }

int main(void) {
    int steps = 0, word;
    for (int n = 1; n > 0; n *= 2) steps++;
    CHECK(is_last(INT_MAX) && is_own_negation(INT_MIN) && steps == 31 && punned(&word, (float *)&word));
}
