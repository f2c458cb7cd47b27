struct unknown;
int a[-1];                             // error: is negative
int b[1.5];                            // error: non-integer type 'double'
int c[3][];                            // error: incomplete element type
struct unknown d[2];                   // error: incomplete element type
void e[2];                             // error: incomplete element type
int f[2](void);                        // error: cannot hold functions
int g(void)[2];                        // error: cannot return 'int[2]'
int h(void)(void);                     // error: cannot return
char i[1UL << 62][4];                  // error: exceeds the maximum object size
int length;
int j[length];                         // error: variably modified 'j' at file scope
const int fixed = 4;
int k[fixed];                          // error: variably modified 'k' at file scope
int l[(int)(2.0 * 3)];                 // warning: not an integer constant expression
int m[static 2];                       // error: only in the outermost brackets
void n(int x[2][const 2]);             // error: only in the outermost brackets
int o[*];                              // error: only in a function prototype
void p(int x[*]) {}                    // error: only in a function prototype
void q(void, int);                     // error: must be the only parameter
void r(const void);                    // error: must be the only parameter
void s(int x, int x);                  // error: redeclaration of 'x'
void t(static int x);                  // error: storage class specified
void u(...);                           // error: a named parameter must come before
void v(x, y);                          // warning: parameter names without types
void w(struct local *x);               // warning: inside a parameter list
void x(struct unknown whole) {}        // error: has incomplete type
struct unknown y(void) {}              // error: return type 'struct unknown' is incomplete
void z;                                // error: declared 'void'
struct unknown never;                  // error: has incomplete type
int one[];                             // warning: assumed to have one element
extern struct unknown elsewhere;
void fine(int n, int x[static const n][*], int (*)(int), int(length), int[]);

void block(int n) {
    static int a[n];                   // error: storage size of 'a' is not constant
    extern int (*b)[n];                // error: has linkage
    static int (*c)[n];
    int d[];                           // error: has incomplete type
    int e[n] = {1};                    // error: only an empty initializer
    int n;                             // error: redeclaration of 'n'
}
