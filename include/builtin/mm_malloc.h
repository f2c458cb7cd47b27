/* <mm_malloc.h>: aligned allocation for the x86 intrinsics. */
#ifndef _MM_MALLOC_H_INCLUDED
#define _MM_MALLOC_H_INCLUDED

#include <stdlib.h>

/* <stdlib.h> declares this only for POSIX. */
extern int __portico_posix_memalign(void **, size_t, size_t) __asm__("posix_memalign");

static __inline__ void *_mm_malloc(size_t __size, size_t __alignment) {
  void *__memory;
  if (__alignment == 1 || __alignment == 2 || __alignment == 4) __alignment = sizeof(void *);
  return __portico_posix_memalign(&__memory, __alignment, __size) == 0 ? __memory : NULL;
}

static __inline__ void _mm_free(void *__memory) { free(__memory); }

#endif
