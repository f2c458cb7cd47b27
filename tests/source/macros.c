// Headers must see the program's macros, and the code must see none.
#undef unix
#define _GNU_SOURCE
#define NDEBUG
#define twice(x) (2 * (x))
static int unix = 1;
static int (twice)(int x) { return x; }
#include <assert.h>
#include <signal.h>
static void handle(int number) { unix = number; }
#undef NDEBUG
#include <assert.h>
#include <string.h>

int main(void) {
    struct sigaction action = {0};
    action.sa_handler = handle;
    sigaction(SIGUSR1, &action, 0);
    raise(SIGUSR1);
    return unix != SIGUSR1 || *strchrnul("a", 'b') || (twice)(1) + twice(1) != 3;
}
