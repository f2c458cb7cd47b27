template <class A, class B> constexpr bool same = false;
template <class A> constexpr bool same<A, A> = true;
template <class...> using void_t = void;

template <class T, class = void> struct has_type { static constexpr bool value = false; };
template <class T> struct has_type<T, void_t<typename T::type>> { static constexpr bool value = true; };
struct Typed { using type = int; };
static_assert(has_type<Typed>::value && !has_type<int>::value);

template <class T> char order(T);
template <class T> long order(T *);
static_assert(same<decltype(order("")), long> && same<decltype(order(0)), char>);

template <class T> auto sized(T t, int) -> decltype(t.size());
template <class T> void sized(T, long);
struct Sized { short size(); };
static_assert(same<decltype(sized(Sized(), 0)), short> && same<decltype(sized(1, 0)), void>);

template <int... N> constexpr int difference = (N - ...);
static_assert(difference<10, 4, 1> == 7);

template <class T> struct Box { Box(T); };
Box(const char *) -> Box<Sized *>;
static_assert(same<decltype(Box(1.0)), Box<double>>);

template <class T> void both(T, T);
void mismatch() { both(1, 1.0); } // error: no matching

template <class T> int member(T t) { return t.missing; } // error: missing
int instantiated = member(Typed());

template <class T> void early() { undeclared(1); } // error: undeclared

class Hidden {
    using type = int;
    friend struct Trusted;
};
struct Trusted {
    template <class T> static typename T::type reach(T);
};
static_assert(!has_type<Hidden>::value && same<decltype(Trusted::reach(Hidden())), int>);

namespace known_members {
struct Node { template <class T> T as() const; };
struct Pair { Node first; };
struct Nodes { Pair *begin() const, *end() const; };
struct Handle { Node *operator->() const; };
struct Owner {
  Handle handle;
  Nodes nodes();
  template <class T> void read() {
    handle->as<T>();
    for (const auto &pair : nodes()) pair.first.as<T>();
    auto copy = handle;
    copy->as<T>();
  }
};
template <class T> struct Holder { Node &node(); T get() { return node().as<T>(); } };
template <int Size> struct Grid { enum { Rows = Size }; void fill(Grid<Rows> &); };
template <int Rows> void Grid<Rows>::fill(Grid<Rows> &) {}
void chain(int *p) { if (int *q = p) {} else if ([[maybe_unused]] int *q = p) {} }
template <class T> struct Outer { template <class U> struct Inner { Inner(U); }; Inner(char) -> Inner<T>; };
Outer<long>::Inner by_constructor = 1;
Outer<long>::Inner by_guide = 'a';
Outer<long>::Inner<long> &same = by_guide;
}

namespace in_order {
template <class T> struct Trap { typedef typename T::missing type; };
template <class T> typename T::first pick(T, typename Trap<T>::type = 0);
void pick(...);
void use() { pick(1); }
struct Named { ~Other(); }; // error: name of its class
}

namespace immediate_context {
template <class T> constexpr typename T::type value = 0;
template <class T> auto pick(T) -> decltype(value<T>);
char pick(...);
static_assert(sizeof pick(1) == 1);
template <class> struct Box {};
template <class> char to();
template <template <class> class> long to();
static_assert(sizeof to<Box<int>>() == 1);
}

namespace aliases {
template <int...> struct Numbers {};
template <class...> struct List {};
template <int N> using Upto = Numbers<__integer_pack(N)...>;
template <int... N> using Each = List<Upto<N>...>;
List<Numbers<0>, Numbers<0, 1>> lists = Each<1, 2>();
template <class T> class Closed {
  template <class U> struct Hidden { typedef U type; };
public:
  template <class U> using Open = typename Hidden<U>::type;
};
template <class C> typename C::template Open<char> through(C);
static_assert(sizeof through(Closed<int>()) == 1);
}

template <class T, int = T()> struct ValueByDefault {};
ValueByDefault<int> by_default;
