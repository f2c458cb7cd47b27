#include "../check.h"

#include <stdio.h>
#include <string.h>

#define WRAPPER extern inline __attribute__((gnu_inline, always_inline))

static int wrapped;

/* A wrapper in the style of fortified glibc, which calls the symbol of its own name. */
int real_atoi(const char *) __asm__("atoi");
WRAPPER int atoi(const char *text) { wrapped++; return real_atoi(text); }

WRAPPER int format(char *to, const char *text, ...) {
    return sprintf(to, text, __builtin_va_arg_pack()) * 10 + __builtin_va_arg_pack_len();
}

WRAPPER int forward(char *to, ...) { return format(to, "#%d%s", __builtin_va_arg_pack()); }

inline int declared_again(int n) { return n + 1; }
extern int declared_again(int);

int main(void) {
    int (*volatile outside)(const char *) = atoi;
    CHECK(atoi("12") == 12 && outside("3") == 3 && wrapped == 1);
    char text[32];
    int once = 0;
    CHECK(format(text, "none") == 40 && format(text, "%d %.1f", ++once, 2.5f) == 52 && !strcmp(text, "1 2.5"));
    CHECK(forward(text, 7, "th") == 42 && !strcmp(text, "#7th") && once == 1 && declared_again(1) == 2);
}
