void pick(long);
void pick(unsigned);
void removed(int) = delete;
void change(int &);
struct Guarded {
    explicit Guarded(int);
    void modify();
};

void calls(const Guarded &constant) {
    pick(1L);
    pick(1);           // error: ambiguous
    removed(1);        // error: deleted
    change(1);         // error: no matching
    constant.modify(); // error: no matching
    Guarded direct(1);
    Guarded copied = 1; // error: Guarded
}

// The object of an inherited operator converts to the base, as the first argument of its rival does.
struct Stream {
    char operator<<(const void *);
};
long operator<<(Stream &, const char *);
struct File : Stream {} file;
static_assert(sizeof(file << "text") == sizeof(long));

namespace subtle {
template <class A, class B> constexpr bool same = false;
template <class A> constexpr bool same<A, A> = true;
char shortest(const int (&)[2]);
long shortest(const int (&)[3]);
static_assert(sizeof shortest({1}) == 1);

struct Late {
  void early() noexcept(noexcept(later()) && flag);
  void never() noexcept(sizeof(Late) > 100);
  void later() noexcept;
  static constexpr bool flag = true;
};
template <class T> struct Waits { void f() noexcept(noexcept(T(member))); int member; };
struct Loud { ~Loud() noexcept(false); };
static_assert(noexcept(Late().early()) && !noexcept(Late().never()) && noexcept(Waits<int>().f()) && !noexcept(Loud()));

template <auto> struct Traits;
template <class R, class... A, R (*F)(A...)> struct Traits<F> { using Result = R; };
short function(int, char);
static_assert(same<Traits<&function>::Result, short>);

struct Converts { operator int(); operator long(); auto pick() { return operator long(); } };
static_assert(same<decltype(Converts().pick()), long>);

struct Self { Self(Self *); };
int self;
void shadow() { Self self(&self); }
}

namespace one_member_fits {
struct Widget { int get(); void get(int); int kind() const &; };
template <class C> void connect(int (C::*)());
void use() { connect(&Widget::get); int (Widget::*method)() const & = &Widget::kind; }
}

namespace second_conversion {
struct Buffer {
  constexpr operator char *() const { return nullptr; }
  constexpr operator const char *() const { return "constant"; }
};
constexpr const char *text = Buffer();
static_assert(text != nullptr, "the conversion that needs no adjustment is the better");
}

struct QualifiedConversions {
  operator int() &;
  operator long();
  operator int(); // error: redeclaration
};
