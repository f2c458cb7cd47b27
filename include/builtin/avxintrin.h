/* <avxintrin.h>: the AVX intrinsics. */
#ifndef _AVXINTRIN_H_INCLUDED
#define _AVXINTRIN_H_INCLUDED

#include <smmintrin.h>

typedef float __m256 __attribute__((__vector_size__(32), __may_alias__));
typedef float __m256_u __attribute__((__vector_size__(32), __may_alias__, __aligned__(1)));
typedef double __m256d __attribute__((__vector_size__(32), __may_alias__));
typedef double __m256d_u __attribute__((__vector_size__(32), __may_alias__, __aligned__(1)));
typedef long long __m256i __attribute__((__vector_size__(32), __may_alias__));
typedef long long __m256i_u __attribute__((__vector_size__(32), __may_alias__, __aligned__(1)));

typedef char __v32qi __attribute__((__vector_size__(32)));
typedef signed char __v32qs __attribute__((__vector_size__(32)));
typedef unsigned char __v32qu __attribute__((__vector_size__(32)));
typedef short __v16hi __attribute__((__vector_size__(32)));
typedef unsigned short __v16hu __attribute__((__vector_size__(32)));
typedef int __v8si __attribute__((__vector_size__(32)));
typedef unsigned __v8su __attribute__((__vector_size__(32)));
typedef long long __v4di __attribute__((__vector_size__(32)));
typedef unsigned long long __v4du __attribute__((__vector_size__(32)));
typedef float __v8sf __attribute__((__vector_size__(32)));
typedef double __v4df __attribute__((__vector_size__(32)));

#undef __PORTICO_FEATURE
#define __PORTICO_FEATURE "avx"

__PORTICO_INTRINSIC __m256 _mm256_set_ps(float __e7, float __e6, float __e5, float __e4, float __e3,
    float __e2, float __e1, float __e0) {
  __v8sf __r = {__e0, __e1, __e2, __e3, __e4, __e5, __e6, __e7};
  return (__m256)__r;
}
__PORTICO_INTRINSIC __m256 _mm256_setr_ps(float __e0, float __e1, float __e2, float __e3, float __e4,
    float __e5, float __e6, float __e7) {
  __v8sf __r = {__e0, __e1, __e2, __e3, __e4, __e5, __e6, __e7};
  return (__m256)__r;
}
__PORTICO_INTRINSIC __m256 _mm256_set1_ps(float __a) {
  __v8sf __r = {__a, __a, __a, __a, __a, __a, __a, __a};
  return (__m256)__r;
}
__PORTICO_INTRINSIC __m256d _mm256_set_pd(double __e3, double __e2, double __e1, double __e0) {
  __v4df __r = {__e0, __e1, __e2, __e3};
  return (__m256d)__r;
}
__PORTICO_INTRINSIC __m256d _mm256_setr_pd(double __e0, double __e1, double __e2, double __e3) {
  __v4df __r = {__e0, __e1, __e2, __e3};
  return (__m256d)__r;
}
__PORTICO_INTRINSIC __m256d _mm256_set1_pd(double __a) {
  __v4df __r = {__a, __a, __a, __a};
  return (__m256d)__r;
}
__PORTICO_INTRINSIC __m256i _mm256_set_epi8(char __e31, char __e30, char __e29, char __e28, char __e27,
    char __e26, char __e25, char __e24, char __e23, char __e22, char __e21, char __e20, char __e19,
    char __e18, char __e17, char __e16, char __e15, char __e14, char __e13, char __e12, char __e11,
    char __e10, char __e9, char __e8, char __e7, char __e6, char __e5, char __e4, char __e3, char __e2,
    char __e1, char __e0) {
  __v32qi __r = {__e0, __e1, __e2, __e3, __e4, __e5, __e6, __e7, __e8, __e9, __e10, __e11, __e12, __e13,
      __e14, __e15, __e16, __e17, __e18, __e19, __e20, __e21, __e22, __e23, __e24, __e25, __e26, __e27, __e28,
      __e29, __e30, __e31};
  return (__m256i)__r;
}
__PORTICO_INTRINSIC __m256i _mm256_setr_epi8(char __e0, char __e1, char __e2, char __e3, char __e4, char __e5,
    char __e6, char __e7, char __e8, char __e9, char __e10, char __e11, char __e12, char __e13, char __e14,
    char __e15, char __e16, char __e17, char __e18, char __e19, char __e20, char __e21, char __e22,
    char __e23, char __e24, char __e25, char __e26, char __e27, char __e28, char __e29, char __e30,
    char __e31) {
  __v32qi __r = {__e0, __e1, __e2, __e3, __e4, __e5, __e6, __e7, __e8, __e9, __e10, __e11, __e12, __e13,
      __e14, __e15, __e16, __e17, __e18, __e19, __e20, __e21, __e22, __e23, __e24, __e25, __e26, __e27, __e28,
      __e29, __e30, __e31};
  return (__m256i)__r;
}
__PORTICO_INTRINSIC __m256i _mm256_set1_epi8(char __a) {
  __v32qi __r = {__a, __a, __a, __a, __a, __a, __a, __a, __a, __a, __a, __a, __a, __a, __a, __a, __a, __a,
      __a, __a, __a, __a, __a, __a, __a, __a, __a, __a, __a, __a, __a, __a};
  return (__m256i)__r;
}
__PORTICO_INTRINSIC __m256i _mm256_set_epi16(short __e15, short __e14, short __e13, short __e12, short __e11,
    short __e10, short __e9, short __e8, short __e7, short __e6, short __e5, short __e4, short __e3,
    short __e2, short __e1, short __e0) {
  __v16hi __r = {__e0, __e1, __e2, __e3, __e4, __e5, __e6, __e7, __e8, __e9, __e10, __e11, __e12, __e13,
      __e14, __e15};
  return (__m256i)__r;
}
__PORTICO_INTRINSIC __m256i _mm256_setr_epi16(short __e0, short __e1, short __e2, short __e3, short __e4,
    short __e5, short __e6, short __e7, short __e8, short __e9, short __e10, short __e11, short __e12,
    short __e13, short __e14, short __e15) {
  __v16hi __r = {__e0, __e1, __e2, __e3, __e4, __e5, __e6, __e7, __e8, __e9, __e10, __e11, __e12, __e13,
      __e14, __e15};
  return (__m256i)__r;
}
__PORTICO_INTRINSIC __m256i _mm256_set1_epi16(short __a) {
  __v16hi __r = {__a, __a, __a, __a, __a, __a, __a, __a, __a, __a, __a, __a, __a, __a, __a, __a};
  return (__m256i)__r;
}
__PORTICO_INTRINSIC __m256i _mm256_set_epi32(int __e7, int __e6, int __e5, int __e4, int __e3, int __e2,
    int __e1, int __e0) {
  __v8si __r = {__e0, __e1, __e2, __e3, __e4, __e5, __e6, __e7};
  return (__m256i)__r;
}
__PORTICO_INTRINSIC __m256i _mm256_setr_epi32(int __e0, int __e1, int __e2, int __e3, int __e4, int __e5,
    int __e6, int __e7) {
  __v8si __r = {__e0, __e1, __e2, __e3, __e4, __e5, __e6, __e7};
  return (__m256i)__r;
}
__PORTICO_INTRINSIC __m256i _mm256_set1_epi32(int __a) {
  __v8si __r = {__a, __a, __a, __a, __a, __a, __a, __a};
  return (__m256i)__r;
}
__PORTICO_INTRINSIC __m256i _mm256_set_epi64x(long long __e3, long long __e2, long long __e1, long long __e0)
    {
  __v4di __r = {__e0, __e1, __e2, __e3};
  return (__m256i)__r;
}
__PORTICO_INTRINSIC __m256i _mm256_setr_epi64x(long long __e0, long long __e1, long long __e2, long long __e3)
    {
  __v4di __r = {__e0, __e1, __e2, __e3};
  return (__m256i)__r;
}
__PORTICO_INTRINSIC __m256i _mm256_set1_epi64x(long long __a) {
  __v4di __r = {__a, __a, __a, __a};
  return (__m256i)__r;
}
__PORTICO_INTRINSIC __m256 _mm256_setzero_ps(void) { return _mm256_set1_ps(0); }
__PORTICO_INTRINSIC __m256 _mm256_undefined_ps(void) { return _mm256_set1_ps(0); }
__PORTICO_INTRINSIC __m256d _mm256_setzero_pd(void) { return _mm256_set1_pd(0); }
__PORTICO_INTRINSIC __m256d _mm256_undefined_pd(void) { return _mm256_set1_pd(0); }
__PORTICO_INTRINSIC __m256i _mm256_setzero_si256(void) { return _mm256_set1_epi64x(0); }
__PORTICO_INTRINSIC __m256i _mm256_undefined_si256(void) { return _mm256_set1_epi64x(0); }

__PORTICO_FUNCTION1(__m256d, _mm256_castps_pd, __m256, __a)
__PORTICO_FUNCTION1(__m256i, _mm256_castps_si256, __m256, __a)
__PORTICO_FUNCTION2(__m256, _mm256_setr_m128, __m128, __m128, __builtin_shufflevector(__a, __b,
    __PORTICO_FIRST_8))
__PORTICO_FUNCTION2(__m256, _mm256_set_m128, __m128, __m128, _mm256_setr_m128(__b, __a))
__PORTICO_FUNCTION1(__m128, _mm256_castps256_ps128, __m256, __builtin_shufflevector(__a, __a,
    __PORTICO_FIRST_4))
__PORTICO_FUNCTION1(__m256, _mm256_zextps128_ps256, __m128, _mm256_setr_m128(__a, _mm_setzero_ps()))
__PORTICO_FUNCTION1(__m256, _mm256_castps128_ps256, __m128, __builtin_shufflevector(__a, __a,
    __PORTICO_FIRST_4, -1, -1, -1, -1))
__PORTICO_FUNCTION1(__m256, _mm256_castpd_ps, __m256d, __a)
__PORTICO_FUNCTION1(__m256i, _mm256_castpd_si256, __m256d, __a)
__PORTICO_FUNCTION2(__m256d, _mm256_setr_m128d, __m128d, __m128d, __builtin_shufflevector(__a, __b,
    __PORTICO_FIRST_4))
__PORTICO_FUNCTION2(__m256d, _mm256_set_m128d, __m128d, __m128d, _mm256_setr_m128d(__b, __a))
__PORTICO_FUNCTION1(__m128d, _mm256_castpd256_pd128, __m256d, __builtin_shufflevector(__a, __a,
    __PORTICO_FIRST_2))
__PORTICO_FUNCTION1(__m256d, _mm256_zextpd128_pd256, __m128d, _mm256_setr_m128d(__a, _mm_setzero_pd()))
__PORTICO_FUNCTION1(__m256d, _mm256_castpd128_pd256, __m128d, __builtin_shufflevector(__a, __a,
    __PORTICO_FIRST_2, -1, -1))
__PORTICO_FUNCTION1(__m256, _mm256_castsi256_ps, __m256i, __a)
__PORTICO_FUNCTION1(__m256d, _mm256_castsi256_pd, __m256i, __a)
__PORTICO_FUNCTION2(__m256i, _mm256_setr_m128i, __m128i, __m128i, __builtin_shufflevector(__a, __b,
    __PORTICO_FIRST_4))
__PORTICO_FUNCTION2(__m256i, _mm256_set_m128i, __m128i, __m128i, _mm256_setr_m128i(__b, __a))
__PORTICO_FUNCTION1(__m128i, _mm256_castsi256_si128, __m256i, __builtin_shufflevector(__a, __a,
    __PORTICO_FIRST_2))
__PORTICO_FUNCTION1(__m256i, _mm256_zextsi128_si256, __m128i, _mm256_setr_m128i(__a, _mm_setzero_si128()))
__PORTICO_FUNCTION1(__m256i, _mm256_castsi128_si256, __m128i, __builtin_shufflevector(__a, __a,
    __PORTICO_FIRST_2, -1, -1))
__PORTICO_FUNCTION1(float, _mm256_cvtss_f32, __m256, __a[0])
__PORTICO_FUNCTION1(double, _mm256_cvtsd_f64, __m256d, __a[0])
__PORTICO_FUNCTION1(int, _mm256_cvtsi256_si32, __m256i, ((__v8si)__a)[0])
__PORTICO_FUNCTION2(int, _mm256_extract_epi8, __m256i, int, ((__v32qu)__a)[__b & 31])
__PORTICO_INSERT(__m256i, _mm256_insert_epi8, __v32qi, int, 31)
__PORTICO_FUNCTION2(int, _mm256_extract_epi16, __m256i, int, ((__v16hu)__a)[__b & 15])
__PORTICO_INSERT(__m256i, _mm256_insert_epi16, __v16hi, int, 15)
__PORTICO_FUNCTION2(int, _mm256_extract_epi32, __m256i, int, ((__v8si)__a)[__b & 7])
__PORTICO_INSERT(__m256i, _mm256_insert_epi32, __v8si, int, 7)
__PORTICO_FUNCTION2(long long, _mm256_extract_epi64, __m256i, int, ((__v4di)__a)[__b & 3])
__PORTICO_INSERT(__m256i, _mm256_insert_epi64, __v4di, long long, 3)

#define __PORTICO_PUT_HALF(Type, Half, builtin, Lanes, HalfLanes, a, b, which) \
  ((Type)__builtin_ia32_##builtin((Lanes)(Type)a, (HalfLanes)(Half)b, (int)which))
#define _mm256_extractf128_ps(a, which) \
  __PORTICO_IMMEDIATE1(__m128, __m256, vextractf128_ps256, __v8sf, (a), (which))
#define _mm256_insertf128_ps(a, b, which) \
  __PORTICO_PUT_HALF(__m256, __m128, vinsertf128_ps256, __v8sf, __v4sf, (a), (b), (which))
#define _mm256_permute2f128_ps(a, b, control) \
  __PORTICO_IMMEDIATE2(__m256, __m256, vperm2f128_ps256, __v8sf, (a), (b), (control))
#define _mm256_extractf128_pd(a, which) \
  __PORTICO_IMMEDIATE1(__m128d, __m256d, vextractf128_pd256, __v4df, (a), (which))
#define _mm256_insertf128_pd(a, b, which) \
  __PORTICO_PUT_HALF(__m256d, __m128d, vinsertf128_pd256, __v4df, __v2df, (a), (b), (which))
#define _mm256_permute2f128_pd(a, b, control) \
  __PORTICO_IMMEDIATE2(__m256d, __m256d, vperm2f128_pd256, __v4df, (a), (b), (control))
#define _mm256_extractf128_si256(a, which) \
  __PORTICO_IMMEDIATE1(__m128i, __m256i, vextractf128_si256, __v8si, (a), (which))
#define _mm256_insertf128_si256(a, b, which) \
  __PORTICO_PUT_HALF(__m256i, __m128i, vinsertf128_si256, __v8si, __v4si, (a), (b), (which))
#define _mm256_permute2f128_si256(a, b, control) \
  __PORTICO_IMMEDIATE2(__m256i, __m256i, vperm2f128_si256, __v8si, (a), (b), (control))

__PORTICO_FUNCTION1(__m256, _mm256_load_ps, const float *, *(const __m256 *)__a)
__PORTICO_FUNCTION1(__m256, _mm256_loadu_ps, const float *, *(const __m256_u *)__a)
__PORTICO_FUNCTION2(void, _mm256_store_ps, float *, __m256, *(__m256 *)__a = __b)
__PORTICO_FUNCTION2(void, _mm256_storeu_ps, float *, __m256, *(__m256_u *)__a = __b)
__PORTICO_FUNCTION2(void, _mm256_stream_ps, float *, __m256, __builtin_ia32_movntps256(__a, __b))
__PORTICO_FUNCTION2(__m256, _mm256_loadu2_m128, const float *, const float *,
    _mm256_set_m128(_mm_loadu_ps(__a), _mm_loadu_ps(__b)))
__PORTICO_FUNCTION3(void, _mm256_storeu2_m128, float *, float *, __m256, _mm_storeu_ps(__b,
    _mm256_castps256_ps128(__c)), _mm_storeu_ps(__a, _mm256_extractf128_ps(__c, 1)))

__PORTICO_FUNCTION1(__m256d, _mm256_load_pd, const double *, *(const __m256d *)__a)
__PORTICO_FUNCTION1(__m256d, _mm256_loadu_pd, const double *, *(const __m256d_u *)__a)
__PORTICO_FUNCTION2(void, _mm256_store_pd, double *, __m256d, *(__m256d *)__a = __b)
__PORTICO_FUNCTION2(void, _mm256_storeu_pd, double *, __m256d, *(__m256d_u *)__a = __b)
__PORTICO_FUNCTION2(void, _mm256_stream_pd, double *, __m256d, __builtin_ia32_movntpd256(__a, __b))
__PORTICO_FUNCTION2(__m256d, _mm256_loadu2_m128d, const double *, const double *,
    _mm256_set_m128d(_mm_loadu_pd(__a), _mm_loadu_pd(__b)))
__PORTICO_FUNCTION3(void, _mm256_storeu2_m128d, double *, double *, __m256d, _mm_storeu_pd(__b,
    _mm256_castpd256_pd128(__c)), _mm_storeu_pd(__a, _mm256_extractf128_pd(__c, 1)))

__PORTICO_FUNCTION1(__m256i, _mm256_load_si256, const __m256i *, *(const __m256i *)__a)
__PORTICO_FUNCTION1(__m256i, _mm256_loadu_si256, const __m256i_u *, *(const __m256i_u *)__a)
__PORTICO_FUNCTION2(void, _mm256_store_si256, __m256i *, __m256i, *(__m256i *)__a = __b)
__PORTICO_FUNCTION2(void, _mm256_storeu_si256, __m256i_u *, __m256i, *(__m256i_u *)__a = __b)
__PORTICO_FUNCTION2(void, _mm256_stream_si256, __m256i *, __m256i, __builtin_ia32_movntdq256((__v4di *)__a,
    __b))
__PORTICO_FUNCTION2(__m256i, _mm256_loadu2_m128i, const __m128i_u *, const __m128i_u *,
    _mm256_set_m128i(_mm_loadu_si128(__a), _mm_loadu_si128(__b)))
__PORTICO_FUNCTION3(void, _mm256_storeu2_m128i, __m128i_u *, __m128i_u *, __m256i, _mm_storeu_si128(__b,
    _mm256_castsi256_si128(__c)), _mm_storeu_si128(__a, _mm256_extractf128_si256(__c, 1)))
__PORTICO_CALL1(__m256i, _mm256_lddqu_si256, const __m256i *, lddqu256, const char *)
__PORTICO_FUNCTION1(__m128, _mm_broadcast_ss, const float *, _mm_load1_ps(__a))
__PORTICO_FUNCTION1(__m256, _mm256_broadcast_ss, const float *, _mm256_set1_ps(*(const
    __portico_unaligned_float *)__a))
__PORTICO_FUNCTION1(__m256d, _mm256_broadcast_sd, const double *, _mm256_set1_pd(*(const
    __portico_unaligned_double *)__a))
__PORTICO_FUNCTION1(__m256, _mm256_broadcast_ps, const __m128 *, _mm256_loadu2_m128((const float *)__a, (const
    float *)__a))
__PORTICO_FUNCTION1(__m256d, _mm256_broadcast_pd, const __m128d *, _mm256_loadu2_m128d((const double *)__a,
    (const double *)__a))

#define __PORTICO_MASKED(Type, load, store, Element, Mask, suffix, Lanes, MaskLanes) \
  __PORTICO_FUNCTION2(Type, load, const Element *, Mask, \
      __builtin_ia32_maskload##suffix((const Lanes *)__a, (MaskLanes)__b)) \
  __PORTICO_FUNCTION3(void, store, Element *, Mask, Type, \
      __builtin_ia32_maskstore##suffix((Lanes *)__a, (MaskLanes)__b, (Lanes)__c))
__PORTICO_MASKED(__m128, _mm_maskload_ps, _mm_maskstore_ps, float, __m128i, ps, __v4sf, __v4si)
__PORTICO_MASKED(__m128d, _mm_maskload_pd, _mm_maskstore_pd, double, __m128i, pd, __v2df, __v2di)
__PORTICO_MASKED(__m256, _mm256_maskload_ps, _mm256_maskstore_ps, float, __m256i, ps256, __v8sf, __v8si)
__PORTICO_MASKED(__m256d, _mm256_maskload_pd, _mm256_maskstore_pd, double, __m256i, pd256, __v4df, __v4di)

__PORTICO_OPERATOR(__m256, _mm256_add_ps, __v8sf, +)
__PORTICO_OPERATOR(__m256, _mm256_sub_ps, __v8sf, -)
__PORTICO_OPERATOR(__m256, _mm256_mul_ps, __v8sf, *)
__PORTICO_OPERATOR(__m256, _mm256_div_ps, __v8sf, /)
__PORTICO_OPERATOR(__m256, _mm256_and_ps, __v8su, &)
__PORTICO_OPERATOR(__m256, _mm256_or_ps, __v8su, |)
__PORTICO_OPERATOR(__m256, _mm256_xor_ps, __v8su, ^)
__PORTICO_FUNCTION2(__m256, _mm256_andnot_ps, __m256, __m256, ~(__v8su)__a & (__v8su)__b)
__PORTICO_CALL2(__m256, _mm256_addsub_ps, __m256, addsubps256, __v8sf)
__PORTICO_CALL2(__m256, _mm256_hadd_ps, __m256, haddps256, __v8sf)
__PORTICO_CALL2(__m256, _mm256_hsub_ps, __m256, hsubps256, __v8sf)
__PORTICO_CALL2(__m256, _mm256_max_ps, __m256, maxps256, __v8sf)
__PORTICO_CALL2(__m256, _mm256_min_ps, __m256, minps256, __v8sf)
__PORTICO_CALL1(__m256, _mm256_sqrt_ps, __m256, sqrtps256, __v8sf)
__PORTICO_CALL1(__m256, _mm256_rcp_ps, __m256, rcpps256, __v8sf)
__PORTICO_CALL1(__m256, _mm256_rsqrt_ps, __m256, rsqrtps256, __v8sf)
__PORTICO_CALL3(__m256, _mm256_blendv_ps, __m256, blendvps256, __v8sf)
__PORTICO_CALL1(int, _mm256_movemask_ps, __m256, movmskps256, __v8sf)
__PORTICO_CALL2(int, _mm_testz_ps, __m128, vtestzps, __v4sf)
__PORTICO_CALL2(int, _mm_testc_ps, __m128, vtestcps, __v4sf)
__PORTICO_CALL2(int, _mm_testnzc_ps, __m128, vtestnzcps, __v4sf)
__PORTICO_CALL2(int, _mm256_testz_ps, __m256, vtestzps256, __v8sf)
__PORTICO_CALL2(int, _mm256_testc_ps, __m256, vtestcps256, __v8sf)
__PORTICO_CALL2(int, _mm256_testnzc_ps, __m256, vtestnzcps256, __v8sf)
__PORTICO_SHUFFLE2(__m256, _mm256_unpacklo_ps, __v8sf, 0, 8, 1, 9, 4, 12, 5, 13)
__PORTICO_SHUFFLE2(__m256, _mm256_unpackhi_ps, __v8sf, 2, 10, 3, 11, 6, 14, 7, 15)
__PORTICO_SHUFFLE1(__m256, _mm256_movehdup_ps, __v8sf, 1, 1, 3, 3, 5, 5, 7, 7)
__PORTICO_SHUFFLE1(__m256, _mm256_moveldup_ps, __v8sf, 0, 0, 2, 2, 4, 4, 6, 6)
__PORTICO_FUNCTION2(__m128, _mm_permutevar_ps, __m128, __m128i, __builtin_ia32_vpermilvarps(__a, (__v4si)__b))
__PORTICO_FUNCTION2(__m256, _mm256_permutevar_ps, __m256, __m256i, __builtin_ia32_vpermilvarps256(__a,
    (__v8si)__b))
#define _mm_permute_ps(a, control) __PORTICO_IMMEDIATE1(__m128, __m128, vpermilps, __v4sf, (a), (control))
#define _mm256_permute_ps(a, control) \
  __PORTICO_IMMEDIATE1(__m256, __m256, vpermilps256, __v8sf, (a), (control))
#define _mm256_round_ps(a, mode) __PORTICO_IMMEDIATE1(__m256, __m256, roundps256, __v8sf, (a), (mode))
#define _mm256_ceil_ps(a) _mm256_round_ps((a), _MM_FROUND_CEIL)
#define _mm256_floor_ps(a) _mm256_round_ps((a), _MM_FROUND_FLOOR)
#define _mm256_blend_ps(a, b, control) \
  __PORTICO_IMMEDIATE2(__m256, __m256, blendps256, __v8sf, (a), (b), (control))
#define _mm256_shuffle_ps(a, b, control) \
  __PORTICO_IMMEDIATE2(__m256, __m256, shufps256, __v8sf, (a), (b), (control))
#define _mm256_dp_ps(a, b, control) __PORTICO_IMMEDIATE2(__m256, __m256, dpps256, __v8sf, (a), (b), (control))
#define _mm_cmp_ps(a, b, predicate) __PORTICO_IMMEDIATE2(__m128, __m128, cmpps, __v4sf, (a), (b), (predicate))
#define _mm_cmp_ss(a, b, predicate) __PORTICO_IMMEDIATE2(__m128, __m128, cmpss, __v4sf, (a), (b), (predicate))
#define _mm256_cmp_ps(a, b, predicate) \
  __PORTICO_IMMEDIATE2(__m256, __m256, cmpps256, __v8sf, (a), (b), (predicate))

__PORTICO_OPERATOR(__m256d, _mm256_add_pd, __v4df, +)
__PORTICO_OPERATOR(__m256d, _mm256_sub_pd, __v4df, -)
__PORTICO_OPERATOR(__m256d, _mm256_mul_pd, __v4df, *)
__PORTICO_OPERATOR(__m256d, _mm256_div_pd, __v4df, /)
__PORTICO_OPERATOR(__m256d, _mm256_and_pd, __v4du, &)
__PORTICO_OPERATOR(__m256d, _mm256_or_pd, __v4du, |)
__PORTICO_OPERATOR(__m256d, _mm256_xor_pd, __v4du, ^)
__PORTICO_FUNCTION2(__m256d, _mm256_andnot_pd, __m256d, __m256d, ~(__v4du)__a & (__v4du)__b)
__PORTICO_CALL2(__m256d, _mm256_addsub_pd, __m256d, addsubpd256, __v4df)
__PORTICO_CALL2(__m256d, _mm256_hadd_pd, __m256d, haddpd256, __v4df)
__PORTICO_CALL2(__m256d, _mm256_hsub_pd, __m256d, hsubpd256, __v4df)
__PORTICO_CALL2(__m256d, _mm256_max_pd, __m256d, maxpd256, __v4df)
__PORTICO_CALL2(__m256d, _mm256_min_pd, __m256d, minpd256, __v4df)
__PORTICO_CALL1(__m256d, _mm256_sqrt_pd, __m256d, sqrtpd256, __v4df)
__PORTICO_CALL3(__m256d, _mm256_blendv_pd, __m256d, blendvpd256, __v4df)
__PORTICO_CALL1(int, _mm256_movemask_pd, __m256d, movmskpd256, __v4df)
__PORTICO_CALL2(int, _mm_testz_pd, __m128d, vtestzpd, __v2df)
__PORTICO_CALL2(int, _mm_testc_pd, __m128d, vtestcpd, __v2df)
__PORTICO_CALL2(int, _mm_testnzc_pd, __m128d, vtestnzcpd, __v2df)
__PORTICO_CALL2(int, _mm256_testz_pd, __m256d, vtestzpd256, __v4df)
__PORTICO_CALL2(int, _mm256_testc_pd, __m256d, vtestcpd256, __v4df)
__PORTICO_CALL2(int, _mm256_testnzc_pd, __m256d, vtestnzcpd256, __v4df)
__PORTICO_SHUFFLE2(__m256d, _mm256_unpacklo_pd, __v4df, 0, 4, 2, 6)
__PORTICO_SHUFFLE2(__m256d, _mm256_unpackhi_pd, __v4df, 1, 5, 3, 7)
__PORTICO_SHUFFLE1(__m256d, _mm256_movedup_pd, __v4df, 0, 0, 2, 2)
__PORTICO_FUNCTION2(__m128d, _mm_permutevar_pd, __m128d, __m128i, __builtin_ia32_vpermilvarpd(__a,
    (__v2di)__b))
__PORTICO_FUNCTION2(__m256d, _mm256_permutevar_pd, __m256d, __m256i, __builtin_ia32_vpermilvarpd256(__a,
    (__v4di)__b))
#define _mm_permute_pd(a, control) __PORTICO_IMMEDIATE1(__m128d, __m128d, vpermilpd, __v2df, (a), (control))
#define _mm256_permute_pd(a, control) \
  __PORTICO_IMMEDIATE1(__m256d, __m256d, vpermilpd256, __v4df, (a), (control))
#define _mm256_round_pd(a, mode) __PORTICO_IMMEDIATE1(__m256d, __m256d, roundpd256, __v4df, (a), (mode))
#define _mm256_ceil_pd(a) _mm256_round_pd((a), _MM_FROUND_CEIL)
#define _mm256_floor_pd(a) _mm256_round_pd((a), _MM_FROUND_FLOOR)
#define _mm256_blend_pd(a, b, control) \
  __PORTICO_IMMEDIATE2(__m256d, __m256d, blendpd256, __v4df, (a), (b), (control))
#define _mm256_shuffle_pd(a, b, control) \
  __PORTICO_IMMEDIATE2(__m256d, __m256d, shufpd256, __v4df, (a), (b), (control))
#define _mm_cmp_pd(a, b, predicate) \
  __PORTICO_IMMEDIATE2(__m128d, __m128d, cmppd, __v2df, (a), (b), (predicate))
#define _mm_cmp_sd(a, b, predicate) \
  __PORTICO_IMMEDIATE2(__m128d, __m128d, cmpsd, __v2df, (a), (b), (predicate))
#define _mm256_cmp_pd(a, b, predicate) \
  __PORTICO_IMMEDIATE2(__m256d, __m256d, cmppd256, __v4df, (a), (b), (predicate))

__PORTICO_CALL2(int, _mm256_testz_si256, __m256i, ptestz256, __v4di)
__PORTICO_CALL2(int, _mm256_testc_si256, __m256i, ptestc256, __v4di)
__PORTICO_CALL2(int, _mm256_testnzc_si256, __m256i, ptestnzc256, __v4di)
__PORTICO_FUNCTION1(__m256, _mm256_cvtepi32_ps, __m256i, __builtin_convertvector((__v8si)__a, __v8sf))
__PORTICO_FUNCTION1(__m256d, _mm256_cvtepi32_pd, __m128i, __builtin_convertvector((__v4si)__a, __v4df))
__PORTICO_FUNCTION1(__m256d, _mm256_cvtps_pd, __m128, __builtin_convertvector((__v4sf)__a, __v4df))
__PORTICO_CALL1(__m128, _mm256_cvtpd_ps, __m256d, cvtpd2ps256, __v4df)
__PORTICO_CALL1(__m128i, _mm256_cvtpd_epi32, __m256d, cvtpd2dq256, __v4df)
__PORTICO_CALL1(__m128i, _mm256_cvttpd_epi32, __m256d, cvttpd2dq256, __v4df)
__PORTICO_CALL1(__m256i, _mm256_cvtps_epi32, __m256, cvtps2dq256, __v8sf)
__PORTICO_CALL1(__m256i, _mm256_cvttps_epi32, __m256, cvttps2dq256, __v8sf)
__PORTICO_INTRINSIC void _mm256_zeroall(void) { __builtin_ia32_vzeroall(); }
__PORTICO_INTRINSIC void _mm256_zeroupper(void) { __builtin_ia32_vzeroupper(); }

#define _CMP_EQ_OQ 0x00
#define _CMP_LT_OS 0x01
#define _CMP_LE_OS 0x02
#define _CMP_UNORD_Q 0x03
#define _CMP_NEQ_UQ 0x04
#define _CMP_NLT_US 0x05
#define _CMP_NLE_US 0x06
#define _CMP_ORD_Q 0x07
#define _CMP_EQ_UQ 0x08
#define _CMP_NGE_US 0x09
#define _CMP_NGT_US 0x0a
#define _CMP_FALSE_OQ 0x0b
#define _CMP_NEQ_OQ 0x0c
#define _CMP_GE_OS 0x0d
#define _CMP_GT_OS 0x0e
#define _CMP_TRUE_UQ 0x0f
#define _CMP_EQ_OS 0x10
#define _CMP_LT_OQ 0x11
#define _CMP_LE_OQ 0x12
#define _CMP_UNORD_S 0x13
#define _CMP_NEQ_US 0x14
#define _CMP_NLT_UQ 0x15
#define _CMP_NLE_UQ 0x16
#define _CMP_ORD_S 0x17
#define _CMP_EQ_US 0x18
#define _CMP_NGE_UQ 0x19
#define _CMP_NGT_UQ 0x1a
#define _CMP_FALSE_OS 0x1b
#define _CMP_NEQ_OS 0x1c
#define _CMP_GE_OQ 0x1d
#define _CMP_GT_OQ 0x1e
#define _CMP_TRUE_US 0x1f

#endif
