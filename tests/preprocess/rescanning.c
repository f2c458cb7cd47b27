#define self self + 1
self // expect: self + 1

#define ping pong
#define pong ping
ping pong // expect: ping pong

#define twice(x) x x
#define id(x) x
twice(id(id(7))) // expect: 7 7

// A painted name stays painted after it leaves its own expansion.
#define loop(x) x loop
id(loop(1))(2) // expect: 1 loop(2)

// The parenthesis may come from beyond the replacement.
#define alias twice
alias(a) // expect: a a
#define open twice(
open b) // expect: b b

#define empty
id empty (1) // expect: id (1)
twice(id empty (1)) // expect: 1 1

#define first(a) a * second
#define second(a) first(a)
first(2)(9) // expect: 2 * 9 * second

twice
(
  spread
) // expect: spread spread

#define none() nothing
none() none( ) none // expect: nothing nothing none

// A macro cannot make a directive.
#define hash #
hash define x 1 // expect: # define x 1
empty # define y 1 // expect: # define y 1
x y // expect: x y
