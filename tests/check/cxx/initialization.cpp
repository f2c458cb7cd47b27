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

namespace returned_scalar {
struct Result {
  constexpr Result(long &&value) : value(value) {}
  long value;
};
constexpr Result wrap(long number) { return number; }
static_assert(wrap(3).value == 3, "a returned local is first tried as an rvalue");

constexpr long shifted(int tag) { return (long(char(tag))) << 8 | (long(char(tag))) - 1; }
static_assert(shifted(2) == 513, "a cast to a function type is no reading of this");
}
