// flags: -std=c23 -pedantic-errors
#if true && !false && 1'000 == 1000 && 0b11 == 3 && u8'a' == 97 && 3wb == 3 && __STDC_VERSION__ == 202311L
yes // expect: yes
#endif
#define optional(a, ...) a __VA_OPT__(+)
optional(1) // expect: 1
??= // expect: ??=
#if 1'u // error: digit separator
#endif
