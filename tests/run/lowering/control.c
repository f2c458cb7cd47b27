#include "../check.h"

static int classify(unsigned long long n) {
    switch (n) {
    case 0: return 0;
    default: return -1;
    case 10 ... 19: n = 1;
    case 1: return n;
    case -1ull: return 2;
    }
}

static void copy(char *to, const char *from, int count) {
    int rounds = (count + 2) / 3;
    switch (count % 3) {
    case 0: do { *to++ = *from++;
    case 2:      *to++ = *from++;
    case 1:      *to++ = *from++; } while (--rounds);
    }
}

static int interpret(const char *code) {
    static void *const table[] = {&&stop, &&add};
    static const int offsets[] = {&&stop - &&stop, &&twice - &&stop};
    int total = 0;
    goto *table[(int)*code++];
add:
    total++;
    goto *(&&stop + offsets[(int)*code++]);
twice:
    total *= 2;
    goto *table[(int)*code++];
stop:
    return total;
}

static int bypass(int n) {
    int *kept = 0;
    goto inside;
    {
        int value;
    again:
        if (--n == 0) return *kept;
    inside:
        if (!kept) { kept = &value; value = 0; }
        value += n;
        goto again;
    }
}

int main(void) {
    CHECK(classify(0) == 0 && classify(15) == 1 && classify(20) == -1 && classify(-1) == 2);
    char text[8] = "";
    copy(text, "abcdefg", 5);
    CHECK(__builtin_strcmp(text, "abcde") == 0 && interpret("\1\1\1\1\1\0") == 7 && bypass(3) == 6);

    int total = 0;
    for (int i = 0; i < 9; i++) total += ({ if (i == 2) continue; if (i == 5) break; i; });
    do { if (total) continue; total = -1; } while (0);
    CHECK(total == 8 && ({ __label__ done; int n = 1; goto done; n = 2; done: n; }) == 1);
}
