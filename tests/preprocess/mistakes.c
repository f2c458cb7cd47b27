#bogus // error: invalid preprocessing directive #bogus
#define // error: no macro name
#define 1 // error: must be identifiers
#define defined // error: cannot be used as a macro name
#define a(x, x) // error: duplicate macro parameter
#define b(x y) // error: expected ',' or ')'
#define c(x,) // error: expected a parameter name
#define d(..., x) // error: expected ')' after '...'
#define e(x) #y // error: '#' is not followed
#define f ## x // error: either end
#define g(...) __VA_OPT__ // error: must be followed by
#define h(...) __VA_OPT__(__VA_OPT__()) // error: may not appear
#define i(...) __VA_OPT__(a ##) // error: either end of __VA_OPT__
#define j __VA_ARGS__ // warning: can only appear
#define k+ // warning: requires whitespace
#define same(x) ( x + 1 )
#define same(x) (  x /**/ + 1 )
#define same(x) (x + 1) // warning: "same" redefined
#undef __FILE__ // warning: undefining
#undef k extra // warning: extra tokens
same(1, 2) // expect: same // error: passed 2 arguments, but takes just 1
#define two(a, b)
two(1) // expect: two // error: requires 2 arguments, but only 1 given
#if // error: #if with no expression
#elif 1 + // error: expected a value
#elif (1 // error: expected ')'
#elif 1 2 // error: expected a binary operator
#elif 1 ? 2 // error: expected ':'
#elif 1.0 // error: not an integer
#elif "s" // error: expected a value
#elif  1 // error: before "\u{a0}"
#elif 1 / 0 // error: division by zero
#elif defined 1 // error: a name after "defined"
#elif 08 // error: invalid digit "8"
#elif 1x // error: invalid suffix "x"
#elif '' // error: empty character constant
#elif 0x7fffffffffffffff + 1 > 0 // warning: integer overflow
#else junk // warning: extra tokens
#else // error: #else after #else
#endif
#endif // error: #endif without #if
#include // error: expects "FILENAME"
#include "" // error: empty file name
#line x // error: not a positive integer
#error stop  "here" // error: #error stop "here"
#warning careful // warning: #warning careful
_Pragma(1) // expect: ) // error: expected a string literal
#ifdef __STDC__ // error: unterminated #ifdef
two(1, // expect: two // error: unterminated argument list
