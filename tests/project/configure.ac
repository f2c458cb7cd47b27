AC_INIT([tally], [1])
AM_INIT_AUTOMAKE([foreign])
AC_PROG_CC
AC_PROG_CXX
LT_INIT
AC_SEARCH_LIBS([sqrt], [m])
AC_CHECK_FUNCS([sqrt no_such_function])
AC_CHECK_SIZEOF([long])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
