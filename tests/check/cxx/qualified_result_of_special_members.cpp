struct A { const A(); }; // error: cannot have a return type
struct B { volatile ~B(); }; // error: cannot have a return type
struct C { const operator int(); }; // error: cannot have a return type
struct D { D(); constexpr D(int) {} constexpr operator const int() const { return 0; } };
const D::D() {} // error: cannot have a return type
