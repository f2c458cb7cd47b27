// flags: -ftrapv
#include "../check.h"

#include <limits.h>
#include <sys/wait.h>
#include <unistd.h>

static volatile int most = INT_MAX, least = INT_MIN, result;

#define TRAPS(effect) ({ \
    int status; \
    if (fork() == 0) { effect; _exit(0); } \
    wait(&status); \
    WIFSIGNALED(status); \
})

int main(void) {
    CHECK(TRAPS(result = most + 1) && TRAPS(result = least - 1) && TRAPS(result = most * 2));
    CHECK(TRAPS(result = -least) && TRAPS(most++) && TRAPS(least += least));
    CHECK(!TRAPS(result = most + least) && !TRAPS(result = most + 1u));
}
