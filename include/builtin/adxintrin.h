/* <adxintrin.h>: addition and subtraction with a carry, which need no feature. */
#ifndef _ADXINTRIN_H_INCLUDED
#define _ADXINTRIN_H_INCLUDED

#include <portico_intrin.h>

#define __PORTICO_CARRYING(name, Word, builtin) \
  __PORTICO_ANYWHERE unsigned char name(unsigned char __carry, Word __a, Word __b, Word *__result) { \
    return __builtin_ia32_##builtin(__carry, __a, __b, __result); \
  }
__PORTICO_CARRYING(_addcarry_u32, unsigned, addcarryx_u32)
__PORTICO_CARRYING(_addcarryx_u32, unsigned, addcarryx_u32)
__PORTICO_CARRYING(_subborrow_u32, unsigned, sbb_u32)
#ifdef __x86_64__
__PORTICO_CARRYING(_addcarry_u64, unsigned long long, addcarryx_u64)
__PORTICO_CARRYING(_addcarryx_u64, unsigned long long, addcarryx_u64)
__PORTICO_CARRYING(_subborrow_u64, unsigned long long, sbb_u64)
#endif

#endif
