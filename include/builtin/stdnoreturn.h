/* <stdnoreturn.h> (C23 7.25). */
#ifndef _STDNORETURN_H
#define _STDNORETURN_H

#define noreturn _Noreturn

#endif
