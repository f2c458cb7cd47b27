__has_builtin(__builtin_expect) __has_builtin(__builtin_invented) // expect: 1 0
__has_attribute(packed) __has_attribute(__aligned__) __has_attribute(invented) // expect: 1 1 0
__has_c_attribute(gnu::packed) __has_c_attribute(packed) __has_c_attribute(vendor::packed) // expect: 1 0 0
#if __has_c_attribute(nodiscard) >= 202003 && defined __has_include && !defined __has_feature
standard // expect: standard
#endif
__has_builtin(1) // expect: 0) // error: expected an identifier
