#include "../check.h"

#define TRACED __attribute__((cleanup(trace)))

static char log[32], *end = log;
static void trace(char *name) { *end++ = *name; *name = '?'; }

static int logged(const char *expected) {
    *end = 0;
    end = log;
    return __builtin_strcmp(log, expected) == 0;
}

static char returns(void) {
    TRACED char a = 'a';
    { TRACED char b = 'b'; return a; }
}

static void loops(void) {
    for (TRACED char i = '0'; i < '3'; i++) {
        TRACED char x = 'x';
        if (i == '0') continue;
        switch (i) { case '1': { TRACED char y = 'y'; break; } }
        if (i == '2') break;
    }
}

static void jumps(void) {
    int rounds = 0;
    TRACED char outer = 'o';
back:;
    TRACED char a = 'a';
    if (rounds++ == 0) goto back;
    {
        TRACED char b = 'b';
        goto within;
    within:
        { TRACED char c = 'c'; goto out; }
    }
out:
    *end++ = '.';
}

int main(void) {
    CHECK(returns() == 'a' && logged("ba"));
    loops();
    CHECK(logged("xyxx2"));
    jumps();
    CHECK(logged("acb.ao"));
    CHECK(({ TRACED char s = 's'; s; }) == 's' && logged("s"));
}
