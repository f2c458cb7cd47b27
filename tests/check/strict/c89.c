/* flags: -std=c89 -pedantic-errors */
long long a;                            /* error: 'long long' */
_Complex double c;                      /* error: complex types */
enum { D, };                            /* error: comma after the last enumerator */
int e[2] = {[1] = 1};                   /* error: designators */
struct { int n; int data[]; } f;        /* error: flexible array members */
const const int g;                      /* error: repeated qualifier */
static implicit_int;
int inline, restrict, asm, typeof;
__extension__ long long quiet;

int body(int n) {
    int vla[n];                         /* error: variable length arrays */
    n = (int){1};                       /* error: compound literals */
    int late;                           /* error: declarations after statements */
    for (int i = 0;;) {}                /* error: needs C99 */
    return undeclared();
}
