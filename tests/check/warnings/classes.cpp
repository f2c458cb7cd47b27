// flags: -Wall -Wshadow
struct Shape { virtual int area(); };
struct Square final : Shape {};
struct Safe { virtual ~Safe(); };
struct Fatal { [[noreturn]] ~Fatal(); };

void deletes(Shape *shape, Square *square, Safe *safe) {
    delete shape; // warning: which has virtual functions but no virtual destructor
    delete square;
    delete safe;
}

struct Point : Shape {
    int x, y;
    Point() : Shape(), x(0), y(0) {}
    Point(int a) : y(a), x(a) {} // warning: 'Point::y' is initialized after 'Point::x'
    Point(char a) : x(a), Shape() {} // warning: 'Point::x' is initialized after base 'Shape'
    void move(int x) { y = x; } // warning: 'x' shadows a member
    void declared(int y);
};

int depth;
int shadows(int count) {
    int depth = count; // warning: 'depth' shadows a global variable
    for (int count = 0; count < 2; count++) depth++; // warning: 'count' shadows a parameter
    { int apart = 1; depth += apart; }
    int apart = depth;
    return apart;
}

const int &dangles(int value, int &outer, bool which) {
    if (which) return value; // warning: this returns a reference to 'value'
    if (value) return value + 1; // warning: this returns a reference to a temporary
    return outer;
}

int throws(int a) { if (a) return 1; throw 0; }
int aborts(int a) { if (a) return 1; Fatal(); }
int handles() { int value; try { value = throws(0); return throws(1); } catch (...) { return value; } }
template <class T> int ends(T a) { if (a) return 1; } // warning: control can reach the end
int instances = ends(1) + ends('a');
bool compares(int i, unsigned u) { return i < u; } // warning: different signs
char asked = static_cast<char>(300), also = char(300);
