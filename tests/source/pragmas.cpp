// Pragmas stay where they act: in bodies that are read late, and before a statement that is no item of a block.
struct Grid {
    int sum() const {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-variable"
        int total = 0, unused;
#pragma GCC diagnostic pop
        for (int row = 0; row < 2; row++)
#pragma GCC unroll 2
            for (int column = 0; column < 2; column++) total += row + column;
        return total;
    }
};

int main() {
    return ({
        _Pragma("GCC diagnostic push") Grid().sum() - 4;
        _Pragma("GCC diagnostic pop")
    });
}
