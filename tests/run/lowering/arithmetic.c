#include "../check.h"

#include <limits.h>

enum color { RED, GREEN = 200 };

static int calls;
static int count(int value) { calls++; return value; }

int main(void) {
    volatile int seven = 7, minus = -7;
    CHECK(minus / 2 == -3 && minus % 2 == -1 && minus >> 1 == -4);
    CHECK((unsigned)minus / 2 == UINT_MAX / 2 - 3 && (unsigned)minus >> 31 == 1);
    CHECK(!(minus < 1u) && minus < 1L && (seven << 2L) == 28 && ~seven == -8);
    CHECK((signed char)(seven + 250) == 1 && (unsigned short)minus == 65529);
    CHECK((int)(minus / 2.0) == -3 && (double)(unsigned long)minus > 1e19);

    signed char narrow = 127;
    narrow++;
    CHECK(narrow == -128 && --narrow == 127);
    unsigned char byte = 200;
    CHECK((byte += 100) == 44 && (byte /= -1) == 212 && (byte >>= 1) == 106);
    int whole = 5;
    CHECK((whole *= 1.5) == 7 && (whole -= 0.5) == 6);
    _Bool flag = 0;
    CHECK(--flag == 1 && flag++ == 1 && flag == 1 && --flag == 0 && (flag += 0.25) == 1 && (flag ^= 3) == 1);
    float real = 1.5f;
    CHECK(real++ == 1.5f && --real == 1.5f && (real /= 3) == 0.5f);
    long double wide = 1;
    CHECK(++wide == 2 && -wide == -2.0L && !wide == 0);
    enum color color = RED;
    CHECK((color += 200) == GREEN);

    __int128 big = (__int128)seven << 100;
    CHECK(big / 7 >> 100 == 1 && (unsigned __int128)-big >> 127 == 1 && (double)big == 0x7p100);

    volatile double zero = 0;
    double nan = zero / zero;
    CHECK(nan != nan && !(nan == nan) && !(nan < 1) && !(nan >= 1) && (_Bool)nan && !!nan);
    CHECK(__builtin_signbit(-zero) && !__builtin_signbit(0 - zero));

    CHECK((count(0) && count(1)) == 0 && (count(2) || count(1)) == 1 && calls == 2);
    CHECK((count(3) ?: count(4)) == 3 && (count(0) ?: 4.5) == 4.5 && calls == 4);
    CHECK((count(1), count(9)) == 9 && calls == 6);

    /* The call runs before the object is read or after it is written, never between. */
    calls = 0;
    calls += count(10);
    CHECK(calls == 11);
}
