#define str(...) #__VA_ARGS__
#define expanded(...) str(__VA_ARGS__)
#define empty
#define id(x) x
#define pair(a, b) a b
#define tight(a, b) [a]b

str() // expect: ""
str(  a   +  b  ) // expect: "a + b"
str(a/**/b,c , d) // expect: "a b,c , d"
str("q\n" '\'' '"' \n) // expect: "\"q\\n\" '\\'' '\"' \n"
str(a
b) // expect: "a b"
str(<: %:) // expect: "<: %:"
str(empty) // expect: "empty"
expanded(a empty+empty b) // expect: "a + b"
expanded(id( a )b) // expect: "ab"
expanded(pair(,x)pair(y,)z) // expect: "xy z"
expanded(tight( 1 , 2 )) // expect: "[1]2"
str(\) // expect: "" // warning: ignoring final
