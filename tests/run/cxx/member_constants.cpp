// None of these members is defined, so each must be read without a symbol.
template <class T> struct Bits {
    static const unsigned count = 8 * sizeof(T);
    static const unsigned sign = 1u << (count - 1);
    static const unsigned rest = ~sign;
    static unsigned magnitude(unsigned bits) { return bits & rest; }
};

int main() { return Bits<int>::magnitude(0x80000005) != 5; }
