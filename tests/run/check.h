/* Ends the program with a failing status, and names the line, unless the condition holds. */
void exit(int);
#define CHECK(...) \
    ((__VA_ARGS__) ? (void)0 : (__builtin_printf("%s:%d: %s\n", __FILE__, __LINE__, #__VA_ARGS__), exit(1)))
