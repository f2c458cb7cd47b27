#include <immintrin.h>

__m128i narrow(__m128i a, int n) {
  a = _mm_blend_epi16(a, a, n); // error: must be an integer constant
  a = _mm_blend_epi16(a, a, 256); // error: must be from 0 to 255
  return _mm_i32gather_epi32(&n, a, 3); // error: must be 1, 2, 4 or 8
}

void missing(void) {
  _mm512_setzero_si512(); // error: '_mm512_setzero_si512' is undeclared
  _mm256_ternarylogic_epi32(); // error: Portico does not have this intrinsic
  _kand_mask16(1, 2); // error: '_kand_mask16'
  __builtin_ia32_pshufb512_mask(); // error: no built-in function
}
__m512i wide; // error: '__m512i'

int ask(const char *name) {
  return __builtin_cpu_supports(name) // error: names a known feature
    + __builtin_cpu_supports("avx3") // error: names a known feature
    + __builtin_cpu_is("avx2"); // error: names a known processor
}

#if __has_include(<avx512fintrin.h>) || __has_include(<ammintrin.h>) || !__has_include(<avx2intrin.h>)
#error "only the headers of the intrinsics that work are found"
#endif
