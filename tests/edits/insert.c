#include <stdio.h>
// unit-start: static int total;
// unit-end: __attribute__((destructor)) static void last(void) { printf("total %d\n", total + late); }

struct node;
int old_style();
static int level = 1; // after: static int doubled(int x) { return 2 * x * level; }

static int scopes(int level) { // start: total += level; // end: return -1;
    int sum = 0; // after: int bonus = doubled(level);
    for (int i = 0; i < 5; i++)
        sum += i; // before: if (i == 1) continue; // after: if (i == 3) break;
    {
        char level = 100; // before: sum += sizeof level; // after: sum += sizeof level;
    }
    if (sum) // before: { retry: if (bonus % 5) { bonus++; goto retry; } }
        return sum + level; // before: printf("%s %d\n", __func__, bonus);
}

static int mistakes(struct node *node, int x) {
    x++; // before: x += late; !! 'late' // before: later(); !! not declared at this place
    x++; // before: x += node->value; !! not defined yet // before: x += after; !! 'after'
    x++; // before: int level; !! would hide // before: int after; !! would hide
    x++; // before: break; !! break // before: goto out; !! label // before: out: ; !! already
    x++; // before: int broken = ; !! expected // before: static unknown_t other; !! unknown_t
    x++; // before: int broken = 2; x += broken; // before: } !! expected
    int after = x; // before: #define X !! directive
    if (after > 100) goto out;
    after++; // before: int passed = 1; !! a jump would pass // before: { int own = 1; after += own; }
out:
    switch (after) {
    case 0:
        after = 5; // before: case 1: ; !! switch // after: break;
    default:
        after += 100;
    }
    return ({
        after; // after: ; !! must stay last
    });
}

int later(void) { return 3; } // before: int late(void); !! late // before: int later(void) { return 4; } !! redefinition
struct node { int value; }; // before: struct node { int other; }; !! redefinition
int late = 7; // before: static int fresh = late; !! 'late' // before: static int fresh = 5;

int main(void) { // before: extern int late;
    struct node node = {later()};
    printf("%d\n", scopes(3)); // stdout: scopes 10
    // stdout: 13
    printf("%d\n", mistakes(&node, 0)); // stdout: 110 // after: printf("%d %d\n", node.value, fresh);
    // stdout: 3 5
    return 0; // stdout: total 10
}
