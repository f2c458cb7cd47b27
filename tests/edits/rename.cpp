#include <cstdio>

namespace geometry { // rename: geometry => plane
struct Point { // rename: Point => Spot
    int x; // rename: x => across
    int y = 2; // rename: y => across !! clash
    Point(int x);
    ~Point() {}
    int sum() const { return x + this->y; } // rename: sum => total
    const int *begin() const { return &y; } // rename: begin => first !! implicit
    const int *end() const { return &y + 1; }
    virtual int kind() { return 0; } // rename: kind => sort !! virtual
    int depends = 3; // rename: depends => other !! more than one
};
int area(Point) { return 1; } // rename: area => size_of
int area(int) { return 2; }
}
geometry::Point::Point(int x) : x(x) {} // rename: x => start

using Number = int; // rename: Number => Count
enum class Colour { red }; // rename: red => crimson // rename: Colour => Hue
template <class T> int read(T value) { // rename: read => get !! template
    Number local = value.depends; // rename: local => found
    return local;
}

struct Bits { int high : 3; }; // rename: high => top
template <class... T> int count(T... all) { return sizeof...(all); } // rename: all => each
int bound(Bits bits) {
    auto &[high] = bits;
    return high + bits.high + count();
}

int main() {
    using namespace geometry;
    Point point(1); // rename: point => spot
    int result = 0; // rename: result => answer
    for (int item : point) result += item;
    auto add = [&result, point] { result += point.sum(); };
    add();
    int pair[2] = {1, 2};
    auto [low, high] = pair; // rename: low => least
    int Point::*member = &geometry::Point::x;
    std::printf("%d %d %d %d\n", result, area(point), geometry::area(low + high), point.*member + read(point));
    // stdout: 5 1 2 4
    // stdout: 3 0 5 1
    return int(Colour::red); // before: std::printf("%d %d %d %d\n", plane::Spot(spot).total(), Count(Hue::crimson), answer, least);
}
