int first(int a)
    int b = a + 1; // error: expected '{'
    return b;
}

int declared(void) // error: expected ';'
int second(void) { return first(1); }

#define TWICE(x) ((x) + (x))
int third(int *p) { return TWICE(*p->x); } // error: member

struct point { int x; } // error: expected ';'
int after(struct point p) { return p.x; }
