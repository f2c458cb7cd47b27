struct s { int bits : 3; const int fixed; int array[2]; } s, make(void);
struct unknown *opaque;
int i, *p, array[2], function(void);
long *other;
double d;
_Complex double z;
void *raw;

void unary(void) {
    register int fast;
    &1;               // error: an lvalue is required
    &s.bits;          // error: address of bit-field
    &fast;            // error: address of register variable
    &make().array;    // error: an lvalue is required
    *i;               // error: invalid operand to unary '*'
    -p;               // error: invalid operand to unary '-'
    ~d;               // error: invalid operand to unary '~'
    !s;               // error: invalid operand to unary '!'
    i++ ++;           // error: an lvalue is required
    array++;          // error: has array type
    opaque++;         // error: incomplete type
    s.fixed--;        // error: is read-only
    *opaque;          // error: incomplete type
    sizeof s.bits;    // error: applied to a bit-field
    sizeof *opaque;   // error: incomplete type
    &*opaque, &*raw, *raw, sizeof *raw, make().array[1];
}

void binary(void) {
    p + p;            // error: invalid operands to binary '+'
    1 - p;            // error: invalid operands to binary '-'
    p - other;        // error: invalid operands to binary '-'
    p * 2;            // error: invalid operands to binary '*'
    p + d;            // error: invalid operands to binary '+'
    d % 2;            // error: invalid operands to binary '%'
    d << 1;           // error: invalid operands to binary '<<'
    z < 1;            // error: invalid operands to binary '<'
    s == s;           // error: invalid operands to binary '=='
    p == d;           // error: invalid operands to binary '=='
    s && 1;           // error: where a scalar is required
    p == other;       // warning: distinct pointer types
    p == 1;           // warning: between a pointer and an integer
    i ? s : 1;        // error: mismatched types
    i ? p : d;        // error: mismatched types
    i ? p : 1;        // warning: pointer/integer type mismatch
    i ? p : other;    // warning: pointer type mismatch
    p == raw, p == 0, z == 1, i ? p : raw, i ? (void)0 : (void)1;
}

void postfix(void) {
    i[1];             // error: not an array, pointer or vector
    p[d];             // error: non-integer type
    function[0];      // error: not an array, pointer or vector
    i();              // error: not a function
    function(1);      // error: too many arguments
    s.missing;        // error: no member named 'missing'
    i.bits;           // error: not a structure or union
    s->bits;          // error: not a pointer
    (&s).bits;        // error: did you mean to use '->'
    undeclared;       // error: 'undeclared' is undeclared
    undeclared + 1;
    (int[i]){0};      // error: a compound literal cannot have type
}

void casts(void) {
    (int)s;           // error: cannot cast
    (struct s)1;      // error: cannot cast
    (int[2])p;        // error: cannot cast
    (double)p;        // error: cannot cast
    (int *)d;         // error: cannot cast
    (int)(void)0;     // error: cannot cast
    (int)i = 1;       // error: an lvalue is required
}
