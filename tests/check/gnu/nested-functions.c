int take(int (*)(void));

void outer(int count) {
    auto int missing(void); // error: nested function 'missing' is declared but never defined
    static int wrong(void) { return 0; } // error: storage class
    int once(void) { return count; }
    int once(void) { return 0; } // error: redefinition
    static int (*pointer)(void) = once; // error: constant
    for (;;) {
        void leave(void) { break; } // error: 'break'
    }
plain:;
    void jump(void) { goto plain; } // error: 'plain'
}

int later(int first; int second); // error: parameter 'first' has only a forward declaration

struct __attribute__((scalar_storage_order("big-endian"))) wire { int number; short list[2]; };
int *number(struct wire *wire) { return &wire->number; } // error: reverse storage order
short *element(struct wire *wire) { return &wire->list[1]; } // error: reverse storage order
struct __attribute__((scalar_storage_order("sideways"))) odd { int number; }; // error: "big-endian" or
