// flags: -Wall -Wformat=2
#include <stddef.h>
#include <stdio.h>
__attribute__((format(printf, 2, 3))) void log_at(int level, const char *format, ...);
__attribute__((format_arg(1))) const char *translated(const char *);

void prints(int i, long l, size_t size, float f, char *text, unsigned char byte) {
    printf("%d %5u %-3ld %zu %.2f %s %p %c %hhx %% %m %*.*s\n", i, i, l, size, f, text, text, byte, byte, i, i, text);
    printf("%2$s %1$d\n", i, text);
    printf(i ? "%d" : "none", i);
    printf("%d", l); // warning: '%d' needs 'int', but the argument has type 'long'
    printf("%s", i); // warning: '%s' needs 'const char *', but the argument has type 'int'
    printf("%*d", size, i); // warning: '%*d' needs 'int'
    printf("%Lf", f); // warning: '%Lf' needs 'long double'
    printf("%d %d", i); // warning: '%d' has no argument
    printf("%d", i, i); // warning: the format does not use this argument
    printf("%y", i); // warning: '%y' is not a valid conversion
    printf("a\0b"); // warning: the format holds a null character
    printf(text); // warning: the format is not a literal
    log_at(1, translated("%f"), i); // warning: '%f' needs 'double'
}

int scans(int i, short h, double d, char *text, const int *fixed) {
    return scanf("%d %hd %lf %9s %*d %[^]%] %ms", &i, &h, &d, text, text, &text)
        + scanf("%d", i) // warning: '%d' needs 'int *', but the argument has type 'int'
        + scanf("%f", &d) // warning: '%f' needs 'float *'
        + scanf("%d", fixed); // warning: '%d' needs 'int *'
}
