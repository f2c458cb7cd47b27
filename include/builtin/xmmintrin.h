/* <xmmintrin.h>: the SSE intrinsics. */
#ifndef _XMMINTRIN_H_INCLUDED
#define _XMMINTRIN_H_INCLUDED

#include <mmintrin.h>
#if __STDC_HOSTED__
#include <mm_malloc.h>
#endif

#undef __PORTICO_FEATURE
#define __PORTICO_FEATURE "sse"

typedef float __m128 __attribute__((__vector_size__(16), __may_alias__));
typedef float __m128_u __attribute__((__vector_size__(16), __may_alias__, __aligned__(1)));
typedef float __portico_unaligned_float __attribute__((__may_alias__, __aligned__(1)));

__PORTICO_INTRINSIC __m128 _mm_add_ps(__m128 __a, __m128 __b) { return __a + __b; }
__PORTICO_INTRINSIC __m128 _mm_add_ss(__m128 __a, __m128 __b) {
  __a[0] += __b[0];
  return __a;
}
__PORTICO_INTRINSIC __m128 _mm_sub_ps(__m128 __a, __m128 __b) { return __a - __b; }
__PORTICO_INTRINSIC __m128 _mm_sub_ss(__m128 __a, __m128 __b) {
  __a[0] -= __b[0];
  return __a;
}
__PORTICO_INTRINSIC __m128 _mm_mul_ps(__m128 __a, __m128 __b) { return __a * __b; }
__PORTICO_INTRINSIC __m128 _mm_mul_ss(__m128 __a, __m128 __b) {
  __a[0] *= __b[0];
  return __a;
}
__PORTICO_INTRINSIC __m128 _mm_div_ps(__m128 __a, __m128 __b) { return __a / __b; }
__PORTICO_INTRINSIC __m128 _mm_div_ss(__m128 __a, __m128 __b) {
  __a[0] /= __b[0];
  return __a;
}
__PORTICO_INTRINSIC __m128 _mm_min_ps(__m128 __a, __m128 __b) { return __builtin_ia32_minps(__a, __b); }
__PORTICO_INTRINSIC __m128 _mm_min_ss(__m128 __a, __m128 __b) { return __builtin_ia32_minss(__a, __b); }
__PORTICO_INTRINSIC __m128 _mm_max_ps(__m128 __a, __m128 __b) { return __builtin_ia32_maxps(__a, __b); }
__PORTICO_INTRINSIC __m128 _mm_max_ss(__m128 __a, __m128 __b) { return __builtin_ia32_maxss(__a, __b); }
__PORTICO_INTRINSIC __m128 _mm_and_ps(__m128 __a, __m128 __b) { return (__m128)((__v4su)__a & (__v4su)__b); }
__PORTICO_INTRINSIC __m128 _mm_or_ps(__m128 __a, __m128 __b) { return (__m128)((__v4su)__a | (__v4su)__b); }
__PORTICO_INTRINSIC __m128 _mm_xor_ps(__m128 __a, __m128 __b) { return (__m128)((__v4su)__a ^ (__v4su)__b); }
__PORTICO_INTRINSIC __m128 _mm_andnot_ps(__m128 __a, __m128 __b) {
  return (__m128)(~(__v4su)__a & (__v4su)__b);
}
__PORTICO_INTRINSIC __m128 _mm_move_ss(__m128 __a, __m128 __b) {
  __a[0] = __b[0];
  return __a;
}

__PORTICO_INTRINSIC __m128 _mm_cmpeq_ps(__m128 __a, __m128 __b) { return __builtin_ia32_cmpeqps(__a, __b); }
__PORTICO_INTRINSIC __m128 _mm_cmplt_ps(__m128 __a, __m128 __b) { return __builtin_ia32_cmpltps(__a, __b); }
__PORTICO_INTRINSIC __m128 _mm_cmple_ps(__m128 __a, __m128 __b) { return __builtin_ia32_cmpleps(__a, __b); }
__PORTICO_INTRINSIC __m128 _mm_cmpneq_ps(__m128 __a, __m128 __b) { return __builtin_ia32_cmpneqps(__a, __b); }
__PORTICO_INTRINSIC __m128 _mm_cmpnlt_ps(__m128 __a, __m128 __b) { return __builtin_ia32_cmpnltps(__a, __b); }
__PORTICO_INTRINSIC __m128 _mm_cmpnle_ps(__m128 __a, __m128 __b) { return __builtin_ia32_cmpnleps(__a, __b); }
__PORTICO_INTRINSIC __m128 _mm_cmpord_ps(__m128 __a, __m128 __b) { return __builtin_ia32_cmpordps(__a, __b); }
__PORTICO_INTRINSIC __m128 _mm_cmpunord_ps(__m128 __a, __m128 __b) {
  return __builtin_ia32_cmpunordps(__a, __b);
}
__PORTICO_INTRINSIC __m128 _mm_cmpgt_ps(__m128 __a, __m128 __b) { return _mm_cmplt_ps(__b, __a); }
__PORTICO_INTRINSIC __m128 _mm_cmpge_ps(__m128 __a, __m128 __b) { return _mm_cmple_ps(__b, __a); }
__PORTICO_INTRINSIC __m128 _mm_cmpngt_ps(__m128 __a, __m128 __b) { return _mm_cmpnlt_ps(__b, __a); }
__PORTICO_INTRINSIC __m128 _mm_cmpnge_ps(__m128 __a, __m128 __b) { return _mm_cmpnle_ps(__b, __a); }
__PORTICO_INTRINSIC __m128 _mm_cmpeq_ss(__m128 __a, __m128 __b) { return __builtin_ia32_cmpeqss(__a, __b); }
__PORTICO_INTRINSIC __m128 _mm_cmplt_ss(__m128 __a, __m128 __b) { return __builtin_ia32_cmpltss(__a, __b); }
__PORTICO_INTRINSIC __m128 _mm_cmple_ss(__m128 __a, __m128 __b) { return __builtin_ia32_cmpless(__a, __b); }
__PORTICO_INTRINSIC __m128 _mm_cmpneq_ss(__m128 __a, __m128 __b) { return __builtin_ia32_cmpneqss(__a, __b); }
__PORTICO_INTRINSIC __m128 _mm_cmpnlt_ss(__m128 __a, __m128 __b) { return __builtin_ia32_cmpnltss(__a, __b); }
__PORTICO_INTRINSIC __m128 _mm_cmpnle_ss(__m128 __a, __m128 __b) { return __builtin_ia32_cmpnless(__a, __b); }
__PORTICO_INTRINSIC __m128 _mm_cmpord_ss(__m128 __a, __m128 __b) { return __builtin_ia32_cmpordss(__a, __b); }
__PORTICO_INTRINSIC __m128 _mm_cmpunord_ss(__m128 __a, __m128 __b) {
  return __builtin_ia32_cmpunordss(__a, __b);
}
__PORTICO_INTRINSIC __m128 _mm_cmpgt_ss(__m128 __a, __m128 __b) {
  return _mm_move_ss(__a, _mm_cmplt_ss(__b, __a));
}
__PORTICO_INTRINSIC __m128 _mm_cmpge_ss(__m128 __a, __m128 __b) {
  return _mm_move_ss(__a, _mm_cmple_ss(__b, __a));
}
__PORTICO_INTRINSIC __m128 _mm_cmpngt_ss(__m128 __a, __m128 __b) {
  return _mm_move_ss(__a, _mm_cmpnlt_ss(__b, __a));
}
__PORTICO_INTRINSIC __m128 _mm_cmpnge_ss(__m128 __a, __m128 __b) {
  return _mm_move_ss(__a, _mm_cmpnle_ss(__b, __a));
}
__PORTICO_INTRINSIC int _mm_comieq_ss(__m128 __a, __m128 __b) { return __builtin_ia32_comieq(__a, __b); }
__PORTICO_INTRINSIC int _mm_comilt_ss(__m128 __a, __m128 __b) { return __builtin_ia32_comilt(__a, __b); }
__PORTICO_INTRINSIC int _mm_comile_ss(__m128 __a, __m128 __b) { return __builtin_ia32_comile(__a, __b); }
__PORTICO_INTRINSIC int _mm_comigt_ss(__m128 __a, __m128 __b) { return __builtin_ia32_comigt(__a, __b); }
__PORTICO_INTRINSIC int _mm_comige_ss(__m128 __a, __m128 __b) { return __builtin_ia32_comige(__a, __b); }
__PORTICO_INTRINSIC int _mm_comineq_ss(__m128 __a, __m128 __b) { return __builtin_ia32_comineq(__a, __b); }
__PORTICO_INTRINSIC int _mm_ucomieq_ss(__m128 __a, __m128 __b) { return __builtin_ia32_ucomieq(__a, __b); }
__PORTICO_INTRINSIC int _mm_ucomilt_ss(__m128 __a, __m128 __b) { return __builtin_ia32_ucomilt(__a, __b); }
__PORTICO_INTRINSIC int _mm_ucomile_ss(__m128 __a, __m128 __b) { return __builtin_ia32_ucomile(__a, __b); }
__PORTICO_INTRINSIC int _mm_ucomigt_ss(__m128 __a, __m128 __b) { return __builtin_ia32_ucomigt(__a, __b); }
__PORTICO_INTRINSIC int _mm_ucomige_ss(__m128 __a, __m128 __b) { return __builtin_ia32_ucomige(__a, __b); }
__PORTICO_INTRINSIC int _mm_ucomineq_ss(__m128 __a, __m128 __b) { return __builtin_ia32_ucomineq(__a, __b); }
__PORTICO_INTRINSIC int _mm_movemask_ps(__m128 __a) { return __builtin_ia32_movmskps(__a); }

__PORTICO_INTRINSIC __m128 _mm_set_ps(float __e3, float __e2, float __e1, float __e0) {
  __m128 __r = {__e0, __e1, __e2, __e3};
  return __r;
}
__PORTICO_INTRINSIC __m128 _mm_setr_ps(float __e0, float __e1, float __e2, float __e3) {
  __m128 __r = {__e0, __e1, __e2, __e3};
  return __r;
}
__PORTICO_INTRINSIC __m128 _mm_set1_ps(float __a) { return _mm_set_ps(__a, __a, __a, __a); }
__PORTICO_INTRINSIC __m128 _mm_set_ss(float __a) { return _mm_setr_ps(__a, 0, 0, 0); }
__PORTICO_INTRINSIC __m128 _mm_setzero_ps(void) { return _mm_set1_ps(0); }
__PORTICO_INTRINSIC __m128 _mm_undefined_ps(void) { return _mm_setzero_ps(); }
__PORTICO_INTRINSIC __m128 _mm_unpacklo_ps(__m128 __a, __m128 __b) {
  return __builtin_shufflevector(__a, __b, 0, 4, 1, 5);
}
__PORTICO_INTRINSIC __m128 _mm_unpackhi_ps(__m128 __a, __m128 __b) {
  return __builtin_shufflevector(__a, __b, 2, 6, 3, 7);
}

__PORTICO_INTRINSIC __m128 _mm_load_ps(const float *__p) { return *(const __m128 *)__p; }
__PORTICO_INTRINSIC __m128 _mm_loadu_ps(const float *__p) { return *(const __m128_u *)__p; }
__PORTICO_INTRINSIC __m128 _mm_load_ss(const float *__p) {
  return _mm_set_ss(*(const __portico_unaligned_float *)__p);
}
__PORTICO_INTRINSIC __m128 _mm_load1_ps(const float *__p) {
  return _mm_set1_ps(*(const __portico_unaligned_float *)__p);
}
__PORTICO_INTRINSIC __m128 _mm_loadr_ps(const float *__p) {
  __m128 __a = _mm_load_ps(__p);
  return __builtin_shufflevector(__a, __a, 3, 2, 1, 0);
}
__PORTICO_INTRINSIC void _mm_store_ps(float *__p, __m128 __a) { *(__m128 *)__p = __a; }
__PORTICO_INTRINSIC void _mm_storeu_ps(float *__p, __m128 __a) { *(__m128_u *)__p = __a; }
__PORTICO_INTRINSIC void _mm_store_ss(float *__p, __m128 __a) { *(__portico_unaligned_float *)__p = __a[0]; }
__PORTICO_INTRINSIC void _mm_store1_ps(float *__p, __m128 __a) { _mm_storeu_ps(__p, _mm_set1_ps(__a[0])); }
__PORTICO_INTRINSIC void _mm_storer_ps(float *__p, __m128 __a) {
  _mm_store_ps(__p, __builtin_shufflevector(__a, __a, 3, 2, 1, 0));
}
__PORTICO_INTRINSIC void _mm_stream_ps(float *__p, __m128 __a) { __builtin_ia32_movntps(__p, __a); }

__PORTICO_INTRINSIC float _mm_cvtss_f32(__m128 __a) { return __a[0]; }
__PORTICO_INTRINSIC int _mm_cvtss_si32(__m128 __a) { return __builtin_ia32_cvtss2si(__a); }
__PORTICO_INTRINSIC int _mm_cvttss_si32(__m128 __a) { return __builtin_ia32_cvttss2si(__a); }
__PORTICO_INTRINSIC __m128 _mm_cvtsi32_ss(__m128 __a, int __b) {
  __a[0] = (float)__b;
  return __a;
}
#ifdef __x86_64__
__PORTICO_INTRINSIC long long _mm_cvtss_si64(__m128 __a) { return __builtin_ia32_cvtss2si64(__a); }
__PORTICO_INTRINSIC long long _mm_cvttss_si64(__m128 __a) { return __builtin_ia32_cvttss2si64(__a); }
__PORTICO_INTRINSIC __m128 _mm_cvtsi64_ss(__m128 __a, long long __b) {
  __a[0] = (float)__b;
  return __a;
}
#define _mm_cvtss_si64x _mm_cvtss_si64
#define _mm_cvttss_si64x _mm_cvttss_si64
#define _mm_cvtsi64x_ss _mm_cvtsi64_ss
#endif
__PORTICO_WITH_SSE2 __m64 _mm_cvtps_pi32(__m128 __a) {
  return __portico_low_half(__builtin_ia32_cvtps2dq(__builtin_shufflevector(__a, __a, 0, 1, 0, 1)));
}
__PORTICO_WITH_SSE2 __m64 _mm_cvttps_pi32(__m128 __a) {
  return __portico_low_half(__builtin_ia32_cvttps2dq(__builtin_shufflevector(__a, __a, 0, 1, 0, 1)));
}
__PORTICO_WITH_SSE2 __m64 _mm_cvtps_pi16(__m128 __a) {
  __v4si __words = __builtin_ia32_cvtps2dq(__a);
  return __portico_low_half((__v4si)__builtin_ia32_packssdw128(__words, __words));
}
__PORTICO_WITH_SSE2 __m64 _mm_cvtps_pi8(__m128 __a) {
  return _mm_packs_pi16(_mm_cvtps_pi16(__a), _mm_setzero_si64());
}
__PORTICO_INTRINSIC __m128 _mm_cvtpi32x2_ps(__m64 __a, __m64 __b) {
  return __builtin_convertvector(__PORTICO_JOIN(__v4si, __a, __b), __v4sf);
}
__PORTICO_INTRINSIC __m128 _mm_cvtpi32_ps(__m128 __a, __m64 __b) {
  return __builtin_shufflevector(_mm_cvtpi32x2_ps(__b, __b), __a, 0, 1, 6, 7);
}
__PORTICO_INTRINSIC __m128 _mm_cvtpi16_ps(__m64 __a) { return __builtin_convertvector((__v4hi)__a, __v4sf); }
__PORTICO_INTRINSIC __m128 _mm_cvtpu16_ps(__m64 __a) { return __builtin_convertvector((__v4hu)__a, __v4sf); }
__PORTICO_INTRINSIC __m128 _mm_cvtpi8_ps(__m64 __a) {
  return __builtin_convertvector(__builtin_shufflevector((__v8qs)__a, (__v8qs)__a, 0, 1, 2, 3), __v4sf);
}
__PORTICO_INTRINSIC __m128 _mm_cvtpu8_ps(__m64 __a) {
  return __builtin_convertvector(__builtin_shufflevector((__v8qu)__a, (__v8qu)__a, 0, 1, 2, 3), __v4sf);
}

__PORTICO_INTRINSIC __m128 _mm_sqrt_ps(__m128 __a) { return __builtin_ia32_sqrtps(__a); }
__PORTICO_INTRINSIC __m128 _mm_sqrt_ss(__m128 __a) { return __builtin_ia32_sqrtss(__a); }
__PORTICO_INTRINSIC __m128 _mm_rcp_ps(__m128 __a) { return __builtin_ia32_rcpps(__a); }
__PORTICO_INTRINSIC __m128 _mm_rcp_ss(__m128 __a) { return __builtin_ia32_rcpss(__a); }
__PORTICO_INTRINSIC __m128 _mm_rsqrt_ps(__m128 __a) { return __builtin_ia32_rsqrtps(__a); }
__PORTICO_INTRINSIC __m128 _mm_rsqrt_ss(__m128 __a) { return __builtin_ia32_rsqrtss(__a); }

__PORTICO_INTRINSIC __m128 _mm_movehl_ps(__m128 __a, __m128 __b) {
  return __builtin_shufflevector(__a, __b, 6, 7, 2, 3);
}
__PORTICO_INTRINSIC __m128 _mm_movelh_ps(__m128 __a, __m128 __b) {
  return __builtin_shufflevector(__a, __b, 0, 1, 4, 5);
}
__PORTICO_INTRINSIC __m128 _mm_loadh_pi(__m128 __a, const __m64 *__p) {
  return _mm_movelh_ps(__a, __PORTICO_WIDE(__m128, *(const __m64_u *)__p));
}
__PORTICO_INTRINSIC __m128 _mm_loadl_pi(__m128 __a, const __m64 *__p) {
  return __builtin_shufflevector(__PORTICO_WIDE(__m128, *(const __m64_u *)__p), __a, 0, 1, 6, 7);
}
__PORTICO_INTRINSIC void _mm_storel_pi(__m64 *__p, __m128 __a) {
  *(__m64_u *)__p = __portico_low_half((__v4si)__a);
}
__PORTICO_INTRINSIC void _mm_storeh_pi(__m64 *__p, __m128 __a) {
  _mm_storel_pi(__p, _mm_movehl_ps(__a, __a));
}

#define _MM_SHUFFLE(e3, e2, e1, e0) (((e3) << 6) | ((e2) << 4) | ((e1) << 2) | (e0))
/* Four lanes by the two-bit fields of a mask: two counted from `low`, and two from `high`. */
#define __PORTICO_PICK(mask, low, high) \
  (low) + ((mask) & 3), (low) + ((mask) >> 2 & 3), (high) + ((mask) >> 4 & 3), (high) + ((mask) >> 6 & 3)
#define _mm_shuffle_ps(a, b, mask) \
  ((__m128)__builtin_shufflevector((__m128)(a), (__m128)(b), __PORTICO_PICK(mask, 0, 4)))
#define _mm_shuffle_pi16(a, mask) \
  ((__m64)__builtin_shufflevector((__v4hi)(a), (__v4hi)_mm_setzero_si64(), __PORTICO_PICK(mask, 0, 0)))
#define _MM_TRANSPOSE4_PS(row0, row1, row2, row3) \
  do { \
    __m128 __low01 = _mm_unpacklo_ps(row0, row1), __low23 = _mm_unpacklo_ps(row2, row3); \
    __m128 __high01 = _mm_unpackhi_ps(row0, row1), __high23 = _mm_unpackhi_ps(row2, row3); \
    (row0) = _mm_movelh_ps(__low01, __low23); \
    (row1) = _mm_movehl_ps(__low23, __low01); \
    (row2) = _mm_movelh_ps(__high01, __high23); \
    (row3) = _mm_movehl_ps(__high23, __high01); \
  } while (0)

__PORTICO_WITH_SSE2 __m64 _mm_max_pi16(__m64 __a, __m64 __b) {
  return __PORTICO_MMX(pmaxsw128, __v8hi, __a, __b);
}
__PORTICO_WITH_SSE2 __m64 _mm_min_pi16(__m64 __a, __m64 __b) {
  return __PORTICO_MMX(pminsw128, __v8hi, __a, __b);
}
__PORTICO_WITH_SSE2 __m64 _mm_max_pu8(__m64 __a, __m64 __b) {
  return __PORTICO_MMX(pmaxub128, __v16qi, __a, __b);
}
__PORTICO_WITH_SSE2 __m64 _mm_min_pu8(__m64 __a, __m64 __b) {
  return __PORTICO_MMX(pminub128, __v16qi, __a, __b);
}
__PORTICO_WITH_SSE2 __m64 _mm_mulhi_pu16(__m64 __a, __m64 __b) {
  return __PORTICO_MMX(pmulhuw128, __v8hi, __a, __b);
}
__PORTICO_WITH_SSE2 __m64 _mm_avg_pu8(__m64 __a, __m64 __b) {
  return __PORTICO_MMX(pavgb128, __v16qi, __a, __b);
}
__PORTICO_WITH_SSE2 __m64 _mm_avg_pu16(__m64 __a, __m64 __b) {
  return __PORTICO_MMX(pavgw128, __v8hi, __a, __b);
}
__PORTICO_WITH_SSE2 __m64 _mm_sad_pu8(__m64 __a, __m64 __b) {
  return __PORTICO_MMX(psadbw128, __v16qi, __a, __b);
}
__PORTICO_INTRINSIC int _mm_extract_pi16(__m64 __a, int __lane) { return ((__v4hu)__a)[__lane & 3]; }
__PORTICO_INTRINSIC __m64 _mm_insert_pi16(__m64 __a, int __value, int __lane) {
  __v4hi __r = (__v4hi)__a;
  __r[__lane & 3] = (short)__value;
  return (__m64)__r;
}
__PORTICO_WITH_SSE2 int _mm_movemask_pi8(__m64 __a) {
  return __builtin_ia32_pmovmskb128(__PORTICO_WIDE(__v16qi, __a));
}
__PORTICO_INTRINSIC void _mm_maskmove_si64(__m64 __a, __m64 __mask, char *__p) {
  int __lane;
  /* The 16-byte instruction could fault past the eighth byte. */
  for (__lane = 0; __lane < 8; __lane++)
    if (((__v8qs)__mask)[__lane] < 0) __p[__lane] = ((__v8qi)__a)[__lane];
}
__PORTICO_WITH_SSE2 void _mm_stream_pi(__m64 *__p, __m64 __a) {
  __builtin_ia32_movnti((int *)__p, __a[0]);
  __builtin_ia32_movnti((int *)__p + 1, __a[1]);
}

enum _mm_hint { _MM_HINT_NTA, _MM_HINT_T2, _MM_HINT_T1, _MM_HINT_T0, _MM_HINT_ET1 = 6, _MM_HINT_ET0 };
#define _mm_prefetch(p, hint) __builtin_prefetch((p), (hint) >> 2 & 1, (hint) & 3)
__PORTICO_INTRINSIC void _mm_sfence(void) { __builtin_ia32_sfence(); }
__PORTICO_ANYWHERE void _mm_pause(void) { __builtin_ia32_pause(); }

__PORTICO_INTRINSIC unsigned _mm_getcsr(void) { return __builtin_ia32_stmxcsr(); }
__PORTICO_INTRINSIC void _mm_setcsr(unsigned __value) { __builtin_ia32_ldmxcsr(__value); }
#define _MM_EXCEPT_INVALID 0x0001
#define _MM_EXCEPT_DENORM 0x0002
#define _MM_EXCEPT_DIV_ZERO 0x0004
#define _MM_EXCEPT_OVERFLOW 0x0008
#define _MM_EXCEPT_UNDERFLOW 0x0010
#define _MM_EXCEPT_INEXACT 0x0020
#define _MM_EXCEPT_MASK 0x003f
#define _MM_MASK_INVALID 0x0080
#define _MM_MASK_DENORM 0x0100
#define _MM_MASK_DIV_ZERO 0x0200
#define _MM_MASK_OVERFLOW 0x0400
#define _MM_MASK_UNDERFLOW 0x0800
#define _MM_MASK_INEXACT 0x1000
#define _MM_MASK_MASK 0x1f80
#define _MM_ROUND_NEAREST 0x0000
#define _MM_ROUND_DOWN 0x2000
#define _MM_ROUND_UP 0x4000
#define _MM_ROUND_TOWARD_ZERO 0x6000
#define _MM_ROUND_MASK 0x6000
#define _MM_FLUSH_ZERO_OFF 0x0000
#define _MM_FLUSH_ZERO_ON 0x8000
#define _MM_FLUSH_ZERO_MASK 0x8000
#define _MM_GET_EXCEPTION_STATE() (_mm_getcsr() & _MM_EXCEPT_MASK)
#define _MM_SET_EXCEPTION_STATE(bits) _mm_setcsr((_mm_getcsr() & ~_MM_EXCEPT_MASK) | (bits))
#define _MM_GET_EXCEPTION_MASK() (_mm_getcsr() & _MM_MASK_MASK)
#define _MM_SET_EXCEPTION_MASK(bits) _mm_setcsr((_mm_getcsr() & ~_MM_MASK_MASK) | (bits))
#define _MM_GET_ROUNDING_MODE() (_mm_getcsr() & _MM_ROUND_MASK)
#define _MM_SET_ROUNDING_MODE(bits) _mm_setcsr((_mm_getcsr() & ~_MM_ROUND_MASK) | (bits))
#define _MM_GET_FLUSH_ZERO_MODE() (_mm_getcsr() & _MM_FLUSH_ZERO_MASK)
#define _MM_SET_FLUSH_ZERO_MODE(bits) _mm_setcsr((_mm_getcsr() & ~_MM_FLUSH_ZERO_MASK) | (bits))

#define _mm_set_ps1 _mm_set1_ps
#define _mm_load_ps1 _mm_load1_ps
#define _mm_store_ps1 _mm_store1_ps
#define _m_pmaxsw _mm_max_pi16
#define _m_pminsw _mm_min_pi16
#define _m_pmaxub _mm_max_pu8
#define _m_pminub _mm_min_pu8
#define _m_pmulhuw _mm_mulhi_pu16
#define _m_pavgb _mm_avg_pu8
#define _m_pavgw _mm_avg_pu16
#define _m_psadbw _mm_sad_pu8
#define _mm_cvt_ss2si _mm_cvtss_si32
#define _mm_cvtt_ss2si _mm_cvttss_si32
#define _mm_cvt_si2ss _mm_cvtsi32_ss
#define _mm_cvt_ps2pi _mm_cvtps_pi32
#define _mm_cvtt_ps2pi _mm_cvttps_pi32
#define _mm_cvt_pi2ps _mm_cvtpi32_ps
#define _m_pextrw _mm_extract_pi16
#define _m_pinsrw _mm_insert_pi16
#define _m_pmovmskb _mm_movemask_pi8
#define _m_pshufw _mm_shuffle_pi16
#define _m_maskmovq _mm_maskmove_si64

/* As with GCC, this header brings SSE2 along. */
#include <emmintrin.h>

#endif
