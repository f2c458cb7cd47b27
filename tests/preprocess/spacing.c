// Tokens that would join are printed apart.
#define id(x) x
#define empty
#define minus -
id(a)id(b) // expect: a b
-minus // expect: - -
+empty+ // expect: + +
id(1)id(.)id(2) // expect: 1 . 2
id(1e)+ // expect: 1e +
id(L)"s" // expect: L "s"
id(/)id(*) // expect: / *
id(.)id(.)id(.) // expect: . . .
id(f)(1)id([)0] // expect: f(1)[0]
<: :> <% %> a%:%:b // expect: <: :> <% %> a%:%:b
