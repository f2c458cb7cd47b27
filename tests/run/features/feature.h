/* `RUN { ... }` is code that runs before `main`. */
#define JOINED(a, b) a##b
#define JOIN(a, b) JOINED(a, b)
#ifdef __cplusplus
#define RUN                                                      \
  static void JOIN(run, __LINE__)();                             \
  static int JOIN(ran, __LINE__) = (JOIN(run, __LINE__)(), 0);   \
  static void JOIN(run, __LINE__)()
#define SAME(...) static_assert(__is_same(__VA_ARGS__), "")
#else
#define RUN __attribute__((constructor)) static void JOIN(run, __LINE__)(void)
#define SAME(a, b) CHECK(__builtin_types_compatible_p(__typeof__(a), b))
#endif
#define CHECK(...) ((__VA_ARGS__) ? (void)0 : (__builtin_printf("line %d\n", __LINE__), __builtin_abort()))
#define EQUAL(a, b) CHECK(!__builtin_strcmp(a, b))

int main(void) { return 0; }
