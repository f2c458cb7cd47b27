#include <cstdio>
#include <utility>
// unit-start: static int calls;

struct Noisy {
    int id;
    Noisy(int id) : id(id) { std::printf("make %d\n", id); }
    ~Noisy() { std::printf("end %d\n", id); }
};
static Noisy second(2); // before: static Noisy first(1);

int pick(long) { return 1; }

namespace shapes { // end: extern "C" int corners() { return Square().twice(); }
class Square {
    int side = 4;

public:
    int twice() const { return 2 * side; } // start: calls += side + later_member();
    int later_member() const { return 1; } // start: int side = 0; !! would hide
};
}

template <class T> T triple(T value) { // start: calls += sizeof(T); if (value < T()) return T();
    return 3 * value;
}
template <class T> auto deduced(T value) { return value; } // start: ; !! deduced
constexpr int constant() { return 1; } // start: ; !! constexpr

static int choose() { // start: return pick(0);
    return 0;
}
int pick(int) { return 2; } // before: int pick(char); !! overload

static Noisy made(bool early) { // before: void swap(Noisy &, Noisy &) {} !! overload
    // unit-end: using namespace std; !! using // unit-end: using Number = int; void fresh() { using std::swap; }
    Noisy kept(3);
    return kept; // before: if (early) return Noisy(4);
}

int main() {
    int list[] = {1, 2, 3}, sum = 0;
    for (int item : list)
        sum += item; // before: if (item == 2) continue;
    if (int half = sum / 2)
        sum += half; // after: std::pair<int, int> both(half, sum); std::swap(both.first, both.second); sum += both.first;
    sum++; // before: Noisy broken; !! no // before: sum += unknown; !! unknown // before: struct Local { int x y; }; !! expected
    sum++; // before: Noisy broken(5); // before: sum += shapes::Square().side; !! private
    std::printf("%d %d %d %ld\n", sum, choose(), triple(-2), triple(2L)); // after: std::printf("%d\n", shapes::corners());
    [&] {
        sum++; // before: ; !! lambda
    }();
    sum++; // after: std::printf("%d\n", calls); made(true);
    return deduced(0) * constant();
}
// stdout: make 1
// stdout: make 2
// stdout: make 5
// stdout: 14 1 0 6
// stdout: 8
// stdout: 17
// stdout: make 3
// stdout: make 4
// stdout: end 3
// stdout: end 4
// stdout: end 5
// stdout: end 2
// stdout: end 1
