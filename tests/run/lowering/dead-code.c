#include "../check.h"

/* Nothing defines this, so the program links only if every call of it is dropped. */
int missing(void);

static int unused(void) { return missing(); }
static inline int unused_inline(void) { return missing(); }
static int (*unused_pointer)(void) = missing;

static int calls;
static int count(void) { return ++calls; }

static int entered(int n) {
    switch (n) {
    case 0:
        if (0) { missing(); case 1: return 1; }
    }
    if (n == 2) goto inside;
    while (0) { missing(); inside: return 2; }
    return 0;
}

int main(void) {
    if (sizeof(int) == 1) missing();
    if (1.0 > 2.0 || !&calls || "abc"[1] != 'b') missing();
    if (0 && missing()) missing();
    if (count() && 0) missing();
    if (count() || 1) count(); else missing();
    if (__builtin_expect(calls && 0, 0)) missing();
    for (; 0; missing()) missing();
    switch (sizeof(char)) { case 1: count(); break; default: missing(); }
    CHECK((1 ? 2 : missing()) == 2 && (1 || missing()) && (3 ?: missing()) == 3 && sizeof missing() == sizeof(int));
    CHECK(calls == 4 && entered(0) == 0 && entered(1) == 1 && entered(2) == 2);
}
