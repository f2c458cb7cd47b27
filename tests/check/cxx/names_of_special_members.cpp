struct A { int ~A(); }; // error: a destructor cannot have a return type
struct B { int operator int(); }; // error: a conversion function cannot have a return type
struct C { C(); C(); }; // error: redeclaration of 'C'
struct D { ~D(); ~D(); }; // error: redeclaration of '~D'
struct E { operator char *(); operator char *(); }; // error: redeclaration of 'operator char*'

struct F { operator int() = delete; };
int deleted = F(); // error: 'F::operator int()'
long missing = F().operator long(); // error: 'F' has no such conversion function

struct G { template <class T> G(T); template <class T> G(T); }; // error: redeclaration of 'G'
class H { template <class T> H(T); };
H hidden(1); // error: 'H::H<int>(int)'

struct I { [[deprecated]] operator bool(); };
bool old = I(); // warning: 'operator bool' is deprecated
