// flags: -std=c23
int variable;
constexpr int a;                        // error: needs an initializer
constexpr int b = variable;             // error: is not constant
constexpr char c = 300;                 // error: not exactly representable
constexpr float d = 0.1;                // error: not exactly representable
constexpr int e = 1.5;                  // error: needs an integer constant expression
constexpr int *f = &variable;           // error: must be null
constexpr volatile int g = 1;           // error: cannot have type
extern constexpr int h = 1;             // error: multiple storage classes
auto i;                                 // error: a deduced type needs
auto k = k;                             // error: initializer that gives it its type
enum byte : unsigned char { L = 256 };  // error: does not fit
enum next : unsigned char { M = 255, N }; // error: does not fit
enum real : float { O };                // error: cannot be the underlying type
enum fixed : int;
enum fixed : long { P };                // error: different underlying type
struct point { int x; };
struct point { long x; };               // error: different contents
static q;                               // error: no type specifier
int bool;                               // error: cannot be combined
[[nodiscard]] int r;                    // warning: cannot be applied here
int none();

void body(void) {
    none(1);                            // error: too many arguments
    undeclared();                       // error: is undeclared
    int number = nullptr;               // error: incompatible types
    nullptr < nullptr;                  // error: invalid operands
    (long)nullptr;                      // error: cannot cast
    [[fallthrough]];                    // error: not within a switch
}
