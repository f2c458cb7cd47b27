#include "feature.h"

// feature: statement expressions, `typeof`, `__auto_type` and `a ?: b`
#define LARGER(a, b) ({ __auto_type x = (a); typeof(b) y = (b); x > y ? x : y; })
RUN { int n = 1; CHECK(LARGER(n++, 0) == 1 && (n++ ?: 9) == 2 && n == 3); }

// feature: labels as values, and `__label__`
#define ONCE() ({ __label__ done; void *to = &&done; goto *to; CHECK(0); done: 1; })
RUN { CHECK(ONCE() + ONCE() == 2); }

// feature: case ranges and range designators
RUN { int row[] = {[0 ... 3] = 5}; switch (row[3]) { case 4 ... 6: return; } CHECK(0); }

// feature: zero-length arrays, empty structures, and arithmetic on `void *`
RUN { struct {} empty; char none[0]; void *at = none; CHECK(!sizeof empty && !sizeof none && at + 1 == none + 1); }

// feature: casts to a union, and transparent unions
typedef union __attribute__((transparent_union)) { int *i; long *l; } either;
static int through(either e) { return *e.i; }
RUN { union number { int i; float f; }; int n = 3; CHECK(((union number)1.5f).f == 1.5 && through(&n) == 3); }

// feature: `__int128`, `__float128` and complex integers
RUN { _Complex int z = 2 + 3i; CHECK((__int128)1 << 100 >> 99 == 2 && __imag__(z * z) == 12 && sizeof(__float128) == 16); }

// feature: vector types
typedef int four __attribute__((vector_size(16)));
RUN { four a = {1, 2, 3, 4}, b = __builtin_shuffle(a * 2, (four){3, 2, 1, 0}); CHECK(b[0] == 8 && (a < b)[1] == -1); }

// feature: extended `asm`, `asm goto` and `asm` labels
int renamed __asm__("other_name") = 4;
extern int other_name;
RUN { int n = other_name; __asm__("" : "+r"(n)); __asm__ goto("" :::: out); out: CHECK(n == 4); }

// feature: attributes for layout: `aligned`, `packed`, `mode`, `may_alias`
struct __attribute__((packed, aligned(2), may_alias)) odd { char c; int i; };
RUN { typedef int __attribute__((mode(HI))) half; CHECK(sizeof(struct odd) == 6 && sizeof(half) == 2); }

// feature: attributes for linking: `alias`, `weak`, `section`, `visibility`, `constructor`
__attribute__((section(".data.own"), visibility("hidden"))) int original = 6;
extern int same __attribute__((alias("original"))), absent __attribute__((weak));
RUN { CHECK(same == 6 && !&absent); }

// feature: the `cleanup` attribute
static void clear(int **flag) { **flag = 0; }
RUN { int flag = 1; { __attribute__((cleanup(clear))) int *guard = &flag; } CHECK(!flag); }

// feature: `__sync` and `__atomic` builtins
RUN { long n = 1; CHECK(__sync_bool_compare_and_swap(&n, 1, 2) && __atomic_add_fetch(&n, 3, __ATOMIC_RELAXED) == 5); }

// feature: builtins for bits, overflow, object sizes and constants
RUN {
    char room[8];
    int product;
    CHECK(__builtin_popcount(7) == 3 && __builtin_bswap16(1) == 256 && __builtin_mul_overflow(1 << 30, 2, &product));
    CHECK(__builtin_object_size(room + 2, 0) == 6 && __builtin_choose_expr(__builtin_constant_p(1), 1, 0));
}

// feature: `#include_next`, `__COUNTER__`, named variadic macros and `#pragma push_macro`
#include <limits.h>
#define VALUE(rest...) (__COUNTER__ , ##rest)
#pragma push_macro("VALUE")
#undef VALUE
#pragma pop_macro("VALUE")
RUN { int first = VALUE(), second = VALUE(); CHECK(second == first + 1 && PATH_MAX > 0); }
