/* flags: -std=c89 -pedantic-errors -D_POSIX_C_SOURCE=200809L */
#include <glob.h>
#include <stdio.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <limits.h>
#include <float.h>

char path[PATH_MAX + MB_LEN_MAX + INT8_MAX + DBL_DIG];
size_t offset = offsetof(glob_t, gl_pathv);
va_list list;
void *none = NULL;
