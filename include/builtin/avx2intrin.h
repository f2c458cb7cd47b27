/* <avx2intrin.h>: the AVX2 intrinsics. */
#ifndef _AVX2INTRIN_H_INCLUDED
#define _AVX2INTRIN_H_INCLUDED

#include <avxintrin.h>

#undef __PORTICO_FEATURE
#define __PORTICO_FEATURE "avx2"

__PORTICO_OPERATOR(__m256i, _mm256_add_epi8, __v32qu, +)
__PORTICO_OPERATOR(__m256i, _mm256_add_epi16, __v16hu, +)
__PORTICO_OPERATOR(__m256i, _mm256_add_epi32, __v8su, +)
__PORTICO_OPERATOR(__m256i, _mm256_add_epi64, __v4du, +)
__PORTICO_OPERATOR(__m256i, _mm256_sub_epi8, __v32qu, -)
__PORTICO_OPERATOR(__m256i, _mm256_sub_epi16, __v16hu, -)
__PORTICO_OPERATOR(__m256i, _mm256_sub_epi32, __v8su, -)
__PORTICO_OPERATOR(__m256i, _mm256_sub_epi64, __v4du, -)
__PORTICO_OPERATOR(__m256i, _mm256_mullo_epi16, __v16hu, *)
__PORTICO_OPERATOR(__m256i, _mm256_mullo_epi32, __v8su, *)
__PORTICO_OPERATOR(__m256i, _mm256_cmpeq_epi8, __v32qs, ==)
__PORTICO_OPERATOR(__m256i, _mm256_cmpeq_epi16, __v16hi, ==)
__PORTICO_OPERATOR(__m256i, _mm256_cmpeq_epi32, __v8si, ==)
__PORTICO_OPERATOR(__m256i, _mm256_cmpeq_epi64, __v4di, ==)
__PORTICO_OPERATOR(__m256i, _mm256_cmpgt_epi8, __v32qs, >)
__PORTICO_OPERATOR(__m256i, _mm256_cmpgt_epi16, __v16hi, >)
__PORTICO_OPERATOR(__m256i, _mm256_cmpgt_epi32, __v8si, >)
__PORTICO_OPERATOR(__m256i, _mm256_cmpgt_epi64, __v4di, >)
__PORTICO_OPERATOR(__m256i, _mm256_and_si256, __v4du, &)
__PORTICO_OPERATOR(__m256i, _mm256_or_si256, __v4du, |)
__PORTICO_OPERATOR(__m256i, _mm256_xor_si256, __v4du, ^)
__PORTICO_FUNCTION2(__m256i, _mm256_andnot_si256, __m256i, __m256i, ~__a & __b)

__PORTICO_CALL1(__m256i, _mm256_abs_epi8, __m256i, pabsb256, __v32qi)
__PORTICO_CALL1(__m256i, _mm256_abs_epi16, __m256i, pabsw256, __v16hi)
__PORTICO_CALL1(__m256i, _mm256_abs_epi32, __m256i, pabsd256, __v8si)
__PORTICO_CALL2(__m256i, _mm256_adds_epi8, __m256i, paddsb256, __v32qi)
__PORTICO_CALL2(__m256i, _mm256_adds_epi16, __m256i, paddsw256, __v16hi)
__PORTICO_CALL2(__m256i, _mm256_adds_epu8, __m256i, paddusb256, __v32qi)
__PORTICO_CALL2(__m256i, _mm256_adds_epu16, __m256i, paddusw256, __v16hi)
__PORTICO_CALL2(__m256i, _mm256_subs_epi8, __m256i, psubsb256, __v32qi)
__PORTICO_CALL2(__m256i, _mm256_subs_epi16, __m256i, psubsw256, __v16hi)
__PORTICO_CALL2(__m256i, _mm256_subs_epu8, __m256i, psubusb256, __v32qi)
__PORTICO_CALL2(__m256i, _mm256_subs_epu16, __m256i, psubusw256, __v16hi)
__PORTICO_CALL2(__m256i, _mm256_max_epi8, __m256i, pmaxsb256, __v32qi)
__PORTICO_CALL2(__m256i, _mm256_max_epi16, __m256i, pmaxsw256, __v16hi)
__PORTICO_CALL2(__m256i, _mm256_max_epi32, __m256i, pmaxsd256, __v8si)
__PORTICO_CALL2(__m256i, _mm256_max_epu8, __m256i, pmaxub256, __v32qi)
__PORTICO_CALL2(__m256i, _mm256_max_epu16, __m256i, pmaxuw256, __v16hi)
__PORTICO_CALL2(__m256i, _mm256_max_epu32, __m256i, pmaxud256, __v8si)
__PORTICO_CALL2(__m256i, _mm256_min_epi8, __m256i, pminsb256, __v32qi)
__PORTICO_CALL2(__m256i, _mm256_min_epi16, __m256i, pminsw256, __v16hi)
__PORTICO_CALL2(__m256i, _mm256_min_epi32, __m256i, pminsd256, __v8si)
__PORTICO_CALL2(__m256i, _mm256_min_epu8, __m256i, pminub256, __v32qi)
__PORTICO_CALL2(__m256i, _mm256_min_epu16, __m256i, pminuw256, __v16hi)
__PORTICO_CALL2(__m256i, _mm256_min_epu32, __m256i, pminud256, __v8si)
__PORTICO_CALL2(__m256i, _mm256_hadd_epi16, __m256i, phaddw256, __v16hi)
__PORTICO_CALL2(__m256i, _mm256_hadd_epi32, __m256i, phaddd256, __v8si)
__PORTICO_CALL2(__m256i, _mm256_hadds_epi16, __m256i, phaddsw256, __v16hi)
__PORTICO_CALL2(__m256i, _mm256_hsub_epi16, __m256i, phsubw256, __v16hi)
__PORTICO_CALL2(__m256i, _mm256_hsub_epi32, __m256i, phsubd256, __v8si)
__PORTICO_CALL2(__m256i, _mm256_hsubs_epi16, __m256i, phsubsw256, __v16hi)
__PORTICO_CALL2(__m256i, _mm256_maddubs_epi16, __m256i, pmaddubsw256, __v32qi)
__PORTICO_CALL2(__m256i, _mm256_mulhrs_epi16, __m256i, pmulhrsw256, __v16hi)
__PORTICO_CALL2(__m256i, _mm256_shuffle_epi8, __m256i, pshufb256, __v32qi)
__PORTICO_CALL2(__m256i, _mm256_sign_epi8, __m256i, psignb256, __v32qi)
__PORTICO_CALL2(__m256i, _mm256_sign_epi16, __m256i, psignw256, __v16hi)
__PORTICO_CALL2(__m256i, _mm256_sign_epi32, __m256i, psignd256, __v8si)
__PORTICO_CALL2(__m256i, _mm256_avg_epu8, __m256i, pavgb256, __v32qi)
__PORTICO_CALL2(__m256i, _mm256_avg_epu16, __m256i, pavgw256, __v16hi)
__PORTICO_CALL2(__m256i, _mm256_madd_epi16, __m256i, pmaddwd256, __v16hi)
__PORTICO_CALL2(__m256i, _mm256_mul_epi32, __m256i, pmuldq256, __v8si)
__PORTICO_CALL2(__m256i, _mm256_mul_epu32, __m256i, pmuludq256, __v8si)
__PORTICO_CALL2(__m256i, _mm256_mulhi_epi16, __m256i, pmulhw256, __v16hi)
__PORTICO_CALL2(__m256i, _mm256_mulhi_epu16, __m256i, pmulhuw256, __v16hi)
__PORTICO_CALL2(__m256i, _mm256_sad_epu8, __m256i, psadbw256, __v32qi)
__PORTICO_CALL2(__m256i, _mm256_packs_epi16, __m256i, packsswb256, __v16hi)
__PORTICO_CALL2(__m256i, _mm256_packs_epi32, __m256i, packssdw256, __v8si)
__PORTICO_CALL2(__m256i, _mm256_packus_epi16, __m256i, packuswb256, __v16hi)
__PORTICO_CALL2(__m256i, _mm256_packus_epi32, __m256i, packusdw256, __v8si)
#define _mm256_mpsadbw_epu8(a, b, control) \
  __PORTICO_IMMEDIATE2(__m256i, __m256i, mpsadbw256, __v32qi, (a), (b), (control))
__PORTICO_CALL1(int, _mm256_movemask_epi8, __m256i, pmovmskb256, __v32qi)

__PORTICO_EXTEND(__m256i, _mm256_cvtepi8_epi16, __m128i, __v16qs, __v16hi, 16)
__PORTICO_EXTEND(__m256i, _mm256_cvtepi8_epi32, __m128i, __v16qs, __v8si, 8)
__PORTICO_EXTEND(__m256i, _mm256_cvtepi8_epi64, __m128i, __v16qs, __v4di, 4)
__PORTICO_EXTEND(__m256i, _mm256_cvtepi16_epi32, __m128i, __v8hi, __v8si, 8)
__PORTICO_EXTEND(__m256i, _mm256_cvtepi16_epi64, __m128i, __v8hi, __v4di, 4)
__PORTICO_EXTEND(__m256i, _mm256_cvtepi32_epi64, __m128i, __v4si, __v4di, 4)
__PORTICO_EXTEND(__m256i, _mm256_cvtepu8_epi16, __m128i, __v16qu, __v16hi, 16)
__PORTICO_EXTEND(__m256i, _mm256_cvtepu8_epi32, __m128i, __v16qu, __v8si, 8)
__PORTICO_EXTEND(__m256i, _mm256_cvtepu8_epi64, __m128i, __v16qu, __v4di, 4)
__PORTICO_EXTEND(__m256i, _mm256_cvtepu16_epi32, __m128i, __v8hu, __v8si, 8)
__PORTICO_EXTEND(__m256i, _mm256_cvtepu16_epi64, __m128i, __v8hu, __v4di, 4)
__PORTICO_EXTEND(__m256i, _mm256_cvtepu32_epi64, __m128i, __v4su, __v4di, 4)

#define __PORTICO_SHIFT(by_vector, by_number, stem, Lanes, Count) \
  __PORTICO_FUNCTION2(__m256i, by_vector, __m256i, __m128i, \
      __builtin_ia32_##stem##256((Lanes)__a, (Count)__b)) \
  __PORTICO_FUNCTION2(__m256i, by_number, __m256i, int, __builtin_ia32_##stem##i256((Lanes)__a, __b))
__PORTICO_SHIFT(_mm256_sll_epi16, _mm256_slli_epi16, psllw, __v16hi, __v8hi)
__PORTICO_SHIFT(_mm256_sll_epi32, _mm256_slli_epi32, pslld, __v8si, __v4si)
__PORTICO_SHIFT(_mm256_sll_epi64, _mm256_slli_epi64, psllq, __v4di, __v2di)
__PORTICO_SHIFT(_mm256_srl_epi16, _mm256_srli_epi16, psrlw, __v16hi, __v8hi)
__PORTICO_SHIFT(_mm256_srl_epi32, _mm256_srli_epi32, psrld, __v8si, __v4si)
__PORTICO_SHIFT(_mm256_srl_epi64, _mm256_srli_epi64, psrlq, __v4di, __v2di)
__PORTICO_SHIFT(_mm256_sra_epi16, _mm256_srai_epi16, psraw, __v16hi, __v8hi)
__PORTICO_SHIFT(_mm256_sra_epi32, _mm256_srai_epi32, psrad, __v8si, __v4si)
__PORTICO_CALL2(__m128i, _mm_sllv_epi32, __m128i, psllv4si, __v4si)
__PORTICO_CALL2(__m256i, _mm256_sllv_epi32, __m256i, psllv8si, __v8si)
__PORTICO_CALL2(__m128i, _mm_sllv_epi64, __m128i, psllv2di, __v2di)
__PORTICO_CALL2(__m256i, _mm256_sllv_epi64, __m256i, psllv4di, __v4di)
__PORTICO_CALL2(__m128i, _mm_srlv_epi32, __m128i, psrlv4si, __v4si)
__PORTICO_CALL2(__m256i, _mm256_srlv_epi32, __m256i, psrlv8si, __v8si)
__PORTICO_CALL2(__m128i, _mm_srlv_epi64, __m128i, psrlv2di, __v2di)
__PORTICO_CALL2(__m256i, _mm256_srlv_epi64, __m256i, psrlv4di, __v4di)
__PORTICO_CALL2(__m128i, _mm_srav_epi32, __m128i, psrav4si, __v4si)
__PORTICO_CALL2(__m256i, _mm256_srav_epi32, __m256i, psrav8si, __v8si)
#define _mm256_slli_si256(a, bytes) \
  __PORTICO_IMMEDIATE1(__m256i, __m256i, pslldqi256, __v4di, (a), (((bytes) & 255) * 8))
#define _mm256_bslli_epi128 _mm256_slli_si256
#define _mm256_srli_si256(a, bytes) \
  __PORTICO_IMMEDIATE1(__m256i, __m256i, psrldqi256, __v4di, (a), (((bytes) & 255) * 8))
#define _mm256_bsrli_epi128 _mm256_srli_si256
#define _mm256_alignr_epi8(a, b, bytes) \
  __PORTICO_IMMEDIATE2(__m256i, __m256i, palignr256, __v4di, (a), (b), (((bytes) & 255) * 8))

__PORTICO_SHUFFLE2(__m256i, _mm256_unpacklo_epi8, __v32qi, 0, 32, 1, 33, 2, 34, 3, 35, 4, 36, 5, 37, 6, 38, 7,
    39, 16, 48, 17, 49, 18, 50, 19, 51, 20, 52, 21, 53, 22, 54, 23, 55)
__PORTICO_SHUFFLE2(__m256i, _mm256_unpackhi_epi8, __v32qi, 8, 40, 9, 41, 10, 42, 11, 43, 12, 44, 13, 45, 14,
    46, 15, 47, 24, 56, 25, 57, 26, 58, 27, 59, 28, 60, 29, 61, 30, 62, 31, 63)
__PORTICO_SHUFFLE2(__m256i, _mm256_unpacklo_epi16, __v16hi, 0, 16, 1, 17, 2, 18, 3, 19, 8, 24, 9, 25, 10, 26,
    11, 27)
__PORTICO_SHUFFLE2(__m256i, _mm256_unpackhi_epi16, __v16hi, 4, 20, 5, 21, 6, 22, 7, 23, 12, 28, 13, 29, 14,
    30, 15, 31)
__PORTICO_SHUFFLE2(__m256i, _mm256_unpacklo_epi32, __v8si, 0, 8, 1, 9, 4, 12, 5, 13)
__PORTICO_SHUFFLE2(__m256i, _mm256_unpackhi_epi32, __v8si, 2, 10, 3, 11, 6, 14, 7, 15)
__PORTICO_SHUFFLE2(__m256i, _mm256_unpacklo_epi64, __v4di, 0, 4, 2, 6)
__PORTICO_SHUFFLE2(__m256i, _mm256_unpackhi_epi64, __v4di, 1, 5, 3, 7)
__PORTICO_CALL3(__m256i, _mm256_blendv_epi8, __m256i, pblendvb256, __v32qi)
__PORTICO_CALL2(__m256i, _mm256_permutevar8x32_epi32, __m256i, permvarsi256, __v8si)
__PORTICO_FUNCTION2(__m256, _mm256_permutevar8x32_ps, __m256, __m256i, __builtin_ia32_permvarsf256(__a,
    (__v8si)__b))
#define _mm256_blend_epi16(a, b, mask) \
  __PORTICO_IMMEDIATE2(__m256i, __m256i, pblendw256, __v16hi, (a), (b), (mask))
#define _mm_blend_epi32(a, b, mask) \
  __PORTICO_IMMEDIATE2(__m128i, __m128i, pblendd128, __v4si, (a), (b), (mask))
#define _mm256_blend_epi32(a, b, mask) \
  __PORTICO_IMMEDIATE2(__m256i, __m256i, pblendd256, __v8si, (a), (b), (mask))
#define _mm256_shuffle_epi32(a, control) \
  __PORTICO_IMMEDIATE1(__m256i, __m256i, pshufd256, __v8si, (a), (control))
#define _mm256_shufflehi_epi16(a, control) \
  __PORTICO_IMMEDIATE1(__m256i, __m256i, pshufhw256, __v16hi, (a), (control))
#define _mm256_shufflelo_epi16(a, control) \
  __PORTICO_IMMEDIATE1(__m256i, __m256i, pshuflw256, __v16hi, (a), (control))
#define _mm256_permute4x64_epi64(a, control) \
  __PORTICO_IMMEDIATE1(__m256i, __m256i, permdi256, __v4di, (a), (control))
#define _mm256_permute4x64_pd(a, control) \
  __PORTICO_IMMEDIATE1(__m256d, __m256d, permdf256, __v4df, (a), (control))
#define _mm256_permute2x128_si256(a, b, control) \
  __PORTICO_IMMEDIATE2(__m256i, __m256i, permti256, __v4di, (a), (b), (control))
#define _mm256_extracti128_si256(a, which) \
  __PORTICO_IMMEDIATE1(__m128i, __m256i, extract128i256, __v4di, (a), (which))
#define _mm256_inserti128_si256(a, b, which) \
  __PORTICO_PUT_HALF(__m256i, __m128i, insert128i256, __v4di, __v2di, (a), (b), (which))

__PORTICO_FUNCTION1(__m128i, _mm_broadcastb_epi8, __m128i, _mm_set1_epi8(((__v16qi)__a)[0]))
__PORTICO_FUNCTION1(__m128i, _mm_broadcastw_epi16, __m128i, _mm_set1_epi16(((__v8hi)__a)[0]))
__PORTICO_FUNCTION1(__m128i, _mm_broadcastd_epi32, __m128i, _mm_set1_epi32(((__v4si)__a)[0]))
__PORTICO_FUNCTION1(__m128i, _mm_broadcastq_epi64, __m128i, _mm_set1_epi64x(((__v2di)__a)[0]))
__PORTICO_FUNCTION1(__m128, _mm_broadcastss_ps, __m128, _mm_set1_ps(__a[0]))
__PORTICO_FUNCTION1(__m128d, _mm_broadcastsd_pd, __m128d, _mm_set1_pd(__a[0]))
__PORTICO_FUNCTION1(__m256i, _mm256_broadcastb_epi8, __m128i, _mm256_set1_epi8(((__v16qi)__a)[0]))
__PORTICO_FUNCTION1(__m256i, _mm256_broadcastw_epi16, __m128i, _mm256_set1_epi16(((__v8hi)__a)[0]))
__PORTICO_FUNCTION1(__m256i, _mm256_broadcastd_epi32, __m128i, _mm256_set1_epi32(((__v4si)__a)[0]))
__PORTICO_FUNCTION1(__m256i, _mm256_broadcastq_epi64, __m128i, _mm256_set1_epi64x(((__v2di)__a)[0]))
__PORTICO_FUNCTION1(__m256, _mm256_broadcastss_ps, __m128, _mm256_set1_ps(__a[0]))
__PORTICO_FUNCTION1(__m256d, _mm256_broadcastsd_pd, __m128d, _mm256_set1_pd(__a[0]))
__PORTICO_FUNCTION1(__m256i, _mm256_broadcastsi128_si256, __m128i, _mm256_set_m128i(__a, __a))
#define _mm_broadcastsi128_si256 _mm256_broadcastsi128_si256

__PORTICO_CALL1(__m256i, _mm256_stream_load_si256, const __m256i *, movntdqa256, __v4di *)
__PORTICO_MASKED(__m128i, _mm_maskload_epi32, _mm_maskstore_epi32, int, __m128i, d, __v4si, __v4si)
__PORTICO_MASKED(__m128i, _mm_maskload_epi64, _mm_maskstore_epi64, long long, __m128i, q, __v2di, __v2di)
__PORTICO_MASKED(__m256i, _mm256_maskload_epi32, _mm256_maskstore_epi32, int, __m256i, d256, __v8si, __v8si)
__PORTICO_MASKED(__m256i, _mm256_maskload_epi64, _mm256_maskstore_epi64, long long, __m256i, q256, __v4di,
    __v4di)

#define __PORTICO_GATHER(Type, Lanes, Element, Index, IndexLanes, builtin, rest, base, index, mask, scale) \
  ((Type)__builtin_ia32_gather##builtin((Lanes)(Type)rest, (const Element *)base, (IndexLanes)(Index)index, \
      (Lanes)(Type)mask, (int)scale))
#define __PORTICO_GATHER_ALL(masked, prefix, base, index, scale) \
  masked(prefix##set1_epi32(0), base, index, prefix##set1_epi32(-1), scale)
#define _mm_mask_i32gather_ps(rest, base, index, mask, scale) \
  __PORTICO_GATHER(__m128, __v4sf, float, __m128i, __v4si, siv4sf, (rest), (base), (index), (mask), \
      (scale))
#define _mm_i32gather_ps(base, index, scale) \
  __PORTICO_GATHER_ALL(_mm_mask_i32gather_ps, _mm_, (base), (index), (scale))
#define _mm_mask_i64gather_ps(rest, base, index, mask, scale) \
  __PORTICO_GATHER(__m128, __v4sf, float, __m128i, __v2di, div4sf, (rest), (base), (index), (mask), \
      (scale))
#define _mm_i64gather_ps(base, index, scale) \
  __PORTICO_GATHER_ALL(_mm_mask_i64gather_ps, _mm_, (base), (index), (scale))
#define _mm256_mask_i32gather_ps(rest, base, index, mask, scale) \
  __PORTICO_GATHER(__m256, __v8sf, float, __m256i, __v8si, siv8sf, (rest), (base), (index), (mask), \
      (scale))
#define _mm256_i32gather_ps(base, index, scale) \
  __PORTICO_GATHER_ALL(_mm256_mask_i32gather_ps, _mm256_, (base), (index), (scale))
#define _mm256_mask_i64gather_ps(rest, base, index, mask, scale) \
  __PORTICO_GATHER(__m128, __v4sf, float, __m256i, __v4di, div4sf256, (rest), (base), (index), (mask), \
      (scale))
#define _mm256_i64gather_ps(base, index, scale) \
  __PORTICO_GATHER_ALL(_mm256_mask_i64gather_ps, _mm_, (base), (index), (scale))
#define _mm_mask_i32gather_pd(rest, base, index, mask, scale) \
  __PORTICO_GATHER(__m128d, __v2df, double, __m128i, __v4si, siv2df, (rest), (base), (index), (mask), \
      (scale))
#define _mm_i32gather_pd(base, index, scale) \
  __PORTICO_GATHER_ALL(_mm_mask_i32gather_pd, _mm_, (base), (index), (scale))
#define _mm_mask_i64gather_pd(rest, base, index, mask, scale) \
  __PORTICO_GATHER(__m128d, __v2df, double, __m128i, __v2di, div2df, (rest), (base), (index), (mask), \
      (scale))
#define _mm_i64gather_pd(base, index, scale) \
  __PORTICO_GATHER_ALL(_mm_mask_i64gather_pd, _mm_, (base), (index), (scale))
#define _mm256_mask_i32gather_pd(rest, base, index, mask, scale) \
  __PORTICO_GATHER(__m256d, __v4df, double, __m128i, __v4si, siv4df, (rest), (base), (index), (mask), \
      (scale))
#define _mm256_i32gather_pd(base, index, scale) \
  __PORTICO_GATHER_ALL(_mm256_mask_i32gather_pd, _mm256_, (base), (index), (scale))
#define _mm256_mask_i64gather_pd(rest, base, index, mask, scale) \
  __PORTICO_GATHER(__m256d, __v4df, double, __m256i, __v4di, div4df, (rest), (base), (index), (mask), \
      (scale))
#define _mm256_i64gather_pd(base, index, scale) \
  __PORTICO_GATHER_ALL(_mm256_mask_i64gather_pd, _mm256_, (base), (index), (scale))
#define _mm_mask_i32gather_epi32(rest, base, index, mask, scale) \
  __PORTICO_GATHER(__m128i, __v4si, int, __m128i, __v4si, siv4si, (rest), (base), (index), (mask), \
      (scale))
#define _mm_i32gather_epi32(base, index, scale) \
  __PORTICO_GATHER_ALL(_mm_mask_i32gather_epi32, _mm_, (base), (index), (scale))
#define _mm_mask_i64gather_epi32(rest, base, index, mask, scale) \
  __PORTICO_GATHER(__m128i, __v4si, int, __m128i, __v2di, div4si, (rest), (base), (index), (mask), \
      (scale))
#define _mm_i64gather_epi32(base, index, scale) \
  __PORTICO_GATHER_ALL(_mm_mask_i64gather_epi32, _mm_, (base), (index), (scale))
#define _mm256_mask_i32gather_epi32(rest, base, index, mask, scale) \
  __PORTICO_GATHER(__m256i, __v8si, int, __m256i, __v8si, siv8si, (rest), (base), (index), (mask), \
      (scale))
#define _mm256_i32gather_epi32(base, index, scale) \
  __PORTICO_GATHER_ALL(_mm256_mask_i32gather_epi32, _mm256_, (base), (index), (scale))
#define _mm256_mask_i64gather_epi32(rest, base, index, mask, scale) \
  __PORTICO_GATHER(__m128i, __v4si, int, __m256i, __v4di, div4si256, (rest), (base), (index), (mask), \
      (scale))
#define _mm256_i64gather_epi32(base, index, scale) \
  __PORTICO_GATHER_ALL(_mm256_mask_i64gather_epi32, _mm_, (base), (index), (scale))
#define _mm_mask_i32gather_epi64(rest, base, index, mask, scale) \
  __PORTICO_GATHER(__m128i, __v2di, long long, __m128i, __v4si, siv2di, (rest), (base), (index), (mask), \
      (scale))
#define _mm_i32gather_epi64(base, index, scale) \
  __PORTICO_GATHER_ALL(_mm_mask_i32gather_epi64, _mm_, (base), (index), (scale))
#define _mm_mask_i64gather_epi64(rest, base, index, mask, scale) \
  __PORTICO_GATHER(__m128i, __v2di, long long, __m128i, __v2di, div2di, (rest), (base), (index), (mask), \
      (scale))
#define _mm_i64gather_epi64(base, index, scale) \
  __PORTICO_GATHER_ALL(_mm_mask_i64gather_epi64, _mm_, (base), (index), (scale))
#define _mm256_mask_i32gather_epi64(rest, base, index, mask, scale) \
  __PORTICO_GATHER(__m256i, __v4di, long long, __m128i, __v4si, siv4di, (rest), (base), (index), (mask), \
      (scale))
#define _mm256_i32gather_epi64(base, index, scale) \
  __PORTICO_GATHER_ALL(_mm256_mask_i32gather_epi64, _mm256_, (base), (index), (scale))
#define _mm256_mask_i64gather_epi64(rest, base, index, mask, scale) \
  __PORTICO_GATHER(__m256i, __v4di, long long, __m256i, __v4di, div4di, (rest), (base), (index), (mask), \
      (scale))
#define _mm256_i64gather_epi64(base, index, scale) \
  __PORTICO_GATHER_ALL(_mm256_mask_i64gather_epi64, _mm256_, (base), (index), (scale))

#endif
