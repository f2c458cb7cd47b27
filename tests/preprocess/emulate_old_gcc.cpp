// flags: --emulate=gcc-7.5
__GNUC__ __GNUC_MINOR__ __cplusplus __has_feature
// expect: 7 5 201402L __has_feature
