#include "check.h"

static int doubled_or_negated(int value) {
  __asm__ goto("addl %0, %0; js %l[negative]; jz %l3" : "+r"(value) : : "cc" : negative, zero);
  return value;
negative:
  return -value;
zero:
  return 100;
}

__asm__(".text\n.globl forty_two\nforty_two: movl $42, %eax; ret");
int forty_two(void);

__attribute__((naked)) static int second(int a, int b) { __asm__("movl %esi, %eax; ret"); }

register char *stack_pointer __asm__("rsp");

int main(void) {
  CHECK(doubled_or_negated(4) == 8 && doubled_or_negated(-3) == 6 && doubled_or_negated(0) == 100);
  CHECK(forty_two() == 42 && second(1, 2) == 2);
  volatile char local = 0;
  CHECK((unsigned long)((char *)&local - stack_pointer + 256) < 1024);
}
