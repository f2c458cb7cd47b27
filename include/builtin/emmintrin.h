/* <emmintrin.h>: the SSE2 intrinsics. */
#ifndef _EMMINTRIN_H_INCLUDED
#define _EMMINTRIN_H_INCLUDED

#include <xmmintrin.h>

#undef __PORTICO_FEATURE
#define __PORTICO_FEATURE "sse2"

typedef double __m128d __attribute__((__vector_size__(16), __may_alias__));
typedef double __m128d_u __attribute__((__vector_size__(16), __may_alias__, __aligned__(1)));
typedef long long __m128i __attribute__((__vector_size__(16), __may_alias__));
typedef long long __m128i_u __attribute__((__vector_size__(16), __may_alias__, __aligned__(1)));
typedef double __portico_unaligned_double __attribute__((__may_alias__, __aligned__(1)));
typedef unsigned short __portico_unaligned_16 __attribute__((__may_alias__, __aligned__(1)));
typedef int __portico_unaligned_32 __attribute__((__may_alias__, __aligned__(1)));
typedef long long __portico_unaligned_64 __attribute__((__may_alias__, __aligned__(1)));

__PORTICO_INTRINSIC __m128d _mm_add_pd(__m128d __a, __m128d __b) { return __a + __b; }
__PORTICO_INTRINSIC __m128d _mm_add_sd(__m128d __a, __m128d __b) {
  __a[0] += __b[0];
  return __a;
}
__PORTICO_INTRINSIC __m128d _mm_sub_pd(__m128d __a, __m128d __b) { return __a - __b; }
__PORTICO_INTRINSIC __m128d _mm_sub_sd(__m128d __a, __m128d __b) {
  __a[0] -= __b[0];
  return __a;
}
__PORTICO_INTRINSIC __m128d _mm_mul_pd(__m128d __a, __m128d __b) { return __a * __b; }
__PORTICO_INTRINSIC __m128d _mm_mul_sd(__m128d __a, __m128d __b) {
  __a[0] *= __b[0];
  return __a;
}
__PORTICO_INTRINSIC __m128d _mm_div_pd(__m128d __a, __m128d __b) { return __a / __b; }
__PORTICO_INTRINSIC __m128d _mm_div_sd(__m128d __a, __m128d __b) {
  __a[0] /= __b[0];
  return __a;
}
__PORTICO_INTRINSIC __m128d _mm_min_pd(__m128d __a, __m128d __b) { return __builtin_ia32_minpd(__a, __b); }
__PORTICO_INTRINSIC __m128d _mm_min_sd(__m128d __a, __m128d __b) { return __builtin_ia32_minsd(__a, __b); }
__PORTICO_INTRINSIC __m128d _mm_max_pd(__m128d __a, __m128d __b) { return __builtin_ia32_maxpd(__a, __b); }
__PORTICO_INTRINSIC __m128d _mm_max_sd(__m128d __a, __m128d __b) { return __builtin_ia32_maxsd(__a, __b); }
__PORTICO_INTRINSIC __m128d _mm_and_pd(__m128d __a, __m128d __b) {
  return (__m128d)((__v2du)__a & (__v2du)__b);
}
__PORTICO_INTRINSIC __m128d _mm_or_pd(__m128d __a, __m128d __b) {
  return (__m128d)((__v2du)__a | (__v2du)__b);
}
__PORTICO_INTRINSIC __m128d _mm_xor_pd(__m128d __a, __m128d __b) {
  return (__m128d)((__v2du)__a ^ (__v2du)__b);
}
__PORTICO_INTRINSIC __m128d _mm_andnot_pd(__m128d __a, __m128d __b) {
  return (__m128d)(~(__v2du)__a & (__v2du)__b);
}
__PORTICO_INTRINSIC __m128d _mm_move_sd(__m128d __a, __m128d __b) {
  __a[0] = __b[0];
  return __a;
}

__PORTICO_INTRINSIC __m128d _mm_cmpeq_pd(__m128d __a, __m128d __b) {
  return __builtin_ia32_cmpeqpd(__a, __b);
}
__PORTICO_INTRINSIC __m128d _mm_cmplt_pd(__m128d __a, __m128d __b) {
  return __builtin_ia32_cmpltpd(__a, __b);
}
__PORTICO_INTRINSIC __m128d _mm_cmple_pd(__m128d __a, __m128d __b) {
  return __builtin_ia32_cmplepd(__a, __b);
}
__PORTICO_INTRINSIC __m128d _mm_cmpneq_pd(__m128d __a, __m128d __b) {
  return __builtin_ia32_cmpneqpd(__a, __b);
}
__PORTICO_INTRINSIC __m128d _mm_cmpnlt_pd(__m128d __a, __m128d __b) {
  return __builtin_ia32_cmpnltpd(__a, __b);
}
__PORTICO_INTRINSIC __m128d _mm_cmpnle_pd(__m128d __a, __m128d __b) {
  return __builtin_ia32_cmpnlepd(__a, __b);
}
__PORTICO_INTRINSIC __m128d _mm_cmpord_pd(__m128d __a, __m128d __b) {
  return __builtin_ia32_cmpordpd(__a, __b);
}
__PORTICO_INTRINSIC __m128d _mm_cmpunord_pd(__m128d __a, __m128d __b) {
  return __builtin_ia32_cmpunordpd(__a, __b);
}
__PORTICO_INTRINSIC __m128d _mm_cmpgt_pd(__m128d __a, __m128d __b) { return _mm_cmplt_pd(__b, __a); }
__PORTICO_INTRINSIC __m128d _mm_cmpge_pd(__m128d __a, __m128d __b) { return _mm_cmple_pd(__b, __a); }
__PORTICO_INTRINSIC __m128d _mm_cmpngt_pd(__m128d __a, __m128d __b) { return _mm_cmpnlt_pd(__b, __a); }
__PORTICO_INTRINSIC __m128d _mm_cmpnge_pd(__m128d __a, __m128d __b) { return _mm_cmpnle_pd(__b, __a); }
__PORTICO_INTRINSIC __m128d _mm_cmpeq_sd(__m128d __a, __m128d __b) {
  return __builtin_ia32_cmpeqsd(__a, __b);
}
__PORTICO_INTRINSIC __m128d _mm_cmplt_sd(__m128d __a, __m128d __b) {
  return __builtin_ia32_cmpltsd(__a, __b);
}
__PORTICO_INTRINSIC __m128d _mm_cmple_sd(__m128d __a, __m128d __b) {
  return __builtin_ia32_cmplesd(__a, __b);
}
__PORTICO_INTRINSIC __m128d _mm_cmpneq_sd(__m128d __a, __m128d __b) {
  return __builtin_ia32_cmpneqsd(__a, __b);
}
__PORTICO_INTRINSIC __m128d _mm_cmpnlt_sd(__m128d __a, __m128d __b) {
  return __builtin_ia32_cmpnltsd(__a, __b);
}
__PORTICO_INTRINSIC __m128d _mm_cmpnle_sd(__m128d __a, __m128d __b) {
  return __builtin_ia32_cmpnlesd(__a, __b);
}
__PORTICO_INTRINSIC __m128d _mm_cmpord_sd(__m128d __a, __m128d __b) {
  return __builtin_ia32_cmpordsd(__a, __b);
}
__PORTICO_INTRINSIC __m128d _mm_cmpunord_sd(__m128d __a, __m128d __b) {
  return __builtin_ia32_cmpunordsd(__a, __b);
}
__PORTICO_INTRINSIC __m128d _mm_cmpgt_sd(__m128d __a, __m128d __b) {
  return _mm_move_sd(__a, _mm_cmplt_sd(__b, __a));
}
__PORTICO_INTRINSIC __m128d _mm_cmpge_sd(__m128d __a, __m128d __b) {
  return _mm_move_sd(__a, _mm_cmple_sd(__b, __a));
}
__PORTICO_INTRINSIC __m128d _mm_cmpngt_sd(__m128d __a, __m128d __b) {
  return _mm_move_sd(__a, _mm_cmpnlt_sd(__b, __a));
}
__PORTICO_INTRINSIC __m128d _mm_cmpnge_sd(__m128d __a, __m128d __b) {
  return _mm_move_sd(__a, _mm_cmpnle_sd(__b, __a));
}
__PORTICO_INTRINSIC int _mm_comieq_sd(__m128d __a, __m128d __b) { return __builtin_ia32_comisdeq(__a, __b); }
__PORTICO_INTRINSIC int _mm_comilt_sd(__m128d __a, __m128d __b) { return __builtin_ia32_comisdlt(__a, __b); }
__PORTICO_INTRINSIC int _mm_comile_sd(__m128d __a, __m128d __b) { return __builtin_ia32_comisdle(__a, __b); }
__PORTICO_INTRINSIC int _mm_comigt_sd(__m128d __a, __m128d __b) { return __builtin_ia32_comisdgt(__a, __b); }
__PORTICO_INTRINSIC int _mm_comige_sd(__m128d __a, __m128d __b) { return __builtin_ia32_comisdge(__a, __b); }
__PORTICO_INTRINSIC int _mm_comineq_sd(__m128d __a, __m128d __b) {
  return __builtin_ia32_comisdneq(__a, __b);
}
__PORTICO_INTRINSIC int _mm_ucomieq_sd(__m128d __a, __m128d __b) {
  return __builtin_ia32_ucomisdeq(__a, __b);
}
__PORTICO_INTRINSIC int _mm_ucomilt_sd(__m128d __a, __m128d __b) {
  return __builtin_ia32_ucomisdlt(__a, __b);
}
__PORTICO_INTRINSIC int _mm_ucomile_sd(__m128d __a, __m128d __b) {
  return __builtin_ia32_ucomisdle(__a, __b);
}
__PORTICO_INTRINSIC int _mm_ucomigt_sd(__m128d __a, __m128d __b) {
  return __builtin_ia32_ucomisdgt(__a, __b);
}
__PORTICO_INTRINSIC int _mm_ucomige_sd(__m128d __a, __m128d __b) {
  return __builtin_ia32_ucomisdge(__a, __b);
}
__PORTICO_INTRINSIC int _mm_ucomineq_sd(__m128d __a, __m128d __b) {
  return __builtin_ia32_ucomisdneq(__a, __b);
}
__PORTICO_INTRINSIC int _mm_movemask_pd(__m128d __a) { return __builtin_ia32_movmskpd(__a); }

__PORTICO_INTRINSIC __m128d _mm_set_pd(double __e1, double __e0) {
  __m128d __r = {__e0, __e1};
  return __r;
}
__PORTICO_INTRINSIC __m128d _mm_setr_pd(double __e0, double __e1) {
  __m128d __r = {__e0, __e1};
  return __r;
}
__PORTICO_INTRINSIC __m128d _mm_set1_pd(double __a) { return _mm_set_pd(__a, __a); }
__PORTICO_INTRINSIC __m128d _mm_set_sd(double __a) { return _mm_setr_pd(__a, 0); }
__PORTICO_INTRINSIC __m128d _mm_setzero_pd(void) { return _mm_set1_pd(0); }
__PORTICO_INTRINSIC __m128d _mm_undefined_pd(void) { return _mm_setzero_pd(); }
__PORTICO_INTRINSIC __m128d _mm_unpacklo_pd(__m128d __a, __m128d __b) {
  return __builtin_shufflevector(__a, __b, 0, 2);
}
__PORTICO_INTRINSIC __m128d _mm_unpackhi_pd(__m128d __a, __m128d __b) {
  return __builtin_shufflevector(__a, __b, 1, 3);
}

__PORTICO_INTRINSIC __m128d _mm_load_pd(const double *__p) { return *(const __m128d *)__p; }
__PORTICO_INTRINSIC __m128d _mm_loadu_pd(const double *__p) { return *(const __m128d_u *)__p; }
__PORTICO_INTRINSIC __m128d _mm_load_sd(const double *__p) {
  return _mm_set_sd(*(const __portico_unaligned_double *)__p);
}
__PORTICO_INTRINSIC __m128d _mm_load1_pd(const double *__p) {
  return _mm_set1_pd(*(const __portico_unaligned_double *)__p);
}
__PORTICO_INTRINSIC __m128d _mm_loadr_pd(const double *__p) {
  __m128d __a = _mm_load_pd(__p);
  return __builtin_shufflevector(__a, __a, 1, 0);
}
__PORTICO_INTRINSIC void _mm_store_pd(double *__p, __m128d __a) { *(__m128d *)__p = __a; }
__PORTICO_INTRINSIC void _mm_storeu_pd(double *__p, __m128d __a) { *(__m128d_u *)__p = __a; }
__PORTICO_INTRINSIC void _mm_store_sd(double *__p, __m128d __a) {
  *(__portico_unaligned_double *)__p = __a[0];
}
__PORTICO_INTRINSIC void _mm_store1_pd(double *__p, __m128d __a) { _mm_storeu_pd(__p, _mm_set1_pd(__a[0])); }
__PORTICO_INTRINSIC void _mm_storer_pd(double *__p, __m128d __a) {
  _mm_store_pd(__p, __builtin_shufflevector(__a, __a, 1, 0));
}
__PORTICO_INTRINSIC void _mm_stream_pd(double *__p, __m128d __a) { __builtin_ia32_movntpd(__p, __a); }

__PORTICO_INTRINSIC double _mm_cvtsd_f64(__m128d __a) { return __a[0]; }
__PORTICO_INTRINSIC int _mm_cvtsd_si32(__m128d __a) { return __builtin_ia32_cvtsd2si(__a); }
__PORTICO_INTRINSIC int _mm_cvttsd_si32(__m128d __a) { return __builtin_ia32_cvttsd2si(__a); }
__PORTICO_INTRINSIC __m128d _mm_cvtsi32_sd(__m128d __a, int __b) {
  __a[0] = (double)__b;
  return __a;
}
#ifdef __x86_64__
__PORTICO_INTRINSIC long long _mm_cvtsd_si64(__m128d __a) { return __builtin_ia32_cvtsd2si64(__a); }
__PORTICO_INTRINSIC long long _mm_cvttsd_si64(__m128d __a) { return __builtin_ia32_cvttsd2si64(__a); }
__PORTICO_INTRINSIC __m128d _mm_cvtsi64_sd(__m128d __a, long long __b) {
  __a[0] = (double)__b;
  return __a;
}
#define _mm_cvtsd_si64x _mm_cvtsd_si64
#define _mm_cvttsd_si64x _mm_cvttsd_si64
#define _mm_cvtsi64x_sd _mm_cvtsi64_sd
#endif
__PORTICO_INTRINSIC __m128d _mm_sqrt_pd(__m128d __a) { return __builtin_ia32_sqrtpd(__a); }
__PORTICO_INTRINSIC __m128d _mm_sqrt_sd(__m128d __a, __m128d __b) {
  return _mm_move_sd(__a, __builtin_ia32_sqrtsd(__b));
}
__PORTICO_INTRINSIC __m128d _mm_loadl_pd(__m128d __a, const double *__p) {
  __a[0] = *(const __portico_unaligned_double *)__p;
  return __a;
}
__PORTICO_INTRINSIC void _mm_storel_pd(double *__p, __m128d __a) {
  *(__portico_unaligned_double *)__p = __a[0];
}
__PORTICO_INTRINSIC __m128d _mm_loadh_pd(__m128d __a, const double *__p) {
  __a[1] = *(const __portico_unaligned_double *)__p;
  return __a;
}
__PORTICO_INTRINSIC void _mm_storeh_pd(double *__p, __m128d __a) {
  *(__portico_unaligned_double *)__p = __a[1];
}

__PORTICO_INTRINSIC __m128i _mm_cvtpd_epi32(__m128d __a) { return (__m128i)__builtin_ia32_cvtpd2dq(__a); }
__PORTICO_INTRINSIC __m128i _mm_cvtps_epi32(__m128 __a) { return (__m128i)__builtin_ia32_cvtps2dq(__a); }
__PORTICO_INTRINSIC __m64 _mm_cvtpd_pi32(__m128d __a) {
  return __portico_low_half(__builtin_ia32_cvtpd2dq(__a));
}
__PORTICO_INTRINSIC __m128i _mm_cvttpd_epi32(__m128d __a) { return (__m128i)__builtin_ia32_cvttpd2dq(__a); }
__PORTICO_INTRINSIC __m128i _mm_cvttps_epi32(__m128 __a) { return (__m128i)__builtin_ia32_cvttps2dq(__a); }
__PORTICO_INTRINSIC __m64 _mm_cvttpd_pi32(__m128d __a) {
  return __portico_low_half(__builtin_ia32_cvttpd2dq(__a));
}
__PORTICO_INTRINSIC __m128 _mm_cvtpd_ps(__m128d __a) { return __builtin_ia32_cvtpd2ps(__a); }
__PORTICO_INTRINSIC __m128d _mm_cvtps_pd(__m128 __a) {
  return __builtin_convertvector(__builtin_shufflevector(__a, __a, 0, 1), __v2df);
}
__PORTICO_INTRINSIC __m128d _mm_cvtpi32_pd(__m64 __a) { return __builtin_convertvector((__v2si)__a, __v2df); }
__PORTICO_INTRINSIC __m128d _mm_cvtepi32_pd(__m128i __a) {
  return _mm_cvtpi32_pd(__portico_low_half((__v4si)__a));
}
__PORTICO_INTRINSIC __m128 _mm_cvtepi32_ps(__m128i __a) {
  return __builtin_convertvector((__v4si)__a, __v4sf);
}
__PORTICO_INTRINSIC __m128 _mm_cvtsd_ss(__m128 __a, __m128d __b) {
  __a[0] = (float)__b[0];
  return __a;
}
__PORTICO_INTRINSIC __m128d _mm_cvtss_sd(__m128d __a, __m128 __b) {
  __a[0] = __b[0];
  return __a;
}
__PORTICO_INTRINSIC __m128d _mm_castps_pd(__m128 __a) { return (__m128d)__a; }
__PORTICO_INTRINSIC __m128i _mm_castps_si128(__m128 __a) { return (__m128i)__a; }
__PORTICO_INTRINSIC __m128 _mm_castpd_ps(__m128d __a) { return (__m128)__a; }
__PORTICO_INTRINSIC __m128i _mm_castpd_si128(__m128d __a) { return (__m128i)__a; }
__PORTICO_INTRINSIC __m128 _mm_castsi128_ps(__m128i __a) { return (__m128)__a; }
__PORTICO_INTRINSIC __m128d _mm_castsi128_pd(__m128i __a) { return (__m128d)__a; }

__PORTICO_INTRINSIC __m128i _mm_set_epi64x(long long __e1, long long __e0) {
  __m128i __r = {__e0, __e1};
  return __r;
}
__PORTICO_INTRINSIC __m128i _mm_set1_epi64x(long long __a) { return _mm_set_epi64x(__a, __a); }
__PORTICO_INTRINSIC __m128i _mm_set_epi32(int __e3, int __e2, int __e1, int __e0) {
  __v4si __r = {__e0, __e1, __e2, __e3};
  return (__m128i)__r;
}
__PORTICO_INTRINSIC __m128i _mm_setr_epi32(int __e0, int __e1, int __e2, int __e3) {
  __v4si __r = {__e0, __e1, __e2, __e3};
  return (__m128i)__r;
}
__PORTICO_INTRINSIC __m128i _mm_set1_epi32(int __a) { return _mm_set_epi32(__a, __a, __a, __a); }
__PORTICO_INTRINSIC __m128i _mm_set_epi16(short __e7, short __e6, short __e5, short __e4, short __e3,
    short __e2, short __e1, short __e0) {
  __v8hi __r = {__e0, __e1, __e2, __e3, __e4, __e5, __e6, __e7};
  return (__m128i)__r;
}
__PORTICO_INTRINSIC __m128i _mm_setr_epi16(short __e0, short __e1, short __e2, short __e3, short __e4,
    short __e5, short __e6, short __e7) {
  __v8hi __r = {__e0, __e1, __e2, __e3, __e4, __e5, __e6, __e7};
  return (__m128i)__r;
}
__PORTICO_INTRINSIC __m128i _mm_set1_epi16(short __a) {
  return _mm_set_epi16(__a, __a, __a, __a, __a, __a, __a, __a);
}
__PORTICO_INTRINSIC __m128i _mm_set_epi8(char __e15, char __e14, char __e13, char __e12, char __e11,
    char __e10, char __e9, char __e8, char __e7, char __e6, char __e5, char __e4, char __e3, char __e2,
    char __e1, char __e0) {
  __v16qi __r = {__e0, __e1, __e2, __e3, __e4, __e5, __e6, __e7, __e8, __e9, __e10, __e11, __e12, __e13, __e14, __e15};
  return (__m128i)__r;
}
__PORTICO_INTRINSIC __m128i _mm_setr_epi8(char __e0, char __e1, char __e2, char __e3, char __e4, char __e5,
    char __e6, char __e7, char __e8, char __e9, char __e10, char __e11, char __e12, char __e13, char __e14,
    char __e15) {
  __v16qi __r = {__e0, __e1, __e2, __e3, __e4, __e5, __e6, __e7, __e8, __e9, __e10, __e11, __e12, __e13, __e14, __e15};
  return (__m128i)__r;
}
__PORTICO_INTRINSIC __m128i _mm_set1_epi8(char __a) {
  return _mm_set_epi8(__a, __a, __a, __a, __a, __a, __a, __a, __a, __a, __a, __a, __a, __a, __a, __a);
}
__PORTICO_INTRINSIC __m128i _mm_setr_epi64(__m64 __e0, __m64 __e1) {
  return __PORTICO_JOIN(__m128i, __e0, __e1);
}
__PORTICO_INTRINSIC __m128i _mm_set_epi64(__m64 __e1, __m64 __e0) { return _mm_setr_epi64(__e0, __e1); }
__PORTICO_INTRINSIC __m128i _mm_set1_epi64(__m64 __a) { return _mm_setr_epi64(__a, __a); }
__PORTICO_INTRINSIC __m128i _mm_setzero_si128(void) { return _mm_set1_epi64x(0); }
__PORTICO_INTRINSIC __m128i _mm_undefined_si128(void) { return _mm_setzero_si128(); }
__PORTICO_INTRINSIC __m128i _mm_cvtsi32_si128(int __a) { return _mm_set_epi32(0, 0, 0, __a); }
__PORTICO_INTRINSIC __m128i _mm_cvtsi64_si128(long long __a) { return _mm_set_epi64x(0, __a); }
__PORTICO_INTRINSIC int _mm_cvtsi128_si32(__m128i __a) { return ((__v4si)__a)[0]; }
__PORTICO_INTRINSIC long long _mm_cvtsi128_si64(__m128i __a) { return __a[0]; }
__PORTICO_INTRINSIC __m128i _mm_move_epi64(__m128i __a) { return _mm_cvtsi64_si128(__a[0]); }
__PORTICO_INTRINSIC __m64 _mm_movepi64_pi64(__m128i __a) { return (__m64)__a[0]; }
__PORTICO_INTRINSIC __m128i _mm_movpi64_epi64(__m64 __a) { return __PORTICO_WIDE(__m128i, __a); }

__PORTICO_INTRINSIC __m128i _mm_load_si128(const __m128i *__p) { return *__p; }
__PORTICO_INTRINSIC __m128i _mm_loadu_si128(const __m128i_u *__p) { return *(const __m128i_u *)__p; }
__PORTICO_INTRINSIC void _mm_store_si128(__m128i *__p, __m128i __a) { *__p = __a; }
__PORTICO_INTRINSIC void _mm_storeu_si128(__m128i_u *__p, __m128i __a) { *(__m128i_u *)__p = __a; }
__PORTICO_INTRINSIC __m128i _mm_loadu_si16(const void *__p) {
  return _mm_cvtsi32_si128(*(const __portico_unaligned_16 *)__p);
}
__PORTICO_INTRINSIC void _mm_storeu_si16(void *__p, __m128i __a) {
  *(__portico_unaligned_16 *)__p = ((__v8hu)__a)[0];
}
__PORTICO_INTRINSIC __m128i _mm_loadu_si32(const void *__p) {
  return _mm_cvtsi32_si128(*(const __portico_unaligned_32 *)__p);
}
__PORTICO_INTRINSIC void _mm_storeu_si32(void *__p, __m128i __a) {
  *(__portico_unaligned_32 *)__p = ((__v4si)__a)[0];
}
__PORTICO_INTRINSIC __m128i _mm_loadu_si64(const void *__p) {
  return _mm_cvtsi64_si128(*(const __portico_unaligned_64 *)__p);
}
__PORTICO_INTRINSIC void _mm_storeu_si64(void *__p, __m128i __a) {
  *(__portico_unaligned_64 *)__p = ((__v2di)__a)[0];
}
__PORTICO_INTRINSIC __m128i _mm_loadl_epi64(const __m128i_u *__p) { return _mm_loadu_si64(__p); }
__PORTICO_INTRINSIC void _mm_storel_epi64(__m128i_u *__p, __m128i __a) { _mm_storeu_si64(__p, __a); }
__PORTICO_INTRINSIC void _mm_maskmoveu_si128(__m128i __a, __m128i __mask, char *__p) {
  __builtin_ia32_maskmovdqu((__v16qi)__a, (__v16qi)__mask, __p);
}
__PORTICO_INTRINSIC void _mm_stream_si128(__m128i *__p, __m128i __a) {
  __builtin_ia32_movntdq((__v2di *)__p, __a);
}
__PORTICO_INTRINSIC void _mm_stream_si32(int *__p, int __a) { __builtin_ia32_movnti(__p, __a); }
#ifdef __x86_64__
__PORTICO_INTRINSIC void _mm_stream_si64(long long *__p, long long __a) { __builtin_ia32_movnti64(__p, __a); }
#endif
__PORTICO_INTRINSIC void _mm_clflush(const void *__p) { __builtin_ia32_clflush(__p); }
__PORTICO_INTRINSIC void _mm_lfence(void) { __builtin_ia32_lfence(); }
__PORTICO_INTRINSIC void _mm_mfence(void) { __builtin_ia32_mfence(); }

__PORTICO_INTRINSIC __m128i _mm_add_epi8(__m128i __a, __m128i __b) {
  return (__m128i)((__v16qu)__a + (__v16qu)__b);
}
__PORTICO_INTRINSIC __m128i _mm_add_epi16(__m128i __a, __m128i __b) {
  return (__m128i)((__v8hu)__a + (__v8hu)__b);
}
__PORTICO_INTRINSIC __m128i _mm_add_epi32(__m128i __a, __m128i __b) {
  return (__m128i)((__v4su)__a + (__v4su)__b);
}
__PORTICO_INTRINSIC __m128i _mm_add_epi64(__m128i __a, __m128i __b) {
  return (__m128i)((__v2du)__a + (__v2du)__b);
}
__PORTICO_INTRINSIC __m128i _mm_adds_epi8(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_ia32_paddsb128((__v16qi)__a, (__v16qi)__b);
}
__PORTICO_INTRINSIC __m128i _mm_adds_epi16(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_ia32_paddsw128((__v8hi)__a, (__v8hi)__b);
}
__PORTICO_INTRINSIC __m128i _mm_adds_epu8(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_ia32_paddusb128((__v16qi)__a, (__v16qi)__b);
}
__PORTICO_INTRINSIC __m128i _mm_adds_epu16(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_ia32_paddusw128((__v8hi)__a, (__v8hi)__b);
}
__PORTICO_INTRINSIC __m128i _mm_sub_epi8(__m128i __a, __m128i __b) {
  return (__m128i)((__v16qu)__a - (__v16qu)__b);
}
__PORTICO_INTRINSIC __m128i _mm_sub_epi16(__m128i __a, __m128i __b) {
  return (__m128i)((__v8hu)__a - (__v8hu)__b);
}
__PORTICO_INTRINSIC __m128i _mm_sub_epi32(__m128i __a, __m128i __b) {
  return (__m128i)((__v4su)__a - (__v4su)__b);
}
__PORTICO_INTRINSIC __m128i _mm_sub_epi64(__m128i __a, __m128i __b) {
  return (__m128i)((__v2du)__a - (__v2du)__b);
}
__PORTICO_INTRINSIC __m128i _mm_subs_epi8(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_ia32_psubsb128((__v16qi)__a, (__v16qi)__b);
}
__PORTICO_INTRINSIC __m128i _mm_subs_epi16(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_ia32_psubsw128((__v8hi)__a, (__v8hi)__b);
}
__PORTICO_INTRINSIC __m128i _mm_subs_epu8(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_ia32_psubusb128((__v16qi)__a, (__v16qi)__b);
}
__PORTICO_INTRINSIC __m128i _mm_subs_epu16(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_ia32_psubusw128((__v8hi)__a, (__v8hi)__b);
}
__PORTICO_INTRINSIC __m128i _mm_mullo_epi16(__m128i __a, __m128i __b) {
  return (__m128i)((__v8hu)__a * (__v8hu)__b);
}
__PORTICO_INTRINSIC __m128i _mm_mulhi_epi16(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_ia32_pmulhw128((__v8hi)__a, (__v8hi)__b);
}
__PORTICO_INTRINSIC __m128i _mm_mulhi_epu16(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_ia32_pmulhuw128((__v8hi)__a, (__v8hi)__b);
}
__PORTICO_INTRINSIC __m128i _mm_madd_epi16(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_ia32_pmaddwd128((__v8hi)__a, (__v8hi)__b);
}
__PORTICO_INTRINSIC __m128i _mm_mul_epu32(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_ia32_pmuludq128((__v4si)__a, (__v4si)__b);
}
__PORTICO_INTRINSIC __m128i _mm_max_epi16(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_ia32_pmaxsw128((__v8hi)__a, (__v8hi)__b);
}
__PORTICO_INTRINSIC __m128i _mm_min_epi16(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_ia32_pminsw128((__v8hi)__a, (__v8hi)__b);
}
__PORTICO_INTRINSIC __m128i _mm_max_epu8(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_ia32_pmaxub128((__v16qi)__a, (__v16qi)__b);
}
__PORTICO_INTRINSIC __m128i _mm_min_epu8(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_ia32_pminub128((__v16qi)__a, (__v16qi)__b);
}
__PORTICO_INTRINSIC __m128i _mm_avg_epu8(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_ia32_pavgb128((__v16qi)__a, (__v16qi)__b);
}
__PORTICO_INTRINSIC __m128i _mm_avg_epu16(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_ia32_pavgw128((__v8hi)__a, (__v8hi)__b);
}
__PORTICO_INTRINSIC __m128i _mm_sad_epu8(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_ia32_psadbw128((__v16qi)__a, (__v16qi)__b);
}
__PORTICO_INTRINSIC __m64 _mm_mul_su32(__m64 __a, __m64 __b) {
  return __PORTICO_MMX(pmuludq128, __v4si, __a, __b);
}

__PORTICO_INTRINSIC __m128i _mm_and_si128(__m128i __a, __m128i __b) {
  return (__m128i)((__v2du)__a & (__v2du)__b);
}
__PORTICO_INTRINSIC __m128i _mm_or_si128(__m128i __a, __m128i __b) {
  return (__m128i)((__v2du)__a | (__v2du)__b);
}
__PORTICO_INTRINSIC __m128i _mm_xor_si128(__m128i __a, __m128i __b) {
  return (__m128i)((__v2du)__a ^ (__v2du)__b);
}
__PORTICO_INTRINSIC __m128i _mm_andnot_si128(__m128i __a, __m128i __b) {
  return (__m128i)(~(__v2du)__a & (__v2du)__b);
}
__PORTICO_INTRINSIC __m128i _mm_cmpeq_epi8(__m128i __a, __m128i __b) {
  return (__m128i)((__v16qs)__a == (__v16qs)__b);
}
__PORTICO_INTRINSIC __m128i _mm_cmpeq_epi16(__m128i __a, __m128i __b) {
  return (__m128i)((__v8hi)__a == (__v8hi)__b);
}
__PORTICO_INTRINSIC __m128i _mm_cmpeq_epi32(__m128i __a, __m128i __b) {
  return (__m128i)((__v4si)__a == (__v4si)__b);
}
__PORTICO_INTRINSIC __m128i _mm_cmpgt_epi8(__m128i __a, __m128i __b) {
  return (__m128i)((__v16qs)__a > (__v16qs)__b);
}
__PORTICO_INTRINSIC __m128i _mm_cmpgt_epi16(__m128i __a, __m128i __b) {
  return (__m128i)((__v8hi)__a > (__v8hi)__b);
}
__PORTICO_INTRINSIC __m128i _mm_cmpgt_epi32(__m128i __a, __m128i __b) {
  return (__m128i)((__v4si)__a > (__v4si)__b);
}
__PORTICO_INTRINSIC __m128i _mm_cmplt_epi8(__m128i __a, __m128i __b) {
  return (__m128i)((__v16qs)__a < (__v16qs)__b);
}
__PORTICO_INTRINSIC __m128i _mm_cmplt_epi16(__m128i __a, __m128i __b) {
  return (__m128i)((__v8hi)__a < (__v8hi)__b);
}
__PORTICO_INTRINSIC __m128i _mm_cmplt_epi32(__m128i __a, __m128i __b) {
  return (__m128i)((__v4si)__a < (__v4si)__b);
}
__PORTICO_INTRINSIC int _mm_movemask_epi8(__m128i __a) { return __builtin_ia32_pmovmskb128((__v16qi)__a); }

__PORTICO_INTRINSIC __m128i _mm_sll_epi16(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_ia32_psllw128((__v8hi)__a, (__v8hi)__b);
}
__PORTICO_INTRINSIC __m128i _mm_slli_epi16(__m128i __a, int __count) {
  return (__m128i)__builtin_ia32_psllwi128((__v8hi)__a, __count);
}
__PORTICO_INTRINSIC __m128i _mm_sll_epi32(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_ia32_pslld128((__v4si)__a, (__v4si)__b);
}
__PORTICO_INTRINSIC __m128i _mm_slli_epi32(__m128i __a, int __count) {
  return (__m128i)__builtin_ia32_pslldi128((__v4si)__a, __count);
}
__PORTICO_INTRINSIC __m128i _mm_sll_epi64(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_ia32_psllq128((__v2di)__a, (__v2di)__b);
}
__PORTICO_INTRINSIC __m128i _mm_slli_epi64(__m128i __a, int __count) {
  return (__m128i)__builtin_ia32_psllqi128((__v2di)__a, __count);
}
__PORTICO_INTRINSIC __m128i _mm_srl_epi16(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_ia32_psrlw128((__v8hi)__a, (__v8hi)__b);
}
__PORTICO_INTRINSIC __m128i _mm_srli_epi16(__m128i __a, int __count) {
  return (__m128i)__builtin_ia32_psrlwi128((__v8hi)__a, __count);
}
__PORTICO_INTRINSIC __m128i _mm_srl_epi32(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_ia32_psrld128((__v4si)__a, (__v4si)__b);
}
__PORTICO_INTRINSIC __m128i _mm_srli_epi32(__m128i __a, int __count) {
  return (__m128i)__builtin_ia32_psrldi128((__v4si)__a, __count);
}
__PORTICO_INTRINSIC __m128i _mm_srl_epi64(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_ia32_psrlq128((__v2di)__a, (__v2di)__b);
}
__PORTICO_INTRINSIC __m128i _mm_srli_epi64(__m128i __a, int __count) {
  return (__m128i)__builtin_ia32_psrlqi128((__v2di)__a, __count);
}
__PORTICO_INTRINSIC __m128i _mm_sra_epi16(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_ia32_psraw128((__v8hi)__a, (__v8hi)__b);
}
__PORTICO_INTRINSIC __m128i _mm_srai_epi16(__m128i __a, int __count) {
  return (__m128i)__builtin_ia32_psrawi128((__v8hi)__a, __count);
}
__PORTICO_INTRINSIC __m128i _mm_sra_epi32(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_ia32_psrad128((__v4si)__a, (__v4si)__b);
}
__PORTICO_INTRINSIC __m128i _mm_srai_epi32(__m128i __a, int __count) {
  return (__m128i)__builtin_ia32_psradi128((__v4si)__a, __count);
}
#define _mm_slli_si128(a, bytes) ((__m128i)__builtin_ia32_pslldqi128((__m128i)(a), ((bytes) & 255) * 8))
#define _mm_srli_si128(a, bytes) ((__m128i)__builtin_ia32_psrldqi128((__m128i)(a), ((bytes) & 255) * 8))

__PORTICO_INTRINSIC __m128i _mm_packs_epi16(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_ia32_packsswb128((__v8hi)__a, (__v8hi)__b);
}
__PORTICO_INTRINSIC __m128i _mm_packs_epi32(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_ia32_packssdw128((__v4si)__a, (__v4si)__b);
}
__PORTICO_INTRINSIC __m128i _mm_packus_epi16(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_ia32_packuswb128((__v8hi)__a, (__v8hi)__b);
}
__PORTICO_INTRINSIC __m128i _mm_unpacklo_epi8(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_shufflevector((__v16qi)__a, (__v16qi)__b,
      0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}
__PORTICO_INTRINSIC __m128i _mm_unpacklo_epi16(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_shufflevector((__v8hi)__a, (__v8hi)__b, 0, 8, 1, 9, 2, 10, 3, 11);
}
__PORTICO_INTRINSIC __m128i _mm_unpacklo_epi32(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_shufflevector((__v4si)__a, (__v4si)__b, 0, 4, 1, 5);
}
__PORTICO_INTRINSIC __m128i _mm_unpacklo_epi64(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_shufflevector((__v2di)__a, (__v2di)__b, 0, 2);
}
__PORTICO_INTRINSIC __m128i _mm_unpackhi_epi8(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_shufflevector((__v16qi)__a, (__v16qi)__b,
      8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}
__PORTICO_INTRINSIC __m128i _mm_unpackhi_epi16(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_shufflevector((__v8hi)__a, (__v8hi)__b, 4, 12, 5, 13, 6, 14, 7, 15);
}
__PORTICO_INTRINSIC __m128i _mm_unpackhi_epi32(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_shufflevector((__v4si)__a, (__v4si)__b, 2, 6, 3, 7);
}
__PORTICO_INTRINSIC __m128i _mm_unpackhi_epi64(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_shufflevector((__v2di)__a, (__v2di)__b, 1, 3);
}
__PORTICO_INTRINSIC int _mm_extract_epi16(__m128i __a, int __lane) { return ((__v8hu)__a)[__lane & 7]; }
__PORTICO_INTRINSIC __m128i _mm_insert_epi16(__m128i __a, int __value, int __lane) {
  __v8hi __r = (__v8hi)__a;
  __r[__lane & 7] = (short)__value;
  return (__m128i)__r;
}

#define _MM_SHUFFLE2(e1, e0) (((e1) << 1) | (e0))
#define _mm_shuffle_pd(a, b, mask) \
  ((__m128d)__builtin_shufflevector((__m128d)(a), (__m128d)(b), (mask) & 1, 2 + ((mask) >> 1 & 1)))
#define __PORTICO_PERMUTE(type, a, ...) \
  ((__m128i)__builtin_shufflevector((type)(__m128i)(a), (type)_mm_setzero_si128(), __VA_ARGS__))
#define _mm_shuffle_epi32(a, mask) __PORTICO_PERMUTE(__v4si, a, __PORTICO_PICK(mask, 0, 0))
#define _mm_shufflelo_epi16(a, mask) __PORTICO_PERMUTE(__v8hi, a, __PORTICO_PICK(mask, 0, 0), 4, 5, 6, 7)
#define _mm_shufflehi_epi16(a, mask) __PORTICO_PERMUTE(__v8hi, a, 0, 1, 2, 3, __PORTICO_PICK(mask, 4, 4))

#define _mm_set_pd1 _mm_set1_pd
#define _mm_load_pd1 _mm_load1_pd
#define _mm_store_pd1 _mm_store1_pd
#define _mm_bslli_si128 _mm_slli_si128
#define _mm_bsrli_si128 _mm_srli_si128
#define _mm_cvtsi64x_si128 _mm_cvtsi64_si128
#define _mm_cvtsi128_si64x _mm_cvtsi128_si64

#endif
