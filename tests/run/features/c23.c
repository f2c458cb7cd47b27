// flags: -std=c23
#include <stdckdint.h>
#include "feature.h"

// feature: `bool`, `true`, `false`, `nullptr` and the other new keywords
static_assert(alignof(char) == 1);
RUN { int *none = nullptr; alignas(8) static thread_local bool is = true; CHECK(is && !none); SAME(false, bool); }

// feature: `typeof` and `typeof_unqual`
RUN { const long a = 1; typeof_unqual(a) b = 2; typeof(a) *c = &a; b += *c; CHECK(b == 3); SAME(c, const long *); }

// feature: `auto` and `constexpr` objects
constexpr int size = 3;
RUN { auto half = size / 2.0; static char fixed[size]; SAME(half, double); CHECK(sizeof fixed == 3); }

// feature: `_BitInt`
RUN { unsigned _BitInt(7) small = 127uwb; _BitInt(100) big = 1; small++; CHECK(!small && big << 90 >> 89 == 2); }

// feature: enumerations with a fixed type, and wide enumerators
enum tiny : unsigned char { most = 255 };
enum wide { far = 1LL << 40 };
RUN { CHECK(sizeof(enum tiny) == 1 && sizeof most == 1 && far >> 40 == 1); }

// feature: `[[attributes]]` and `__has_c_attribute`
[[nodiscard, gnu::aligned(32)]] static int marked([[maybe_unused]] int unused) { return __has_c_attribute(nodiscard); }
RUN { CHECK(marked(0) > 0); }

// feature: binary literals, digit separators and `u8` characters
RUN { CHECK(0b1010'1010 == 170 && u8'a' == 97); }

// feature: empty initialisers, labels anywhere, and unnamed parameters
static int unnamed(int) { return 1; }
RUN { int n = 2, zeros[n] = {}; goto at; at: int one = unnamed(0); CHECK(one && !zeros[1]); { end: } }

// feature: storage classes in compound literals
static int *kept(void) { return &(static int){1}; }
RUN { ++*kept(); CHECK(*kept() == 2); }

// feature: compatible redefinitions of tags
struct point { int x; };
struct point { int x; };
static int across(struct pair { int a; } p) { return p.a; }
RUN { struct pair { int a; } p = {3}; CHECK(across(p) == 3); }

// feature: `#embed`, `#elifdef`, `#warning`, `__has_include` and `__VA_OPT__`
#define LIST(first, ...) {first __VA_OPT__(, __VA_ARGS__)}
#ifdef UNDEFINED
#warning skipped
#elifdef __has_include
static const char start[] = {
#embed "feature.h" limit(2) suffix(, 0)
};
#endif
RUN { int one[] = LIST(1), two[] = LIST(1, 2); EQUAL(start, "/*"); CHECK(sizeof two == 2 * sizeof one); }

// feature: `<stdckdint.h>`
RUN { signed char sum; CHECK(ckd_add(&sum, 100, 100) && !ckd_mul(&sum, 5, 5) && sum == 25); }

// feature: `_FloatN` types
RUN { _Float16 half = 2049; _Float128 quad = 1; CHECK(half == 2048 && quad + 0x1p-100f128 > 1); }
