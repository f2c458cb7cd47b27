// rule: rename geo::Shape::area => surface
// rule: rename geo::Square => Quad
// rule: rename geo::scale(double) => stretch
// rule: rename show => print
// rule: rename Box => Crate
// rule: rename Box::item => content
// rule: rename Traits::type => kind
namespace geo {
struct Shape { virtual int area() const = 0; }; // becomes: struct Shape { virtual int surface() const = 0; };
struct Square : Shape { // becomes: struct Quad : Shape {
    Square(); // becomes: Quad();
    ~Square(); // becomes: ~Quad();
    int area() const override { return 4; } // becomes: int surface() const override { return 4; }
    int area(int scale) const { return scale; }
};
Square::Square() {} // becomes: Quad::Quad() {}
Square::~Square() {} // becomes: Quad::~Quad() {}
int scale(int n) { return n; }
int scale(double) { return 2; } // becomes: int stretch(double) { return 2; }
}
struct Field { int area; };
int show(int) { return 1; } // becomes: int print(int) { return 1; }
template <class T> int show(T *) { return 2; } // becomes: template <class T> int print(T *) { return 2; }
template <class T> struct Box { T item; Box(T item) : item(item) {} }; // becomes: template <class T> struct Crate { T content; Crate(T item) : content(item) {} };
template <class T> struct Box<T *> { int item; }; // becomes: template <class T> struct Crate<T *> { int content; };
template <class T> Box(T *, int) -> Box<T>; // becomes: template <class T> Crate(T *, int) -> Crate<T>;
struct Traits { typedef int type; }; // becomes: struct Traits { typedef int kind; };
template <class T> typename T::type measure(const geo::Shape &shape) { return shape.area(); } // becomes: template <class T> typename T::kind measure(const geo::Shape &shape) { return shape.surface(); }
template <class T> int through(T shape) { return shape.area() + show(&shape); } // becomes: template <class T> int through(T shape) { return shape.surface() + print(&shape); }
template <class T> int never(T shape) { return shape.area(); } // left: nothing that is compiled
#define AREA(shape) (shape).area() // becomes: #define AREA(shape) (shape).surface()
#if 0
int old = Square().size; // left: nothing that is compiled
#endif

int main() {
    geo::Square square; // becomes: geo::Quad square;
    int (geo::Shape::*method)() const = &geo::Shape::area; // becomes: int (geo::Shape::*method)() const = &geo::Shape::surface;
    int (*chosen)(double) = &geo::scale; // becomes: int (*chosen)(double) = &geo::stretch;
    int area = (square.*method)() + square.area(1) + Field{2}.area + AREA(square);
    area += geo::scale(1) + geo::scale(1.0) + chosen(0) + (show)(0); // becomes: area += geo::scale(1) + geo::stretch(1.0) + chosen(0) + (print)(0);
    area += Box<int>(3).item + Box<int *>{.item = 1}.item; // becomes: area += Crate<int>(3).content + Crate<int *>{.content = 1}.content;
    return area + measure<Traits>(square) + through(square) != 31;
}
