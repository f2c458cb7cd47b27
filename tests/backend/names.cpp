// Every symbol that this defines must have the name that g++ gives it.
typedef decltype(sizeof 0) size_t;

namespace std {
template <class> struct char_traits {};
template <class> struct allocator { void touch() {} };
template <class C, class T = char_traits<C>> struct basic_ostream { void put(basic_ostream &, T) {} };
template <class C, class T = char_traits<C>, class A = allocator<C>> struct basic_string { void put(A) {} };
inline namespace __cxx11 __attribute__((abi_tag("cxx11"))) {
template <class T> struct list { list copy() { return {}; } };
}
template <class T> T &&declval() noexcept;
template <bool, class T = void> struct enable_if {};
template <class T> struct enable_if<true, T> { typedef T type; };
template <class T> struct is_small { static const bool value = sizeof(T) < 8; };
template <class T> constexpr bool is_small_v = sizeof(T) < 8;
void plain(basic_ostream<char> &, basic_string<char>, basic_string<wchar_t>, allocator<int>) {}
int variable;
}

struct __attribute__((abi_tag("b", "a"))) Tagged {};
std::list<int> tagged_variable;
std::list<int> tagged_result() { return {}; }
std::list<int> tagged_in_both(std::list<char>) { return {}; }
Tagged *tagged_pointer(int) { return nullptr; }
inline int &tagged_static() { static Tagged hidden; static int value; value = (long)&hidden; return value; }

namespace outer::inner {
enum class Colour : char { Red = 1 };
typedef struct { int x; } Unnamed;
struct Class {
  struct Nested { static int member; };
  union { int u; } unnamed;
  Class();
  ~Class();
  int data;
  void method() const volatile &;
  void method() &&;
  virtual int dynamic(int);
  int operator-() const;
  int operator-(int) const;
  Class &operator<<=(const Class &);
  int operator()(...);
  operator const char *() const;
  template <class T> operator T *() { return nullptr; }
  static void *operator new[](size_t);
};
int Class::Nested::member;
Class::Class() { struct Local { static void run() {} }; Local::run(); }
Class::~Class() {}
void Class::method() const volatile & {}
void Class::method() && {}
int Class::dynamic(int) { return 0; }
int Class::operator-() const { return 0; }
int Class::operator-(int) const { return 0; }
Class &Class::operator<<=(const Class &) { return *this; }
int Class::operator()(...) { return 0; }
Class::operator const char *() const { return nullptr; }
void *Class::operator new[](size_t) { throw 1; }
void types(Colour, Unnamed, Class::Nested *, const Class::Nested &, decltype(Class::unnamed)) {}
thread_local Class of_thread;
}
using outer::inner::Class;
using outer::inner::Colour;

typedef float Lanes __attribute__((vector_size(16)));
void builtin(bool, signed char, unsigned short, long long, unsigned __int128, long double, __float128, wchar_t,
             char16_t, char32_t, decltype(nullptr), _Complex double, Lanes, Lanes, __builtin_va_list) {}
void compound(const int (&)[2][3], int (*)[3], int *__restrict *, void (*)() noexcept, void (&)(), int (*(*)(int))[]) {}
void members(int Class::*, void (Class::*)(), void (*)(), void (Class::*)() const &, void (Class::*)(), const int Class::*) {}
int operator""_suffix(unsigned long long) { return 0; }

int global;
int function(int) { return 0; }
template <class T> void one(T, T *, const T &) {}
template <class... T> void pack(T &&...) {}
template <int N, bool B, Colour C, char... S> void values(char (&)[N]) {}
template <int *P, int &R, int (*F)(int), int Class::*M, int (Class::*D)(int)> void addresses() {}
template <auto V> void any() {}
template <template <class> class W, class T> void wrapper(W<T>, W<int>) {}
template <class... T> struct List { template <class U> static U get(T..., U u) { return u; } };
template <class... T> void listed(List<T...>, List<int, T *...>) {}
template <class T> typename std::enable_if<std::is_small<T>::value, T>::type small(T t) { return t; }
template <class T> typename std::enable_if<!std::is_small_v<T> && sizeof(T) == 8>::type large(T) {}
template <class T> auto sum(T a, T b) -> decltype(a + b * 2) { return a; }
template <class T> auto member(T &t) -> decltype(t.data) { return 0; }
template <class T> auto called(T *t) -> decltype(t->dynamic(1), void()) {}
template <class T> auto made() -> decltype(T(std::declval<T>()), T{}, static_cast<T>(0)) { return 0; }
template <class F, class... A> auto invoked(F f, A... a) -> decltype(f(a...)) { return f(a...); }
template <class... T> void counted(List<T...>, char (*)[sizeof...(T) + 1]) {}
template <class T> void nested(typename T::Nested, typename T::Nested *) {}
template <class T> auto deduced(T t) { return t; }
template <class T> decltype(auto) exact(T t) { return t; }
template <class T> T variable = T();
template <class T> struct Holder { static int count; struct Inner { void f(T) {} }; };
template <class T> int Holder<T>::count = function(1);

inline int locals(int) {
  static int first = function(1);
  { static int first; global += first; }
  struct Local { int get() { static int inside; return inside; } };
  one(Local(), (Local *)0, Local());
  auto plain = [](int) { return 1; };
  auto again = [](int) { return 2; };
  auto generic = [](auto x, auto &) { return x; };
  static const int &extended = function(2);
  return first + Local().get() + plain(1) + again(1) + generic(1, first) + deduced(plain)(0) + extended;
}
struct Inline { Inline() { static int inside; ++inside; } int member = [] { return 1; }(); };
struct Defaults { void take(int = [] { return 1; }(), int = [] { return 2; }()) {} };
inline auto initialized = [](char) { return 0; };
extern "C" inline int in_c() { static int inside; return inside; }

void use(Class &object) {
  char row[2];
  std::allocator<int>().touch();
  std::basic_ostream<char> stream;
  stream.put(stream, {});
  std::basic_string<char>().put({});
  std::list<long>().copy();
  (void)(long *)object;
  one(1, &global, 2), pack(), pack(1, global, object);
  values<2, true, Colour::Red, 'a', -1>(row);
  addresses<&global, global, function, &Class::data, &Class::dynamic>();
  addresses<nullptr, global, nullptr, nullptr, nullptr>();
  any<-1L>(), any<nullptr>(), any<~0ull>();
  wrapper(std::allocator<char>(), std::allocator<int>());
  List<int, char>::get(1, 'a', 2.0), listed(List<char>(), List<int, char *>());
  small(1), large(1L), sum(1, 2), member(object), called(&object), made<int>();
  invoked(function, 1), counted(List<int>(), nullptr), nested<Class>({}, nullptr), deduced(1), exact(1);
  Holder<int>::Inner().f(variable<int> + Holder<char>::count);
  Defaults().take(), locals(1), Inline(), initialized('a'), in_c(), tagged_static();
}
