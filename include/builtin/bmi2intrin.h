/* <bmi2intrin.h>: the BMI2 intrinsics. */
#ifndef _BMI2INTRIN_H_INCLUDED
#define _BMI2INTRIN_H_INCLUDED

#include <portico_intrin.h>

#undef __PORTICO_FEATURE
#define __PORTICO_FEATURE "bmi2"

__PORTICO_CALL2(unsigned, _bzhi_u32, unsigned, bzhi_si, unsigned)
__PORTICO_CALL2(unsigned, _pdep_u32, unsigned, pdep_si, unsigned)
__PORTICO_CALL2(unsigned, _pext_u32, unsigned, pext_si, unsigned)
__PORTICO_INTRINSIC unsigned _mulx_u32(unsigned __a, unsigned __b, unsigned *__high) {
  unsigned long long __product = (unsigned long long)__a * __b;
  *__high = (unsigned)(__product >> 32);
  return (unsigned)__product;
}
#ifdef __x86_64__
__PORTICO_CALL2(unsigned long long, _bzhi_u64, unsigned long long, bzhi_di, unsigned long long)
__PORTICO_CALL2(unsigned long long, _pdep_u64, unsigned long long, pdep_di, unsigned long long)
__PORTICO_CALL2(unsigned long long, _pext_u64, unsigned long long, pext_di, unsigned long long)
__PORTICO_INTRINSIC unsigned long long _mulx_u64(unsigned long long __a, unsigned long long __b,
    unsigned long long *__high) {
  __uint128_t __product = (__uint128_t)__a * __b;
  *__high = (unsigned long long)(__product >> 64);
  return (unsigned long long)__product;
}
#endif

#endif
