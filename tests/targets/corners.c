/* Corners of the calling conventions. One compiler builds this with CALLEE defined, and another without. */
int printf(const char *, ...);
void exit(int);
#define CHECK(ok) ((ok) ? (void)0 : (printf("line %d\n", __LINE__), exit(1)))
#ifdef CALLEE
#define BODY(...) { __VA_ARGS__; }
#else
#define BODY(...) ;
#endif

typedef struct __attribute__((aligned(16))) { long long none[0]; } empty;
typedef struct __attribute__((packed)) { long long bits : 40; int word; } odd;
typedef float quad __attribute__((vector_size(16)));
typedef short pair __attribute__((vector_size(8)));
typedef struct { char c; pair p; } holds_pair;
typedef struct { _Atomic long long value; } atomic;
typedef struct { double d[4]; } doubles;

void empty_in_registers(int a, empty e, int b) BODY(CHECK(a == 1 && b == 2))
void empty_on_stack(long a, long b, long c, long d, long e, long f, long g, long h, long i, empty x, long j)
    BODY(CHECK(i == 9 && j == 10))
void odd_in_registers(int a, odd o, int b, odd p, int c) BODY(CHECK(o.word == 3 && b == 4 && p.bits == 5 && c == 7))
void odd_after_stack(doubles a, doubles b, float c, int d, odd o, int e) BODY(CHECK(c == 3 && o.word == 6 && e == 7))
void quad_leaves_gap(float a, quad q, double b) BODY(CHECK(a == 1 && q[3] == 5 && b == 6))
void gap_stays(float a, quad q, doubles d, float b, quad r) BODY(CHECK(q[0] == 2 && d.d[3] == 9 && b == 10 && r[1] == 12))
void pair_in_record(char c, holds_pair h) BODY(CHECK(c == 1 && h.p[3] == 6))

typedef struct { quad q[3]; } quads;
typedef struct { pair p; double none[0]; } filled;
void quads_on_stack(float a, doubles d, quads q, float b) BODY(CHECK(q.q[0][0] == 1 && q.q[2][1] == 4 && b == 5))
void filled_by_vector(filled f, int a) BODY(CHECK(f.p[1] == 2 && a == 3))

#ifdef __i386__
#define REGPARM(count) __attribute__((regparm(count)))
#define STDCALL __attribute__((stdcall))
#else
#define REGPARM(count)
#define STDCALL
#endif
REGPARM(1) int one_register(void *p, int a) BODY(return !p + a)
REGPARM(3) long long three_registers(char a, double d, long long b, int c) BODY(return a + d + b + c)
REGPARM(2) int none_fits(int a, long long b, int c) BODY(return a + b + c)
REGPARM(2) doubles hidden_result(int a, int b) BODY(return (doubles){{a, b}})
REGPARM(2) int variadic(int a, ...) BODY(return a)
STDCALL doubles pops(char a, long long b, odd o) BODY(return (doubles){{a + b + o.word}})

#define LAYOUT {sizeof(holds_pair), _Alignof(pair), __alignof__(pair), sizeof(struct { char c; atomic a; })}
#ifdef CALLEE
int layout[] = LAYOUT;
/* s390x can name only even addresses. */
char first = 1, second = 2;
#else
extern int layout[];
extern char first, second;

int main(void) {
    empty e = {};
    doubles d = {{6, 7, 8, 9}};
    empty_in_registers(1, e, 2);
    empty_on_stack(1, 2, 3, 4, 5, 6, 7, 8, 9, e, 10);
    odd_in_registers(1, (odd){2, 3}, 4, (odd){5, 6}, 7);
    odd_after_stack(d, d, 3, 4, (odd){5, 6}, 7);
    quad_leaves_gap(1, (quad){2, 3, 4, 5}, 6);
    gap_stays(1, (quad){2, 3, 4, 5}, d, 10, (quad){11, 12});
    quads_on_stack(0, d, (quads){{{1}, {2}, {3, 4}}}, 5);
    filled_by_vector((filled){{1, 2}}, 3);
    pair_in_record(1, (holds_pair){2, {3, 4, 5, 6}});
    REGPARM(1) int (*volatile indirect)(void *, int) = one_register;
    CHECK(indirect(0, 2) == 3 && three_registers(1, 2, 1LL << 40, 4) == (1LL << 40) + 7);
    CHECK(none_fits(1, 2, 4) == 7 && hidden_result(1, 2).d[1] == 2 && variadic(3, 4) == 3);
    void *stack = __builtin_alloca(1);
    for (int i = 0; i < 1000; i++) CHECK(pops(1, 2, (odd){3, 4}).d[0] == 7);
    CHECK((char *)stack - (char *)__builtin_alloca(1) < 100);
    int own[] = LAYOUT;
    CHECK(!__builtin_memcmp(own, layout, sizeof own) && first == 1 && second == 2);
}
#endif
