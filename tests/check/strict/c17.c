// flags: -std=c17 -pedantic-errors
struct empty {};                        // error: without named members
int zero[0];                            // error: arrays of size zero
int braces[1] = {};                     // error: empty initializers
int range[3] = {[0 ... 2] = 1};         // error: ranges in designators
int excess[1] = {1, 2};                 // error: excess elements
enum forward *pointer;                  // error: forward references
enum { BIG = 1L << 40 };                // error: outside the range of 'int'
enum fixed : char { F };                // error: fixed underlying type
_BitInt(8) precise;                     // error: '_BitInt'
_Static_assert(1);                      // error: without a message
struct flexible { int n; int data[]; };
struct flexible several[2];             // error: an array of structures
struct outer { struct flexible inner; int after; }; // error: inside another
static implicit;                        // error: type defaults to 'int'
;                                       // error: extra ';'
void unnamed(int) {}                    // error: unnamed parameters
void nothing(void) { return nothing(); } // error: 'return' with an expression

int body(int n, void *raw, unsigned *positive, const int *readonly) {
    int *p = positive;                  // error: differ in signedness
    p = readonly;                       // error: discards the 'const'
    p = n;                              // error: makes pointer
    raw + 1;                            // error: arithmetic on a pointer to 'void'
    sizeof(void);                       // error: applied to 'void'
    raw = nothing;                      // error: 'void *' and a pointer to a function
    n ?: 1;                             // error: omitting the middle operand
    ({ 1; });                           // error: statement expressions
    __extension__({ 1; });
    raw = &&end;                        // error: address of a label
    undeclared();                       // error: implicit declaration
    switch (n) { case 1 ... 2:; }       // error: ranges in 'case'
end: }                                  // error: no statement follows
