// flags: -std=gnu++14
#include <exception>
#include <cstdio>
#include <cstdlib>

struct Base {};
struct Derived : Base {};
struct Local { ~Local() { std::puts("unwound"); } };

void allowed() throw(int, Base) { throw Derived(); }
template <class... T> void wrong() throw(T...) { Local local; throw 1.5; }

int main() {
  try { allowed(); } catch (Derived &) { std::puts("derived"); }
  std::set_unexpected([] { throw 7; });
  try { wrong<int>(); } catch (int value) { std::printf("%d\n", value); }
  try { wrong<char, std::exception>(); } catch (std::bad_exception &) { std::puts("bad"); }
  std::set_terminate([] { std::puts("terminated"), std::exit(0); });
  try { wrong<char>(); } catch (...) { return 1; }
}
// stdout: derived
// stdout: unwound
// stdout: 7
// stdout: unwound
// stdout: bad
// stdout: unwound
// stdout: terminated
