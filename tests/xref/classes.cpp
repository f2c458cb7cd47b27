namespace geo { // xref: geo D
struct Shape { // xref: Shape D
    Shape(int side) : side(side) {} // xref: Shape R, Shape' D, side D, side' R, side U
    virtual int area() const; // xref: area d
    int side; // xref: side' D
};
int scale(int); // xref: scale d
int scale(double); // xref: scale' d
}
namespace g = geo; // xref: g D, geo R
using g::scale; // xref: g R, scale R, scale' R
int geo::Shape::area() const { return scale(side); } // xref: geo R, Shape R, area D, scale U, side' U
int (*pointer)(double) = &scale; // xref: pointer D, scale' A
template <class T> struct Box { // xref: T D, Box D, Box<geo::Shape> T, Box<char> t
    T item; // xref: T R, item D
    int get() { return item.area(); } // xref: get D, item A, area U
};
Box<char> *unused; // xref: Box R, unused D
int f(Box<g::Shape> &box, int n) { // xref: f D, Box R, g R, Shape R, box D, n D
    return [&n, m = n] { return ++n + m; }() + box.get(); // xref: operator() U, n A, m D, n U, n C, m U, box A, get U
}
struct Bits { int low : 4; } bits; // xref: Bits D, low D, bits D
auto &[low] = bits; // xref: low' D, bits A
int h() { return low; } // xref: h D, low' U
