// flags: -Iinclude/first -Iinclude/second -iquote include
#include "guarded.h" // expect: guarded
#include "guarded.h"
#undef GUARDED_H
#include "guarded.h" // expect: guarded
#include "half-guarded.h" // expect: half
#include "half-guarded.h" // expect: half
#include "branched.h" // expect: first
#include "branched.h" // expect: again
#include "once.h" // expect: once
#include "include/first/../once.h"

#define angled(name) <name.h>
#include angled(layered)
// expect: first 1
// expect: second 2 "include/second/layered.h"

#if __has_include("once.h") && !__has_include(<once.h>) && __has_include(angled(layered))
found // expect: found
#endif
#include <absent.h> // error: absent.h: No such file
never
