#define cat(a, b) a ## b
#define cat3(a, b, c) a ## b ## c
#define expanded(a, b) cat(a, b)
#define one 1
#define done finished

cat(one, one) expanded(one, one) // expect: oneone 11
cat(do, ne) // expect: finished
cat(a b, c d) // expect: a bc d
[cat(,)] cat(x,) cat(,y) cat3(,,z) cat3(p,,q) // expect: [] x y z pq
cat(<, <=) cat(-, >) cat(1e, +) cat(., 5) cat(L, 'a') cat(u8, "s") // expect: <<= -> 1e+ .5 L'a' u8"s"

#define object con ## stant
object // expect: constant

// A pasted ## is no operator.
#define hashes # ## #
a hashes b // expect: a ## b

cat(x, +) // expect: x+ // error: pasting "x" and "+"
cat(/, /) // expect: / / // error: pasting "/" and "/"
