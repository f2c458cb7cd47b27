// Each family of intrinsics against a scalar model, on seeded operands.
#include <math.h>
#include <stdint.h>
#include <string.h>
#include <x86intrin.h>

#include "../backend/check.h"

static union {
  __m128i x; __m128 ps; __m128d pd; __m64 m;
  int8_t i8[16]; uint8_t u8[16]; int16_t i16[8]; uint16_t u16[8]; int32_t i32[4]; uint32_t u32[4];
  uint64_t u64[2]; float f[4]; double d[2];
} a, b, r;

static uint64_t next(void) {
  static uint64_t state = 1;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return state ^ state >> 29;
}

static long clamp(long value, long low, long high) { return value < low ? low : value > high ? high : value; }

#define LANES(result, call, lane, model) \
  do { \
    r.result = call; \
    for (unsigned i = 0, n = sizeof r.result / sizeof r.lane[0]; i < n; i++) \
      CHECK(r.lane[i] == (__typeof__(r.lane[0]))(model)); \
  } while (0)
#define BOTH(wide, narrow, lane, model) \
  LANES(x, wide(a.x, b.x), lane, model); \
  LANES(m, narrow(a.m, b.m), lane, model)
#define PACKED(lane) (i < n / 2 ? a.lane[i] : b.lane[i - n / 2])

static void integers(void) {
  BOTH(_mm_add_epi8, _mm_add_pi8, u8, a.u8[i] + b.u8[i]);
  BOTH(_mm_sub_epi64, _mm_sub_si64, u64, a.u64[i] - b.u64[i]);
  BOTH(_mm_adds_epi8, _mm_adds_pi8, i8, clamp(a.i8[i] + b.i8[i], -128, 127));
  BOTH(_mm_adds_epu16, _mm_adds_pu16, u16, clamp(a.u16[i] + b.u16[i], 0, 65535));
  BOTH(_mm_subs_epi16, _mm_subs_pi16, i16, clamp(a.i16[i] - b.i16[i], -32768, 32767));
  BOTH(_mm_subs_epu8, _mm_subs_pu8, u8, clamp(a.u8[i] - b.u8[i], 0, 255));
  BOTH(_mm_mullo_epi16, _mm_mullo_pi16, i16, a.i16[i] * b.i16[i]);
  BOTH(_mm_mulhi_epi16, _mm_mulhi_pi16, i16, a.i16[i] * b.i16[i] >> 16);
  BOTH(_mm_mulhi_epu16, _mm_mulhi_pu16, u16, (uint32_t)a.u16[i] * b.u16[i] >> 16);
  BOTH(_mm_mul_epu32, _mm_mul_su32, u64, (uint64_t)a.u32[2 * i] * b.u32[2 * i]);
  BOTH(_mm_madd_epi16, _mm_madd_pi16, i32, (long)a.i16[2 * i] * b.i16[2 * i] + a.i16[2 * i + 1] * b.i16[2 * i + 1]);
  BOTH(_mm_avg_epu8, _mm_avg_pu8, u8, (a.u8[i] + b.u8[i] + 1) / 2);
  BOTH(_mm_max_epi16, _mm_max_pi16, i16, a.i16[i] > b.i16[i] ? a.i16[i] : b.i16[i]);
  BOTH(_mm_min_epu8, _mm_min_pu8, u8, a.u8[i] < b.u8[i] ? a.u8[i] : b.u8[i]);
  BOTH(_mm_andnot_si128, _mm_andnot_si64, u32, ~a.u32[i] & b.u32[i]);
  BOTH(_mm_cmpgt_epi8, _mm_cmpgt_pi8, i8, -(a.i8[i] > b.i8[i]));
  BOTH(_mm_packs_epi32, _mm_packs_pi32, i16, clamp(PACKED(i32), -32768, 32767));
  BOTH(_mm_packus_epi16, _mm_packs_pu16, u8, clamp(PACKED(i16), 0, 255));
  BOTH(_mm_unpackhi_epi8, _mm_unpackhi_pi8, u8, (i % 2 ? b.u8 : a.u8)[(n + i) / 2]);
  BOTH(_mm_unpacklo_epi16, _mm_unpacklo_pi16, u16, (i % 2 ? b.u16 : a.u16)[i / 2]);

  int count = next() % 40, signs = 0, distance = 0;
  LANES(x, _mm_slli_epi16(a.x, count), u16, count > 15 ? 0 : a.u16[i] << count);
  LANES(x, _mm_sra_epi32(a.x, _mm_cvtsi32_si128(count)), i32, a.i32[i] >> (count > 31 ? 31 : count));
  LANES(m, _mm_srli_si64(a.m, count), u64, a.u64[i] >> count);
  LANES(x, _mm_slli_si128(a.x, 3), u8, i < 3 ? 0 : a.u8[i - 3]);
  LANES(x, _mm_srli_si128(a.x, 5), u8, i > 10 ? 0 : a.u8[i + 5]);
  LANES(x, _mm_shuffle_epi32(a.x, _MM_SHUFFLE(0, 1, 2, 3)), u32, a.u32[3 - i]);
  LANES(x, _mm_shufflehi_epi16(a.x, 0), u16, a.u16[i < 4 ? i : 4]);
  LANES(x, _mm_insert_epi16(a.x, -2, 5), i16, i == 5 ? -2 : a.i16[i]);
  for (int i = 0; i < 8; i++) signs |= (a.i8[i] < 0) << i, distance += abs(a.u8[i] - b.u8[i]);
  CHECK(_mm_movemask_pi8(a.m) == signs && (_mm_movemask_epi8(a.x) & 255) == signs);
  CHECK(_mm_extract_epi16(_mm_sad_epu8(a.x, b.x), 0) == distance);
  r = b;
  LANES(x, (_mm_maskmoveu_si128(a.x, b.x, (char *)&r), r.x), i8, b.i8[i] < 0 ? a.i8[i] : b.i8[i]);
  _mm_empty();
}

static void floats(void) {
  for (int i = 0; i < 4; i++) a.f[i] = (int)(next() % 41 - 20) / 2.0f, b.f[i] = next() % 7 + 1;
  LANES(ps, _mm_div_ps(a.ps, b.ps), f, a.f[i] / b.f[i]);
  LANES(ps, _mm_sub_ss(a.ps, b.ps), f, a.f[i] - (i ? 0 : b.f[0]));
  LANES(ps, _mm_sqrt_ps(b.ps), f, sqrtf(b.f[i]));
  LANES(ps, _mm_max_ps(a.ps, b.ps), f, fmaxf(a.f[i], b.f[i]));
  LANES(ps, _mm_cmpge_ps(a.ps, b.ps), i32, -(a.f[i] >= b.f[i]));
  LANES(ps, _mm_cmpgt_ss(a.ps, b.ps), i32, i ? a.i32[i] : -(a.f[0] > b.f[0]));
  LANES(ps, _mm_shuffle_ps(a.ps, b.ps, _MM_SHUFFLE(0, 1, 2, 3)), f, (i < 2 ? a.f : b.f)[3 - i]);
  LANES(x, _mm_cvtps_epi32(a.ps), i32, rintf(a.f[i]));
  LANES(m, _mm_cvttps_pi32(a.ps), i32, a.f[i]);
  LANES(pd, _mm_cvtps_pd(a.ps), d, a.f[i]);
  CHECK(_mm_comilt_ss(a.ps, b.ps) == (a.f[0] < b.f[0]) && _mm_cvttss_si64(a.ps) == (long)a.f[0]);
  CHECK(fabsf(_mm_cvtss_f32(_mm_rcp_ss(b.ps)) * b.f[0] - 1) < 1e-3f);

  a.pd = _mm_cvtps_pd(a.ps), b.pd = _mm_cvtps_pd(b.ps);
  LANES(pd, _mm_mul_pd(a.pd, b.pd), d, a.d[i] * b.d[i]);
  LANES(pd, _mm_sqrt_sd(a.pd, b.pd), d, i ? a.d[1] : sqrt(b.d[0]));
  LANES(pd, _mm_cmpnlt_pd(a.pd, b.pd), u64, -!(a.d[i] < b.d[i]));
  LANES(pd, _mm_loadr_pd(a.d), d, a.d[1 - i]);
  LANES(x, _mm_cvtpd_epi32(a.pd), i32, i < 2 ? rint(a.d[i]) : 0);
  CHECK(_mm_movemask_pd(a.pd) == (a.d[0] < 0) + 2 * (a.d[1] < 0));
}

int main(void) {
  for (int round = 0; round < 500; round++) {
    for (int i = 0; i < 2; i++) a.u64[i] = next(), b.u64[i] = next();
    integers();
    floats();
  }
  char *memory = _mm_malloc(64, 64);
  CHECK((uintptr_t)memory % 64 == 0);
  _mm_stream_si128((__m128i *)memory, a.x);
  _mm_sfence();
  _mm_storeu_si128((__m128i *)(memory + 17), _mm_load_si128((__m128i *)memory));
  CHECK(memcmp(memory + 17, &a, 16) == 0);
  _mm_free(memory);

  static volatile float half = 0.5f;
  _MM_SET_ROUNDING_MODE(_MM_ROUND_UP);
  CHECK(_MM_GET_ROUNDING_MODE() == _MM_ROUND_UP && _mm_cvtss_si32(_mm_set_ss(half)) == 1);
}
