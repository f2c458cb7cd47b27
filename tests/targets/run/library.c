/* What leans on each machine's C library, loader and byte order. */
#include <assert.h>
#include <complex.h>
#include <math.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

static _Thread_local int own = 5;
static _Atomic long long shared;
static _Atomic char narrow;
static int constructed;
static jmp_buf place;

__attribute__((constructor)) static void construct(void) { constructed = 1; }

static void *count(void *unused) {
    for (int i = 0; i < 1000; i++) shared += 1LL << 31, narrow ^= 1, own++;
    return unused;
}

static const char *format(const char *pattern, ...) {
    static char text[100];
    va_list list;
    va_start(list, pattern);
    vsnprintf(text, sizeof text, pattern, list);
    va_end(list);
    return text;
}

int main(void) {
    pthread_t thread;
    assert(constructed && !pthread_create(&thread, NULL, count, NULL));
    count(NULL);
    assert(!pthread_join(thread, NULL) && shared == 2000LL << 31 && !narrow && own == 1005);

    assert(!strcmp(format("%c %lld %.1f %.2Lf %zu %ls", 'a', -1LL << 40, 1.5f, 2.25L, sizeof(char), L"wide"),
                   "a -1099511627776 1.5 2.25 1 wide"));
    volatile double complex z = 3 + 4 * I;
    assert(cabs(z) == 5 && cimagl(conjl(z * z)) == -24 && isnan(sqrtl(-creal(z))) && signbit(-creall(z)));

    static union { uint32_t word; unsigned char bytes[4]; struct { unsigned first : 8; }; } order = {0x01020304};
    assert(order.bytes[0] == (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 1 : 4) && order.first == order.bytes[0]);
    static _BitInt(100) wide = -((_BitInt(100))3 << 70);
    assert(*(volatile _BitInt(100) *)&wide >> 70 == -3);

    if (!setjmp(place)) longjmp(place, 1);
}
