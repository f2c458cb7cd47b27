#if 1 + 2 * 3 == 7 && (1 ? 2 : 3) == 2 && 7 / 2 == 3 && -7 % 2 == -1 && (1 << 62) > 0 && -8 >> 1 == -4
arithmetic // expect: arithmetic
#endif
#if -1 > 0u && (0 ? 1u : -1) > 0 && 0xffffffffffffffff > 0 && ~0u == 18446744073709551615u && -1 >> 1u < 0
unsigned // expect: unsigned
#endif
#if 0 && 1 / 0 || 1 || 1 % 0
unevaluated // expect: unevaluated
#endif
#if 'a' == 97 && '\377' < 0 && L'\xffff' == 65535 && u'a' - 98 > 0 && 0b101 == 5 && 010 == 8
characters // expect: characters
#endif
#define SET
#define TEST defined(SET) && !defined UNSET
#if TEST && unknown == 0 && !true
names // expect: names
#endif

#if 0
#  if garbage ( '
#  else
#  unknown directive
#  endif
"/*"
'"' /* hidden
#else
*/
R"(
#else
)"
#elif 0
#elifdef UNSET
#elifndef UNSET
taken // expect: taken
#elif 1 / 0
#else
#endif

#if 0
/* a comment first */ %: else
digraph // expect: digraph
#endif

#define choose(x) x
choose(
#if TEST
inside
#else
no
#endif
) // expect: inside

#assert machine(abacus) // warning: deprecated
#if #machine(abacus) // warning: deprecated
asserted // expect: asserted
#endif
