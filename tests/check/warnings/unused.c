// flags: -Wall -Wextra
static int idle; // warning: unused variable 'idle'
static const int limit = 1; // warning: unused constant 'limit'
static int marked __attribute__((unused));
static void forgotten(void) {} // warning: 'forgotten' is defined but not used
static inline void helper(void) {}
static void target(void) {}
void alias(void) __attribute__((alias("target")));
__attribute__((constructor)) static void starts(void) {}
static void release(int *value) { (void)value; }
__attribute__((warn_unused_result)) int checked(void);
struct pair { int first, second; };
#define NOTHING(x) 0

void variables(int ignored, // warning: unused parameter 'ignored'
               int changed, // warning: parameter 'changed' is set but not used
               int excused, int *out) {
    int never; // warning: unused variable 'never'
    int written; // warning: variable 'written' is set but not used
    struct pair parts; // warning: variable 'parts' is set but not used
    int row[2]; // warning: variable 'row' is set but not used
    int measured, chained, *through = out;
    int guard __attribute__((cleanup(release))) = 0;
    (void)excused;
    changed = 1, written = 2;
    parts.first = 1;
    row[0] = sizeof measured;
    *through = chained = 1;
}

int values(int a, volatile int *port) {
    a == 1; // warning: the value of this expression is not used
    a + checked(), a++; // warning: the value of this expression is not used
    checked(); // warning: the result of 'checked' is ignored
    (void)checked();
    *port;
    NOTHING(a);
    a && checked();
idle: // warning: unused label 'idle'
spare: __attribute__((unused));
    return ({ a + 1; });
}
