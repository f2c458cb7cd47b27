// flags: -std=c++20
struct Guard {
  [[nodiscard("it unlocks at once")]] Guard(int);
  Guard();
  [[nodiscard("it may fail")]] bool try_lock();
};
struct [[nodiscard("check it")]] Status {};
Status save();

void discard() {
  Guard(1); // warning: marked to be used: it unlocks at once
  Guard{1}; // warning: it unlocks at once
  static_cast<Guard>(1); // warning: it unlocks at once
  Guard().try_lock(); // warning: it may fail
  save(); // warning: check it
  Guard();
  (void)Guard(1);
}

volatile int port;
volatile int result(); // warning: volatile return type
void parameter(volatile int); // warning: volatile parameter
void pointers(volatile int *, volatile int &, volatile int[]);
struct Pair { int first, second; };

int deprecated(int *values, int index) {
  port++; // warning: '++' of a volatile
  index = port = 1; // warning: value of an assignment
  port = 1, port |= 2;
  volatile auto [first, second] = Pair{}; // warning: volatile structured binding
  return values[index++, 1] + values[(index++, 1)] + first + second; // warning: comma in a subscript
}

struct Owner {
  int member;
  int implicit() { return [=] { return member; }(); } // warning: captures 'this'
  int written() { return [=, this] { return member; }() + [&] { return member; }(); }
};
