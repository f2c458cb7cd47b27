#define IS(type, e) _Static_assert(__builtin_types_compatible_p(type, __typeof__(e)), #e)
struct { unsigned small : 3, full : 32; long narrow : 5; } bits;
enum e { E } e;
char c;
const int *ci;
volatile void *vv;
int (*unsized)[], (*sized)[3];

IS(int, c + c);
IS(int, +bits.small);
IS(unsigned, +bits.full);
IS(int, +bits.narrow);
IS(int, +(bits.small = 1));
IS(unsigned, +e);
IS(int, E);
IS(long, 1u + 1L);
IS(unsigned long long, 1ul + 1LL);
IS(int, c << 1L);
IS(float, 1L + 1.0f);
IS(_Complex double, 1.0 + (_Complex float)1);
IS(_Float128, 1.0L + 1.0f128);
IS(long, 2147483648);
IS(unsigned, 0x80000000);
IS(int, 'a');
IS(unsigned short, u'a');
IS(char[3], "a" "b");
IS(int[3], "a" L"b");
IS(char *, (0, "a"));
IS(long, ci - ci);
IS(const int *, c ? ci : (void *)0);
IS(const volatile void *, c ? ci : vv);
IS(_BitInt(7), (_BitInt(7))1 + (_BitInt(3))1);
IS(int, (_BitInt(32))1 + 1);
_Static_assert(sizeof *(c ? unsized : sized) == 3 * sizeof(int), "");
_Static_assert(_Generic(*ci, int: 1, const int: 0), "");
_Static_assert(_Generic("a", char *: 1), "");

int a = _Generic(1.0, int: 1);                         // error: no '_Generic' association
int b = _Generic(1, int: 1, signed: 2);                // error: two associations
int d = _Generic(1, default: 1, default: 2);           // error: second 'default'
int f = _Generic(1, void: 1, default: 2);              // error: complete object type
int *g = u"a" L"b";                                    // error: different prefixes
