#include "check.h"

// stdout: cbMlTEDBA
struct Last { ~Last() { printf("%s\n", trace); } } last;
int next() { static int count; return ++count; }

extern int early;
int first = next() + early, second = next();
int early = 10;
Noisy a('a');
const Noisy &extended = Noisy('b');
Noisy row[] = {'d', 'e'};
struct Literal {
  int value;
  constexpr Literal(int value) : value(value) {}
  virtual int get() const { return value; }
};
extern const Literal literal;
int read_early = static_cast<const Literal &>(literal).get();
const Literal literal(4);
const int &constant = 8;
struct Changing { mutable int value; };
const Changing changing{1};
template <class T> struct Registry { static int id; };
template <class T> int Registry<T>::id = next();
inline int shared = next();
thread_local int of_thread = next();
thread_local Noisy noisy_of_thread('m');

int once() { static int value = next(); return value; }
int retried(bool fails) { static int value = fails ? throw 1 : 6; return value; }
void local() { static Noisy inside('t'); }
struct Late { ~Late() { note('l'); } };

int main() {
  TRACED("abde");
  CHECK(first == 11 && second == 2 && read_early == 4 && constant == 8 && ++changing.value == 2);
  CHECK(Registry<int>::id + Registry<char>::id + shared == 12);
  CHECK(once() == 6 && once() == 6);
  try { retried(true); } catch (int) {}
  CHECK(retried(false) == 6 && retried(true) == 6);
  CHECK(of_thread == 7 && noisy_of_thread.letter == 'm');
  local(), local();
  TRACED("mt");
  static Late late;
  note('c'), note(extended.letter);
}
