/* flags: -std=c89 -pedantic-errors */
#define variadic(...) /* error: introduced in C99 */
#define one(x)
one() /* error: empty macro arguments */
#if 1LL /* error: long long */
#endif
#if 0b1 /* error: C23 feature */
#endif
#if 1, 1 /* error: comma operator */
#endif
??=define bracket ??( ??)
bracket /* expect: [ ] */
a //* a division */ b
/* expect: a / b */
/* error+1: C++ style comments */
// comment
/* error+1: line number out of range */
#line 40000
