/* <vpclmulqdqintrin.h>: carry-less multiplication on 256 bits. */
#ifndef _VPCLMULQDQINTRIN_H_INCLUDED
#define _VPCLMULQDQINTRIN_H_INCLUDED

#include <avxintrin.h>

#define _mm256_clmulepi64_epi128(a, b, halves) \
  __PORTICO_IMMEDIATE2(__m256i, __m256i, vpclmulqdq_v4di, __v4di, (a), (b), (halves))

#endif
