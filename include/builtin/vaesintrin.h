/* <vaesintrin.h>: AES on 256 bits. */
#ifndef _VAESINTRIN_H_INCLUDED
#define _VAESINTRIN_H_INCLUDED

#include <avxintrin.h>

#undef __PORTICO_FEATURE
#define __PORTICO_FEATURE "vaes"

__PORTICO_CALL2(__m256i, _mm256_aesdec_epi128, __m256i, vaesdec_v32qi, __v32qi)
__PORTICO_CALL2(__m256i, _mm256_aesdeclast_epi128, __m256i, vaesdeclast_v32qi, __v32qi)
__PORTICO_CALL2(__m256i, _mm256_aesenc_epi128, __m256i, vaesenc_v32qi, __v32qi)
__PORTICO_CALL2(__m256i, _mm256_aesenclast_epi128, __m256i, vaesenclast_v32qi, __v32qi)

#endif
