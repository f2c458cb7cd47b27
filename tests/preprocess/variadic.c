#define empty
#define all(...) [__VA_ARGS__]
#define named(first, rest...) first(rest)
all() all(1) all(1, (2, 3)) // expect: [] [1] [1, (2, 3)]
named(f) named(f, 1, 2) // expect: f() f(1, 2)

#define log(format, ...) print(format, ## __VA_ARGS__)
log(a) // expect: print(a)
log(a,) // expect: print(a,)
log(a, 1, 2) // expect: print(a, 1, 2)
#define only(...) f(0, ## __VA_ARGS__)
only() only(1) // expect: f(0) f(0,1)
#define glued(x, ...) x ## , ## __VA_ARGS__
glued(1) // expect: 1

#define call(f, ...) f(0 __VA_OPT__(,) __VA_ARGS__)
call(g) call(g,) call(g, empty) // expect: g(0 ) g(0 ) g(0 )
call(g, 1, 2) // expect: g(0 , 1, 2)
#define joined(a, ...) a ## __VA_OPT__(b c) ## d
joined(x) joined(x, 1) // expect: xd xb cd
#define quoted(a, ...) #__VA_OPT__(a ## a (__VA_ARGS__))
quoted(x) quoted(x, 1) quoted(, 2) // expect: "" "xx (1)" "(2)"
#define marker(a, ...) __VA_OPT__(p a ## a) ## q
marker(, 1) // expect: p q
