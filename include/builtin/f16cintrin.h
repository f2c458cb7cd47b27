/* <f16cintrin.h>: conversions to and from half precision. */
#ifndef _F16CINTRIN_H_INCLUDED
#define _F16CINTRIN_H_INCLUDED

#include <avxintrin.h>

#undef __PORTICO_FEATURE
#define __PORTICO_FEATURE "f16c"

__PORTICO_CALL1(__m128, _mm_cvtph_ps, __m128i, vcvtph2ps, __v8hi)
__PORTICO_CALL1(__m256, _mm256_cvtph_ps, __m128i, vcvtph2ps256, __v8hi)
__PORTICO_FUNCTION1(float, _cvtsh_ss, unsigned short, _mm_cvtph_ps(_mm_cvtsi32_si128(__a))[0])
#define _mm_cvtps_ph(a, mode) __PORTICO_IMMEDIATE1(__m128i, __m128, vcvtps2ph, __v4sf, (a), (mode))
#define _mm256_cvtps_ph(a, mode) __PORTICO_IMMEDIATE1(__m128i, __m256, vcvtps2ph256, __v8sf, (a), (mode))
#define _cvtss_sh(a, mode) ((unsigned short)_mm_extract_epi16(_mm_cvtps_ph(_mm_set_ss((a)), (mode)), 0))

#endif
