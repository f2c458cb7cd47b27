// feature: [x86 intrinsics](gnu-c.md), `target` attributes and `__builtin_cpu_supports`
// Choosing code by what the processor has: <cpuid.h>, the cpu builtins, and both ways to set a function's target.
#include <cpuid.h>
#include <immintrin.h>
#include <string.h>

#include "../backend/check.h"

#if defined __AVX2__ || !__has_builtin(__builtin_ia32_pshufb256) || __has_builtin(__builtin_ia32_pshufb512_mask)
#error "wrong before the pragma"
#endif
#pragma GCC push_options
#pragma GCC target("avx2", "bmi2")
#if !defined __AVX2__ || !defined __SSE4_1__ || !defined __BMI2__
#error "the pragma defines the macros of its features"
#endif
static int sum(const int *values) {
  __m256i all = _mm256_loadu_si256((const __m256i *)values);
  __m128i half = _mm_add_epi32(_mm256_castsi256_si128(all), _mm256_extracti128_si256(all, 1));
  half = _mm_hadd_epi32(half, half);
  return _mm_cvtsi128_si32(_mm_hadd_epi32(half, half)) + (int)_pext_u32(0xa000, 0xf000);
}
#pragma GCC pop_options
#if defined __AVX2__ || !defined __SSE2__
#error "wrong after the pragma"
#endif

__attribute__((target("sse4.2"))) static unsigned crc(const char *text) {
  unsigned sum = ~0u;
  while (*text) sum = _mm_crc32_u8(sum, *text++);
  return ~sum;
}

__attribute__((target("rdrnd"))) static int is_random(void) {
  unsigned long long first = 0, second = 0;
  while (!_rdrand64_step(&first) || !_rdrand64_step(&second)) {}
  return first != second;
}

__attribute__((target("xsave"))) static long long enabled_state(void) { return _xgetbv(0); }

int main(void) {
  unsigned a, b, c, d;
  __builtin_cpu_init();
  CHECK(__get_cpuid(0, &a, &b, &c, &d) && a == __get_cpuid_max(0, 0) && !__get_cpuid(0x7fffffff, &a, &a, &a, &a));
  CHECK(!__builtin_cpu_is("intel") == (b != signature_INTEL_ebx) && !__builtin_cpu_is("amd") == (b != signature_AMD_ebx));
  __cpuid(1, a, b, c, d);
  CHECK(__builtin_cpu_supports("sse2") && !__builtin_cpu_supports("sse4.2") == !(c & bit_SSE4_2));
  CHECK(!__builtin_cpu_supports("movbe") == !(c & bit_MOVBE) && !__builtin_cpu_supports("rdrnd") == !(c & bit_RDRND));
  CHECK(!(c & bit_OSXSAVE) || enabled_state() & 2);
  CHECK(!(c & bit_RDRND) || is_random());
  CHECK(!(c & bit_SSE4_2) || crc("123456789") == 0xe3069283);
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) CHECK(sum((int[]){1, 2, 3, 4, 5, 6, 7, 8}) == 46);

  unsigned long long low, high, start = __rdtsc();
  CHECK(_addcarry_u64(_addcarry_u64(0, -1ull, 2, &low), 5, 6, &high) == 0 && low == 1 && high == 12);
  CHECK(__rdtscp(&a) != start);
}
