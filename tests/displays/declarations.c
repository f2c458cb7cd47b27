typedef struct point { int x : 3, y; } point;
enum color { RED, GREEN = RED + 2 };
_Static_assert(sizeof(point) == 8, "two words");
static const point corners[4] = {{1, 2}, [2].y = GREEN};
const char *name __attribute__((aligned(16))) = "name" + 1;
extern int table[];
int table[3];
const point *corner(int index) { return &corners[index]; }
