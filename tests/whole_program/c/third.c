/* Its static `printf` must not take the other files' calls, and its external names are theirs only as statics. */
static int printf(int value) { return value + 5; }
int count = 3;
int helper(void) { return 1000 * count; }
int puts_like(void) { return 300; }
int from_third(void) { return printf(helper() + puts_like()); }
