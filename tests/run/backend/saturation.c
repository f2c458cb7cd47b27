// C leaves these undefined, but GCC folds them to the nearest value, and code relies on it.
#include "check.h"

int main(void) {
  CHECK((int)2147483648.0f == 2147483647);
  CHECK((unsigned char)300.0 == 255);
}
