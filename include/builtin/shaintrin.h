/* <shaintrin.h>: the SHA intrinsics. */
#ifndef _SHAINTRIN_H_INCLUDED
#define _SHAINTRIN_H_INCLUDED

#include <emmintrin.h>

#undef __PORTICO_FEATURE
#define __PORTICO_FEATURE "sha"

__PORTICO_CALL2(__m128i, _mm_sha1msg1_epu32, __m128i, sha1msg1, __v4si)
__PORTICO_CALL2(__m128i, _mm_sha1msg2_epu32, __m128i, sha1msg2, __v4si)
__PORTICO_CALL2(__m128i, _mm_sha1nexte_epu32, __m128i, sha1nexte, __v4si)
__PORTICO_CALL2(__m128i, _mm_sha256msg1_epu32, __m128i, sha256msg1, __v4si)
__PORTICO_CALL2(__m128i, _mm_sha256msg2_epu32, __m128i, sha256msg2, __v4si)
__PORTICO_CALL3(__m128i, _mm_sha256rnds2_epu32, __m128i, sha256rnds2, __v4si)
#define _mm_sha1rnds4_epu32(a, b, function) \
  __PORTICO_IMMEDIATE2(__m128i, __m128i, sha1rnds4, __v4si, (a), (b), (function))

#endif
