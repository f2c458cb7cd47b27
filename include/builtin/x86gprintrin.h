/* <x86gprintrin.h>: the x86 intrinsics that use no vectors. */
#ifndef _X86GPRINTRIN_H_INCLUDED
#define _X86GPRINTRIN_H_INCLUDED

#include <adxintrin.h>
#include <bmi2intrin.h>
#include <bmiintrin.h>
#include <ia32intrin.h>
#include <lzcntintrin.h>
#include <popcntintrin.h>

__PORTICO_NEEDING("rdrnd") int _rdrand16_step(unsigned short *__p) {
  return __builtin_ia32_rdrand16_step(__p);
}
__PORTICO_NEEDING("rdseed") int _rdseed16_step(unsigned short *__p) {
  return __builtin_ia32_rdseed_hi_step(__p);
}
__PORTICO_NEEDING("rdrnd") int _rdrand32_step(unsigned *__p) { return __builtin_ia32_rdrand32_step(__p); }
__PORTICO_NEEDING("rdseed") int _rdseed32_step(unsigned *__p) { return __builtin_ia32_rdseed_si_step(__p); }
__PORTICO_NEEDING("fxsr") void _fxsave(void *__p) { __builtin_ia32_fxsave(__p); }
__PORTICO_NEEDING("fxsr") void _fxrstor(void *__p) { __builtin_ia32_fxrstor(__p); }
__PORTICO_NEEDING("xsave") void _xsave(void *__p, long long __parts) { __builtin_ia32_xsave(__p, __parts); }
__PORTICO_NEEDING("xsave") void _xrstor(void *__p, long long __parts) { __builtin_ia32_xrstor(__p, __parts); }
__PORTICO_NEEDING("xsaveopt") void _xsaveopt(void *__p, long long __parts) {
  __builtin_ia32_xsaveopt(__p, __parts);
}
__PORTICO_NEEDING("xsavec") void _xsavec(void *__p, long long __parts) {
  __builtin_ia32_xsavec(__p, __parts);
}
__PORTICO_NEEDING("xsaves") void _xsaves(void *__p, long long __parts) {
  __builtin_ia32_xsaves(__p, __parts);
}
__PORTICO_NEEDING("xsaves") void _xrstors(void *__p, long long __parts) {
  __builtin_ia32_xrstors(__p, __parts);
}
__PORTICO_NEEDING("xsave") long long _xgetbv(unsigned __which) { return __builtin_ia32_xgetbv(__which); }
__PORTICO_NEEDING("xsave") void _xsetbv(unsigned __which, long long __a) {
  __builtin_ia32_xsetbv(__which, __a);
}
__PORTICO_NEEDING("clflushopt") void _mm_clflushopt(void *__p) { __builtin_ia32_clflushopt(__p); }
__PORTICO_NEEDING("clwb") void _mm_clwb(void *__p) { __builtin_ia32_clwb(__p); }
__PORTICO_NEEDING("rdpid") unsigned _rdpid_u32(void) { return __builtin_ia32_rdpid(); }
__PORTICO_ANYWHERE void _m_prefetchw(void *__p) { __builtin_prefetch(__p, 1, 3); }
#define _XCR_XFEATURE_ENABLED_MASK 0

#ifdef __x86_64__
__PORTICO_NEEDING("rdrnd") int _rdrand64_step(unsigned long long *__p) {
  return __builtin_ia32_rdrand64_step(__p);
}
__PORTICO_NEEDING("rdseed") int _rdseed64_step(unsigned long long *__p) {
  return __builtin_ia32_rdseed_di_step(__p);
}
__PORTICO_NEEDING("fxsr") void _fxsave64(void *__p) { __builtin_ia32_fxsave64(__p); }
__PORTICO_NEEDING("fxsr") void _fxrstor64(void *__p) { __builtin_ia32_fxrstor64(__p); }
__PORTICO_NEEDING("xsave") void _xsave64(void *__p, long long __parts) {
  __builtin_ia32_xsave64(__p, __parts);
}
__PORTICO_NEEDING("xsave") void _xrstor64(void *__p, long long __parts) {
  __builtin_ia32_xrstor64(__p, __parts);
}
__PORTICO_NEEDING("xsaveopt") void _xsaveopt64(void *__p, long long __parts) {
  __builtin_ia32_xsaveopt64(__p, __parts);
}
__PORTICO_NEEDING("xsavec") void _xsavec64(void *__p, long long __parts) {
  __builtin_ia32_xsavec64(__p, __parts);
}
__PORTICO_NEEDING("xsaves") void _xsaves64(void *__p, long long __parts) {
  __builtin_ia32_xsaves64(__p, __parts);
}
__PORTICO_NEEDING("xsaves") void _xrstors64(void *__p, long long __parts) {
  __builtin_ia32_xrstors64(__p, __parts);
}
__PORTICO_NEEDING("fsgsbase") unsigned _readfsbase_u32(void) { return __builtin_ia32_rdfsbase32(); }
__PORTICO_NEEDING("fsgsbase") void _writefsbase_u32(unsigned __a) { __builtin_ia32_wrfsbase32(__a); }
__PORTICO_NEEDING("fsgsbase") unsigned long long _readfsbase_u64(void) { return __builtin_ia32_rdfsbase64(); }
__PORTICO_NEEDING("fsgsbase") void _writefsbase_u64(unsigned long long __a) {
  __builtin_ia32_wrfsbase64(__a);
}
__PORTICO_NEEDING("fsgsbase") unsigned _readgsbase_u32(void) { return __builtin_ia32_rdgsbase32(); }
__PORTICO_NEEDING("fsgsbase") void _writegsbase_u32(unsigned __a) { __builtin_ia32_wrgsbase32(__a); }
__PORTICO_NEEDING("fsgsbase") unsigned long long _readgsbase_u64(void) { return __builtin_ia32_rdgsbase64(); }
__PORTICO_NEEDING("fsgsbase") void _writegsbase_u64(unsigned long long __a) {
  __builtin_ia32_wrgsbase64(__a);
}
#endif

__PORTICO_NEEDING("rtm") unsigned _xbegin(void) { return __builtin_ia32_xbegin(); }
__PORTICO_NEEDING("rtm") void _xend(void) { __builtin_ia32_xend(); }
__PORTICO_NEEDING("rtm") int _xtest(void) { return __builtin_ia32_xtest(); }
#define _xabort(code) __builtin_ia32_xabort(code)
#define _XBEGIN_STARTED (~0u)
#define _XABORT_EXPLICIT (1 << 0)
#define _XABORT_RETRY (1 << 1)
#define _XABORT_CONFLICT (1 << 2)
#define _XABORT_CAPACITY (1 << 3)
#define _XABORT_DEBUG (1 << 4)
#define _XABORT_NESTED (1 << 5)
#define _XABORT_CODE(status) ((status) >> 24 & 255)

#endif
