/* <pmmintrin.h>: the SSE3 intrinsics. */
#ifndef _PMMINTRIN_H_INCLUDED
#define _PMMINTRIN_H_INCLUDED

#include <emmintrin.h>

#undef __PORTICO_FEATURE
#define __PORTICO_FEATURE "sse3"

__PORTICO_CALL2(__m128, _mm_addsub_ps, __m128, addsubps, __v4sf)
__PORTICO_CALL2(__m128, _mm_hadd_ps, __m128, haddps, __v4sf)
__PORTICO_CALL2(__m128, _mm_hsub_ps, __m128, hsubps, __v4sf)
__PORTICO_CALL2(__m128d, _mm_addsub_pd, __m128d, addsubpd, __v2df)
__PORTICO_CALL2(__m128d, _mm_hadd_pd, __m128d, haddpd, __v2df)
__PORTICO_CALL2(__m128d, _mm_hsub_pd, __m128d, hsubpd, __v2df)
__PORTICO_SHUFFLE1(__m128, _mm_movehdup_ps, __v4sf, 1, 1, 3, 3)
__PORTICO_SHUFFLE1(__m128, _mm_moveldup_ps, __v4sf, 0, 0, 2, 2)
__PORTICO_SHUFFLE1(__m128d, _mm_movedup_pd, __v2df, 0, 0)
__PORTICO_FUNCTION1(__m128d, _mm_loaddup_pd, const double *, _mm_load1_pd(__a))
__PORTICO_CALL1(__m128i, _mm_lddqu_si128, const __m128i *, lddqu, const char *)
__PORTICO_FUNCTION3(void, _mm_monitor, const void *, unsigned, unsigned, __builtin_ia32_monitor(__a, __b,
    __c))
__PORTICO_CALL2(void, _mm_mwait, unsigned, mwait, unsigned)

#define _MM_DENORMALS_ZERO_OFF 0x0000
#define _MM_DENORMALS_ZERO_ON 0x0040
#define _MM_DENORMALS_ZERO_MASK 0x0040
#define _MM_GET_DENORMALS_ZERO_MODE() (_mm_getcsr() & _MM_DENORMALS_ZERO_MASK)
#define _MM_SET_DENORMALS_ZERO_MODE(bits) _mm_setcsr((_mm_getcsr() & ~_MM_DENORMALS_ZERO_MASK) | (bits))

#endif
