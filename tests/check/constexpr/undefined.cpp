int variable;
int ordinary();
constexpr int array[2] = {1, 2};
constexpr union { int first; float second; } one = {1};
constexpr struct Counter { mutable int count; } counter = {0};
struct Base {};
struct Derived : Base { int member; };
constexpr Base base{};

constexpr int add(int a, int b) { return a + b; }
constexpr int shift(int a, int b) { return a << b; }
constexpr int read(const int *pointer) { return *pointer; }
constexpr const int *same(const int &object) { return &object; }
constexpr const int *dangling(int parameter) { return same(parameter); }
constexpr int change(const int &object) { return ++const_cast<int &>(object); }
constexpr int change_constant() { const int constant = 1; return change(constant); }
constexpr int forever(int n) { return forever(n + 1); }
constexpr int checked(int n) { return n ? n : throw 0; }

constexpr int a = add(__INT_MAX__, 1); // error: constant
constexpr int b = shift(1, 32); // error: constant
constexpr int c = shift(-1, 1); // error: constant
constexpr int d = read(array + 2); // error: constant
constexpr int e = read(nullptr); // error: constant
constexpr int f = read(&variable); // error: constant
constexpr int g = read(dangling(1)); // error: constant
constexpr int h = change(array[0]); // error: constant
constexpr int i = change_constant(); // error: constant
constexpr int j = forever(0); // error: constant
constexpr int k = checked(0); // error: constant
constexpr int l = ordinary(); // error: constant
constexpr float m = one.second; // error: constant
constexpr int n = counter.count; // error: constant
constexpr int o = static_cast<const Derived &>(base).member; // error: constant
constexpr const int *p = array + 3; // error: constant
constexpr const int *q = same(1); // error: constant
constexpr bool r = array < &variable; // error: constant
constexpr long s = (long)&variable; // error: constant
constexpr int t = 1e10; // error: constant
