struct s { int x; };
struct s { int x; };                    // error: redefinition of 'struct s'
union s *other;                         // error: another kind of tag
struct nested { struct nested { int x; } inner; }; // error: redefinition
struct self { struct self inner; };     // error: has incomplete type
struct members {
    int twice;
    int twice;                          // error: duplicate member 'twice'
    union { int inner; };
    struct { int inner; };              // error: duplicate member 'inner'
    void method(void);                  // error: declared as a function
    static int shared;                  // error: expected a member declaration
    float real : 3;                     // error: invalid type
    int wide : 33;                      // error: exceeds its type
    _Bool flag : 2;                     // error: exceeds its type
    int negative : -1;                  // error: negative width
    int zero : 0;                       // error: zero width
    int : 0;
    _Alignas(8) int aligned : 3;        // error: for a bit-field
    struct s;                           // warning: does not declare anything
};
struct middle { int data[]; int n; };   // error: not at the end
struct alone { int data[]; };           // error: no other named member
union in_union { int n; int data[]; };  // error: is in a union
struct huge { char a[1UL << 62], b[1UL << 62], c[1UL << 62]; }; // error: is too large

enum empty {};                          // error: expected an identifier
enum { A, A };                          // error: redeclaration of 'A'
int variable;
enum { B = variable };                  // error: is not constant
enum { C = 1.0 };                       // error: non-integer type
enum { D = 2147483647, E };             // error: overflow in enumeration values
enum { F = 1 / 0 };                     // error: divides by zero
enum open { G = sizeof(enum open) };    // error: incomplete type
enum wide { SMALL = 1, LARGE = 1UL << 40 };
_Static_assert(sizeof(SMALL) == 4 && sizeof(LARGE) == 8 && sizeof(enum wide) == 8, "");
enum __attribute__((packed)) tiny { T = 200 };
_Static_assert(sizeof(enum tiny) == 1 && (enum tiny)-1 > 0, "");
_Static_assert(0, "as written");        // error: static assertion failed: "as written"

void shadow(void) {
    struct s;
    struct s *incomplete = 0;
    incomplete->x;                      // error: incomplete type
}
