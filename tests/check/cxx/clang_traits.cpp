// flags: --emulate=clang-22 -std=c++17
#define SAME(...) static_assert(__is_same(__VA_ARGS__))

struct Plain { int number; };
struct Incomplete;
struct Explicit { explicit Explicit(int); };
struct Throwing { Throwing(int); ~Throwing() noexcept(false); };
struct Derived : Plain {};
class Hidden { ~Hidden(); };
enum Open : short {};
enum class Scoped : long long {};
using Method = void() const;

SAME(__remove_cv(const volatile int[2]), int[2]);
SAME(__remove_const(const volatile int), volatile int);
SAME(__remove_volatile(volatile int *volatile), volatile int *);
SAME(__remove_cvref(const Plain &&), Plain);
SAME(__remove_reference_t(const int &), const int);
SAME(__remove_pointer(const int *const), const int);
SAME(__remove_extent(const int[2][3]), const int[3]);
SAME(__remove_all_extents(const int[][3]), const int);
SAME(__add_pointer(int &), int *);
SAME(__add_pointer(Method), Method);
SAME(__add_lvalue_reference(int &&), int &);
SAME(__add_rvalue_reference(const void), const void);
SAME(__decay(const char (&)[3]), const char *);
SAME(__decay(int (&)()), int (*)());
SAME(__decay(const Plain &), Plain);
SAME(__make_signed(const char), const signed char);
SAME(__make_unsigned(long long), unsigned long long);
SAME(__make_unsigned(Open), unsigned short);
SAME(__make_signed(char32_t), int);
using NoSign = __make_signed(float); // error: wrong operands for '__make_signed'

template <unsigned Index, class... Types> using Nth = __type_pack_element<Index, Types...>;
SAME(Nth<1, int, const char, long>, const char);
using Beyond = __type_pack_element<1, int>; // error: wrong operands for '__type_pack_element'
template <class... Types> constexpr auto has_third(int) -> decltype(Nth<2, Types...>(), true) { return true; }
template <class... Types> constexpr bool has_third(long) { return false; }
static_assert(has_third<int, int, int>(0) && !has_third<int>(0));

template <class T> constexpr __decay(T) is_not_deduced(T, __decay(T) second) { return second; }
static_assert(is_not_deduced(1, 2.5) == 2);
template <class... Types> struct List {};
template <class... Types> using Bare = List<__remove_cvref(Types)...>;
SAME(Bare<int &, const char>, List<int, char>);

static_assert(__is_integral(char16_t) && !__is_integral(Open) && __is_unsigned(bool) && __is_signed(double));
static_assert(!__is_signed(Open) && __is_scalar(int Plain::*) && __is_fundamental(decltype(nullptr)) && __is_compound(Open));
static_assert(__is_scoped_enum(Scoped) && !__is_scoped_enum(Open) && __is_object(Incomplete) && !__is_object(int &));
static_assert(__is_member_function_pointer(Method Plain::*) && !__is_member_object_pointer(Method Plain::*));
static_assert(__is_const(const int[2]) && !__is_const(const int &) && __is_function(Method) && __is_void(const void));
static_assert(__is_unbounded_array(Incomplete[]) && !__is_bounded_array(int[]) && __is_rvalue_reference(int &&));
static_assert(__array_rank(int[][3]) == 2 && __array_extent(int[][3], 0) == 0 && __array_extent(int[][3], 1) == 3);

static_assert(__is_convertible(Derived *, Plain *) && !__is_convertible(int, Explicit) && __is_convertible(void, const void));
static_assert(!__is_convertible(int, void) && !__is_convertible(int[2], int[2]) && __is_convertible(int(), int (*)()));
static_assert(__is_convertible(int, Throwing) && !__is_nothrow_convertible(int, Throwing));
static_assert(__is_destructible(Throwing[2]) && !__is_nothrow_destructible(Throwing) && !__is_destructible(Hidden));
static_assert(__is_trivially_destructible(Hidden &) && !__is_destructible(int[]) && !__is_destructible(void));
static_assert(__reference_constructs_from_temporary(const long &, int &) && __reference_converts_from_temporary(Plain &&, Derived));
static_assert(!__reference_constructs_from_temporary(int &&, int &&) && !__reference_binds_to_temporary(const int &, int &));

// Before anything but their operands, the names are free.
template <class> struct __is_pointer { static const bool __is_signed = true; };
template <class T> struct __remove_cv { using type = T; };
static_assert(__is_pointer<int>::__is_signed && __is_pointer(__remove_cv<int *>::type));

template <int Bits> constexpr unsigned cut(unsigned value) { return static_cast<unsigned _BitInt(Bits)>(value); }
static_assert(cut<3>(13) == 5);

template <class T> struct Never { static_assert(false, "instantiated"); }; // error: instantiated
template <class T> struct NeverUsed { static_assert(false); };
Never<int> never;

struct Functor { static constexpr int operator()(int value) { return value + 1; } };
constexpr int object_is_evaluated() { int count = 0; return (count++, Functor())(1) ? count : -1; }
static_assert(Functor()(1) == 2 && object_is_evaluated() == 1);
struct Maybe { explicit(true) Maybe(int); };
static_assert(!__is_convertible(int, Maybe));
void extension() { __extension__ using Wide = long long; }

using Three __attribute__((ext_vector_type(3))) = float; // error: no power of two
