// flags: --emulate=clang-15 -fno-rtti -Wshorten-64-to-32 -Qunused-arguments
#define cxx_lambdas not_expanded
__clang_major__ __GNUC__ __GNUC_MINOR__ __cplusplus
// expect: 15 4 2 201402L
__has_feature(cxx_lambdas) __has_feature(__cxx_exceptions__) __has_feature(cxx_rtti) __has_feature(is_pod)
// expect: 1 1 0 1
__has_feature(c_static_assert) __has_extension(c_static_assert) __has_extension(blocks) __has_feature(address_sanitizer)
// expect: 0 1 0 0
__is_identifier(_Float32) __is_identifier(_Atomic) __is_identifier(__is_same) __is_identifier(1)
// expect: 1 0 0 0
__has_warning("-Wshadow") __has_warning("-Wno-such-thing") __has_declspec_attribute(dllexport) __building_module(std)
// expect: 1 0 0 0
