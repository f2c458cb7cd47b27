#include "deferred.h"

int main() { return !finds_friend() || misses_later_overload() != 1; }
