// GCC's headers, in the order that they need, after the standard ones whose names they poison.
#ifndef PORTICO_GCC_GCC_H
#define PORTICO_GCC_GCC_H

#include <algorithm>
#include <map>
#include <memory>
#include <string>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include <gcc-plugin.h>

#include <tree.h>

#include <c-family/c-common.h>
#include <c-family/c-pragma.h>
#include <cgraph.h>
#include <debug.h>
#include <diagnostic.h>
#include <dumpfile.h>
#include <fold-const.h>
#include <function.h>
#include <gimple-expr.h>
#include <langhooks-def.h>
#include <langhooks.h>
#include <opts.h>
#include <output.h>
#include <stmt.h>
#include <stor-layout.h>
#include <stringpool.h>
#include <target.h>
#include <toplev.h>
#include <tree-dump.h>
#include <tree-iterator.h>
#include <varasm.h>

#include <attribs.h>

// With -flto the plugin is loaded into lto1 too, which lacks the C front end.
extern tree identifier_global_value(tree) __attribute__((weak));
extern int c_gimplify_expr(tree *, gimple_seq *, gimple_seq *) __attribute__((weak));
extern cpp_reader *parse_in __attribute__((weak));
extern mkdeps *cpp_get_deps(cpp_reader *) __attribute__((weak));
extern cpp_options *cpp_get_options(cpp_reader *) __attribute__((weak));
extern cpp_callbacks *cpp_get_callbacks(cpp_reader *) __attribute__((weak));
// From mkdeps.h, which GCC does not install.
extern void deps_add_dep(mkdeps *, const char *) __attribute__((weak));

#endif
