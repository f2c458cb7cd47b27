#ifndef BRANCHED_H
#define BRANCHED_H
first
#else
again
#endif
