struct s { int x; } s;
struct t { int x; } t;
struct frozen { struct { const int x; } inner; } frozen;
int i, *p;
const int *readonly;
long *other;
unsigned *positive;
double d;
void nothing(void), takes(int *, struct s), variadic(int, ...);

int *assign(void) {
    s = t;                // error: incompatible types in assignment
    d = p;                // error: incompatible types in assignment
    p = d;                // error: incompatible types in assignment
    i = nothing();        // error: has no value to use
    *readonly = 1;        // error: is read-only
    frozen = frozen;      // error: has a 'const' member
    nothing = 0;          // error: an lvalue is required
    p = i;                // warning: makes pointer
    i = p;                // warning: makes integer
    p = other;            // warning: incompatible pointer types
    p = readonly;         // warning: discards the 'const' qualifier
    p = positive;
    p = 1 - 1;
    p = (i, 0);           // warning: makes pointer
    p *= 2;               // error: invalid operands
    d %= 2;               // error: invalid operands
    takes(p);             // error: too few arguments
    takes(p, t);          // error: passing argument 2 of 'takes'
    variadic(1, nothing()); // error: has no value to use
    return d;             // error: incompatible types in return
}
