// Calls that a constant condition rules out need not link, even without optimisation.
void undefined(void);
void refused(void) __attribute__((error("never")));

int main(int count, char **arguments) {
  if (0) undefined();
  if (sizeof(int) == 1 && count) refused();
  while (0) undefined();
  switch (2) {
  case 1: undefined();
  case 2: break;
  default: undefined();
  }
  1 ? (void)0 : undefined();
  return 0;
  undefined();
}
