#ifdef __PORTICO__
built by Portico
#endif
