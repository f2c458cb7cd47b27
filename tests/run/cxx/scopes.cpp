#include "check.h"

int early(int how) {
  Noisy a('a');
  for (Noisy b('b');;) {
    Noisy c('c');
    if (how == 0) return c.letter;
    if (how == 1) break;
    if (how-- == 2) goto out;
    continue;
  }
  note('.');
out:
  return 0;
}

struct Test {
  Noisy noisy;
  int left;
  explicit operator bool() const { return left; }
};

struct Members : Noisy {
  Noisy first{'b'}, rest[2]{'c', 'd'};
  Members() : Noisy('a') { note('.'); }
  Members(int) : Members() { note(','); }
  ~Members() {
    if (letter) return;
    note('!');
  }
};

int main() {
  CHECK(early(0) == 'c');
  TRACED("abcCBA");
  early(1);
  TRACED("abcCB.A");
  early(3);
  TRACED("abcCcCBA");

  int rounds = 0;
again:
  if (rounds < 5) Noisy alone('a');
  {
    Noisy b('b');
    if (++rounds < 2) goto again;
  }
  TRACED("aAbBaAbB");

  for (int left = 2; Test test{'t', left}; --left) {
    Noisy b('b');
    if (left == 2) continue;
  }
  TRACED("tbBTtbBTtT");
  while (Test test{'t', 1}) break;
  TRACED("tT");
  if (Noisy a('a'); Test test{'t', 0}) note('!');
  else note('.');
  TRACED("at.TA");
  switch (Noisy a('a'); rounds) {
  case 1: break;
  case 2: Noisy b('b');
  }
  TRACED("abBA");

  { Members members(1); }
  TRACED("abcd.,DCBA");
  { Noisy grid[2][2] = {{'a', 'b'}, {'c', 'd'}}; }
  TRACED("abcdDCBA");
  int numbers[] = {1, 2, 3}, sum = 0;
  for (int &number : numbers) sum += ++number;
  CHECK(sum == 9 && numbers[2] == 4);
}
