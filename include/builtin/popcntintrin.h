/* <popcntintrin.h>: the POPCNT intrinsics. */
#ifndef _POPCNTINTRIN_H_INCLUDED
#define _POPCNTINTRIN_H_INCLUDED

#include <portico_intrin.h>

#undef __PORTICO_FEATURE
#define __PORTICO_FEATURE "popcnt"

__PORTICO_FUNCTION1(int, _mm_popcnt_u32, unsigned, __builtin_popcount(__a))
#ifdef __x86_64__
__PORTICO_FUNCTION1(long long, _mm_popcnt_u64, unsigned long long, __builtin_popcountll(__a))
#endif

#endif
