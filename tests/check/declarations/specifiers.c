long long long a;                 // error: cannot be combined
short long b;                     // error: cannot be combined
unsigned double c;                // error: cannot be combined
signed unsigned d;                // error: cannot be combined
int char e;                       // error: cannot be combined
_Complex void *f;                 // error: cannot be combined
long unsigned int long fine;
double long _Complex also_fine;
static extern int g;              // error: multiple storage classes
typedef _Thread_local int h;      // error: multiple storage classes
auto int i;                       // error: not allowed at file scope
register int j;                   // error: not allowed at file scope
inline int k;                     // warning: is not a function
int restrict l;                   // error: 'restrict' needs a pointer
void (*restrict m)(void);         // error: 'restrict' needs a pointer
typedef int pair[2];
_Atomic pair n;                   // error: '_Atomic' cannot be applied
_Atomic(const int) o;             // error: '_Atomic' cannot be applied
int;                              // warning: does not declare anything
struct { int x; };                // warning: does not declare anything
static p;                         // warning: type defaults to 'int'
unknown q;                        // error: unknown type name 'unknown'
struct point { int x; };
point *r;                         // error: did you mean 'struct point'
_Alignas(3) int s;                // error: not a power of two
_Alignas(1) int t;                // error: cannot reduce
typedef _Alignas(8) int u;        // error: cannot be specified for a typedef
_Alignas(8) void v(void);         // error: cannot be specified for a function
_Alignas(0) int unchanged;
_BitInt(1) w;                     // error: at least 2 bits
_BitInt(0) x;                     // error: from 1 to 65535
_Decimal32 y;                     // error: does not support decimal floating types

void block(void) {
    _Thread_local int a;          // error: must be 'static' or 'extern'
    static void inner(void);      // error: invalid storage class
    register _Alignas(8) int b;   // error: 'register' variable
    extern int c = 1;             // error: both 'extern' and an initializer
}
