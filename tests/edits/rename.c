#include <stdio.h>

typedef struct point { // rename: point => spot
    int x; // rename: x => y !! clash // rename: x => across
    union { int y; }; // rename: y => across !! clash // rename: y => down
} point; // rename: point => spot
struct other { int x; };
enum colour { RED, GREEN }; // rename: RED => GREEN !! clash // rename: RED => CRIMSON // rename: colour => hue

static int count; // rename: count => inner !! hide // rename: count => printf !! clash // rename: count => tally
static void done(int *value) { printf("%s %d\n", __func__, *value); } // rename: done => finish
int target(void) { return 1; } // rename: target => other_name !! alias
int alias(void) __attribute__((alias("target")));
int puts(const char *); // rename: puts => say !! system header

static int old(a) // rename: a => argument
    int a;
{
    return a + count;
}

int main(void) {
    point p = {.x = 1, .y = 2}; // rename: p => while !! identifier // rename: p => EOF !! identifier // rename: p => q
    struct other o = {.x = 3};
    __attribute__((cleanup(done))) int inner = p.x + p.y + o.x + RED;
again: // rename: again => once_more
    if (count++ < 2) goto again;
    printf("%d\n", old(1)); // stdout: 4
    // stdout: 1 2 0 3
    return 0; // before: spot r = q; enum hue h = CRIMSON; printf("%d %d %d %d\n", r.across, r.down, h, tally);
    // stdout: finish 6
}
