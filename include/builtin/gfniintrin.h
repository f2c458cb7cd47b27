/* <gfniintrin.h>: the Galois field intrinsics that need no AVX-512. */
#ifndef _GFNIINTRIN_H_INCLUDED
#define _GFNIINTRIN_H_INCLUDED

#include <avxintrin.h>

#undef __PORTICO_FEATURE
#define __PORTICO_FEATURE "gfni"

__PORTICO_CALL2(__m128i, _mm_gf2p8mul_epi8, __m128i, vgf2p8mulb_v16qi, __v16qi)
#define _mm_gf2p8affine_epi64_epi8(a, b, addend) \
  __PORTICO_IMMEDIATE2(__m128i, __m128i, vgf2p8affineqb_v16qi, __v16qi, (a), (b), (addend))
#define _mm_gf2p8affineinv_epi64_epi8(a, b, addend) \
  __PORTICO_IMMEDIATE2(__m128i, __m128i, vgf2p8affineinvqb_v16qi, __v16qi, (a), (b), (addend))

#undef __PORTICO_FEATURE
#define __PORTICO_FEATURE "gfni,avx"

__PORTICO_CALL2(__m256i, _mm256_gf2p8mul_epi8, __m256i, vgf2p8mulb_v32qi, __v32qi)
#define _mm256_gf2p8affine_epi64_epi8(a, b, addend) \
  __PORTICO_IMMEDIATE2(__m256i, __m256i, vgf2p8affineqb_v32qi, __v32qi, (a), (b), (addend))
#define _mm256_gf2p8affineinv_epi64_epi8(a, b, addend) \
  __PORTICO_IMMEDIATE2(__m256i, __m256i, vgf2p8affineinvqb_v32qi, __v32qi, (a), (b), (addend))

#endif
