#define N 4
#pragma vendor N // expect: #pragma vendor N
#pragma pack(N) // expect: #pragma pack(4)
#define do_pragma(x) _Pragma(#x)
#define around(x) before x after
around(do_pragma(vendor "q\n"))
// expect: before
// expect: #pragma vendor "q\n"
// expect: after

#pragma push_macro("N")
#undef N
N // expect: N
#pragma push_macro("N")
#define N 5
#pragma pop_macro("N")
N // expect: N
_Pragma("pop_macro(\"N\")") N // expect: 4

#define old banned
#pragma GCC poison banned
#pragma GCC poison banned
old // expect: banned
banned // expect: banned // error: poisoned
#pragma GCC warning "mind" // warning: mind
#pragma GCC error "halt" // error: halt

#pragma GCC diagnostic push // expect: #pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wundef" // expect: #pragma GCC diagnostic error "-Wundef"
#if UNSET // error: is not defined
#endif
#pragma GCC diagnostic pop // expect: #pragma GCC diagnostic pop
#if UNSET
#endif
