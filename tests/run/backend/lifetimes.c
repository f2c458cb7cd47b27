// A jump into a block must not let its locals share stack with another's.
#include "check.h"

__attribute__((noinline)) static void fill(int *array, int value) {
  for (int i = 0; i < 32; i++) array[i] = value;
}

__attribute__((noinline)) static int enter(int way) {
  void *address = &&computed;
  int outer[32];
  fill(outer, 1);
  if (way == 1) goto inside;
  if (way == 2) goto *address;
  switch (way) {
    int skipped[32];
  case 3:
    fill(skipped, 3);
    {
      int nested[32];
      fill(nested, 4);
      return outer[0] + skipped[5] + nested[5];
    }
  }
  {
    int entered[32];
  inside:
  computed:
    fill(entered, 10);
    {
      int nested[32];
      fill(nested, 20);
      return outer[0] + entered[5] + nested[5];
    }
  }
}

int main(void) { CHECK(enter(0) == 31 && enter(1) == 31 && enter(2) == 31 && enter(3) == 8); }
