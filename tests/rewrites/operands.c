// rule: call add($a, $b) => $a + $b
// rule: call negate($a) => -$a
// rule: call same($a) => $a
// rule: call square($a) => $a * $a
// rule: call old_size($p) => new_size($p, 1)
// rule: type struct node* => Handle
// rule: type long => long long
// rule: rename Pair::left => first
// rule: rename LIMIT => MOST
int printf(const char *, ...);
int add(int a, int b) { return a + b; }
int negate(int a) { return -a; }
int same(int a) { return a; }
int square(int a) { return a * a; }
int other(int a) { return a; }
int old_size(int n) { return n; }
int new_size(int n, int unit) { return old_size(n) * unit; } // left: call itself
struct node { struct node *next; };
typedef struct node node;
typedef void *Handle;
typedef struct { union { int left; }; int right; } Pair; // becomes: typedef struct { union { int first; }; int right; } Pair;
#define LIMIT 1 | 2 // becomes: #define MOST 1 | 2
#define APPLY(f) f(3)
#define CALL_NEGATE negate(1) // left: do not agree
#define UNUSED same(1) // left: nothing that is compiled
#define SIZE(new_size) old_size(new_size) // left: capture

static int shadowed(int (*negate)(int)) { return CALL_NEGATE; }

int main(void) {
    struct node*p = 0, *q = (struct node *)p, value; // becomes: Handle p = 0, q = (Handle)p; struct node value;
    const struct node *constant = p; // left: qualifier
    node *alias = q; // becomes: Handle alias = q;
    const long int wide = 1; // becomes: const long long wide = 1;
    unsigned long narrow = 2;
    Pair pair = {.left = 1}; // becomes: Pair pair = {.first = 1};
    int i = 2;
    printf("%d %d\n", add(1, 2) * 3, 9 - add(i << 1, i * 2)); // becomes: printf("%d %d\n", (1 + 2) * 3, 9 - ((i << 1) + i * 2));
    printf("%d %d\n", -negate(i), negate(add(negate(i), 1))); // becomes: printf("%d %d\n", - -i, -(-i + 1));
    printf("%d %d\n", same(i + 1) * same(i), add(LIMIT, pair.left)); // becomes: printf("%d %d\n", (i + 1) * i, (MOST) + pair.first);
    printf("%d %d\n", square(i + 1), old_size(4)); // becomes: printf("%d %d\n", (i + 1) * (i + 1), new_size(4, 1));
    printf("%d\n", square(i++)); // left: side effects
    printf("%d\n", APPLY(same)); // left: macros or directives
    return CALL_NEGATE + shadowed(other) + SIZE(0);
}
// stdout: 9 1
// stdout: 2 1
// stdout: 6 4
// stdout: 9 4
// stdout: 4
// stdout: 3
