// flags: --emulate=gcc-15
__GNUC__ __GNUC_MINOR__ __STDC_VERSION__ __clang__ __has_feature(c_atomic) __has_feature(cxx_rtti) __is_identifier
// expect: 15 1 202311L __clang__ 1 0 __is_identifier
