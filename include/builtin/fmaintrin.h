/* <fmaintrin.h>: the FMA intrinsics. */
#ifndef _FMAINTRIN_H_INCLUDED
#define _FMAINTRIN_H_INCLUDED

#include <avxintrin.h>

#undef __PORTICO_FEATURE
#define __PORTICO_FEATURE "fma"

#define __PORTICO_FUSED(Type, name, builtin, product, addend) \
  __PORTICO_FUNCTION3(Type, name, Type, Type, Type, __builtin_ia32_##builtin(__a, product __b, addend \
      __c))

__PORTICO_FUSED(__m128, _mm_fmadd_ps, vfmaddps, +, +)
__PORTICO_FUSED(__m128, _mm_fmsub_ps, vfmaddps, +, -)
__PORTICO_FUSED(__m128, _mm_fnmadd_ps, vfmaddps, -, +)
__PORTICO_FUSED(__m128, _mm_fnmsub_ps, vfmaddps, -, -)
__PORTICO_FUSED(__m128, _mm_fmaddsub_ps, vfmaddsubps, +, +)
__PORTICO_FUSED(__m128, _mm_fmsubadd_ps, vfmaddsubps, +, -)

__PORTICO_FUSED(__m128d, _mm_fmadd_pd, vfmaddpd, +, +)
__PORTICO_FUSED(__m128d, _mm_fmsub_pd, vfmaddpd, +, -)
__PORTICO_FUSED(__m128d, _mm_fnmadd_pd, vfmaddpd, -, +)
__PORTICO_FUSED(__m128d, _mm_fnmsub_pd, vfmaddpd, -, -)
__PORTICO_FUSED(__m128d, _mm_fmaddsub_pd, vfmaddsubpd, +, +)
__PORTICO_FUSED(__m128d, _mm_fmsubadd_pd, vfmaddsubpd, +, -)

__PORTICO_FUSED(__m256, _mm256_fmadd_ps, vfmaddps256, +, +)
__PORTICO_FUSED(__m256, _mm256_fmsub_ps, vfmaddps256, +, -)
__PORTICO_FUSED(__m256, _mm256_fnmadd_ps, vfmaddps256, -, +)
__PORTICO_FUSED(__m256, _mm256_fnmsub_ps, vfmaddps256, -, -)
__PORTICO_FUSED(__m256, _mm256_fmaddsub_ps, vfmaddsubps256, +, +)
__PORTICO_FUSED(__m256, _mm256_fmsubadd_ps, vfmaddsubps256, +, -)

__PORTICO_FUSED(__m256d, _mm256_fmadd_pd, vfmaddpd256, +, +)
__PORTICO_FUSED(__m256d, _mm256_fmsub_pd, vfmaddpd256, +, -)
__PORTICO_FUSED(__m256d, _mm256_fnmadd_pd, vfmaddpd256, -, +)
__PORTICO_FUSED(__m256d, _mm256_fnmsub_pd, vfmaddpd256, -, -)
__PORTICO_FUSED(__m256d, _mm256_fmaddsub_pd, vfmaddsubpd256, +, +)
__PORTICO_FUSED(__m256d, _mm256_fmsubadd_pd, vfmaddsubpd256, +, -)

__PORTICO_FUSED(__m128, _mm_fmadd_ss, vfmaddss3, +, +)
__PORTICO_FUSED(__m128, _mm_fmsub_ss, vfmaddss3, +, -)
__PORTICO_FUSED(__m128, _mm_fnmadd_ss, vfmaddss3, -, +)
__PORTICO_FUSED(__m128, _mm_fnmsub_ss, vfmaddss3, -, -)

__PORTICO_FUSED(__m128d, _mm_fmadd_sd, vfmaddsd3, +, +)
__PORTICO_FUSED(__m128d, _mm_fmsub_sd, vfmaddsd3, +, -)
__PORTICO_FUSED(__m128d, _mm_fnmadd_sd, vfmaddsd3, -, +)
__PORTICO_FUSED(__m128d, _mm_fnmsub_sd, vfmaddsd3, -, -)

#endif
