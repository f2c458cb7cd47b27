#include "check.h"

struct Site {
  int line;
  const char *function;
  static Site here(int line = __builtin_LINE(), const char *function = __builtin_FUNCTION()) { return {line, function}; }
};
int nested(Site site = Site::here()) { return site.line; }
template <class T> T generic(T line = T(__builtin_LINE())) { return line; }

template <class T> int jump(int which) {
  static void *table[] = {&&first, &&second};
  goto *table[which];
first: return 1;
second: return sizeof(T);
}

template <class T> T linked() { extern T shared; extern T make(); return shared + make(); }
long shared = 5;
long make() { return 6; }

template <int N> struct Storage { typedef char type[N] __attribute__((aligned(N))); };
static_assert(alignof(Storage<16>::type) == 16);

typedef int Ints __attribute__((vector_size(16)));
typedef float Floats __attribute__((vector_size(16)));
const Ints odd = {0, 1, 0, 1}, picked = odd ? odd + 4 : odd - 1;
int real(double) { return 1; }
int real(_Complex double) { return 2; }
struct Point { int x, y; };
extern constexpr int exported = 1;
extern "C" struct Declared;

int main(int count, char **) {
  CHECK(Site::here().line == __LINE__ && !strcmp(Site::here().function, "main"));
  CHECK(nested() == __LINE__ && generic<long>() == __LINE__);
  CHECK(jump<short>(0) == 1 && jump<char[3]>(1) == 3 && linked<long>() == 11);

  Ints mask = {0, 2, 0, -1};
  Floats chosen = mask ? Floats{1, 2, 3, 4} : 0.5f;
  CHECK(chosen[0] == 0.5f && chosen[1] == 2 && (!mask)[2] == -1 && (mask && !mask)[1] == 0);

  CHECK(picked[0] == -1 && picked[1] == 5 && real(1ul) == 1);

  Point point = {x : 1, y : 2};
  int length = count + 3, varying[length] = {7, 8};
  for (int &element : varying) element *= 2;
  typedef char Row[length];
  CHECK(point.y == 2 && varying[1] == 16 && varying[3] == 0 && sizeof(Row) == 4);
}
