/* <wmmintrin.h>: the AES and PCLMUL intrinsics. */
#ifndef _WMMINTRIN_H_INCLUDED
#define _WMMINTRIN_H_INCLUDED

#include <emmintrin.h>

#undef __PORTICO_FEATURE
#define __PORTICO_FEATURE "aes"

__PORTICO_CALL2(__m128i, _mm_aesdec_si128, __m128i, aesdec128, __v2di)
__PORTICO_CALL2(__m128i, _mm_aesdeclast_si128, __m128i, aesdeclast128, __v2di)
__PORTICO_CALL2(__m128i, _mm_aesenc_si128, __m128i, aesenc128, __v2di)
__PORTICO_CALL2(__m128i, _mm_aesenclast_si128, __m128i, aesenclast128, __v2di)
__PORTICO_CALL1(__m128i, _mm_aesimc_si128, __m128i, aesimc128, __v2di)
#define _mm_aeskeygenassist_si128(a, round) \
  __PORTICO_IMMEDIATE1(__m128i, __m128i, aeskeygenassist128, __v2di, (a), (round))

#define _mm_clmulepi64_si128(a, b, halves) \
  __PORTICO_IMMEDIATE2(__m128i, __m128i, pclmulqdq128, __v2di, (a), (b), (halves))

#endif
