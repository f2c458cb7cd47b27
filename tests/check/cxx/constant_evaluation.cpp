// flags: -std=c++20
inline void *operator new(decltype(sizeof 0), void *place) noexcept { return place; }

consteval int square(int value) { return value * value; }
int run(int value) { return square(value); } // error: the call of 'consteval' function 'square'
auto *pointer = square;                      // error: has no address
constexpr auto *constant = &square;          // error: 'constexpr' variable 'constant'
consteval auto leaks_address() { return square; }
int indirect = leaks_address()(1) + run(1); // error: 'leaks_address'
int unevaluated(int value) { return sizeof square(value); }
int square(int);            // error: all its declarations are 'consteval'
consteval int variable = 1; // error: only a function can be 'consteval'
consteval constexpr int both(); // error: only one of
struct Base {
  virtual int get() const;
  consteval ~Base(); // error: cannot be consteval
};
struct Derived : Base {
  consteval int get() const; // error: only one of them is 'consteval'
};

constinit int late = run(1); // error: 'constinit' variable 'late'
extern constinit int declared;
int declared = run(2); // error: 'constinit' variable 'declared'
void local() {
  constinit int automatic = 0; // error: static or thread storage
}

constexpr bool misuse(int how) {
  int *one = new int(1), *many = new int[2]{}, plain = 0;
  using Int = int;
  union {
    int first = 0;
    float second;
  };
  switch (how) {
  case 1: return true;
  case 2: delete many; break;
  case 3: delete one; break;
  case 4: delete &plain; break;
  case 5: many[2] = 1; break;
  case 6: plain.~Int(), plain = 1; break;
  case 7: new (&plain) int(1); break;
  case 8: second = 1, plain = first; break;
  case 9: *&second = 1; break;
  case 10: operator delete(operator new(1)); break;
  }
  delete one;
  delete[] many;
  return true;
}
static_assert(misuse(0));
static_assert(misuse(1));  // error: constant
static_assert(misuse(2));  // error: constant
static_assert(misuse(3));  // error: constant
static_assert(misuse(4));  // error: constant
static_assert(misuse(5));  // error: constant
static_assert(misuse(6));  // error: constant
static_assert(misuse(7));  // error: constant
static_assert(misuse(8));  // error: constant
static_assert(misuse(9));  // error: constant
static_assert(misuse(10)); // error: constant

struct Picky {
  bool is_content;
  constexpr ~Picky() {
    if (!is_content) throw 0;
  }
};
constexpr Picky content{true};
constexpr Picky upset{false}; // error: the destruction of 'constexpr' variable 'upset'
struct Plain {
  ~Plain();
};
struct Holder {
  Plain plain;
  constexpr ~Holder() {} // error: a base or member is not 'constexpr'
};
constexpr void takes(Plain) {} // error: literal type

struct Padded {
  char first;
  short second;
};
constexpr int padding = __builtin_bit_cast(int, Padded{}); // error: 'padding'
constexpr auto address = __builtin_bit_cast(__UINTPTR_TYPE__, &late); // error: 'address'
char narrow = __builtin_bit_cast(char, 1);       // error: their sizes differ
char copied = __builtin_bit_cast(char, Plain{}); // error: trivially copyable
const void *place = __builtin_source_location(); // error: 'std::source_location::__impl'

constexpr int counts() {
  static int calls; // error: cannot hold a static
  extern int elsewhere;
  [] { static int allowed; again: goto again; };
  goto end;
end: // error: cannot hold a label
  return 0;
}
