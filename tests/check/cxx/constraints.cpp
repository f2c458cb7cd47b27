typedef decltype(sizeof 0) size_t;
struct Heavy { ~Heavy(); };

void scopes() {
  if (int a = 1) { int a; } // error: redeclaration
  else { int a; } // error: redeclaration
  if (int a = 1) { { int a; } }
  for (int i = 0;;) { int i; } // error: redeclaration
  try {} catch (int e) { int e; } // error: redeclaration
  try {} catch (auto e) {} // error: 'auto' is not allowed
  int x;
  [x, x] {}; // error: captured already
  (void)sizeof([] { return 0; }()); // error: unevaluated
  (void)sizeof(struct Inside {}); // error: cannot be defined here
  auto one = 1, half = 0.5; // error: deduced as 'double'
  auto value = 1, *pointer = &value, &reference = value;
  decltype(auto) *address = &x; // error: whole type
  struct Local { friend void undeclared(); }; // error: declared in the block
}

template <class T> struct Shadow { void f() { int T; } }; // error: hides a template parameter
template <class T> struct Renamed { void f(); };
template <class U> void Renamed<U>::f() { int T; }
struct Same { typedef int Same; }; // error: name of its class
struct Plain {};
Plain::Plain object; // error: names a constructor
struct Members {
  mutable const int constant; // error: cannot be mutable
  static double ratio = 1; // error: initialized in its class
  int number override; // error: only a virtual function
  void operator new(size_t); // error: must return 'void *'
  void operator delete(int); // error: first parameter
  Members(const Members &, int = 0) = default; // error: implicitly have
  void get() &;
  void get() const; // error: redeclaration
  friend void Heavy::missing(); // error: no member
};
union Overlay { int &reference; }; // error: cannot hold a reference
constexpr struct Marked {}; // error: needs a declarator
constexpr int weigh(Heavy) { return 0; } // error: literal type
int operator""_m(double); // error: no literal gives
void (*callback)(int = 1); // error: only the declaration of a function
void gap(int = 1, int); // error: after a default argument
void again(int = 1);
void again(int = 1); // error: already has a default

struct Sealed { ~Sealed() = delete; };
struct HoldsSealed { Sealed part; };
HoldsSealed held; // error: deleted

namespace space { void f(int); template <class T> struct Inner; }
using space::f;
void f(int); // error: conflicts with
inline namespace space {} // error: reopened as inline
namespace elsewhere { template <> struct space::Inner<int> {}; } // error: encloses it

template <class T = int, class U> struct Gap; // error: has none
template <class... T, class U> struct Last; // error: must come last
extern "C" { template <class T> struct Linked; } // error: with C linkage
template <class T> struct Box { void f(); struct Part; };
template <class T> struct Box<T> {}; // error: specializes no argument
template <class T, class U> struct Box<T *> {}; // error: cannot be deduced
void Box<int>::f() {} // error: needs 'template<>'
template struct Box<char>;
template struct Box<char>; // error: already
template struct space::Inner<long>; // error: not defined
template void Box<short>::f(); // error: not defined
template <template <class> class X> struct Takes;
template <class, class> struct Two;
Takes<Two> *mismatch; // error: parameters match
template <int *> struct Address;
Address<0> *zero; // error: cannot convert
template <class T> struct Overrider : T { void f() override; }; // error: overrides nothing
Overrider<Plain> overrider;

namespace endless {
struct Any { Any(...); };
void copy(volatile Any &any) { volatile Any other(any); } // error: nested more than 1024 deep
}

namespace branches {
void enter(int n) {
    goto first; // error: jumps into a branch of 'if constexpr'
    if constexpr (false) { first:; } else { second:; }
    if constexpr (true) { again: if (n--) goto again; }
    switch (n) { if constexpr (true) case 1:; } // error: jumps into a branch of 'if constexpr'
    goto second; // error: jumps into a branch of 'if constexpr'
}
}

namespace flexible {
struct Row { int count; int cells[]; };
Row whole = {2, {1, 2}};
Row rows[] = {{1, {1}}}; // error: outside a static variable of its class
void local() {
    static Row kept = {1, {1}};
    Row empty = {0, {}};
    Row lost = {1, {1}}; // error: outside a static variable of its class
}
}

struct Widths {
    static int shared : 2; // error: only a non-static data member can be a bit-field
    typedef int Narrow : 2; // error: only a non-static data member can be a bit-field
    Widths operator++(char); // error: must be an 'int'
};
void main(); // error: 'main' must return 'int'
