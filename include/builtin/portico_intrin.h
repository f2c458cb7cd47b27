/* The shapes of the rows in the x86 intrinsic headers, which set __PORTICO_FEATURE before their rows. */
#ifndef __PORTICO_INTRIN_H
#define __PORTICO_INTRIN_H

#if !defined __x86_64__ && !defined __i386__
#error "the x86 intrinsics need an x86 target"
#endif

#define __PORTICO_ANYWHERE extern __inline__ __attribute__((__gnu_inline__, __always_inline__, __artificial__))
#define __PORTICO_NEEDING(feature) __PORTICO_ANYWHERE __attribute__((__target__(feature)))
#define __PORTICO_INTRINSIC __PORTICO_NEEDING(__PORTICO_FEATURE)

/* A function of `__a`, `__b` and `__c`. */
#define __PORTICO_FUNCTION1(Result, name, A, ...) \
  __PORTICO_INTRINSIC Result name(A __a) { return (Result)(__VA_ARGS__); }
#define __PORTICO_FUNCTION2(Result, name, A, B, ...) \
  __PORTICO_INTRINSIC Result name(A __a, B __b) { return (Result)(__VA_ARGS__); }
#define __PORTICO_FUNCTION3(Result, name, A, B, C, ...) \
  __PORTICO_INTRINSIC Result name(A __a, B __b, C __c) { return (Result)(__VA_ARGS__); }

/* A function that gives its operands, as `Lanes`, to a builtin, an operator or a shuffle. */
#define __PORTICO_CALL1(Result, name, Operand, builtin, Lanes) \
  __PORTICO_INTRINSIC Result name(Operand __a) { return (Result)__builtin_ia32_##builtin((Lanes)__a); }
#define __PORTICO_CALL2(Result, name, Operand, builtin, Lanes) \
  __PORTICO_INTRINSIC Result name(Operand __a, Operand __b) { \
    return (Result)__builtin_ia32_##builtin((Lanes)__a, (Lanes)__b); \
  }
#define __PORTICO_CALL3(Result, name, Operand, builtin, Lanes) \
  __PORTICO_INTRINSIC Result name(Operand __a, Operand __b, Operand __c) { \
    return (Result)__builtin_ia32_##builtin((Lanes)__a, (Lanes)__b, (Lanes)__c); \
  }
#define __PORTICO_OPERATOR(Type, name, Lanes, op) \
  __PORTICO_INTRINSIC Type name(Type __a, Type __b) { return (Type)((Lanes)__a op (Lanes)__b); }
#define __PORTICO_SHUFFLE1(Type, name, Lanes, ...) \
  __PORTICO_FUNCTION1(Type, name, Type, __builtin_shufflevector((Lanes)__a, (Lanes)__a, __VA_ARGS__))
#define __PORTICO_SHUFFLE2(Type, name, Lanes, ...) \
  __PORTICO_FUNCTION2(Type, name, Type, Type, __builtin_shufflevector((Lanes)__a, (Lanes)__b, __VA_ARGS__))

/* A function that converts the first `count` lanes of `From` to those of `To`. */
#define __PORTICO_EXTEND(Result, name, Operand, From, To, count) \
  __PORTICO_FUNCTION1(Result, name, Operand, \
      __builtin_convertvector(__builtin_shufflevector((From)__a, (From)__a, __PORTICO_FIRST_##count), To))
#define __PORTICO_FIRST_2 0, 1
#define __PORTICO_FIRST_4 0, 1, 2, 3
#define __PORTICO_FIRST_8 0, 1, 2, 3, 4, 5, 6, 7
#define __PORTICO_FIRST_16 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15

/* An instruction with an immediate operand is a macro, since a parameter is no constant. */
#define __PORTICO_IMMEDIATE1(Result, Operand, builtin, Lanes, a, constant) \
  ((Result)__builtin_ia32_##builtin((Lanes)(Operand)a, (int)constant))
#define __PORTICO_IMMEDIATE2(Result, Operand, builtin, Lanes, a, b, constant) \
  ((Result)__builtin_ia32_##builtin((Lanes)(Operand)a, (Lanes)(Operand)b, (int)constant))

#endif
