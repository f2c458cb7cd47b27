/* <lzcntintrin.h>: the LZCNT intrinsics. */
#ifndef _LZCNTINTRIN_H_INCLUDED
#define _LZCNTINTRIN_H_INCLUDED

#include <portico_intrin.h>

#undef __PORTICO_FEATURE
#define __PORTICO_FEATURE "lzcnt"

__PORTICO_FUNCTION1(unsigned short, __lzcnt16, unsigned short, __a ? __builtin_clz(__a) - 16 : 16)
__PORTICO_FUNCTION1(unsigned, __lzcnt32, unsigned, __a ? __builtin_clz(__a) : 32)
__PORTICO_FUNCTION1(unsigned, _lzcnt_u32, unsigned, __lzcnt32(__a))
#ifdef __x86_64__
__PORTICO_FUNCTION1(unsigned long long, __lzcnt64, unsigned long long, __a ? __builtin_clzll(__a) : 64)
__PORTICO_FUNCTION1(unsigned long long, _lzcnt_u64, unsigned long long, __lzcnt64(__a))
#endif

#endif
