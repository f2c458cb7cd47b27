typedef int ints __attribute__((vector_size(16)));
typedef float floats __attribute__((vector_size(16)));
typedef short shorts __attribute__((vector_size(8)));
struct s { int bits : 3; int array[2]; } s;

void vectors(ints i, floats f, shorts h, long l, double d) {
    i + 1, f * 2, f + 0.5, i << l, i = f < f, (floats)i, (long)h, i[0] = 1;
    i + f;                                   // error: invalid operands
    i + l;                                   // error: invalid operands
    f + d;                                   // error: invalid operands
    f % f;                                   // error: invalid operands
    i = f;                                   // error: incompatible types
    (ints)h;                                 // error: cannot cast
    __builtin_shuffle(i, f);                 // error: a vector of integers
    __builtin_shufflevector(i, i, 0, 8);     // error: from -1 to 7
    __builtin_convertvector(i, long);        // error: same number of elements
}

void calls(int n, const int *readonly, __builtin_va_list list) {
    __builtin_made_up();                     // error: no built-in function '__builtin_made_up'
    void *address = __builtin_expect;        // error: must be called directly
    address = __builtin_memcpy;
    __builtin_isnan(n);                      // error: a real floating value
    __builtin_add_overflow(n, n, readonly);  // error: a modifiable integer
    __builtin_object_size(&n, n);            // error: an integer constant
    __builtin_choose_expr(n, 1, 2);          // error: is not constant
    __builtin_offsetof(struct s, bits);      // error: applied to a bit-field
    __builtin_va_start(list, n);             // error: outside a function with variable arguments
    __builtin_va_arg(n, int);                // error: expected a 'va_list'
    __atomic_load_n(&s, 0);                  // error: a pointer to an integer or a pointer
    __atomic_load(&s, &n, 0);                // error: of the same size
    __sync_fetch_and_add(&n);                // error: too few arguments
}

void assembly(int n, const int fixed) {
    __asm__("" : "r"(n));                    // error: not a valid output constraint
    __asm__("" : : "=r"(n));                 // error: not a valid input constraint
    __asm__("" : "=r"(1));                   // error: an lvalue is required
    __asm__("" : "=r"(fixed));               // error: is read-only
    __asm__("" : "=r"(n) : "1"(n));          // error: not a valid input constraint
    __asm__("" : : : "nothing");             // error: unknown register name
    __asm__("%[absent]" : [n] "=r"(n));      // error: no operand 'absent'
    __asm__("%%0 %1" : "=r"(n));             // error: no operand '1'
    __asm__(L"");                            // error: a plain string literal
    __asm__ goto("" : : : : nowhere);        // error: used but not defined
}
