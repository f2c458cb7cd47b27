/* <nmmintrin.h>: the SSE4.2 intrinsics, which <smmintrin.h> has. */
#ifndef _NMMINTRIN_H_INCLUDED
#define _NMMINTRIN_H_INCLUDED

#include <smmintrin.h>


#endif
