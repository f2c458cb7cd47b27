/* <ia32intrin.h>: the intrinsics for the base instruction set. */
#ifndef _IA32INTRIN_H_INCLUDED
#define _IA32INTRIN_H_INCLUDED

#include <portico_intrin.h>

__PORTICO_ANYWHERE int __bsfd(int __a) { return __builtin_ctz(__a); }
__PORTICO_ANYWHERE int __bsrd(int __a) { return 31 - __builtin_clz(__a); }
__PORTICO_ANYWHERE int __bswapd(int __a) { return __builtin_bswap32(__a); }
__PORTICO_ANYWHERE int __popcntd(unsigned __a) { return __builtin_popcount(__a); }
__PORTICO_ANYWHERE void __pause(void) { __builtin_ia32_pause(); }
__PORTICO_ANYWHERE unsigned long long __rdpmc(int __counter) { return __builtin_ia32_rdpmc(__counter); }
__PORTICO_ANYWHERE unsigned long long __rdtsc(void) { return __builtin_ia32_rdtsc(); }
__PORTICO_ANYWHERE unsigned long long __rdtscp(unsigned *__core) { return __builtin_ia32_rdtscp(__core); }

#define __PORTICO_ROTATIONS(Word, left, right, last) \
  __PORTICO_ANYWHERE Word left(Word __a, int __count) { \
    return (Word)(__a << (__count & last) | __a >> (-(unsigned)__count & last)); \
  } \
  __PORTICO_ANYWHERE Word right(Word __a, int __count) { \
    return (Word)(__a >> (__count & last) | __a << (-(unsigned)__count & last)); \
  }
__PORTICO_ROTATIONS(unsigned char, __rolb, __rorb, 7)
__PORTICO_ROTATIONS(unsigned short, __rolw, __rorw, 15)
__PORTICO_ROTATIONS(unsigned, __rold, __rord, 31)

#undef __PORTICO_FEATURE
#define __PORTICO_FEATURE "crc32"

__PORTICO_FUNCTION2(unsigned, __crc32b, unsigned, unsigned char, __builtin_ia32_crc32qi(__a, __b))
__PORTICO_FUNCTION2(unsigned, __crc32w, unsigned, unsigned short, __builtin_ia32_crc32hi(__a, __b))
__PORTICO_CALL2(unsigned, __crc32d, unsigned, crc32si, unsigned)

#ifdef __x86_64__
__PORTICO_CALL2(unsigned long long, __crc32q, unsigned long long, crc32di, unsigned long long)
__PORTICO_ROTATIONS(unsigned long long, __rolq, __rorq, 63)
__PORTICO_ANYWHERE int __bsfq(long long __a) { return __builtin_ctzll(__a); }
__PORTICO_ANYWHERE int __bsrq(long long __a) { return 63 - __builtin_clzll(__a); }
__PORTICO_ANYWHERE long long __bswapq(long long __a) { return __builtin_bswap64(__a); }
__PORTICO_ANYWHERE long long __popcntq(unsigned long long __a) { return __builtin_popcountll(__a); }
__PORTICO_ANYWHERE unsigned long long __readeflags(void) { return __builtin_ia32_readeflags_u64(); }
__PORTICO_ANYWHERE void __writeeflags(unsigned long long __a) { __builtin_ia32_writeeflags_u64(__a); }
#define _bswap64(a) __bswapq(a)
#define _popcnt64(a) __popcntq(a)
#define _lrotl(a, count) __rolq((a), (count))
#define _lrotr(a, count) __rorq((a), (count))
#else
__PORTICO_ANYWHERE unsigned __readeflags(void) { return __builtin_ia32_readeflags_u32(); }
__PORTICO_ANYWHERE void __writeeflags(unsigned __a) { __builtin_ia32_writeeflags_u32(__a); }
#define _lrotl(a, count) __rold((a), (count))
#define _lrotr(a, count) __rord((a), (count))
#endif

#define _bit_scan_forward(a) __bsfd(a)
#define _bit_scan_reverse(a) __bsrd(a)
#define _bswap(a) __bswapd(a)
#define _popcnt32(a) __popcntd(a)
#define _rdpmc(counter) __rdpmc(counter)
#define _rdtsc() __rdtsc()
#define _rdtscp(core) __rdtscp(core)
#define _rotl(a, count) __rold((a), (count))
#define _rotr(a, count) __rord((a), (count))
#define _rotwl(a, count) __rolw((a), (count))
#define _rotwr(a, count) __rorw((a), (count))

#endif
