#include "../check.h"

#include <stddef.h>
#include <stdint.h>

struct pair { char tag; long values[3]; };
struct __attribute__((packed)) tight { char tag; int numbers[4]; struct pair pair; };
typedef int loose_int __attribute__((aligned(1), may_alias));

static struct pair make(long n) { return (struct pair){'p', {n, n + 1, n + 2}}; }
static int twice(int n) { return 2 * n; }

int main(void) {
    int numbers[6] = {0, 1, 2, 3, 4, 5}, *p = numbers + 4;
    volatile unsigned two = 2;
    volatile signed char back = -3;
    volatile _Bool one = 1;
    CHECK(*(p - two) == 2 && p[back] == 1 && *(one + p) == 5 && one[p] == 5 && numbers[one] == 1);
    CHECK(p - numbers == 4 && numbers - p == -4 && p > numbers && (p -= two) == &numbers[2]);
    CHECK(*p++ == 2 && *--p == 2 && &*p == p && (char *)(&numbers + 1) - (char *)numbers == sizeof numbers);

    void *bytes = numbers;
    bytes += sizeof(int);
    CHECK(*(int *)bytes == 1 && bytes - (void *)numbers == sizeof(int));
    CHECK((uintptr_t)(char *)(intptr_t)back == (uintptr_t)-3);
    CHECK((size_t)&((struct pair *)0)->values[two] == offsetof(struct pair, values[2]));
    CHECK(__builtin_offsetof(struct pair, values[two]) == 3 * sizeof(long));

    CHECK(make(4).values[two] == 6 && make(1).tag == 'p' && (one ? make(7) : make(0)).values[0] == 7);
    struct pair a = make(1), b, c;
    CHECK((c = b = a).values[2] == 3 && b.values[1] == 2 && c.tag == 'p');

    struct tight tight = {1, {2, 3, 4, 5}, make(6)};
    tight.numbers[two] += 10;
    a = tight.pair;
    CHECK(tight.numbers[2] == 14 && a.values[2] == 8);
    CHECK(*(loose_int *)((char *)&tight + 1) == 2);

    int (*function)(int) = twice;
    CHECK((**function)(2) == 4 && (&twice)(3) == 6 && function == *twice);
}
