typedef int T, U;
enum { E = 2 };

void hidden(void) {
    T T = 1;
    T * 2;
    { typedef char T; _Static_assert(sizeof(T) == 1, ""); }
    _Static_assert(sizeof(T) == sizeof(int), "");
U:  goto U;
}

void parameter(int (T), int (*U)(U));
_Static_assert(__builtin_types_compatible_p(__typeof__(parameter), void (int (*)(int), int (*)(int))), "");

struct members { T T; unsigned U : 2; const T : 2; };

int (*returns_function(int outer))(int inner) { return outer ? 0 : returns_function(outer); }

void scopes(void) {
    if (sizeof(enum { E = 5 })) {}
    _Static_assert(E == 2, "");
    for (int T = 0; T < 1; T++) {}
    T after;
    int U = sizeof(U), x = sizeof (int){1} + sizeof(T);
}
