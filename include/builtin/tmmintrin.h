/* <tmmintrin.h>: the SSSE3 intrinsics. */
#ifndef _TMMINTRIN_H_INCLUDED
#define _TMMINTRIN_H_INCLUDED

#include <pmmintrin.h>

#undef __PORTICO_FEATURE
#define __PORTICO_FEATURE "ssse3"

__PORTICO_CALL1(__m128i, _mm_abs_epi8, __m128i, pabsb128, __v16qi)
__PORTICO_CALL1(__m128i, _mm_abs_epi16, __m128i, pabsw128, __v8hi)
__PORTICO_CALL1(__m128i, _mm_abs_epi32, __m128i, pabsd128, __v4si)
__PORTICO_CALL2(__m128i, _mm_hadd_epi16, __m128i, phaddw128, __v8hi)
__PORTICO_CALL2(__m128i, _mm_hadd_epi32, __m128i, phaddd128, __v4si)
__PORTICO_CALL2(__m128i, _mm_hadds_epi16, __m128i, phaddsw128, __v8hi)
__PORTICO_CALL2(__m128i, _mm_hsub_epi16, __m128i, phsubw128, __v8hi)
__PORTICO_CALL2(__m128i, _mm_hsub_epi32, __m128i, phsubd128, __v4si)
__PORTICO_CALL2(__m128i, _mm_hsubs_epi16, __m128i, phsubsw128, __v8hi)
__PORTICO_CALL2(__m128i, _mm_maddubs_epi16, __m128i, pmaddubsw128, __v16qi)
__PORTICO_CALL2(__m128i, _mm_mulhrs_epi16, __m128i, pmulhrsw128, __v8hi)
__PORTICO_CALL2(__m128i, _mm_shuffle_epi8, __m128i, pshufb128, __v16qi)
__PORTICO_CALL2(__m128i, _mm_sign_epi8, __m128i, psignb128, __v16qi)
__PORTICO_CALL2(__m128i, _mm_sign_epi16, __m128i, psignw128, __v8hi)
__PORTICO_CALL2(__m128i, _mm_sign_epi32, __m128i, psignd128, __v4si)
#define _mm_alignr_epi8(a, b, bytes) \
  __PORTICO_IMMEDIATE2(__m128i, __m128i, palignr128, __v2di, (a), (b), (((bytes) & 255) * 8))

#define __PORTICO_NARROW(name, wide, a, b) \
  __PORTICO_FUNCTION2(__m64, name, __m64, __m64, __portico_low_half((__v4si)wide(a, b)))
#define __PORTICO_ACROSS(name, wide) \
  __PORTICO_NARROW(name, wide, __PORTICO_JOIN(__m128i, __a, __b), _mm_setzero_si128())
#define __PORTICO_ALONG(name, wide) \
  __PORTICO_NARROW(name, wide, __PORTICO_WIDE(__m128i, __a), __PORTICO_WIDE(__m128i, __b))
__PORTICO_ACROSS(_mm_hadd_pi16, _mm_hadd_epi16)
__PORTICO_ACROSS(_mm_hadd_pi32, _mm_hadd_epi32)
__PORTICO_ACROSS(_mm_hadds_pi16, _mm_hadds_epi16)
__PORTICO_ACROSS(_mm_hsub_pi16, _mm_hsub_epi16)
__PORTICO_ACROSS(_mm_hsub_pi32, _mm_hsub_epi32)
__PORTICO_ACROSS(_mm_hsubs_pi16, _mm_hsubs_epi16)
__PORTICO_ALONG(_mm_maddubs_pi16, _mm_maddubs_epi16)
__PORTICO_ALONG(_mm_mulhrs_pi16, _mm_mulhrs_epi16)
__PORTICO_ALONG(_mm_sign_pi8, _mm_sign_epi8)
__PORTICO_ALONG(_mm_sign_pi16, _mm_sign_epi16)
__PORTICO_ALONG(_mm_sign_pi32, _mm_sign_epi32)
__PORTICO_NARROW(_mm_shuffle_pi8, _mm_shuffle_epi8, __PORTICO_JOIN(__m128i, __a, __a), __PORTICO_WIDE(__m128i,
    __b))
__PORTICO_FUNCTION1(__m64, _mm_abs_pi8, __m64, __portico_low_half((__v4si)_mm_abs_epi8(__PORTICO_WIDE(__m128i,
    __a))))
__PORTICO_FUNCTION1(__m64, _mm_abs_pi16, __m64,
    __portico_low_half((__v4si)_mm_abs_epi16(__PORTICO_WIDE(__m128i, __a))))
__PORTICO_FUNCTION1(__m64, _mm_abs_pi32, __m64,
    __portico_low_half((__v4si)_mm_abs_epi32(__PORTICO_WIDE(__m128i, __a))))
#define _mm_alignr_pi8(a, b, bytes) \
  __portico_low_half((__v4si)_mm_srli_si128(_mm_set_epi64((a), (b)), (bytes)))

#endif
