struct point { int x, y; };
struct flexible { int n; int data[]; };
int variable;
int function(void);

int a = variable;                            // error: is not constant
int b = function();                          // error: is not constant
int c = 1 / 0;                               // error: divides by zero
int *d = &variable + 1;
int e[2] = {1, 2, 3};                        // warning: excess elements
int f = {1, 2};                              // warning: excess elements
int g[2] = 1;                                // error: needs a list in braces
struct point h = 1;                          // error: incompatible types in initialization
struct point i = {.z = 1};                   // error: no member named 'z'
struct point j = {[0] = 1};                  // error: not an array
int k[2] = {.x = 1};                         // error: not a structure or union
int l[2] = {[2] = 1};                        // error: outside the bounds
int m[] = {[-1] = 1};                        // error: outside the bounds
int n[4] = {[3 ... 1] = 1};                  // error: is empty
int o[4] = {[variable] = 1};                 // error: is not constant
int p = {.x = 1};                            // error: initializer of scalar
char q[2] = "abc";                           // warning: too long
char exact[3] = "abc";
int r[] = "abc";                             // error: cannot be initialized from a string
char s[] = L"abc";                           // error: cannot be initialized from a string
char t[] = {"abc", 'd'};                     // error: excess elements after the string
struct flexible u = {1, {2, 3}};
struct flexible v[] = {{1, {2}}};            // error: inside another object
typedef int w = 1;                           // error: is not a variable
struct unknown x = {1};                      // error: has incomplete type

int counted[] = {1, [5] = 2, 3, [1] = 4};
_Static_assert(sizeof counted == 7 * sizeof(int), "");
struct point elided[] = {1, 2, 3, [3].y = 4, 5};
_Static_assert(sizeof elided == 5 * sizeof(struct point), "");
char braced[] = {"four"};
_Static_assert(sizeof braced == 5, "");

void block(void) {
    int local;
    static int *a = &local;                  // error: is not constant
    struct flexible b = {1, {2}};            // error: of an automatic object
    struct point c = {local, function()}, d = c, e[] = {c, d, 1};
    _Static_assert(sizeof e == 3 * sizeof c, "");
}
