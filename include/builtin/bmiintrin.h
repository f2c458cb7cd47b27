/* <bmiintrin.h>: the BMI intrinsics. */
#ifndef _BMIINTRIN_H_INCLUDED
#define _BMIINTRIN_H_INCLUDED

#include <portico_intrin.h>

#undef __PORTICO_FEATURE
#define __PORTICO_FEATURE "bmi"

__PORTICO_FUNCTION1(unsigned short, __tzcnt_u16, unsigned short, __a ? __builtin_ctz(__a) : 16)
__PORTICO_FUNCTION1(unsigned short, _tzcnt_u16, unsigned short, __a ? __builtin_ctz(__a) : 16)
__PORTICO_FUNCTION1(unsigned, __tzcnt_u32, unsigned, __a ? __builtin_ctz(__a) : 32)
__PORTICO_FUNCTION2(unsigned, __andn_u32, unsigned, unsigned, ~__a & __b)
__PORTICO_FUNCTION1(unsigned, __blsi_u32, unsigned, __a & -__a)
__PORTICO_FUNCTION1(unsigned, __blsmsk_u32, unsigned, __a ^ (__a - 1))
__PORTICO_FUNCTION1(unsigned, __blsr_u32, unsigned, __a & (__a - 1))
__PORTICO_FUNCTION1(unsigned, _tzcnt_u32, unsigned, __a ? __builtin_ctz(__a) : 32)
__PORTICO_FUNCTION2(unsigned, _andn_u32, unsigned, unsigned, ~__a & __b)
__PORTICO_FUNCTION1(unsigned, _blsi_u32, unsigned, __a & -__a)
__PORTICO_FUNCTION1(unsigned, _blsmsk_u32, unsigned, __a ^ (__a - 1))
__PORTICO_FUNCTION1(unsigned, _blsr_u32, unsigned, __a & (__a - 1))
__PORTICO_CALL2(unsigned, __bextr_u32, unsigned, bextr_u32, unsigned)
__PORTICO_FUNCTION3(unsigned, _bextr_u32, unsigned, unsigned, unsigned, __bextr_u32(__a, (__b & 255) | (__c &
    255) << 8))
#ifdef __x86_64__
__PORTICO_FUNCTION1(unsigned long long, __tzcnt_u64, unsigned long long, __a ? __builtin_ctzll(__a) : 64)
__PORTICO_FUNCTION2(unsigned long long, __andn_u64, unsigned long long, unsigned long long, ~__a & __b)
__PORTICO_FUNCTION1(unsigned long long, __blsi_u64, unsigned long long, __a & -__a)
__PORTICO_FUNCTION1(unsigned long long, __blsmsk_u64, unsigned long long, __a ^ (__a - 1))
__PORTICO_FUNCTION1(unsigned long long, __blsr_u64, unsigned long long, __a & (__a - 1))
__PORTICO_FUNCTION1(unsigned long long, _tzcnt_u64, unsigned long long, __a ? __builtin_ctzll(__a) : 64)
__PORTICO_FUNCTION2(unsigned long long, _andn_u64, unsigned long long, unsigned long long, ~__a & __b)
__PORTICO_FUNCTION1(unsigned long long, _blsi_u64, unsigned long long, __a & -__a)
__PORTICO_FUNCTION1(unsigned long long, _blsmsk_u64, unsigned long long, __a ^ (__a - 1))
__PORTICO_FUNCTION1(unsigned long long, _blsr_u64, unsigned long long, __a & (__a - 1))
__PORTICO_CALL2(unsigned long long, __bextr_u64, unsigned long long, bextr_u64, unsigned long long)
__PORTICO_FUNCTION3(unsigned long long, _bextr_u64, unsigned long long, unsigned, unsigned, __bextr_u64(__a,
    (__b & 255) | (__c & 255) << 8))
#endif

#endif
