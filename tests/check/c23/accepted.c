// flags: -std=c23 -pedantic-errors
#define IS(type, e) static_assert(_Generic((typeof(e) *)0, typeof(type) *: 1, default: 0))

constexpr int size = 0b1'0;
constexpr struct { int n; } config = {3};
constexpr double half = 0.5;
constexpr int *null = nullptr;
int array[size];
int from_member = config.n;
IS(const int, size);

auto deduced = 1.0f;
static const auto pointer = "text";
IS(float, deduced);
IS(char *const, pointer);
typeof_unqual(size) changeable;
IS(int, changeable);

enum byte : unsigned char { LOW, HIGH = 255 };
enum later : long;
enum later pending;
enum big { BIG = 1L << 40, SMALL = 1 };
enum grows { LAST = 2147483647, BEYOND };
static_assert(sizeof(HIGH) == 1 && sizeof(SMALL) == 8 && BEYOND > LAST);

IS(bool, true);
IS(_BitInt(3), 3wb);
IS(unsigned _BitInt(2), 3uwb);
IS(unsigned char, u8'a');
IS(unsigned char[2], u8"a");
static_assert(alignof(long) == 8);
alignas(16) thread_local int aligned;

struct point { int x, y; struct point *next; };
struct point { int x, y; struct point *next; };

int variadic(...);
[[nodiscard("why")]] int checked(void);
[[deprecated, maybe_unused]] static int old;
[[noreturn]] void stop(void);

int body(int, int n) {
    struct point zero = {};
    int vla[n] = {};
    typeof(nullptr) none = nullptr;
    bool flag = none == nullptr && null == none;
    switch (n) {
    case size: [[fallthrough]];
    case 3:
        int after_label = 1;
    default:
    }
    return zero.x + vla[0] + flag;
}
