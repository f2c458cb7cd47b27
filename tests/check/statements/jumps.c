void into_array(int n) {
    goto inside;                 // error: into the scope of 'array'
    int array[n];
inside:;
}

void into_typedef(int n) {
    switch (n) {
        typedef int row[n];
    case 1:;                     // error: into the scope of 'row'
    }
}

void backwards(int n) {
    {
        int (*p)[n];
    inside:;
    }
    goto inside;                 // error: into the scope of 'p'
}

void allowed(int n) {
before:;
    int array[n];
after:
    if (n) goto before;
    if (n) goto after;
    { int inner[n]; goto after; }
    ({ goto after; });
}

void into_expression(void) {
    goto inside;                 // error: into a statement expression
    ({ inside: 1; });
}

void local_labels(void) {
    { __label__ done; goto done; done:; }
    { __label__ done; goto done; done:; }
    goto done;                   // error: used but not defined
}

int outside = ({ 1; });          // error: only inside a function
void *label = &&nowhere;         // error: outside any function
