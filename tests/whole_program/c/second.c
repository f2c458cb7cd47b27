#include "shared.h"

struct node { double weight; struct node *parent; };
struct hidden { int secret; };
static int count = 2;
static int helper(void) { return 1000 * count; }
int second_alias(void) __attribute__((alias("helper")));
extern inline int square(int);
__attribute__((common)) int shared_count;

int table[] = {1, 2, 3};
static struct list tail = {.level = HIGH};
struct list chain = {&tail, {1, 2}, LOW};
_Thread_local int per_thread;

point moved(point from, int by) { return (point){from.x + by, from.y + by}; }
struct hidden *make_hidden(void) { static struct hidden only = {42}; return &only; }
int reveal(const struct hidden *hidden) { return hidden->secret; }
int replaced(void) { return 1; }
int unprototyped(int whole, double part) { return whole + (int)part; }

int from_second(void) {
    struct node node = {8, 0};
    shared_count += 10;
    return helper() + (int)node.weight + per_thread + next_ticket();
}
