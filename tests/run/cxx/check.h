extern "C" int printf(const char *, ...);
extern "C" int strcmp(const char *, const char *);
extern "C" void _Exit(int);
extern "C" int fflush(struct _IO_FILE *);

inline void fail(int line, const char *what) {
  printf("line %d: %s\n", line, what);
  fflush(0);
  _Exit(1);
}
#define CHECK(...) ((__VA_ARGS__) ? (void)0 : fail(__LINE__, #__VA_ARGS__))

// What has happened since the last TRACED.
static char trace[1024];
static int traced;
inline void note(char event) { trace[traced++] = event, trace[traced] = 0; }
#define TRACED(text) (strcmp(trace, text) ? fail(__LINE__, trace) : (void)(trace[traced = 0] = 0))

// Notes its letter when made, `+` before it when copied, and the capital when destroyed.
struct Noisy {
  char letter;
  Noisy(char letter) : letter(letter) { note(letter); }
  Noisy(const Noisy &other) : letter(other.letter) { note('+'), note(letter); }
  ~Noisy() { note(letter - 'a' + 'A'); }
};

typedef decltype(sizeof 0) size_t;
