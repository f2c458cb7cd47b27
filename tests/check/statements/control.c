struct s { int x; } s;

int control(int n, double d, int *p) {
    break;                       // error: not within a loop or switch
    continue;                    // error: not within a loop
    case 1: ;                    // error: not within a switch
    default: ;                   // error: not within a switch
    if (s) {}                    // error: where a scalar is required
    while (s) {}                 // error: where a scalar is required
    switch (d) {}                // error: non-integer type
    switch (p) {}                // error: non-integer type
    switch (n) {
    case n: ;                    // error: is not constant
    case 1.0: ;                  // error: non-integer type
    case 2 ... 5: ;
    case 4: ;                    // error: duplicate 'case' value
    case 0x100000002: ;          // error: duplicate 'case' value
    default: continue;           // error: not within a loop
    default: ;                   // error: more than one 'default'
    }
    for (static int i;;) {}      // error: not an automatic variable
    for (int i = 0;;) { int i; }
    i;                           // error: 'i' is undeclared
    goto nowhere;                // error: used but not defined
    goto *d;                     // error: needs a pointer
twice:
twice:                           // error: duplicate label
    return;                      // warning: 'return' has no value
}

void nothing(void) { return 1; } // warning: 'return' has a value
