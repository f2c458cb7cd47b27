int a __attribute__((made_up(1, x)));                 // warning: unknown attribute 'made_up'
int b __attribute__((aligned(3)));                    // error: not a power of two
int c __attribute__((aligned(1, 2)));                 // error: wrong number of arguments
int d __attribute__((section(1)));                    // error: needs a string literal
int e __attribute__((visibility("secret")));          // error: is not 'default'
static int f __attribute__((weak));                   // error: must have external linkage
int g __attribute__((noreturn));                      // warning: does not apply here
float h __attribute__((mode(SI)));                    // error: does not suit
int i __attribute__((vector_size(12)));               // error: power of two
_Bool j __attribute__((vector_size(16)));             // error: a vector cannot hold
void k(int) __attribute__((format(printf, 1, 2)));    // error: which is not a string
void l(int) __attribute__((nonnull(1)));              // warning: does not suit it
void m(void) __attribute__((zero_call_used_regs("all"))); // error: does not support attribute
void n(void) __attribute__((alias("target")));
void n(void) {}                                       // error: redefinition
int old __attribute__((deprecated("use new")));
int gone __attribute__((unavailable));
void release(char *);

typedef unsigned byte __attribute__((mode(QI)));
typedef int loose __attribute__((aligned(1)));
_Static_assert(sizeof(byte) == 1 && (byte)-1 > 0 && _Alignof(loose) == 1, "");
_Static_assert(__builtin_has_attribute(l, nonnull) && !__builtin_has_attribute(a, packed), "");

typedef union { int *number; char *text; } either __attribute__((transparent_union));
void takes(either);
void takes(int *number) {}
void other(either);

void block(void) {
    old++;                                            // warning: is deprecated: use new
    gone++;                                           // error: is unavailable
    int p __attribute__((cleanup(old)));              // error: the name of a function
    int q __attribute__((cleanup(release)));          // warning: incompatible pointer types
    int r __attribute__((section("here")));           // error: cannot be given a section
    other("text"), other(&p), other(0);
    other(1.0);                                       // error: incompatible types
}
