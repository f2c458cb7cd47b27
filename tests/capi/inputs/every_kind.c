#define STRAY @
#define PICK(a, ...) a 'c' 1
#pragma acme "text"
__asm__("nop");
static_assert(true, "holds");
[[acme::note(1, +)]];
enum color { RED = 1 };
struct pair { int low : 4; _Alignas(8) long high[2]; };
extern int (*const table[2])(char, ...) __asm__("renamed") __attribute__((weak, aligned(8)));
typedef typeof(1.0f) lanes __attribute__((vector_size(8)));
struct pair value = {.high[0 ... 1] = 'a'};

int statements(int n) {
    __label__ out;
    for (int i = {}; n; n--) continue;
    while (n) break;
    do ; while (0);
    switch (n) { case 1 ... 2: [[fallthrough]]; default: goto *&&out; }
    if (n) goto out; else __asm__ volatile("" : [x] "=r"(n) : "r"(0) : "cc");
out:
    return ({ n += 2; });
}

void expressions(struct pair *p, lanes v, __builtin_va_list list) {
    p->low = (char)p->high[RED] ?: statements(sizeof(int));
    (void)(_Alignof(long) ? __func__ : nullptr);
    2.0i, __alignof__(v), __builtin_offsetof(struct pair, high[1]), __builtin_LINE();
    __builtin_choose_expr(__builtin_types_compatible_p(int, long), 0, __builtin_has_attribute(table, weak));
    _Generic(0, int: (short){1}, default: __builtin_va_arg(list, int));
    __builtin_convertvector(v, lanes);
}
