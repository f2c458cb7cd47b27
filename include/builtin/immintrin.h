/* <immintrin.h>: all the x86 intrinsics that Portico has. */
#ifndef _IMMINTRIN_H_INCLUDED
#define _IMMINTRIN_H_INCLUDED

#include <avx2intrin.h>
#include <f16cintrin.h>
#include <fmaintrin.h>
#include <gfniintrin.h>
#include <shaintrin.h>
#include <vaesintrin.h>
#include <vpclmulqdqintrin.h>
#include <wmmintrin.h>
#include <x86gprintrin.h>


#endif
