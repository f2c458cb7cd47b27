#define S(x) #x
#define CAT(a, b) a##b
#define ID(x) x
#define PRI "d"
#define _km macro

#if true and not false and (1 bitor 2) not_eq compl 0 and (CAT(no, t) 0)
yes // expect: yes
#endif
S(a and_eq b) // expect: "a and_eq b"
CAT(., *) CAT(->, *) // expect: .* ->*
ID(.)ID(*) ID(<)ID(::) // expect: . * < ::
"a"_km 'a'_km R"(a)"_km 1_km // expect: "a"_km 'a'_km R"(a)"_km 1_km
CAT("a", _x) ID("a")ID(b) // expect: "a"_x "a" b
"%"PRI // warning: requires a space // expect: "%""d"
u8'a' __cplusplus __cpp_constexpr // expect: u8'a' 201703L 201603L

0x0'e-PRI 0x0e-PRI 0x1'p+PRI // expect: 0x0'e-"d" 0x0e-PRI 0x1'p+"d"

#define xor 1 // error: must be identifiers
#if 1_x // error: user-defined literal
#endif
