// flags: -fno-exceptions
extern "C" int printf(const char *, ...);

struct Shape {
    virtual int area() const { return 0; }
    ~Shape() { printf("gone\n"); }
};

template <int side> struct Square : Shape {
    int area() const override { return side * side; }
};

int main() {
    Square<3> square;
    const Shape &shape = square;
    auto scaled = [&](int by) { return shape.area() * by; };
    printf("%d\n", scaled(2)); // stdout: 18
} // stdout: gone
