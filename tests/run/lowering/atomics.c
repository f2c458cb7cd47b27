// flags: -latomic -pthread
#include "../check.h"

#include <pthread.h>
#include <stdatomic.h>

struct small { short a, b; };
struct large { long a, b, c; };

static _Atomic int counter;
static _Atomic double total;
static _Atomic(char *) cursor;
static char buffer[40001];

static void *work(void *unused) {
    for (int i = 0; i < 10000; i++) {
        counter += 2;
        counter--;
        total += 0.5;
        cursor++;
    }
    return unused;
}

static void operators(void) {
    _Atomic unsigned char byte = 250;
    CHECK((byte += 10) == 4 && byte++ == 4 && (byte *= 100) == 244 && (byte >>= 2) == 61 && (byte -= 0.5) == 60);
    _Atomic _Bool flag = 0;
    CHECK((flag += 2) == 1 && flag-- == 1 && !flag);
    _Atomic long double wide = 1;
    CHECK((wide *= 3) == 3 && wide++ == 3 && wide == 4);
    _Atomic float _Complex pair = 1;
    pair = 2.0fi;
    CHECK(pair == 2.0fi);
    long numbers[3];
    long *_Atomic pointer = numbers;
    CHECK((pointer += 2) == numbers + 2 && --pointer == numbers + 1);

    _Atomic struct small small;
    _Atomic struct large large;
    small = (struct small){1, 2};
    large = (struct large){3, 4, 5};
    struct small s = small;
    struct large l = large, other = {6, 7, 8};
    CHECK(s.b == 2 && l.c == 5 && atomic_compare_exchange_strong(&large, &l, other));
    CHECK(!atomic_compare_exchange_strong(&large, &l, other) && l.a == 6 && atomic_exchange(&small, s).a == 1);
}

static void builtins(int order) {
    int value = 12, expected = 0;
    CHECK(__atomic_fetch_nand(&value, 6, order) == 12 && __atomic_xor_fetch(&value, -1, __ATOMIC_RELAXED) == 4);
    CHECK(!__atomic_compare_exchange_n(&value, &expected, 9, 0, order, __ATOMIC_RELAXED) && expected == 4);
    CHECK(__atomic_exchange_n(&value, 1, __ATOMIC_ACQ_REL) == 4 && __atomic_load_n(&value, __ATOMIC_CONSUME) == 1);
    CHECK(__sync_add_and_fetch(&value, 2) == 3 && __sync_val_compare_and_swap(&value, 3, 5) == 3);
    CHECK(!__sync_bool_compare_and_swap(&value, 3, 7) && __sync_lock_test_and_set(&value, 1) == 5);
    __sync_lock_release(&value);
    __sync_synchronize();
    CHECK(value == 0);

    int numbers[2], *pointer = numbers;
    CHECK(__atomic_add_fetch(&pointer, sizeof(int), order) == numbers + 1);
    double real = 1.5, in = 2.5, out;
    __atomic_exchange(&real, &in, &out, order);
    CHECK(real == 2.5 && out == 1.5);
    char lock = 0;
    CHECK(!__atomic_test_and_set(&lock, order) && __atomic_test_and_set(&lock, order));
    __atomic_clear(&lock, __ATOMIC_RELEASE);
    CHECK(!lock && __atomic_always_lock_free(sizeof(int), 0) && !__atomic_always_lock_free(24, 0));
}

int main(void) {
    operators();
    builtins(__ATOMIC_SEQ_CST);
    cursor = buffer;
    pthread_t threads[4];
    for (int i = 0; i < 4; i++) pthread_create(&threads[i], 0, work, 0);
    for (int i = 0; i < 4; i++) pthread_join(threads[i], 0);
    CHECK(counter == 40000 && total == 20000 && cursor == buffer + 40000);
}
