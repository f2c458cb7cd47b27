// flags: -fexceptions -pthread
#include "../check.h"

#include <pthread.h>

static int order;
static void note(int *digit) { order = order * 10 + *digit; }

static void *leave(void *result) {
    __attribute__((cleanup(note))) int outer = 3;
    { __attribute__((cleanup(note))) int done = 1; }
    {
        __attribute__((cleanup(note))) int inner = 2;
        pthread_exit(result);
    }
    __attribute__((cleanup(note))) int never = 9;
    return 0;
}

int main(void) {
    pthread_t thread;
    pthread_create(&thread, 0, leave, 0);
    pthread_join(thread, 0);
    CHECK(order == 123);
}
