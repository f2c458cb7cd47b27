int a;
long a;                                // error: conflicting types for 'a'
int b = 1;
int b = 2;                             // error: redefinition of 'b'
int c;
static int c;                          // error: follows non-static
static int d;
int d;                                 // error: follows static
static int e;
extern int e;
int f;
void f(void);                          // error: different kind of symbol
typedef int g;
typedef int g;
typedef long g;                        // error: conflicting types for 'g'
int g;                                 // error: different kind of symbol
_Thread_local int h;
extern int h;                          // error: thread-local in only one
const int i;
int i;                                 // error: conflicting types

extern int composed[];
extern int composed[3];
extern int composed[];
_Static_assert(sizeof composed == 3 * sizeof(int), "");

int promoted();
int promoted(char);                    // error: conflicting types
int variadic();
int variadic(int, ...);                // error: conflicting types
int counted(int);
int counted() { return 0; }            // error: number of parameters
int typed(double);
int typed(x) int x; { return x; }      // error: does not match the prototype
int narrow(char);
int narrow(x) char x; { return x; }
int old(x) float x; { return x; }
int old(double);
int older(x) float x; { return x; }
int older(float);                      // error: conflicting types
int stray(x) int x, y; { return x; }   // error: no such parameter
void twice(void) {}
void twice(void) {}                    // error: redefinition of 'twice'
void qualified(const int, int[]);
void qualified(int, int *restrict);

void first(void) { extern int hidden; }
void second(void) { extern long hidden; } // error: conflicting types
void early(void) { late(); }           // warning: implicit declaration
double late(void) { return 0; }        // error: conflicting types

static void missing(void);             // warning: used but never defined
static void only_measured(void);
inline void bodiless(void);            // warning: declared but never defined
inline int uses_static(void) { return e; } // warning: 'e' is static
void use(void) { missing(); (void)sizeof &only_measured; }

extern inline __attribute__((gnu_inline)) int replaced(void) { return 1; }
int replaced(void) { return 2; }
