// flags: -std=c++98 -fno-rtti -fno-exceptions
#define _km macro
"a"_km __cplusplus // expect: "a"macro 199711L
__cpp_rtti __EXCEPTIONS __cpp_lambdas // expect: __cpp_rtti __EXCEPTIONS __cpp_lambdas
