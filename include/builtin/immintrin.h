/* <immintrin.h>: the x86 intrinsics that Portico has, which are those up to SSE2. */
#ifndef _IMMINTRIN_H_INCLUDED
#define _IMMINTRIN_H_INCLUDED

#include <emmintrin.h>

__PORTICO_INTRINSIC unsigned long long __rdtsc(void) { return __builtin_ia32_rdtsc(); }
#define _rdtsc __rdtsc

#endif
