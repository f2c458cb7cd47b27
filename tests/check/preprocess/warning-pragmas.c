// A pragma applies from its place on, though the parser reads ahead of what it checks.
#define QUIETLY(code) _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wmultichar\"") \
    code _Pragma("GCC diagnostic pop")

int before = 'ab'; // warning: multi-character
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmultichar"
int ignored = 'ab';
#include "multichar.h"
int set_by_the_header = 'ab'; // error: multi-character
#pragma GCC diagnostic pop
int after = 'ab'; // warning: multi-character
QUIETLY(int inside = 'ab';) int outside = 'ab'; // warning: multi-character
