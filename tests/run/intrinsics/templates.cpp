// The intrinsics from C++, with constants that are template arguments.
#include <cpuid.h>
#include <x86intrin.h>

#include "../cxx/check.h"

#define AVX2 __attribute__((target("avx2,fma")))

template <class Lane> struct Pack {
  __m256i lanes;
  template <int order> AVX2 Pack shuffled() const { return {_mm256_shuffle_epi32(lanes, order)}; }
  AVX2 Lane operator[](int lane) const { return ((const Lane *)&lanes)[lane]; }
};

AVX2 static void wide() {
  Pack<char> pack = {_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7)};
  CHECK(pack.shuffled<_MM_SHUFFLE(0, 1, 2, 3)>()[16] == 7);
  const double table[] = {1, 2, 3, 4};
  __m256d picked = _mm256_i32gather_pd(table, _mm_setr_epi32(3, 2, 1, 0), sizeof *table);
  CHECK(_mm256_cvtsd_f64(_mm256_fmsub_pd(picked, picked, _mm256_set1_pd(1))) == 15);
}

int main() {
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) wide();
  unsigned long long difference;
  CHECK(_subborrow_u64(1, 0, 0, &difference) == 1 && difference == ~0ull && __get_cpuid_max(0, nullptr) > 0);
}
