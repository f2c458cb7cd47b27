#ifndef __PORTICO__
#error "set CC to portico, or run `make test-real`"
#endif

int built_by_portico;
