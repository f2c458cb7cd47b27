AM_CFLAGS = -pthread -fvisibility=hidden -Wall -Wextra -Werror
AM_CXXFLAGS = $(AM_CFLAGS)

lib_LTLIBRARIES = libtally.la
libtally_la_SOURCES = tally.c read.cpp tally.h

check_PROGRAMS = shared static
shared_SOURCES = check.c
shared_LDADD = libtally.la
static_SOURCES = check.c
static_LDADD = libtally.la
static_LDFLAGS = -static
# This has Automake link it as C++.
nodist_EXTRA_static_SOURCES = none.cpp
TESTS = $(check_PROGRAMS)
