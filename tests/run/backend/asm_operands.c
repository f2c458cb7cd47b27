#include "check.h"

struct pair { short low, high; };
struct odd { char bytes[3]; };
int table[4] = {10, 20, 30, 40};

int main(void) {
  int sum = 5, other = 7;
  __asm__("addl %1, %0" : "+r"(sum) : "g"(other) : "cc");
  __asm__("addl %[step], %[sum]" : [sum] "+rm"(sum) : [step] "ri"(3));
  __asm__("incl %0" : "+m"(sum));
  __asm__("addl %2, %0" : "=r,m"(sum) : "0,0"(sum), "m,r"(other));
  CHECK(sum == 23);

  unsigned long low, high;
  __asm__("mulq %3" : "=a"(low), "=d"(high) : "%0"(1UL << 63), "rm"(6UL));
  CHECK(low == 0 && high == 3);

  unsigned word = 0x1234;
  __asm__("xchgb %b0, %h0" : "+Q"(word));
  __asm__("inc%z0 %0" : "+m"(word));
  CHECK(word == 0x3413);

  char narrow;
  long wide;
  __asm__("shrq $8, %q0" : "=r"(narrow) : "0"(0x4200L));
  __asm__("movsbq %b0, %0" : [out] "=r"(wide) : "[out]"((char)-2));
  CHECK(narrow == 0x42 && wide == -2);

  _Bool is_zero;
  int is_below;
  __asm__("cmpl %3, %2" : "=@ccz"(is_zero), "=@ccb"(is_below) : "r"(1), "i"(2));
  CHECK(!is_zero && is_below == 1);

  struct pair pair = {1, 2};
  __asm__("roll $16, %0" : "+r"(pair));
  CHECK(pair.low == 2 && pair.high == 1);
  struct odd odd = {{1, 2, 3}};
  __asm__("incb %0" : "+g"(odd));
  CHECK(odd.bytes[0] == 2);
  struct { int before : 3, field : 5; } bits = {-1, 2};
  __asm__("addl $9, %k0" : "+r"(bits.field));
  CHECK(bits.before == -1 && bits.field == 11);

  double root = 16;
  long double extended = 2;
  __asm__("sqrtsd %0, %0" : "+x"(root));
  __asm__("fmulp" : "=t"(extended) : "0"(extended), "u"(4.5L) : "st(1)");
  CHECK(root == 4 && extended == 9);

  register long tenth __asm__("r10") = 99;
  __asm__("movq %%r10, %0" : "=&r"(wide) : "r"(tenth));
  CHECK(wide == 99);
  __asm__("mov{l %c2(%1), %0| %0, wrong}" : "=r"(sum) : "r"(table), "n"(8), "m"(table));
  __asm__("movl %a1, %0" : "=r"(other) : "p"(table + 1), "m"(table));
  CHECK(sum == 30 && other == 20);

  char from[4] = "abc", to[4], *source = from, *destination = to;
  unsigned long count = 4;
  __asm__ volatile("rep movsb; jmp .Ldone%=; .Ldone%=:" : "+S"(source), "+D"(destination), "+c"(count) : : "memory");
  CHECK(to[2] == 'c' && count == 0 && source == from + 4);
}
