second __INCLUDE_LEVEL__ __FILE__
#if __has_include_next(<layered.h>)
third
#endif
