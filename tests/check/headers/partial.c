// The C library takes single names from these headers, and must get no others.
#define __need_size_t
#include <stddef.h>
#define __need___va_list
#include <stdarg.h>

size_t size;
__gnuc_va_list list;
int ptrdiff_t, va_list;

#if defined NULL || defined offsetof || defined va_start || defined __need_size_t
#error too much was defined
#endif
