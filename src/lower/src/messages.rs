//! The diagnostics of lowering: codes 4000 to 4999.

portico_base::diagnostics! {
    UNSUPPORTED = 4000, Error, "unsupported", "{0} is not supported";
    SYMBOL_DEFINED_TWICE = 4001, Error, "symbol-defined-twice", "symbol '{0}' is already defined";
    ALIAS_UNDEFINED = 4002, Error, "alias-undefined", "aliased to undefined symbol '{0}'";
    ALIAS_CYCLE = 4003, Error, "alias-cycle", "'{0}' is part of an alias cycle";
    RESOLVER_NOT_FUNCTION = 4004, Error, "resolver-not-function", "'ifunc' resolver '{0}' is not a function";
    NOT_STATIC_DATA = 4005, Error, "not-static-data", "initializer element is not computable at load time";
    DATA_TOO_LARGE = 4006, Error, "data-too-large",
        "repeated initializers exceed the limit of {0} bytes of data";
    STRAY_VA_ARG_PACK = 4007, Error, "stray-va-arg-pack", "invalid use of '{0} ()'";
    BUILTIN_NEEDS_CONSTANT = 4008, Error, "builtin-needs-constant",
        "an argument of '{0}' must be an integer constant";
    BUILTIN_NOT_CALLED = 4009, Error, "builtin-not-called", "built-in function '{0}' must be directly called";
    BUILTIN_NEEDS_FEATURE = 4010, Error, "builtin-needs-feature",
        "this built-in function needs the target option '{0}'";
    TOO_MANY_EXITS = 4011, Error, "too-many-exits",
        "the cleanups on the ways out of this function's scopes exceed the limit of {0}";
    PADDED_TOO_LARGE = 4012, Error, "padded-too-large",
        "the size of a type whose padding is cleared exceeds the limit of {0} bytes";
    UNUSED_GLOBAL_REGISTER = 4013, Error, "unused-global-register",
        "reserving '{0}' for a global register variable that no code uses is not supported";
    INLINE_NEEDS_FEATURE = 4114, Error, "inline-needs-feature", "{0}, which the calling function lacks";
    COMPUTED_GOTO_SKIPS_CLEANUP = 4115, Error, "computed-goto-skips-cleanup",
        "a computed 'goto' runs no destructors or cleanups, and this one may leave a scope that has some";
}
