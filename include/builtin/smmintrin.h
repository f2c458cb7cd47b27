/* <smmintrin.h>: the SSE4.1 and SSE4.2 intrinsics. */
#ifndef _SMMINTRIN_H_INCLUDED
#define _SMMINTRIN_H_INCLUDED

#include <popcntintrin.h>
#include <tmmintrin.h>

#undef __PORTICO_FEATURE
#define __PORTICO_FEATURE "sse4.1"

__PORTICO_CALL2(__m128i, _mm_max_epi8, __m128i, pmaxsb128, __v16qi)
__PORTICO_CALL2(__m128i, _mm_max_epi32, __m128i, pmaxsd128, __v4si)
__PORTICO_CALL2(__m128i, _mm_max_epu16, __m128i, pmaxuw128, __v8hi)
__PORTICO_CALL2(__m128i, _mm_max_epu32, __m128i, pmaxud128, __v4si)
__PORTICO_CALL2(__m128i, _mm_min_epi8, __m128i, pminsb128, __v16qi)
__PORTICO_CALL2(__m128i, _mm_min_epi32, __m128i, pminsd128, __v4si)
__PORTICO_CALL2(__m128i, _mm_min_epu16, __m128i, pminuw128, __v8hi)
__PORTICO_CALL2(__m128i, _mm_min_epu32, __m128i, pminud128, __v4si)
__PORTICO_CALL2(__m128i, _mm_mul_epi32, __m128i, pmuldq128, __v4si)
__PORTICO_CALL2(__m128i, _mm_packus_epi32, __m128i, packusdw128, __v4si)
__PORTICO_CALL1(__m128i, _mm_minpos_epu16, __m128i, phminposuw128, __v8hi)
__PORTICO_OPERATOR(__m128i, _mm_mullo_epi32, __v4su, *)
__PORTICO_OPERATOR(__m128i, _mm_cmpeq_epi64, __v2di, ==)
#define _mm_mpsadbw_epu8(a, b, control) \
  __PORTICO_IMMEDIATE2(__m128i, __m128i, mpsadbw128, __v16qi, (a), (b), (control))
#define _mm_dp_ps(a, b, control) __PORTICO_IMMEDIATE2(__m128, __m128, dpps, __v4sf, (a), (b), (control))
#define _mm_dp_pd(a, b, control) __PORTICO_IMMEDIATE2(__m128d, __m128d, dppd, __v2df, (a), (b), (control))
__PORTICO_CALL1(__m128i, _mm_stream_load_si128, const __m128i *, movntdqa, __v2di *)

__PORTICO_EXTEND(__m128i, _mm_cvtepi8_epi16, __m128i, __v16qs, __v8hi, 8)
__PORTICO_EXTEND(__m128i, _mm_cvtepi8_epi32, __m128i, __v16qs, __v4si, 4)
__PORTICO_EXTEND(__m128i, _mm_cvtepi8_epi64, __m128i, __v16qs, __v2di, 2)
__PORTICO_EXTEND(__m128i, _mm_cvtepi16_epi32, __m128i, __v8hi, __v4si, 4)
__PORTICO_EXTEND(__m128i, _mm_cvtepi16_epi64, __m128i, __v8hi, __v2di, 2)
__PORTICO_EXTEND(__m128i, _mm_cvtepi32_epi64, __m128i, __v4si, __v2di, 2)
__PORTICO_EXTEND(__m128i, _mm_cvtepu8_epi16, __m128i, __v16qu, __v8hi, 8)
__PORTICO_EXTEND(__m128i, _mm_cvtepu8_epi32, __m128i, __v16qu, __v4si, 4)
__PORTICO_EXTEND(__m128i, _mm_cvtepu8_epi64, __m128i, __v16qu, __v2di, 2)
__PORTICO_EXTEND(__m128i, _mm_cvtepu16_epi32, __m128i, __v8hu, __v4si, 4)
__PORTICO_EXTEND(__m128i, _mm_cvtepu16_epi64, __m128i, __v8hu, __v2di, 2)
__PORTICO_EXTEND(__m128i, _mm_cvtepu32_epi64, __m128i, __v4su, __v2di, 2)

__PORTICO_CALL3(__m128i, _mm_blendv_epi8, __m128i, pblendvb128, __v16qi)
__PORTICO_CALL3(__m128, _mm_blendv_ps, __m128, blendvps, __v4sf)
__PORTICO_CALL3(__m128d, _mm_blendv_pd, __m128d, blendvpd, __v2df)
#define _mm_blend_epi16(a, b, mask) \
  __PORTICO_IMMEDIATE2(__m128i, __m128i, pblendw128, __v8hi, (a), (b), (mask))
#define _mm_blend_ps(a, b, mask) __PORTICO_IMMEDIATE2(__m128, __m128, blendps, __v4sf, (a), (b), (mask))
#define _mm_blend_pd(a, b, mask) __PORTICO_IMMEDIATE2(__m128d, __m128d, blendpd, __v2df, (a), (b), (mask))

__PORTICO_CALL2(int, _mm_testz_si128, __m128i, ptestz128, __v2di)
__PORTICO_CALL2(int, _mm_testc_si128, __m128i, ptestc128, __v2di)
__PORTICO_CALL2(int, _mm_testnzc_si128, __m128i, ptestnzc128, __v2di)
#define _mm_test_all_zeros _mm_testz_si128
#define _mm_test_mix_ones_zeros _mm_testnzc_si128
#define _mm_test_all_ones(a) _mm_testc_si128((a), _mm_set1_epi32(-1))

#define __PORTICO_INSERT(Type, name, Lanes, Value, last) \
  __PORTICO_INTRINSIC Type name(Type __a, Value __value, int __lane) { \
    Lanes __r = (Lanes)__a; \
    __r[__lane & last] = __value; \
    return (Type)__r; \
  }
__PORTICO_FUNCTION2(int, _mm_extract_epi8, __m128i, int, ((__v16qu)__a)[__b & 15])
__PORTICO_INSERT(__m128i, _mm_insert_epi8, __v16qi, int, 15)
__PORTICO_FUNCTION2(int, _mm_extract_epi32, __m128i, int, ((__v4si)__a)[__b & 3])
__PORTICO_INSERT(__m128i, _mm_insert_epi32, __v4si, int, 3)
__PORTICO_FUNCTION2(long long, _mm_extract_epi64, __m128i, int, ((__v2di)__a)[__b & 1])
__PORTICO_INSERT(__m128i, _mm_insert_epi64, __v2di, long long, 1)
__PORTICO_FUNCTION2(int, _mm_extract_ps, __m128, int, ((__v4si)__a)[__b & 3])
#define _mm_insert_ps(a, b, control) \
  __PORTICO_IMMEDIATE2(__m128, __m128, insertps128, __v4sf, (a), (b), (control))
#define _MM_MK_INSERTPS_NDX(from, to, zeroed) ((from) << 6 | (to) << 4 | (zeroed))
#define _MM_EXTRACT_FLOAT(to, a, lane) { (to) = ((__v4sf)(a))[(lane) & 3]; }
#define _MM_PICK_OUT_PS(a, lane) _mm_insert_ps(_mm_setzero_ps(), (a), _MM_MK_INSERTPS_NDX((lane), 0, 0x0e))

#define _MM_FROUND_TO_NEAREST_INT 0x00
#define _MM_FROUND_TO_NEG_INF 0x01
#define _MM_FROUND_TO_POS_INF 0x02
#define _MM_FROUND_TO_ZERO 0x03
#define _MM_FROUND_CUR_DIRECTION 0x04
#define _MM_FROUND_RAISE_EXC 0x00
#define _MM_FROUND_NO_EXC 0x08
#define _MM_FROUND_NINT 0x00
#define _MM_FROUND_FLOOR 0x01
#define _MM_FROUND_CEIL 0x02
#define _MM_FROUND_TRUNC 0x03
#define _MM_FROUND_RINT 0x04
#define _MM_FROUND_NEARBYINT 0x0c
#define _mm_round_ps(a, mode) __PORTICO_IMMEDIATE1(__m128, __m128, roundps, __v4sf, (a), (mode))
#define _mm_round_pd(a, mode) __PORTICO_IMMEDIATE1(__m128d, __m128d, roundpd, __v2df, (a), (mode))
#define _mm_round_ss(a, b, mode) __PORTICO_IMMEDIATE2(__m128, __m128, roundss, __v4sf, (a), (b), (mode))
#define _mm_round_sd(a, b, mode) __PORTICO_IMMEDIATE2(__m128d, __m128d, roundsd, __v2df, (a), (b), (mode))
#define _mm_ceil_ps(a) _mm_round_ps((a), _MM_FROUND_CEIL)
#define _mm_floor_ps(a) _mm_round_ps((a), _MM_FROUND_FLOOR)
#define _mm_ceil_pd(a) _mm_round_pd((a), _MM_FROUND_CEIL)
#define _mm_floor_pd(a) _mm_round_pd((a), _MM_FROUND_FLOOR)
#define _mm_ceil_ss(a, b) _mm_round_ss((a), (b), _MM_FROUND_CEIL)
#define _mm_floor_ss(a, b) _mm_round_ss((a), (b), _MM_FROUND_FLOOR)
#define _mm_ceil_sd(a, b) _mm_round_sd((a), (b), _MM_FROUND_CEIL)
#define _mm_floor_sd(a, b) _mm_round_sd((a), (b), _MM_FROUND_FLOOR)

#undef __PORTICO_FEATURE
#define __PORTICO_FEATURE "sse4.2"

__PORTICO_OPERATOR(__m128i, _mm_cmpgt_epi64, __v2di, >)

#define _SIDD_UBYTE_OPS 0x00
#define _SIDD_UWORD_OPS 0x01
#define _SIDD_SBYTE_OPS 0x02
#define _SIDD_SWORD_OPS 0x03
#define _SIDD_CMP_EQUAL_ANY 0x00
#define _SIDD_CMP_RANGES 0x04
#define _SIDD_CMP_EQUAL_EACH 0x08
#define _SIDD_CMP_EQUAL_ORDERED 0x0c
#define _SIDD_POSITIVE_POLARITY 0x00
#define _SIDD_NEGATIVE_POLARITY 0x10
#define _SIDD_MASKED_POSITIVE_POLARITY 0x20
#define _SIDD_MASKED_NEGATIVE_POLARITY 0x30
#define _SIDD_LEAST_SIGNIFICANT 0x00
#define _SIDD_MOST_SIGNIFICANT 0x40
#define _SIDD_BIT_MASK 0x00
#define _SIDD_UNIT_MASK 0x40
#define _mm_cmpistrm(a, b, mode) \
  __PORTICO_IMMEDIATE2(__m128i, __m128i, pcmpistrm128, __v16qi, (a), (b), (mode))
#define _mm_cmpistri(a, b, mode) __PORTICO_IMMEDIATE2(int, __m128i, pcmpistri128, __v16qi, (a), (b), (mode))
#define _mm_cmpistra(a, b, mode) __PORTICO_IMMEDIATE2(int, __m128i, pcmpistria128, __v16qi, (a), (b), (mode))
#define _mm_cmpistrc(a, b, mode) __PORTICO_IMMEDIATE2(int, __m128i, pcmpistric128, __v16qi, (a), (b), (mode))
#define _mm_cmpistro(a, b, mode) __PORTICO_IMMEDIATE2(int, __m128i, pcmpistrio128, __v16qi, (a), (b), (mode))
#define _mm_cmpistrs(a, b, mode) __PORTICO_IMMEDIATE2(int, __m128i, pcmpistris128, __v16qi, (a), (b), (mode))
#define _mm_cmpistrz(a, b, mode) __PORTICO_IMMEDIATE2(int, __m128i, pcmpistriz128, __v16qi, (a), (b), (mode))
#define __PORTICO_COUNTED(Result, builtin, a, m, b, n, mode) \
  ((Result)__builtin_ia32_##builtin((__v16qi)(__m128i)a, (int)m, (__v16qi)(__m128i)b, (int)n, (int)mode))
#define _mm_cmpestrm(a, m, b, n, mode) __PORTICO_COUNTED(__m128i, pcmpestrm128, (a), (m), (b), (n), (mode))
#define _mm_cmpestri(a, m, b, n, mode) __PORTICO_COUNTED(int, pcmpestri128, (a), (m), (b), (n), (mode))
#define _mm_cmpestra(a, m, b, n, mode) __PORTICO_COUNTED(int, pcmpestria128, (a), (m), (b), (n), (mode))
#define _mm_cmpestrc(a, m, b, n, mode) __PORTICO_COUNTED(int, pcmpestric128, (a), (m), (b), (n), (mode))
#define _mm_cmpestro(a, m, b, n, mode) __PORTICO_COUNTED(int, pcmpestrio128, (a), (m), (b), (n), (mode))
#define _mm_cmpestrs(a, m, b, n, mode) __PORTICO_COUNTED(int, pcmpestris128, (a), (m), (b), (n), (mode))
#define _mm_cmpestrz(a, m, b, n, mode) __PORTICO_COUNTED(int, pcmpestriz128, (a), (m), (b), (n), (mode))

#undef __PORTICO_FEATURE
#define __PORTICO_FEATURE "crc32"

__PORTICO_FUNCTION2(unsigned, _mm_crc32_u8, unsigned, unsigned char, __builtin_ia32_crc32qi(__a, __b))
__PORTICO_FUNCTION2(unsigned, _mm_crc32_u16, unsigned, unsigned short, __builtin_ia32_crc32hi(__a, __b))
__PORTICO_CALL2(unsigned, _mm_crc32_u32, unsigned, crc32si, unsigned)
#ifdef __x86_64__
__PORTICO_CALL2(unsigned long long, _mm_crc32_u64, unsigned long long, crc32di, unsigned long long)
#endif

#endif
