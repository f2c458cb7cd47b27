#include "tally.h"

int main(void) { return !(tally("9 16 25") == 12 && tally("nine") == -1); }
