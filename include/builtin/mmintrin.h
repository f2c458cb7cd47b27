/* <mmintrin.h>: the MMX intrinsics. */
#ifndef _MMINTRIN_H_INCLUDED
#define _MMINTRIN_H_INCLUDED

#include <portico_intrin.h>

typedef int __m64 __attribute__((__vector_size__(8), __may_alias__));
typedef int __m64_u __attribute__((__vector_size__(8), __may_alias__, __aligned__(1)));

typedef char __v8qi __attribute__((__vector_size__(8)));
typedef signed char __v8qs __attribute__((__vector_size__(8)));
typedef unsigned char __v8qu __attribute__((__vector_size__(8)));
typedef short __v4hi __attribute__((__vector_size__(8)));
typedef unsigned short __v4hu __attribute__((__vector_size__(8)));
typedef int __v2si __attribute__((__vector_size__(8)));
typedef unsigned __v2su __attribute__((__vector_size__(8)));
typedef long long __v1di __attribute__((__vector_size__(8)));
typedef unsigned long long __v1du __attribute__((__vector_size__(8)));
typedef float __v2sf __attribute__((__vector_size__(8)));
typedef char __v16qi __attribute__((__vector_size__(16)));
typedef signed char __v16qs __attribute__((__vector_size__(16)));
typedef unsigned char __v16qu __attribute__((__vector_size__(16)));
typedef short __v8hi __attribute__((__vector_size__(16)));
typedef unsigned short __v8hu __attribute__((__vector_size__(16)));
typedef int __v4si __attribute__((__vector_size__(16)));
typedef unsigned __v4su __attribute__((__vector_size__(16)));
typedef long long __v2di __attribute__((__vector_size__(16)));
typedef unsigned long long __v2du __attribute__((__vector_size__(16)));
typedef float __v4sf __attribute__((__vector_size__(16)));
typedef double __v2df __attribute__((__vector_size__(16)));

/* MMX runs in the low half of an SSE register, and so leaves the x87 state alone. */
#define __PORTICO_WITH_SSE2 __PORTICO_NEEDING("sse2")
#define __PORTICO_WIDE(type, a) ((type)__builtin_shufflevector((__v2si)(a), (__v2si)_mm_setzero_si64(), 0, 1, 2, 3))
#define __PORTICO_JOIN(type, a, b) ((type)__builtin_shufflevector((__v2si)(a), (__v2si)(b), 0, 1, 2, 3))

__PORTICO_ANYWHERE __m64 __portico_low_half(__v4si __a) {
  return (__m64)__builtin_shufflevector(__a, __a, 0, 1);
}
#define __PORTICO_MMX(builtin, type, a, b) \
  __portico_low_half((__v4si)__builtin_ia32_##builtin(__PORTICO_WIDE(type, a), __PORTICO_WIDE(type, b)))

__PORTICO_NEEDING("mmx") void _mm_empty(void) { __builtin_ia32_emms(); }
__PORTICO_ANYWHERE __m64 _mm_setzero_si64(void) { return (__m64)0LL; }
__PORTICO_ANYWHERE __m64 _mm_set_pi32(int __e1, int __e0) {
  __v2si __r = {__e0, __e1};
  return (__m64)__r;
}
__PORTICO_ANYWHERE __m64 _mm_setr_pi32(int __e0, int __e1) {
  __v2si __r = {__e0, __e1};
  return (__m64)__r;
}
__PORTICO_ANYWHERE __m64 _mm_set1_pi32(int __a) { return _mm_set_pi32(__a, __a); }
__PORTICO_ANYWHERE __m64 _mm_set_pi16(short __e3, short __e2, short __e1, short __e0) {
  __v4hi __r = {__e0, __e1, __e2, __e3};
  return (__m64)__r;
}
__PORTICO_ANYWHERE __m64 _mm_setr_pi16(short __e0, short __e1, short __e2, short __e3) {
  __v4hi __r = {__e0, __e1, __e2, __e3};
  return (__m64)__r;
}
__PORTICO_ANYWHERE __m64 _mm_set1_pi16(short __a) { return _mm_set_pi16(__a, __a, __a, __a); }
__PORTICO_ANYWHERE __m64 _mm_set_pi8(char __e7, char __e6, char __e5, char __e4, char __e3, char __e2,
    char __e1, char __e0) {
  __v8qi __r = {__e0, __e1, __e2, __e3, __e4, __e5, __e6, __e7};
  return (__m64)__r;
}
__PORTICO_ANYWHERE __m64 _mm_setr_pi8(char __e0, char __e1, char __e2, char __e3, char __e4, char __e5,
    char __e6, char __e7) {
  __v8qi __r = {__e0, __e1, __e2, __e3, __e4, __e5, __e6, __e7};
  return (__m64)__r;
}
__PORTICO_ANYWHERE __m64 _mm_set1_pi8(char __a) {
  return _mm_set_pi8(__a, __a, __a, __a, __a, __a, __a, __a);
}
__PORTICO_ANYWHERE __m64 _mm_cvtsi32_si64(int __a) { return _mm_set_pi32(0, __a); }
__PORTICO_ANYWHERE int _mm_cvtsi64_si32(__m64 __a) { return __a[0]; }
__PORTICO_ANYWHERE __m64 _mm_cvtsi64_m64(long long __a) { return (__m64)__a; }
__PORTICO_ANYWHERE long long _mm_cvtm64_si64(__m64 __a) { return (long long)__a; }

__PORTICO_ANYWHERE __m64 _mm_add_pi8(__m64 __a, __m64 __b) { return (__m64)((__v8qu)__a + (__v8qu)__b); }
__PORTICO_ANYWHERE __m64 _mm_add_pi16(__m64 __a, __m64 __b) { return (__m64)((__v4hu)__a + (__v4hu)__b); }
__PORTICO_ANYWHERE __m64 _mm_add_pi32(__m64 __a, __m64 __b) { return (__m64)((__v2su)__a + (__v2su)__b); }
__PORTICO_ANYWHERE __m64 _mm_add_si64(__m64 __a, __m64 __b) { return (__m64)((__v1du)__a + (__v1du)__b); }
__PORTICO_WITH_SSE2 __m64 _mm_adds_pi8(__m64 __a, __m64 __b) {
  return __PORTICO_MMX(paddsb128, __v16qi, __a, __b);
}
__PORTICO_WITH_SSE2 __m64 _mm_adds_pi16(__m64 __a, __m64 __b) {
  return __PORTICO_MMX(paddsw128, __v8hi, __a, __b);
}
__PORTICO_WITH_SSE2 __m64 _mm_adds_pu8(__m64 __a, __m64 __b) {
  return __PORTICO_MMX(paddusb128, __v16qi, __a, __b);
}
__PORTICO_WITH_SSE2 __m64 _mm_adds_pu16(__m64 __a, __m64 __b) {
  return __PORTICO_MMX(paddusw128, __v8hi, __a, __b);
}
__PORTICO_ANYWHERE __m64 _mm_sub_pi8(__m64 __a, __m64 __b) { return (__m64)((__v8qu)__a - (__v8qu)__b); }
__PORTICO_ANYWHERE __m64 _mm_sub_pi16(__m64 __a, __m64 __b) { return (__m64)((__v4hu)__a - (__v4hu)__b); }
__PORTICO_ANYWHERE __m64 _mm_sub_pi32(__m64 __a, __m64 __b) { return (__m64)((__v2su)__a - (__v2su)__b); }
__PORTICO_ANYWHERE __m64 _mm_sub_si64(__m64 __a, __m64 __b) { return (__m64)((__v1du)__a - (__v1du)__b); }
__PORTICO_WITH_SSE2 __m64 _mm_subs_pi8(__m64 __a, __m64 __b) {
  return __PORTICO_MMX(psubsb128, __v16qi, __a, __b);
}
__PORTICO_WITH_SSE2 __m64 _mm_subs_pi16(__m64 __a, __m64 __b) {
  return __PORTICO_MMX(psubsw128, __v8hi, __a, __b);
}
__PORTICO_WITH_SSE2 __m64 _mm_subs_pu8(__m64 __a, __m64 __b) {
  return __PORTICO_MMX(psubusb128, __v16qi, __a, __b);
}
__PORTICO_WITH_SSE2 __m64 _mm_subs_pu16(__m64 __a, __m64 __b) {
  return __PORTICO_MMX(psubusw128, __v8hi, __a, __b);
}
__PORTICO_ANYWHERE __m64 _mm_mullo_pi16(__m64 __a, __m64 __b) { return (__m64)((__v4hu)__a * (__v4hu)__b); }
__PORTICO_WITH_SSE2 __m64 _mm_mulhi_pi16(__m64 __a, __m64 __b) {
  return __PORTICO_MMX(pmulhw128, __v8hi, __a, __b);
}
__PORTICO_WITH_SSE2 __m64 _mm_madd_pi16(__m64 __a, __m64 __b) {
  return __PORTICO_MMX(pmaddwd128, __v8hi, __a, __b);
}

__PORTICO_ANYWHERE __m64 _mm_and_si64(__m64 __a, __m64 __b) { return (__m64)((__v2su)__a & (__v2su)__b); }
__PORTICO_ANYWHERE __m64 _mm_or_si64(__m64 __a, __m64 __b) { return (__m64)((__v2su)__a | (__v2su)__b); }
__PORTICO_ANYWHERE __m64 _mm_xor_si64(__m64 __a, __m64 __b) { return (__m64)((__v2su)__a ^ (__v2su)__b); }
__PORTICO_ANYWHERE __m64 _mm_andnot_si64(__m64 __a, __m64 __b) {
  return (__m64)(~(__v2su)__a & (__v2su)__b);
}
__PORTICO_ANYWHERE __m64 _mm_cmpeq_pi8(__m64 __a, __m64 __b) { return (__m64)((__v8qs)__a == (__v8qs)__b); }
__PORTICO_ANYWHERE __m64 _mm_cmpeq_pi16(__m64 __a, __m64 __b) { return (__m64)((__v4hi)__a == (__v4hi)__b); }
__PORTICO_ANYWHERE __m64 _mm_cmpeq_pi32(__m64 __a, __m64 __b) { return (__m64)((__v2si)__a == (__v2si)__b); }
__PORTICO_ANYWHERE __m64 _mm_cmpgt_pi8(__m64 __a, __m64 __b) { return (__m64)((__v8qs)__a > (__v8qs)__b); }
__PORTICO_ANYWHERE __m64 _mm_cmpgt_pi16(__m64 __a, __m64 __b) { return (__m64)((__v4hi)__a > (__v4hi)__b); }
__PORTICO_ANYWHERE __m64 _mm_cmpgt_pi32(__m64 __a, __m64 __b) { return (__m64)((__v2si)__a > (__v2si)__b); }

__PORTICO_WITH_SSE2 __m64 _mm_sll_pi16(__m64 __a, __m64 __b) {
  return __PORTICO_MMX(psllw128, __v8hi, __a, __b);
}
__PORTICO_WITH_SSE2 __m64 _mm_slli_pi16(__m64 __a, int __count) {
  return __portico_low_half((__v4si)__builtin_ia32_psllwi128(__PORTICO_WIDE(__v8hi, __a), __count));
}
__PORTICO_WITH_SSE2 __m64 _mm_sll_pi32(__m64 __a, __m64 __b) {
  return __PORTICO_MMX(pslld128, __v4si, __a, __b);
}
__PORTICO_WITH_SSE2 __m64 _mm_slli_pi32(__m64 __a, int __count) {
  return __portico_low_half((__v4si)__builtin_ia32_pslldi128(__PORTICO_WIDE(__v4si, __a), __count));
}
__PORTICO_WITH_SSE2 __m64 _mm_sll_si64(__m64 __a, __m64 __b) {
  return __PORTICO_MMX(psllq128, __v2di, __a, __b);
}
__PORTICO_WITH_SSE2 __m64 _mm_slli_si64(__m64 __a, int __count) {
  return __portico_low_half((__v4si)__builtin_ia32_psllqi128(__PORTICO_WIDE(__v2di, __a), __count));
}
__PORTICO_WITH_SSE2 __m64 _mm_srl_pi16(__m64 __a, __m64 __b) {
  return __PORTICO_MMX(psrlw128, __v8hi, __a, __b);
}
__PORTICO_WITH_SSE2 __m64 _mm_srli_pi16(__m64 __a, int __count) {
  return __portico_low_half((__v4si)__builtin_ia32_psrlwi128(__PORTICO_WIDE(__v8hi, __a), __count));
}
__PORTICO_WITH_SSE2 __m64 _mm_srl_pi32(__m64 __a, __m64 __b) {
  return __PORTICO_MMX(psrld128, __v4si, __a, __b);
}
__PORTICO_WITH_SSE2 __m64 _mm_srli_pi32(__m64 __a, int __count) {
  return __portico_low_half((__v4si)__builtin_ia32_psrldi128(__PORTICO_WIDE(__v4si, __a), __count));
}
__PORTICO_WITH_SSE2 __m64 _mm_srl_si64(__m64 __a, __m64 __b) {
  return __PORTICO_MMX(psrlq128, __v2di, __a, __b);
}
__PORTICO_WITH_SSE2 __m64 _mm_srli_si64(__m64 __a, int __count) {
  return __portico_low_half((__v4si)__builtin_ia32_psrlqi128(__PORTICO_WIDE(__v2di, __a), __count));
}
__PORTICO_WITH_SSE2 __m64 _mm_sra_pi16(__m64 __a, __m64 __b) {
  return __PORTICO_MMX(psraw128, __v8hi, __a, __b);
}
__PORTICO_WITH_SSE2 __m64 _mm_srai_pi16(__m64 __a, int __count) {
  return __portico_low_half((__v4si)__builtin_ia32_psrawi128(__PORTICO_WIDE(__v8hi, __a), __count));
}
__PORTICO_WITH_SSE2 __m64 _mm_sra_pi32(__m64 __a, __m64 __b) {
  return __PORTICO_MMX(psrad128, __v4si, __a, __b);
}
__PORTICO_WITH_SSE2 __m64 _mm_srai_pi32(__m64 __a, int __count) {
  return __portico_low_half((__v4si)__builtin_ia32_psradi128(__PORTICO_WIDE(__v4si, __a), __count));
}

__PORTICO_WITH_SSE2 __m64 _mm_packs_pi16(__m64 __a, __m64 __b) {
  __v8hi __both = __PORTICO_JOIN(__v8hi, __a, __b);
  return __portico_low_half((__v4si)__builtin_ia32_packsswb128(__both, __both));
}
__PORTICO_WITH_SSE2 __m64 _mm_packs_pi32(__m64 __a, __m64 __b) {
  __v4si __both = __PORTICO_JOIN(__v4si, __a, __b);
  return __portico_low_half((__v4si)__builtin_ia32_packssdw128(__both, __both));
}
__PORTICO_WITH_SSE2 __m64 _mm_packs_pu16(__m64 __a, __m64 __b) {
  __v8hi __both = __PORTICO_JOIN(__v8hi, __a, __b);
  return __portico_low_half((__v4si)__builtin_ia32_packuswb128(__both, __both));
}
__PORTICO_ANYWHERE __m64 _mm_unpacklo_pi8(__m64 __a, __m64 __b) {
  return (__m64)__builtin_shufflevector((__v8qi)__a, (__v8qi)__b, 0, 8, 1, 9, 2, 10, 3, 11);
}
__PORTICO_ANYWHERE __m64 _mm_unpacklo_pi16(__m64 __a, __m64 __b) {
  return (__m64)__builtin_shufflevector((__v4hi)__a, (__v4hi)__b, 0, 4, 1, 5);
}
__PORTICO_ANYWHERE __m64 _mm_unpacklo_pi32(__m64 __a, __m64 __b) {
  return (__m64)__builtin_shufflevector((__v2si)__a, (__v2si)__b, 0, 2);
}
__PORTICO_ANYWHERE __m64 _mm_unpackhi_pi8(__m64 __a, __m64 __b) {
  return (__m64)__builtin_shufflevector((__v8qi)__a, (__v8qi)__b, 4, 12, 5, 13, 6, 14, 7, 15);
}
__PORTICO_ANYWHERE __m64 _mm_unpackhi_pi16(__m64 __a, __m64 __b) {
  return (__m64)__builtin_shufflevector((__v4hi)__a, (__v4hi)__b, 2, 6, 3, 7);
}
__PORTICO_ANYWHERE __m64 _mm_unpackhi_pi32(__m64 __a, __m64 __b) {
  return (__m64)__builtin_shufflevector((__v2si)__a, (__v2si)__b, 1, 3);
}

#define _m_empty _mm_empty
#define _m_from_int _mm_cvtsi32_si64
#define _m_to_int _mm_cvtsi64_si32
#define _m_from_int64 _mm_cvtsi64_m64
#define _m_to_int64 _mm_cvtm64_si64
#define _mm_cvtsi64x_si64 _mm_cvtsi64_m64
#define _mm_set_pi64x _mm_cvtsi64_m64
#define _mm_cvtsi64_si64x _mm_cvtm64_si64
#define _m_paddb _mm_add_pi8
#define _m_paddw _mm_add_pi16
#define _m_paddd _mm_add_pi32
#define _m_paddsb _mm_adds_pi8
#define _m_paddsw _mm_adds_pi16
#define _m_paddusb _mm_adds_pu8
#define _m_paddusw _mm_adds_pu16
#define _m_psubb _mm_sub_pi8
#define _m_psubw _mm_sub_pi16
#define _m_psubd _mm_sub_pi32
#define _m_psubsb _mm_subs_pi8
#define _m_psubsw _mm_subs_pi16
#define _m_psubusb _mm_subs_pu8
#define _m_psubusw _mm_subs_pu16
#define _m_pmullw _mm_mullo_pi16
#define _m_pmulhw _mm_mulhi_pi16
#define _m_pmaddwd _mm_madd_pi16
#define _m_pand _mm_and_si64
#define _m_por _mm_or_si64
#define _m_pxor _mm_xor_si64
#define _m_pandn _mm_andnot_si64
#define _m_pcmpeqb _mm_cmpeq_pi8
#define _m_pcmpeqw _mm_cmpeq_pi16
#define _m_pcmpeqd _mm_cmpeq_pi32
#define _m_pcmpgtb _mm_cmpgt_pi8
#define _m_pcmpgtw _mm_cmpgt_pi16
#define _m_pcmpgtd _mm_cmpgt_pi32
#define _m_psllw _mm_sll_pi16
#define _m_psllwi _mm_slli_pi16
#define _m_pslld _mm_sll_pi32
#define _m_pslldi _mm_slli_pi32
#define _m_psllq _mm_sll_si64
#define _m_psllqi _mm_slli_si64
#define _m_psrlw _mm_srl_pi16
#define _m_psrlwi _mm_srli_pi16
#define _m_psrld _mm_srl_pi32
#define _m_psrldi _mm_srli_pi32
#define _m_psrlq _mm_srl_si64
#define _m_psrlqi _mm_srli_si64
#define _m_psraw _mm_sra_pi16
#define _m_psrawi _mm_srai_pi16
#define _m_psrad _mm_sra_pi32
#define _m_psradi _mm_srai_pi32
#define _m_packsswb _mm_packs_pi16
#define _m_packssdw _mm_packs_pi32
#define _m_packuswb _mm_packs_pu16
#define _m_punpcklbw _mm_unpacklo_pi8
#define _m_punpcklwd _mm_unpacklo_pi16
#define _m_punpckldq _mm_unpacklo_pi32
#define _m_punpckhbw _mm_unpackhi_pi8
#define _m_punpckhwd _mm_unpackhi_pi16
#define _m_punpckhdq _mm_unpackhi_pi32

#endif
