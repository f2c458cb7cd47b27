#include <stdio.h>
#include <string.h>

typedef struct { int x, y; } point;
struct list { struct list *next; point at; enum { LOW, HIGH = 9 } level; };
struct hidden;

extern int table[];
extern struct list chain;
extern _Thread_local int per_thread;
point moved(point from, int by);
struct hidden *make_hidden(void);
int reveal(const struct hidden *);

inline int square(int x) { return x * x; }
static inline int next_ticket(void) { static int ticket; return ++ticket; }
