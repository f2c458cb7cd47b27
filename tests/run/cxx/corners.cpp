#include "runtime.h"

struct Empty {};
struct Packed { [[no_unique_address]] Empty empty; int value; };
struct Tail { Tail(int whole = 0) : whole(whole), last(1) {} int whole; char last; };
struct Reuses { [[no_unique_address]] Tail tail; char next; };
struct Early : virtual Tail {};
struct AfterBase : Tail, Empty { char next; };
struct Wide { unsigned char small : 12; int next; };
struct Large { long words[5]; };
struct Floats : Empty { float x, y; };
struct Doubled : Floats { double z; };
struct MoveOnly {
  int *self = &value, value = 0;
  MoveOnly() {}
  MoveOnly(MoveOnly &&other) : value(other.value + 1) {}
};

Tail tail() { return 5; }
Large twice(Large large) { large.words[4] *= 2; return large; }
Doubled swapped(Doubled it) { return {{{}, it.y, it.x}, -it.z}; }
MoveOnly passed(MoveOnly it) { return it; }
MoveOnly chosen(bool first) {
  if (first) { MoveOnly a; return a; }
  MoveOnly b;
  return b;
}
int jumps_out(bool leaves) {
  return Noisy('t').letter + ({ Noisy inner('i'); if (leaves) return 0; 1; });
}
void noted(char *letter) { note(*letter); }
struct Next : Noisy { static char letter; Next() : Noisy(letter++) {} };
char Next::letter = 'a';
void qualified(void (Empty::*)() const &, void (Empty::*)() &&) {}
void nothing() { return note('n'); }
int (&row())[2] { static int numbers[2] = {1, 2}; return numbers; }
int (&callee())(bool) { return jumps_out; }
union Variant {
  Variant() : noisy('v') {}
  ~Variant() {}
  Noisy noisy;
};
constexpr const char *names[] = {"zero", "one"};
struct Constants { static const int low = 1, high = 2; static constexpr double half = 0.5; };
int order;
struct Turn { int taken = ++order; };
Turn late, soon __attribute__((init_priority(200)));

// A delegating constructor needs no destructor of a member.
template <class T> struct Owner { ~Owner() { T::none(); } };
struct Delegates {
  Owner<int> owner;
  Delegates(int);
  Delegates() : Delegates(1) {}
  ~Delegates();
};

// A conversion function makes the object itself.
struct Pinned {
  Pinned(long) {}
  Pinned(const Pinned &) { note('+'); }
};
struct MakesPinned {
  operator Pinned() const { return 1L; }
  operator long() const { return note('l'), 1; }
};

int main(int count, char **) {
  Pinned pinned((MakesPinned()));
  TRACED("");
  Reuses reuses{1, 'n'};
  reuses.tail = tail();
  AfterBase after{tail(), {}, 'a'};
  Packed packed{{}, -1};
  packed.empty = Empty();
  CHECK(reuses.next == 'n' && after.next == 'a' && after.whole == 5 && packed.value == -1);
  CHECK(sizeof reuses == sizeof(Tail) && sizeof packed == sizeof(int) && Early().last == 1);
  Wide wide{255, 1};
  CHECK(++wide.small == 0 && wide.next == 1);
  Large large{{1, 2, 3, 4, 5}};
  large = twice(twice(large));
  Doubled doubled = swapped({{{}, 1, 2}, 3});
  CHECK(large.words[4] == 20 && doubled.x == 2 && doubled.z == -3);
  MoveOnly moved = passed(MoveOnly()), picked = chosen(count);
  CHECK(moved.value == 1 && moved.self == &moved.value && picked.self == &picked.value);

  CHECK(callee()(true) == 0);
  TRACED("tiIT");
  { char letter __attribute__((cleanup(noted))) = 'c'; Noisy b('b'); }
  TRACED("bBc");
  { Next sized[count + 1]; }
  TRACED("abBA");
  nothing();
  { Variant variant; }
  TRACED("nv");
  row()[count]++;
  CHECK(row()[1] == 3 && *names[count] == 'o');
  CHECK((count ? Constants::low : Constants::high) == 1 && Constants().half == 0.5);
  volatile int shared = 1;
  int copy = shared = 2;
  CHECK(copy == 2 && (count > 1 ? throw 1 : copy) == 2);
  CHECK(soon.taken == 1 && late.taken == 2 && __imag__ 2i == 2);
  char small = 0, &named = small;
  struct { char &member; } holder{small};
  CHECK(__alignof__(named) == 1 && __alignof__(holder.member) == 1 && (2i ? 1 : 0));
  bool flag = false;
  flag |= count;
  wchar_t letter = L'a';
  CHECK(flag && ++letter == L'b');
}
