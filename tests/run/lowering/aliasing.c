#include "../check.h"

union word { float real; unsigned bits; unsigned short halves[2]; };
typedef unsigned __attribute__((may_alias)) any_bits;
struct __attribute__((may_alias)) any_record { unsigned bits; };
enum small { ONE = 1 };

#define OPAQUE __attribute__((noinline)) static

OPAQUE unsigned through_union(union word *a, union word *b, int i) { a->bits = 0; b->real = 1; return a->bits + a->halves[i]; }
OPAQUE int through_char(int *a, unsigned char *b) { *a = 0; *b = 1; return *a; }
OPAQUE int through_sign(int *a, unsigned *b) { *a = 0; *b = 1; return *a; }
OPAQUE unsigned through_enum(unsigned *a, enum small *b) { *a = 0; *b = ONE; return *a; }
OPAQUE float through_typedef(float *a, any_bits *b) { *a = 0; *b = 0x3f800000; return *a; }
OPAQUE float through_record(float *a, struct any_record *b) { *a = 0; b->bits = 0x3f800000; return *a; }
OPAQUE double through_part(double *a, double _Complex *b) { *a = 0; *b = 1; return *a; }

int main(void) {
    union word word;
    int whole;
    unsigned natural;
    float real;
    double _Complex pair;
    CHECK(through_union(&word, &word, 0) + word.halves[1] == 0x3f803f80);
    CHECK(through_char(&whole, (unsigned char *)&whole) && through_sign(&whole, (unsigned *)&whole));
    CHECK(through_enum(&natural, (enum small *)&natural) && through_typedef(&real, (any_bits *)&real) == 1);
    CHECK(through_record(&real, (struct any_record *)&real) == 1 && through_part((double *)&pair, &pair) == 1);
}
