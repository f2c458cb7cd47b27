// What is written comes back: repeated declarations, tags inside declarations, old styles and attributes.
int printf(const char *, ...);
extern int repeated[];
int repeated[2], (*table[2])(void), *const volatile *__restrict pointer;
struct outer { struct inner { signed int bits : 3, : 0; } in; union { long a; char b[8]; }; } first;
enum __attribute__((packed)) small { ONE = 1, TWO };
typedef int vector __attribute__((vector_size(16)));
static __thread _Alignas(16) unsigned long long counter;
#pragma pack(push, 1)
struct packed { char c; int i; };
#pragma pack(pop)
_Static_assert(sizeof(struct packed) == 5 && sizeof(enum small) == 1, "packed");

extern inline __attribute__((gnu_inline)) int replaced(void) { return 1; }
int replaced(void) { return 2; }

static old(a, b)
    char a;
    double b;
{
    return a + b;
}

static int sum(int count, ...) {
    __builtin_va_list list;
    __builtin_va_start(list, count);
    int total = 0;
    while (count--) total += __builtin_va_arg(list, int);
    __builtin_va_end(list);
    return total;
}

// The conversion of the argument must stay implicit: no cast could name this type.
static int hidden(struct only_here *p) { return p == 0; }

int main(void) {
    __auto_type size = ((2) + (1)) * (2);
    int varying[size], list[] = {[1 ... 2] = 4, (5)};
    struct outer other = {.in.bits = -1, .a = - -3};
    __typeof__(other.a) value = (((long)(other.a))) - (size - 1) + (sizeof(varying) / sizeof(int));
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++)
        switch (i) {
        case 0:
            value++;
            __attribute__((fallthrough));
        default:
            goto next;
        next:;
        }
    if (value == 0)
        return 1;
    else if (value == 1)
        return 2;
    else
        value += ({ int local = list[3]; local; });
    printf("%ld %d %d %d %d %d\n", value, old('a', 1.5), sum(2, 1, 2), hidden(0), replaced(),
           _Generic(value, long: __builtin_offsetof(struct outer, b[1]) == 9, default: 0));
    // stdout: 10 98 3 1 2 1
    return other.in.bits != -1;
}
