#include <stddef.h>
typedef struct point { int x, y; } point; // xref: point D, x D, y D, point' D
struct point origin = {.y = 1}; // xref: point R, origin D, y M
extern int total; // xref: total d
int total, table[2]; // xref: total D, table D
enum { ONE = 1 }; // xref: ONE D
#define BUMP(v) (v += ONE) // xref: BUMP D, ONE U
static void clean(int *); // xref: clean d
int f(point *p) { // xref: f D, point' R, p D
    int total __attribute__((cleanup(clean))) = p->x; // xref: total' D, clean U, p U, x U
    total = sizeof total; // xref: total' M, total' R
    BUMP(total), BUMP(origin.x); // xref: BUMP R, total' C, BUMP R, origin C, x C
    table[0] = table[1]; // xref: table M, table U
    clean(table), clean(&p->y); // xref: clean U, table A, clean U, p U, y A
again: // xref: again D
    if (offsetof(point, y) == 0) goto again; // xref: offsetof R, point' R, y R, again R
    return missing; // xref: missing E
}
#ifdef BUMP // xref: BUMP R
#undef BUMP // xref: BUMP R
#endif
