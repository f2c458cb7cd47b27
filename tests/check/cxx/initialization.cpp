struct Unique {
    Unique();
    Unique(Unique &&);
};
struct Abstract {
    virtual void run() = 0;
};

void initialize(int wide, Unique &unique) {
    char fits{100};
    char narrowed{1000}; // error: narrowing
    int &unbound;        // error: reference
    const int unset;     // error: const
    Unique moved = static_cast<Unique &&>(unique);
    Unique copied = unique; // error: deleted
    Abstract abstract;      // error: abstract
    int *pointer = wide;    // error: int
}

int first, second;
const int &either = first ?: second; // error: does not support
const int &copied = first ?: 1;
