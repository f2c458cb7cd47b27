// flags: -fexceptions -pthread
#include <pthread.h>

#include "check.h"

static int trail;
static void leave(int *digit) { trail = trail * 10 + *digit; }
static void (*volatile quit)(void *) = pthread_exit;

static void *work(void *result) {
  __attribute__((cleanup(leave))) int outer = 3;
  {
    __attribute__((cleanup(leave))) int middle = 2, inner = 1;
    quit(result);
  }
  return 0;
}

int main(void) {
  pthread_t thread;
  void *result;
  CHECK(pthread_create(&thread, 0, work, &trail) == 0 && pthread_join(thread, &result) == 0);
  CHECK(trail == 123 && result == &trail);
}
