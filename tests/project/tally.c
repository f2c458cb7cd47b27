#include "tally.h"

#include <assert.h>
#include <math.h>
#include <pthread.h>

#if !HAVE_SQRT || HAVE_NO_SUCH_FUNCTION || SIZEOF_LONG != __SIZEOF_LONG__
#error "the build system's probes went wrong"
#endif

enum { MOST = 8 };

struct job {
    const char *text;
    double sum;
};

static void *work(void *argument) {
    struct job *job = argument;
    double numbers[MOST];
    int count = tally_read(job->text, numbers, MOST);
    assert(count <= MOST);
    job->sum = count < 0 ? -1 : 0;
    for (int index = 0; index < count; ++index)
        job->sum += sqrt(numbers[index]);
    return NULL;
}

double tally(const char *text) {
    struct job job = {text, -1};
    pthread_t thread;
    if (pthread_create(&thread, NULL, work, &job) == 0)
        pthread_join(thread, NULL);
    return job.sum;
}
