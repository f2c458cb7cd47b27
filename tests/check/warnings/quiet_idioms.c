// flags: -Wall -Wextra -Werror
// GCC lets these pass, so projects that build with -Werror hold them.
#include <stdio.h>
void use(int);
__attribute__((format_arg(1), format_arg(2))) const char *plural(const char *, const char *, int);

void falls(int a) {
    switch (a) {
    case 0:
        use(0);
    case 1:;
    }
    for (; a; --a)
        switch (a) {
        default:
            use(a);
            if (a == 9) {
            case 2:
                use(2);
            }
        case 3:
            continue;
        case 4:
            use(4);
        case 5:
            goto end;
        case 6:
            use(6);
        case 7:
            return;
        }
end:
    printf(plural("one", "%d of them", a), a);
}

const char *own_value(void) {
    const char *name = (const char *)name;
    return name;
}
