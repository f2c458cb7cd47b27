int no_semicolon                 // error: expected ';' before 'int'
int after;

struct no_semicolon { int x; }   // error: expected ';' before 'struct'
struct next { int y z; int w; }; // error: expected ';' before 'z'

enum { A B, C };                 // error: expected ',' before 'B'

int statements(int n) {
    n = (1 + ;                   // error: expected an expression
    n = statements(1 2);         // error: expected ')'
    if (n == ) { n = A + B; }    // error: expected an expression
    else n = C;
    while (n { n--; }            // error: expected ')'
    for (n = 0; n < 3) { n++; }  // error: expected ';'
    int array[] = {1, , 2};      // error: expected an expression
    n = array[0]                 // error: expected ';'
    n = after @ + 1;             // error: stray '@'
    else n = 1;                  // error: without a previous 'if'
    do n++; until (n);           // error: expected 'while'
    return still_checked;        // error: undeclared
}

}                                // error: expected an identifier or '('
int unclosed(void) {
    return 0;                    // error: expected '}' at the end of the input
