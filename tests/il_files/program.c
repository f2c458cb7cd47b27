/* Uses much of C's IL. It includes nothing, so that its IL file is small. */
int printf(const char *, ...);

#define SQUARE(x) ((x) * (x))
#pragma GCC diagnostic ignored "-Wunused-value"

typedef int lanes __attribute__((vector_size(16)));
enum colour { RED, GREEN = 5, BLUE };
struct node {
    struct node *next;
    unsigned low : 3, high : 9;
    union { int whole; unsigned char bytes[4]; };
    enum colour colour;
};

static struct node last = {.whole = 7, .colour = BLUE}, first = {&last, 5, 300, {2}, GREEN};
static const char *const names[] = {[RED] = "red", [GREEN ... BLUE] = "other"};
static _Thread_local int cleaned;
static _Atomic long counter;
_Static_assert(sizeof(lanes) == 16, "four lanes");

static void clean(int *value) { cleaned += *value; }

static int sum(int count, ...) {
    __builtin_va_list list;
    __builtin_va_start(list, count);
    int total = 0;
    while (count--) total += __builtin_va_arg(list, int);
    __builtin_va_end(list);
    return total;
}

static int old_style(a, b) char a; float b; { return a + (int)b; }

static int classify(int value) {
    static void *const places[] = {&&even, &&odd};
    switch (value) {
    case 0: return -1;
    case 10 ... 19: return 10;
    default: goto *places[value & 1];
    }
even: return 0;
odd: return 1;
}

int main(void) {
    int size = SQUARE(3), cells[size], total = 0;
    for (int index = 0; index < size; index++) cells[index] = index;
    do total += cells[--size]; while (size);
    for (struct node *node = &first; node; node = node->next) {
        __attribute__((cleanup(clean))) int whole = node->whole;
        total += node->high + node->low;
    }
    lanes vector = (lanes){1, 2, 3, 4} * 2;
    _Complex double z = 1.5 + 2.0i;
    counter += __builtin_popcount(255) + __builtin_offsetof(struct node, colour);
    __asm__ volatile("" : "+r"(total));
    printf("%d %d %s %d\n", total, cleaned, names[first.colour], vector[3]);
    printf("%g %ld %d %d\n", __imag__(z * z), counter, sum(3, 1, 2, 3), old_style('a', 2.5f));
    printf("%d %d %s\n", classify(12), classify(7), _Generic(z, _Complex double: __func__, default: ""));
    printf("%d %d\n", ({ __typeof__(total) copy = L"wide"[1]; copy ?: 3; }), (int)((unsigned __int128)1 << 70 >> 68));
    return 0;
}
// stdout: 341 9 other 8
// stdout: 6 24 6 99
// stdout: 10 1 main
// stdout: 105 4
