enum colour { RED, GREEN = 5, BLUE = -1 };
typedef struct node {
  const char *name;
  unsigned flags : 3;
  int delta : 7;
  enum colour colour;
  union { float real; short halves[2]; } u;
  struct node *next;
} node;

volatile long counter = 9;

static int inspect(int count, int (*callback)(int, ...)) {
  static double kept = 1.5;
  node last = {"last", 5, -20, GREEN, {.halves = {0, 0x3f80}}}, first = {"first", .next = &last};
  int squares[count];
  for (int i = 0; i < count; i++) {
    int count = i * i;
    squares[i] = count; // inner
  }
  return first.next->delta + squares[2] + kept; // outer
}

int main(void) { return inspect(4, 0) == 0; }
