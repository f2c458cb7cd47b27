#include <assert.h>
#include <float.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdckdint.h>
#include <unwind.h>

struct pair { short a, b; };

static _Unwind_Reason_Code count_frame(struct _Unwind_Context *context, void *count) {
    *(int *)count += _Unwind_GetIP(context) != 0;
    return _URC_NO_REASON;
}

int main(void) {
    assert(FLT_MAX == 0x1.fffffep127f && DBL_MAX == 0x1.fffffffffffffp1023 && DBL_MIN == 0x1p-1022);
    assert(DBL_EPSILON == 0x1p-52 && DBL_TRUE_MIN == 0x1p-1074 && FLT_TRUE_MIN == 0x1p-149f);

    int sum;
    assert(ckd_add(&sum, INT_MAX, 1) && !ckd_mul(&sum, 6, 7) && sum == 42);

    atomic_int counter, other = 5;
    atomic_init(&counter, 1);
    assert(atomic_fetch_add(&counter, 2) == 1 && atomic_exchange(&counter, atomic_load(&other)) == 3);
    int expected = 4;
    assert(!atomic_compare_exchange_strong(&counter, &expected, 9) && expected == 5);
    assert(atomic_compare_exchange_strong(&counter, &expected, 9) && kill_dependency(counter) == 9);
    assert(atomic_is_lock_free(&counter));

    _Atomic struct pair both;
    atomic_store_explicit(&both, ((struct pair){1, 2}), memory_order_release);
    assert(atomic_load_explicit(&both, memory_order_acquire).b == 2);

    atomic_flag flag = ATOMIC_FLAG_INIT;
    assert(!atomic_flag_test_and_set(&flag) && atomic_flag_test_and_set(&flag));
    atomic_flag_clear(&flag);
    atomic_thread_fence(memory_order_seq_cst);
    assert(!atomic_flag_test_and_set(&flag));

    int frames = 0;
    _Unwind_Backtrace(count_frame, &frames);
    assert(frames >= 2);
}
