#include "shared.h"

/* The other files have these names too, for things of their own. */
struct node { char text[8]; };
static int count = 1;
static int helper(void) { return 10 * count; }
static int puts_like(void) { return 5; }
int main_alias(void) __attribute__((alias("helper")));

__attribute__((weak)) int replaced(void) { return -1; }
__attribute__((weak)) int never_defined(void);
__attribute__((common)) int shared_count;
int unprototyped();
int from_second(void), from_third(void), second_alias(void);

int main(void) {
    struct node node = {"main"};
    int (*function)(int) = square;
    next_ticket();
    shared_count++;
    per_thread = 4;
    printf("%s %d %d %d\n", node.text, helper(), puts_like(), next_ticket());
    printf("%d ", from_second());
    printf("%d\n", from_third());
    printf("%d %d %d %d\n", moved(chain.at, 2).y, chain.next->level, table[2], reveal(make_hidden()));
    printf("%d %d %d %d\n", replaced(), never_defined == 0, unprototyped(3, 1.5), function(7));
    printf("%d %d %d\n", shared_count, main_alias(), second_alias());
}
// stdout: main 10 5 2
// stdout: 2013 3305
// stdout: 4 9 3 42
// stdout: 1 1 4 49
// stdout: 11 10 2000
