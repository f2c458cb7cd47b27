template <class T> typedef T Alias;          // error: cannot be a template
template <class... T = int> struct Defaults; // error: pack cannot have a default
char operator""_none();                      // error: no literal gives

int scaled(int base, int factor = base); // error: local variable
int sized(int base, int size = sizeof(base));

struct Member {
    void set(int = 1);
};
void Member::set(int = 1) {} // error: already has a default

void block() {
    int variable = 1;
    const int constant = 2;
    inline int shared; // error: cannot be inline
    struct Local {
        static int count;    // error: static data members
        int copy = variable; // error: local variable
        int folded = constant;
    };
}

static_assert(__has_cpp_attribute(maybe_unused) == 201603 && __has_cpp_attribute(noreturn) == 200809);
[[and::bitor(+ - !)]] int named_by_operators; // warning: ignored
