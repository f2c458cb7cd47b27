// flags: -std=c99
#include "feature.h"

// feature: `_Bool` and `long long`
RUN { CHECK((_Bool)0.5 == 1 && 1LL << 40 == 1099511627776); }

// feature: `_Complex`
RUN { double _Complex i = __builtin_complex(0.0, 1.0); CHECK(i * i == -1); }

// feature: variable length arrays
static int last(int rows, int columns, int grid[rows][columns]) { return grid[rows - 1][columns - 1]; }
RUN { int n = 3, grid[2][n]; grid[1][2] = 7; CHECK(sizeof grid == 6 * sizeof n && last(2, n, grid) == 7); }

// feature: flexible array members
struct packet { int size; char data[]; };
RUN { CHECK(sizeof(struct packet) == sizeof(int)); }

// feature: designated initialisers and compound literals
RUN { struct { int a, b[3]; } s = {.b[1] = 2, 3}; CHECK(!s.a && s.b[2] == 3 && (int[]){4, 5}[1] == 5); }

// feature: declarations after statements and in `for`
RUN { int sum = 0; sum++; for (int i = 0; i < 3; i++) sum += i; int copy = sum; CHECK(copy == 4); }

// feature: `inline`, `restrict`, and `static` in array parameters
inline int first(const int values[restrict static 1]) { return *values; }
extern int first(const int *);
RUN { int one = 1; CHECK(first(&one) == 1); }

// feature: variadic macros, `_Pragma` and `__func__`
#define SPELLED(...) #__VA_ARGS__
_Pragma("pack(push, 1)") struct tight { char c; int i; }; _Pragma("pack(pop)")
static const char *own_name(void) { return __func__; }
RUN { EQUAL(SPELLED(a, b), "a, b"); EQUAL(own_name(), "own_name"); CHECK(sizeof(struct tight) == 5); }

// feature: hexadecimal floating constants
RUN { CHECK(0x1.8p1 == 3); }

// feature: universal character names and digraphs
RUN <% int caf\u00e9<:1:> = <%1%>; CHECK(café[0] == 1); %>
