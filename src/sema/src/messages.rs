//! The diagnostics of semantic analysis.

portico_base::diagnostics! {
    ASM_LABEL_ON_AUTOMATIC = 3000, Warning, "asm-label-on-automatic",
        "the 'asm' label of an automatic variable is ignored";
    CONFLICTING_ASM_LABEL = 3001, Warning, "pragmas", "this 'asm' label is ignored, since {0} came first";
    WEAK_NOT_EXTERNAL = 3002, Error, "weak-not-external",
        "weak declaration of {0} must have external linkage";
    UNKNOWN_VISIBILITY = 3003, Error, "unknown-visibility",
        "visibility {0} is not 'default', 'hidden', 'protected' or 'internal'";
    WEAKREF_NOT_STATIC = 3004, Error, "weakref-not-static", "'weakref' declaration of {0} must be static";
    ALIAS_DEFINED = 3005, Error, "alias-defined", "{0} is defined both normally and by attribute {1}";
    MISPLACED_ALIGNAS = 3006, Error, "misplaced-alignas", "an alignment cannot be specified for {0}";
    ALIGNAS_REDUCES = 3007, Error, "alignas-reduces", "'_Alignas' cannot reduce the alignment of {0}";
    MISPLACED_SECTION = 3008, Error, "misplaced-section", "{0} cannot be given a section";
    CONFLICTING_SECTION = 3009, Error, "conflicting-section",
        "the section of {0} conflicts with its earlier declaration";
    FORMAT_PARAMETER = 3010, Error, "format-parameter",
        "attribute {0} refers to parameter {1}, which is not a string";
    UNSUITABLE_PARAMETER = 3011, Warning, "attributes",
        "attribute {0} refers to parameter {1}, which does not suit it";
    UNKNOWN_TARGET_OPTION = 3012, Error, "unknown-target-option", "invalid target options: {0}";
    UNKNOWN_ATTRIBUTE = 3013, Warning, "attributes", "unknown attribute {0} is ignored";
    ATTRIBUTE_ARGUMENT_COUNT = 3014, Error, "attribute-argument-count",
        "wrong number of arguments for attribute {0}";
    UNSUPPORTED_ATTRIBUTE = 3015, Error, "unsupported-attribute", "Portico does not support attribute {0}";
    ATTRIBUTE_ARGUMENT = 3016, Error, "attribute-argument", "attribute {0} needs {1}";
    MISPLACED_STANDARD_ATTRIBUTE = 3017, Lenient, "attributes",
        "attribute {0} cannot be applied here";
    MISPLACED_ATTRIBUTE = 3018, Warning, "attributes", "attribute {0} does not apply here, and is ignored";
    INVALID_ALIGNMENT = 3019, Error, "invalid-alignment",
        "requested alignment {0} is not a power of two up to {1}";
    FALLTHROUGH_OUTSIDE_SWITCH = 3020, Error, "fallthrough-outside-switch",
        "attribute 'fallthrough' is not within a switch";
    INVALID_VECTOR_ELEMENT = 3021, Error, "invalid-vector-element", "a vector cannot hold {0}";
    INVALID_VECTOR_SIZE = 3022, Error, "invalid-vector-size",
        "a vector of size {0} does not hold a power of two, up to {2}, of {1}";
    INVALID_MODE = 3023, Error, "invalid-mode", "machine mode '{0}' is unknown, or does not suit {1}";
    BUILTIN_OPERAND = 3024, Error, "builtin-operand", "argument {0} of {1} must be {2}";
    VA_START_IN_FIXED_FUNCTION = 3025, Error, "va-start-in-fixed-function",
        "'va_start' is used outside a function with variable arguments";
    NOT_A_VA_LIST = 3026, Error, "not-a-va-list", "expected a 'va_list', have {0}";
    CANNOT_DEDUCE = 3027, Error, "cannot-deduce",
        "a deduced type needs a single variable, with a plain name and an initializer";
    MISSING_TYPE = 3028, Error, "missing-type", "the declaration of {0} has no type specifier";
    IMPLICIT_INT = 3029, Lenient, "implicit-int", "type defaults to 'int' in declaration of {0}";
    ARRAY_QUALIFIERS_MISPLACED = 3030, Error, "array-qualifiers-misplaced",
        "'static' and qualifiers belong only in the outermost brackets of a parameter";
    TYPE_TOO_DEEP = 3031, Fatal, "type-too-deep", "a type is derived more than {0} times";
    VARIABLY_MODIFIED_AT_FILE_SCOPE = 3032, Error, "variably-modified-at-file-scope",
        "variably modified {0} at file scope";
    STAR_OUTSIDE_PROTOTYPE = 3033, Error, "star-outside-prototype",
        "'[*]' is allowed only in a function prototype";
    NEGATIVE_ARRAY_SIZE = 3034, Error, "negative-array-size", "the size of an array is negative";
    FOLDED_ARRAY_SIZE = 3035, Lenient, "folded-array-size",
        "the size of an array is not an integer constant expression";
    ARRAY_OF_FUNCTIONS = 3036, Error, "array-of-functions", "an array cannot hold functions";
    INCOMPLETE_ELEMENT = 3037, Error, "incomplete-element", "array has incomplete element type {0}";
    OVERALIGNED_ELEMENT = 3038, Error, "overaligned-element",
        "the size of array element {0} is not a multiple of its alignment";
    ARRAY_TOO_LARGE = 3039, Error, "array-too-large",
        "the size of an array exceeds the maximum object size of {0}";
    INVALID_RESULT_TYPE = 3040, Error, "invalid-result-type", "a function cannot return {0}";
    PARAMETER_STORAGE_CLASS = 3041, Error, "parameter-storage-class",
        "storage class specified for parameter {0}";
    VOID_PARAMETER = 3042, Warning, "void-parameter", "parameter {0} has type 'void'";
    VOID_NOT_ALONE = 3043, Error, "void-not-alone",
        "'void' must be the only parameter, without qualifiers or storage class";
    USED_BUT_NOT_DEFINED = 3044, Lenient, "used-but-not-defined",
        "static function {0} is used but never defined";
    INLINE_NOT_DEFINED = 3045, Lenient, "inline-not-defined",
        "inline function {0} is declared but never defined";
    STATIC_IN_INLINE = 3046, Lenient, "static-in-inline", "{0} is static, but inline function {1} is not";
    ASSUMED_ONE_ELEMENT = 3047, Warning, "assumed-one-element", "array {0} is assumed to have one element";
    INVALID_UNDERLYING_TYPE = 3048, Error, "invalid-underlying-type",
        "{0} cannot be the underlying type of an enumeration";
    ENUMERATOR_OUT_OF_RANGE = 3049, Error, "enumerator-out-of-range",
        "the value {0} does not fit the underlying type {1}";
    ENUMERATOR_OVERFLOW = 3050, Error, "enumerator-overflow", "overflow in enumeration values";
    ENUM_TOO_NARROW = 3051, Error, "enum-too-narrow", "the values of this enumeration do not fit its type";
    ENUM_EXCEEDS_LARGEST_INTEGER = 3052, Lenient, "enum-exceeds-largest-integer",
        "enumeration values exceed the range of the largest integer";
    FUNCTION_STORAGE_CLASS = 3053, Error, "function-storage-class", "invalid storage class for function {0}";
    PARAMETER_NAMES_WITHOUT_TYPES = 3054, Lenient, "parameter-names-without-types",
        "parameter names without types in a function declaration";
    MAIN_WITH_FUNCTION_SPECIFIER = 3055, Lenient, "main", "'main' cannot be 'inline' or '_Noreturn'";
    CONFLICTS_WITH_IMPLICIT = 3056, Lenient, "conflicts-with-implicit",
        "{0} does not match its earlier implicit declaration";
    IMPLICIT_FUNCTION_DECLARATION = 3057, Lenient, "implicit-function-declaration",
        "implicit declaration of function {0}";
    INCOMPLETE_RESULT = 3058, Error, "incomplete-result", "return type {0} is incomplete";
    NO_SUCH_PARAMETER = 3059, Error, "no-such-parameter",
        "declaration for parameter {0}, but there is no such parameter";
    INCOMPLETE_PARAMETER = 3060, Error, "incomplete-parameter", "parameter {0} has incomplete type {1}";
    PARAMETER_COUNT_MISMATCH = 3061, Error, "parameter-count-mismatch",
        "the number of parameters of {0} does not match its prototype";
    PARAMETER_MISMATCH = 3062, Error, "parameter-mismatch",
        "parameter {0} does not match the prototype, which has {1}";
    STATIC_AFTER_NON_STATIC = 3063, Error, "static-after-non-static",
        "static declaration of {0} follows non-static declaration";
    NON_STATIC_AFTER_STATIC = 3064, Error, "non-static-after-static",
        "non-static declaration of {0} follows static declaration";
    REDEFINITION = 3065, Error, "redefinition", "redefinition of {0}";
    FOR_DECLARES_NON_LOCAL = 3066, Error, "for-declares-non-local",
        "{0} is declared in a 'for' loop, but is not an automatic variable";
    INITIALIZED_NON_VARIABLE = 3067, Error, "initialized-non-variable",
        "{0} is initialized, but is not a variable";
    FUNCTION_SPECIFIER_MISPLACED = 3068, Lenient, "function-specifier-misplaced",
        "{0} is declared '{1}', but is not a function";
    REDECLARATION = 3069, Error, "redeclaration", "redeclaration of {0}";
    DIFFERENT_KIND = 3070, Error, "different-kind", "{0} redeclared as a different kind of symbol";
    CONFLICTING_TYPES = 3071, Error, "conflicting-types",
        "conflicting types for {0}: {1} here, but {2} before";
    VARIABLE_TYPEDEF_REDEFINED = 3072, Error, "variable-typedef-redefined",
        "redefinition of typedef {0} with a variably modified type";
    SPECIFIER_IN_EMPTY_DECLARATION = 3073, Error, "specifier-in-empty-declaration",
        "this specifier needs a declarator";
    AUTOMATIC_AT_FILE_SCOPE = 3074, Error, "automatic-at-file-scope", "'{0}' is not allowed at file scope";
    DECLARES_NOTHING = 3075, Lenient, "declares-nothing", "declaration does not declare anything";
    USELESS_SPECIFIER = 3076, Warning, "useless-specifier",
        "useless storage class or qualifier in empty declaration";
    STATIC_ASSERTION_FAILED = 3077, Error, "static-assertion-failed", "static assertion failed{0}";
    FUNCTION_MEMBER = 3078, Error, "function-member", "member {0} is declared as a function";
    INCOMPLETE_MEMBER = 3079, Error, "incomplete-member", "member {0} has incomplete type {1}";
    BIT_FIELD_TYPE = 3080, Error, "bit-field-type", "bit-field {0} has invalid type {1}";
    NEGATIVE_WIDTH = 3081, Error, "negative-width", "bit-field {0} has negative width";
    NAMED_ZERO_WIDTH = 3082, Error, "named-zero-width", "named bit-field {0} has zero width";
    WIDTH_EXCEEDS_TYPE = 3083, Error, "width-exceeds-type", "the width of bit-field {0} exceeds its type {1}";
    DUPLICATE_MEMBER = 3084, Error, "duplicate-member", "duplicate member {0}";
    RECORD_TOO_LARGE = 3085, Error, "record-too-large", "type {0} is too large";
    CANNOT_BE_TRANSPARENT = 3086, Warning, "attributes", "this type cannot be made a transparent union";
    MISPLACED_FLEXIBLE_ARRAY = 3087, Error, "misplaced-flexible-array", "flexible array member {0} {1}";
    CONFLICTING_TYPE_SPECIFIERS = 3088, Error, "conflicting-type-specifiers",
        "this type specifier cannot be combined with those before it";
    MULTIPLE_STORAGE_CLASSES = 3089, Error, "multiple-storage-classes",
        "multiple storage classes in declaration specifiers";
    TYPE_NOT_ON_TARGET = 3090, Error, "type-not-on-target", "'{0}' is not supported on this target";
    SIGNED_BIT_INT_TOO_NARROW = 3091, Error, "signed-bit-int-too-narrow",
        "a signed '_BitInt' needs at least 2 bits";
    LONG_LONG = 3092, Extension, "long-long", "ISO C does not support 'long long' before C99";
    RESTRICT_NON_POINTER = 3093, Error, "restrict-non-pointer",
        "'restrict' needs a pointer to an object, not {0}";
    INVALID_ATOMIC_TYPE = 3094, Error, "invalid-atomic-type", "'_Atomic' cannot be applied to {0}";
    MISSING_TAG_KEYWORD = 3095, Error, "missing-tag-keyword", "unknown type name {0}; did you mean {1}?";
    UNKNOWN_TYPE_NAME = 3096, Error, "unknown-type-name", "unknown type name {0}";
    BIT_INT_WIDTH = 3097, Error, "bit-int-width", "the width of a '_BitInt' is from 1 to {1}, not {0}";
    DIFFERENT_REDEFINITION = 3098, Error, "different-redefinition",
        "redefinition of {0} with different contents";
    WRONG_KIND_OF_TAG = 3099, Error, "wrong-kind-of-tag", "{0} is declared as another kind of tag";
    DIFFERENT_UNDERLYING_TYPE = 3100, Error, "different-underlying-type",
        "enumeration {0} is redeclared with a different underlying type";
    TAG_IN_PARAMETER_LIST = 3101, Warning, "tag-in-parameter-list",
        "{0} is declared inside a parameter list, and is not visible outside it";
    AUTOMATIC_THREAD_LOCAL = 3102, Error, "automatic-thread-local",
        "a thread-local variable in a block must be 'static' or 'extern'";
    INITIALIZED_GLOBAL_REGISTER = 3103, Error, "initialized-global-register",
        "global register variable {0} has an initializer";
    INITIALIZED_EXTERN = 3104, Error, "initialized-extern", "{0} has both 'extern' and an initializer";
    CONSTEXPR_WITHOUT_INITIALIZER = 3105, Error, "constexpr-without-initializer",
        "'constexpr' variable {0} needs an initializer";
    VARIABLY_MODIFIED_WITH_LINKAGE = 3106, Error, "variably-modified-with-linkage",
        "{0} has linkage, and cannot have a variably modified type";
    STATIC_VARIABLE_LENGTH = 3107, Error, "static-variable-length", "the storage size of {0} is not constant";
    VOID_VARIABLE = 3108, Error, "void-variable", "{0} is declared 'void'";
    INCOMPLETE_VARIABLE = 3109, Error, "incomplete-variable", "{0} has incomplete type {1}";
    INVALID_CONSTEXPR_TYPE = 3110, Error, "invalid-constexpr-type",
        "a 'constexpr' object cannot have type {0}";
    THREAD_LOCAL_MISMATCH = 3111, Error, "thread-local-mismatch",
        "{0} is thread-local in only one of its declarations";
    POINTER_FROM_INTEGER = 3112, Lenient, "int-conversion",
        "{0} makes pointer {1} from integer {2} without a cast";
    INTEGER_FROM_POINTER = 3113, Lenient, "int-conversion",
        "{0} makes integer {1} from pointer {2} without a cast";
    INCOMPATIBLE_TYPES = 3114, Error, "incompatible-types",
        "incompatible types in {0}: expected {1}, have {2}";
    POINTER_SIGN = 3115, Extension, "pointer-sign",
        "{0} mixes {1} and {2}, whose targets differ in signedness";
    INCOMPATIBLE_POINTERS = 3116, Lenient, "incompatible-pointer-types",
        "incompatible pointer types in {0}: expected {1}, have {2}";
    DISCARDED_QUALIFIER = 3117, Lenient, "discarded-qualifiers",
        "{0} discards the '{1}' qualifier of the pointer's target";
    DIFFERENCE_OF_EMPTY = 3118, Error, "difference-of-empty",
        "the difference of pointers to {0}, which has size zero, is undefined";
    INVALID_OPERANDS = 3119, Error, "invalid-operands",
        "invalid operands to binary '{0}': they have types {1} and {2}";
    DISTINCT_POINTER_COMPARISON = 3120, Lenient, "compare-distinct-pointer-types",
        "comparison of distinct pointer types {0} and {1} lacks a cast";
    POINTER_INTEGER_COMPARISON = 3121, Lenient, "pointer-integer-comparison",
        "comparison between a pointer and an integer";
    NOT_CALLABLE = 3122, Error, "not-callable",
        "the called object has type {0}, which is not a function or a pointer to one";
    ARGUMENT_COUNT = 3123, Error, "argument-count", "too {0} arguments to {1}: expected {2}, have {3}";
    INCOMPLETE_FORMAL_PARAMETER = 3124, Error, "incomplete-formal-parameter",
        "parameter {0} has incomplete type {1}";
    VOID_VALUE = 3125, Error, "void-value", "a 'void' expression has no value to use";
    INVALID_CAST = 3126, Error, "invalid-cast", "cannot cast {0} to {1}";
    INVALID_VECTOR_CONVERSION = 3127, Error, "invalid-vector-conversion",
        "{0} and {1} are not vectors with the same number of elements";
    BRANCH_MISMATCH = 3128, Error, "branch-mismatch",
        "the branches of a conditional expression have mismatched types {0} and {1}";
    POINTER_INTEGER_BRANCHES = 3129, Lenient, "int-conversion",
        "pointer/integer type mismatch in conditional expression";
    POINTER_BRANCHES = 3130, Lenient, "incompatible-pointer-types",
        "pointer type mismatch in conditional expression";
    INTEGER_REQUIRED = 3131, Error, "integer-required", "{0} has non-integer type {1}";
    FOLDED_CONSTANT = 3132, Extension, "pedantic", "{0} is not an integer constant expression";
    CONSTANT_OVERFLOW = 3133, Lenient, "overflow", "overflow in constant expression";
    CONSTANT_DIVISION_BY_ZERO = 3134, Error, "constant-division-by-zero", "{0} divides by zero";
    NOT_CONSTANT = 3135, Error, "not-constant", "{0} is not constant";
    INTEGER_TOO_LARGE = 3136, Lenient, "integer-too-large", "integer constant is too large for its type";
    FLOAT_OUT_OF_RANGE = 3137, Warning, "overflow", "floating constant is outside the range of {0}";
    MIXED_STRING_PREFIXES = 3138, Error, "mixed-string-prefixes",
        "string literals with different prefixes cannot be joined";
    INCOMPLETE_VALUE = 3139, Error, "incomplete-value", "invalid use of incomplete type {0}";
    SCALAR_REQUIRED = 3140, Error, "scalar-required",
        "a value of type {0} is used where a scalar is required";
    BUILTIN_NOT_CALLED = 3141, Error, "builtin-not-called", "built-in function {0} must be called directly";
    NOT_SUBSCRIPTABLE = 3142, Error, "not-subscriptable",
        "a value of type {0} is not an array, pointer or vector";
    NO_SUCH_MEMBER = 3143, Error, "no-such-member", "{0} has no member named {1}";
    MEMBER_OF_POINTER = 3144, Error, "member-of-pointer",
        "{0} is a pointer; did you mean to use '->' for {1}?";
    MEMBER_OF_NON_RECORD = 3145, Error, "member-of-non-record",
        "request for member {1} in {0}, which is not a structure or union";
    ARROW_NON_POINTER = 3146, Error, "arrow-non-pointer",
        "the operand of '->' has type {0}, which is not a pointer";
    MEMBER_OF_ATOMIC = 3147, Warning, "member-of-atomic", "accessing member {0} of an atomic object";
    INVALID_COMPOUND_LITERAL = 3148, Error, "invalid-compound-literal",
        "a compound literal cannot have type {0}";
    COMPOUND_LITERAL_STORAGE = 3149, Error, "compound-literal-storage",
        "this compound literal cannot be '{0}'";
    STORAGE_CLASS_IN_TYPE_NAME = 3150, Error, "storage-class-in-type-name",
        "a type name cannot have a storage class";
    UNKNOWN_BUILTIN = 3151, Error, "unknown-builtin", "Portico has no built-in function {0}";
    NESTED_FUNCTION_NOT_DEFINED = 3461, Error, "nested-function-not-defined",
        "nested function {0} is declared but never defined";
    ADDRESS_OF_REVERSED = 3462, Error, "address-of-reversed",
        "a scalar with reverse storage order has no address that can be used";
    ONLY_FORWARD_PARAMETER = 3463, Error, "only-forward-parameter", "parameter {0} has only a forward declaration";
    UNKNOWN_INTRINSIC = 3460, Error, "unknown-intrinsic",
        "{0} is undeclared: either its header is not included, or Portico does not have this intrinsic";
    UNDECLARED = 3152, Error, "undeclared", "{0} is undeclared";
    TYPE_AS_EXPRESSION = 3153, Error, "type-as-expression", "expected an expression, but {0} names a type";
    USED_IN_OWN_DEDUCTION = 3154, Error, "used-in-own-deduction",
        "{0} is used in the initializer that gives it its type";
    FUNCTION_NAME_OUTSIDE_FUNCTION = 3155, Lenient, "function-name-outside-function",
        "{0} is not defined outside a function";
    DUPLICATE_GENERIC_DEFAULT = 3156, Error, "duplicate-generic-default", "'_Generic' has a second 'default'";
    INVALID_ASSOCIATION = 3157, Error, "invalid-association",
        "a '_Generic' association needs a complete object type of fixed size, not {0}";
    COMPATIBLE_ASSOCIATIONS = 3158, Error, "compatible-associations",
        "'_Generic' has two associations compatible with {0}";
    NO_ASSOCIATION = 3159, Error, "no-association", "no '_Generic' association is compatible with {0}";
    VA_ARG_ARRAY = 3160, Error, "va-arg-array", "no argument can have the array type {0}";
    VA_ARG_PROMOTED = 3161, Warning, "varargs", "{0} is promoted to {1} when passed through '...'";
    APPLIED_TO_BIT_FIELD = 3162, Error, "applied-to-bit-field", "'{0}' is applied to a bit-field";
    MEASURE_OF_UNSIZED = 3163, Extension, "pointer-arith", "'{0}' is applied to {1}";
    MEASURE_OF_INCOMPLETE = 3164, Error, "measure-of-incomplete", "'{0}' is applied to incomplete type {1}";
    NOT_AN_ARRAY = 3165, Error, "not-an-array", "an array index is applied to {0}, which is not an array";
    INVALID_OPERAND = 3166, Error, "invalid-operand", "invalid operand to unary '{0}': it has type {1}";
    ADDRESS_OF_BIT_FIELD = 3167, Error, "address-of-bit-field", "cannot take the address of bit-field {0}";
    ADDRESS_OF_REGISTER = 3168, Error, "address-of-register",
        "the address of register variable {0} is requested";
    UNSIZED_POINTER_ARITHMETIC = 3169, Extension, "pointer-arith", "arithmetic on a pointer to {0}";
    INCOMPLETE_POINTER_ARITHMETIC = 3170, Error, "incomplete-pointer-arithmetic",
        "arithmetic on a pointer to incomplete type {0}";
    LVALUE_REQUIRED = 3171, Error, "lvalue-required", "an lvalue is required as {0}";
    ARRAY_NOT_MODIFIABLE = 3172, Error, "array-not-modifiable", "{0} has array type {1}";
    INCOMPLETE_TARGET = 3173, Error, "incomplete-target", "{0} has incomplete type {1}";
    READ_ONLY = 3174, Error, "read-only", "{0} is read-only: it has type {1}";
    READ_ONLY_MEMBER = 3175, Error, "read-only-member", "{0} is read-only: {1} has a 'const' member";
    VARIABLE_LENGTH_INITIALIZED = 3176, Error, "variable-length-initialized",
        "a variable length array can have only an empty initializer";
    CONSTEXPR_POINTER = 3177, Error, "constexpr-pointer", "a 'constexpr' pointer must be null";
    CONSTEXPR_INTEGER = 3178, Error, "constexpr-integer",
        "a 'constexpr' integer needs an integer constant expression";
    CONSTEXPR_NOT_REPRESENTABLE = 3179, Error, "constexpr-not-representable",
        "this 'constexpr' value is not exactly representable in {0}";
    EXCESS_AFTER_STRING = 3180, Error, "excess-after-string",
        "excess elements after the string that initializes an array";
    INVALID_ARRAY_INITIALIZER = 3181, Error, "invalid-array-initializer",
        "an array of type {0} needs a list in braces or a matching string literal";
    DESIGNATOR_FOR_SCALAR = 3182, Error, "designator-for-scalar",
        "a designator is used in the initializer of scalar type {0}";
    BRACES_AROUND_SCALAR = 3183, Lenient, "braces-around-scalar",
        "too many braces around a scalar initializer";
    STRING_ELEMENT_MISMATCH = 3184, Error, "string-element-mismatch",
        "an array of {0} cannot be initialized from a string literal of {1}";
    STRING_TOO_LONG = 3185, Lenient, "string-too-long", "the string is too long for an array of type {0}";
    EXCESS_ELEMENTS = 3186, Lenient, "excess-elements", "excess elements in the initializer of {0}";
    FLEXIBLE_ARRAY_INITIALIZED = 3187, Error, "flexible-array-initialized",
        "a flexible array member {0} cannot be initialized";
    DESIGNATOR_OUT_OF_BOUNDS = 3188, Error, "designator-out-of-bounds",
        "the array index in an initializer is outside the bounds of {0}";
    EMPTY_DESIGNATOR_RANGE = 3189, Error, "empty-designator-range",
        "the index range in an initializer is empty";
    PACK_ALIGNMENT = 3190, Warning, "pragmas", "'#pragma pack' needs a small power of two, not {0}";
    POP_WITHOUT_PUSH = 3191, Warning, "pragmas", "this pragma has no matching push";
    PREVIOUS_DECLARATION = 3192, Note, "previous-declaration", "previously declared here";
    NOT_ISO_C = 3193, Extension, "pedantic", "ISO C forbids {0}";
    NEEDS_LATER_STANDARD = 3194, Extension, "pedantic", "ISO C does not support {0} before {1}";
    UNSUPPORTED = 3195, Error, "unsupported", "Portico does not support {0}";
    UNAVAILABLE = 3196, Error, "unavailable", "{0} is unavailable{1}";
    DEPRECATED = 3197, Warning, "deprecated-declarations", "{0} is deprecated{1}";
    DECLARED_HERE = 3198, Note, "declared-here", "declared here";
    NARROW_STRING_REQUIRED = 3199, Error, "narrow-string-required", "a plain string literal is required here";
    UNKNOWN_REGISTER = 3200, Error, "unknown-register", "unknown register name '{0}'";
    TOO_MANY_ASM_OPERANDS = 3201, Error, "too-many-asm-operands", "an 'asm' has more than {0} operands";
    DUPLICATE_ASM_OPERAND = 3202, Error, "duplicate-asm-operand", "duplicate 'asm' operand name {0}";
    UNKNOWN_ASM_OPERAND = 3203, Error, "unknown-asm-operand", "the 'asm' has no operand '{0}'";
    INVALID_CONSTRAINT = 3204, Error, "invalid-constraint", "'{0}' is not a valid {1} constraint";
    JUMP_INTO_VARIABLY_MODIFIED = 3205, Error, "jump-into-variably-modified",
        "jump into the scope of {0}, which has a variably modified type";
    JUMP_INTO_STATEMENT_EXPRESSION = 3206, Error, "jump-into-statement-expression",
        "jump into a statement expression";
    STARTS_HERE = 3207, Note, "starts-here", "it starts here";
    DUPLICATE_LABEL = 3208, Error, "duplicate-label", "duplicate label {0}";
    LABEL_OUTSIDE_FUNCTION = 3209, Error, "label-outside-function",
        "label {0} is referenced outside any function";
    UNDEFINED_LABEL = 3210, Error, "undefined-label", "label {0} is used but not defined";
    STATEMENTS_OUTSIDE_FUNCTION = 3211, Error, "statements-outside-function",
        "a statement expression is allowed only inside a function";
    BREAK_OUTSIDE = 3212, Error, "break-outside", "'break' is not within a loop or switch";
    CONTINUE_OUTSIDE = 3213, Error, "continue-outside", "'continue' is not within a loop";
    RETURN_WITHOUT_VALUE = 3214, Lenient, "return-type",
        "'return' has no value, in a function that returns {0}";
    RETURN_WITH_VALUE = 3215, Lenient, "return-type",
        "'return' has a value, in a function that returns 'void'";
    COMPUTED_GOTO_TYPE = 3216, Error, "computed-goto-type", "a computed 'goto' needs a pointer";
    CASE_OUTSIDE_SWITCH = 3217, Error, "case-outside-switch", "'{0}' is not within a switch";
    DUPLICATE_DEFAULT = 3218, Error, "duplicate-default", "a switch has more than one 'default'";
    EMPTY_CASE_RANGE = 3219, Warning, "empty-case-range", "this 'case' range is empty";
    DUPLICATE_CASE = 3220, Error, "duplicate-case", "duplicate 'case' value";
    PREVIOUS_CASE = 3221, Note, "previous-case", "previously used here";
    PRAGMA_MESSAGE = 3222, Note, "pragma-message", "#pragma message: {0}";
    ANONYMOUS_TOO_DEEP = 3223, Fatal, "anonymous-too-deep",
        "anonymous members nest deeper than the limit of {0}";
    TOO_MANY_ASSOCIATIONS = 3224, Error, "too-many-associations",
        "'_Generic' has more associations than the limit of {0}";
    DEPENDENT_ATTRIBUTE = 3225, Error, "dependent-attribute",
        "Portico does not support attribute {0} with an argument that depends on a template parameter here";
    INACCESSIBLE_MEMBER = 3226, Error, "inaccessible-member", "{0} is {1} within this context";
    INVALID_OVERRIDE = 3227, Error, "invalid-override", "{0} cannot override {1}: {2}";
    OVERRIDES_NOTHING = 3228, Error, "overrides-nothing", "{0} is marked 'override', but overrides nothing";
    NOT_VIRTUAL = 3229, Error, "not-virtual", "{0} is pure or final, but is not virtual";
    UNION_MEMBER_NOT_TRIVIAL = 3230, Error, "union-member-not-trivial",
        "this union has a member whose special function is not trivial";
    ASSIGNS_REFERENCE_MEMBER = 3231, Error, "assigns-reference-member",
        "a class with a reference member has no default assignment";
    DIFFERENT_TEMPLATE_PARAMETERS = 3232, Error, "different-template-parameters",
        "{0} is redeclared with different template parameters";
    NOT_A_SPECIALIZATION = 3233, Error, "not-a-specialization",
        "{0} is not a class template, or 'template<>' is missing";
    SPECIALIZED_TOO_LATE = 3234, Error, "specialized-too-late",
        "{0} is specialized after it was instantiated";
    INVALID_BASE = 3235, Error, "invalid-base", "{0} cannot be a base: {1}";
    INVALID_MEMBER_TYPE = 3236, Error, "invalid-member-type", "data member {0} cannot have type {1}";
    MEMBER_FUNCTION_NOT_CALLED = 3237, Error, "member-function-not-called",
        "non-static member function {0} must be called, or its address taken with a qualified name";
    AMBIGUOUS_CALL = 3238, Error, "ambiguous-call", "the call of {0} with ({1}) is ambiguous";
    NO_MATCHING_FUNCTION = 3239, Error, "no-matching-function",
        "no matching function for the call of {0} with ({1})";
    BODY_WITHOUT_PARAMETERS = 3240, Error, "body-without-parameters",
        "a function definition needs a parameter list of its own";
    UNWANTED_RESULT_TYPE = 3241, Error, "unwanted-result-type", "{0} cannot have a return type";
    INVALID_FUNCTION = 3242, Error, "invalid-function", "invalid declaration of {0}: {1}";
    NO_SCOPE_FOR_DECLARATOR = 3243, Error, "no-scope-for-declarator",
        "the qualifier of {0} names no class or namespace that could declare it";
    ONLY_FOR_FUNCTIONS = 3244, Error, "only-for-functions",
        "{0} is not a function, and cannot be 'virtual', 'explicit' or a friend";
    INVALID_DATA_MEMBER = 3245, Error, "invalid-data-member",
        "non-static data member {0} cannot be a template, or have this specifier";
    NO_MATCHING_DECLARATION = 3246, Error, "no-matching-declaration", "{0} matches no declaration in '{1}'";
    DIFFERENT_EXCEPTIONS = 3247, Error, "different-exceptions",
        "this declaration of {0} has another exception specification";
    BINDING_COUNT = 3248, Error, "binding-count", "{0} has {1} parts, but {2} names are given";
    CANNOT_DECOMPOSE = 3249, Error, "cannot-decompose", "{0} cannot be decomposed";
    NO_DEALLOCATOR = 3250, Error, "no-deallocator", "no 'operator delete' suits {0}";
    DELETE_NON_POINTER = 3251, Error, "delete-non-pointer", "'delete' needs a pointer to an object, not {0}";
    DELETE_INCOMPLETE = 3252, Warning, "delete-incomplete",
        "deleting an object of incomplete type {0} runs no destructor";
    SCOPED_ENUM_OPERAND = 3253, Error, "scoped-enum-operand",
        "this operator does not take the scoped enumeration {0}";
    OBJECT_DOES_NOT_FIT = 3254, Error, "object-does-not-fit",
        "an object of type {0} cannot call a member of type {1}";
    NOT_POLYMORPHIC = 3255, Error, "not-polymorphic",
        "'dynamic_cast' needs a polymorphic class, which {0} is not";
    DISABLED_FEATURE = 3256, Error, "disabled-feature", "'{0}' cannot be used with {1}";
    MISSING_HEADER = 3257, Error, "missing-header", "{0} needs #include <{1}>";
    NOT_CAPTURED = 3258, Error, "not-captured", "{0} belongs to an enclosing function, and is not captured";
    THIS_OUTSIDE_MEMBER = 3259, Error, "this-outside-member",
        "'this' is used outside a non-static member function";
    CANNOT_CAPTURE = 3260, Error, "cannot-capture",
        "{0} is not an automatic variable, and cannot be captured";
    MISPLACED_AUTO = 3261, Error, "misplaced-auto", "'auto' is not allowed here";
    ENDLESS_ARROWS = 3262, Error, "endless-arrows", "'operator->' leads through more than {0} classes";
    NOT_THE_OBJECTS_CLASS = 3263, Error, "not-the-objects-class",
        "this name does not belong to {0} or one of its bases";
    MEMBER_WITHOUT_OBJECT = 3264, Error, "member-without-object",
        "non-static member {0} is used without an object";
    INVALID_OFFSETOF = 3265, Error, "invalid-offsetof",
        "'offsetof' needs a data member, with constant subscripts, that is no bit-field and not in a virtual base";
    NOT_A_TEMPLATE = 3266, Error, "not-a-template", "{0} is not a template";
    DELETED_FUNCTION = 3267, Error, "deleted-function", "use of deleted function {0}";
    USED_BEFORE_DEDUCTION = 3268, Error, "used-before-deduction",
        "{0} is used before its return type is deduced";
    UNRESOLVED_OVERLOADS = 3269, Error, "unresolved-overloads",
        "nothing here chooses among the overloads of this function, or calls this member";
    MISPLACED_LIST = 3270, Error, "misplaced-list", "an initializer list cannot be used here";
    TRAIT_OPERANDS = 3271, Error, "trait-operands", "wrong operands for {0}";
    UNUSABLE_BASE = 3272, Error, "unusable-base", "{0} is {1} base of {2}";
    NARROWING = 3273, Lowerable, "narrowing", "narrowing conversion from {0} to {1}";
    POSSIBLE_NARROWING = 3274, Warning, "narrowing", "narrowing conversion from {0} to {1}";
    EXPLICIT_IN_COPY_LIST = 3275, Error, "explicit-in-copy-list",
        "copy-list-initialization of {0} would use an explicit constructor";
    TOO_MANY_INITIALIZERS = 3276, Error, "too-many-initializers", "too many initializers for {0}";
    INITIALIZERS_OUTSIDE_CONSTRUCTOR = 3277, Error, "initializers-outside-constructor",
        "only a constructor takes member initializers";
    DELEGATION_NOT_ALONE = 3278, Error, "delegation-not-alone",
        "a delegating constructor initializes nothing else";
    STRAY_MEMBER_INITIALIZER = 3279, Error, "stray-member-initializer",
        "this names no direct or virtual base or member of {0}, or one that is initialized already";
    INITIALIZER_NEEDED_TOO_SOON = 3280, Error, "initializer-needed-too-soon",
        "the default initializer of {0} is needed before it is known";
    AMBIGUOUS_CONVERSION = 3281, Error, "ambiguous-conversion", "the conversion from {0} to {1} is ambiguous";
    NO_CONVERSION = 3282, Error, "no-conversion", "cannot convert {0} to {1}";
    UNINITIALIZED_REFERENCE = 3283, Error, "uninitialized-reference",
        "a reference of type {0} needs an initializer";
    UNINITIALIZED_CONST = 3284, Error, "uninitialized-const", "a constant of type {0} needs an initializer";
    CANNOT_BIND = 3285, Error, "cannot-bind", "a reference of type {0} cannot bind to {1} of type {2}";
    AMBIGUOUS_NAME = 3286, Error, "ambiguous-name", "the reference to {0} is ambiguous";
    CANDIDATE = 3287, Note, "candidate", "candidate: {0}{1}";
    INCOMPLETE_QUALIFIER = 3288, Error, "incomplete-qualifier", "incomplete type {0} is used before '::'";
    NOT_A_SCOPE = 3289, Error, "not-a-scope", "{0} is not a class, namespace or enumeration";
    TEMPLATE_WITHOUT_ARGUMENTS = 3290, Error, "template-without-arguments",
        "template {0} is used without arguments";
    NOT_A_TYPE = 3291, Error, "not-a-type", "{0} does not name a type";
    MISPLACED_NAMESPACE = 3292, Error, "misplaced-namespace", "a namespace can be defined only in another";
    NOT_A_NAMESPACE = 3293, Error, "not-a-namespace", "{0} does not name a namespace";
    DIRECTIVE_IN_CLASS = 3294, Error, "directive-in-class", "'using namespace' is not allowed in a class";
    USING_UNQUALIFIED = 3295, Error, "using-unqualified", "a using-declaration needs a qualified name";
    USING_WRONG_SCOPE = 3296, Error, "using-wrong-scope",
        "a class can use only the members of its bases, and a namespace or block only those of namespaces";
    BECAUSE = 3297, Note, "because", "{0}";
    INCONSISTENT_RETURNS = 3298, Error, "inconsistent-returns",
        "the return type is deduced as {0} here, but as {1} before";
    CATCH_ALL_NOT_LAST = 3299, Error, "catch-all-not-last", "'catch (...)' must be the last handler";
    WRONG_KIND_OF_ARGUMENT = 3300, Error, "wrong-kind-of-argument", "template argument {0} must be {1}";
    INVALID_VALUE_ARGUMENT = 3301, Error, "invalid-value-argument",
        "this value of type {0} cannot be a template argument";
    TEMPLATE_ARGUMENT_COUNT = 3302, Error, "template-argument-count", "too {0} template arguments for {1}";
    CANNOT_DEDUCE_PLACEHOLDER = 3303, Error, "cannot-deduce-placeholder",
        "cannot deduce {0} from an initializer of type {1}";
    NO_MATCHING_TEMPLATE = 3304, Error, "no-matching-template",
        "no one template matches this declaration of {0}";
    CANNOT_DEDUCE_CLASS = 3305, Error, "cannot-deduce-class", "cannot deduce the template arguments of {0}";
    INSTANTIATION_TOO_DEEP = 3306, Fatal, "instantiation-too-deep",
        "template instantiation is deeper than the limit of {0} (-ftemplate-depth)";
    REQUIRED_HERE = 3307, Note, "required-here", "in the instantiation of {0}, required here";
    INVALID_PARAMETER_TYPE = 3308, Error, "invalid-parameter-type",
        "a template parameter cannot have type {0}";
    PACK_LENGTHS_DIFFER = 3309, Error, "pack-lengths-differ",
        "the packs in this expansion have different lengths";
    INTEGER_PACK_LENGTH = 3310, Error, "integer-pack-length",
        "the length of an integer pack is from 0 to {0}";
    NOTHING_TO_EXPAND = 3311, Error, "nothing-to-expand", "'...' follows nothing that names a parameter pack";
    PARTIAL_WITHOUT_PARAMETERS = 3312, Error, "partial-without-parameters",
        "this partial specialization uses none of its template parameters";
    AMBIGUOUS_PARTIAL = 3313, Error, "ambiguous-partial",
        "several partial specializations of {0} match <{1}>";
    EMPTY_FOLD = 3314, Error, "empty-fold", "a fold of an empty pack over '{0}' has no value";
    NO_MEMBER_TEMPLATE = 3315, Error, "no-member-template", "{0} has no class or alias template named {1}";
    CANNOT_FORM_TYPE = 3316, Error, "cannot-form-type", "there is no {0} {1}";
    TRAILING_RESULT_WITHOUT_AUTO = 3317, Error, "trailing-result-without-auto",
        "a function with a trailing return type must be declared with plain 'auto'";
    NOT_AN_ENUMERATION = 3318, Error, "not-an-enumeration", "{0} is not an enumeration";
    ABSTRACT_OBJECT = 3319, Error, "abstract-object", "an object cannot have the abstract type {0}";
    UNEXPANDED_PACK = 3320, Error, "unexpanded-pack", "a parameter pack is not expanded with '...'";
    JUMP_PAST_INITIALIZATION = 3321, Error, "jump-past-initialization", "jump past the initialization of {0}";
    JUMP_INTO_TRY = 3322, Error, "jump-into-try", "jump into a try block or a handler";
    NO_FINAL_OVERRIDER = 3323, Error, "no-final-overrider", "{0} has no unique final overrider in {1}";
    LOCAL_IN_DEFAULT = 3324, Error, "local-in-default",
        "a default argument or member initializer cannot use the local variable {0}";
    INVALID_DECLARATION = 3325, Error, "invalid-declaration", "invalid declaration of {0}: {1}";
    DEFAULT_ARGUMENT_AGAIN = 3326, Error, "default-argument-again",
        "this parameter already has a default argument";
    USING_SPECIALIZATION = 3327, Error, "using-specialization",
        "a using-declaration cannot name a specialization";
    PACK_WITH_DEFAULT = 3328, Error, "pack-with-default",
        "a template parameter pack cannot have a default argument";
    EXCEPTION_NOT_A_TYPE = 3329, Error, "exception-not-a-type",
        "an exception specification can list only types";
    DEFAULT_ADDED_TO_TEMPLATE = 3330, Error, "default-added-to-template",
        "only the first declaration of a template can give default arguments";
    UNEVALUATED_LAMBDA = 3331, Error, "unevaluated-lambda", "a lambda cannot stand in an unevaluated operand";
    CAPTURED_TWICE = 3332, Error, "captured-twice", "this is captured already";
    REOPENED_AS_INLINE = 3333, Error, "reopened-as-inline", "a namespace cannot be reopened as inline";
    INHERITS_WRONG_BASE = 3334, Error, "inherits-wrong-base",
        "constructors are inherited once, and only from a direct base";
    USING_NAMESPACE_NAME = 3335, Error, "using-namespace-name", "a using-declaration cannot name a namespace";
    MISPLACED_DEFAULT_ARGUMENT = 3336, Error, "misplaced-default-argument",
        "only the declaration of a function can have default arguments";
    DECLTYPE_AUTO_NOT_ALONE = 3337, Error, "decltype-auto-not-alone",
        "'decltype(auto)' must be the whole type";
    FRIEND_OUTSIDE_CLASS = 3338, Error, "friend-outside-class", "'friend' is used outside a class";
    INCONSISTENT_DEDUCTION = 3339, Error, "inconsistent-deduction",
        "the type is deduced as {0} here, but as {1} before";
    AUTO_FUNCTION_NOT_ALONE = 3340, Error, "auto-function-not-alone",
        "a function declared with 'auto' must be the only declarator";
    NOT_LITERAL = 3341, Error, "not-literal", "'constexpr' needs a literal type, which {0} is not";
    SHADOWS_TEMPLATE_PARAMETER = 3342, Error, "shadows-template-parameter",
        "the declaration of {0} hides a template parameter";
    MEMBER_NAMED_AS_CLASS = 3343, Error, "member-named-as-class", "member {0} has the name of its class";
    USING_CONFLICT = 3344, Error, "using-conflict",
        "{0} conflicts with {1}, which a using-declaration brings";
    NOT_ENCLOSING = 3345, Error, "not-enclosing", "this can be declared only in a namespace that encloses it";
    MISPLACED_TEMPLATE = 3346, Error, "misplaced-template", "a template cannot be declared {0}";
    PACK_NOT_LAST = 3347, Error, "pack-not-last", "a template parameter pack must come last";
    MISSING_TEMPLATE_DEFAULT = 3348, Error, "missing-template-default",
        "this template parameter follows a default argument, but has none";
    MISSING_SPECIALIZATION_HEAD = 3349, Error, "missing-specialization-head",
        "specializing a member of an instantiated class needs 'template<>'";
    DEFAULT_OUTSIDE_CLASS = 3350, Error, "default-outside-class",
        "a member of a class template cannot be given default arguments outside it";
    PARTIAL_LIKE_PRIMARY = 3351, Error, "partial-like-primary",
        "this partial specialization specializes no argument";
    PARTIAL_WITH_DEFAULT = 3352, Error, "partial-with-default",
        "a partial specialization cannot have default template arguments";
    UNDEDUCIBLE_PARAMETER = 3353, Error, "undeducible-parameter",
        "template parameter {0} cannot be deduced from this partial specialization";
    INVALID_INSTANTIATION = 3354, Error, "invalid-instantiation", "cannot explicitly instantiate {0}: {1}";
    CATCH_RVALUE_REFERENCE = 3355, Error, "catch-rvalue-reference",
        "a handler cannot take an rvalue reference";
    ENDLESS_CONSTRUCTION = 3356, Error, "endless-construction",
        "passing an argument to a constructor of {0} needs constructors nested more than {1} deep";
    JUMP_INTO_CONSTANT_IF = 3357, Error, "jump-into-constant-if",
        "this jumps into a branch of 'if constexpr'";
    INVALID_CONVERSION = 3358, Lowerable, "invalid-conversion", "cannot convert {0} to {1}";
    DID_YOU_MEAN = 3359, Note, "did-you-mean", "did you mean '{0}'?";
    INVALID_USING_ENUM = 3360, Error, "invalid-using-enum",
        "'using enum' needs an enumeration that is defined and not dependent, not {0}";
    SUBSUMPTION_TOO_HARD = 3361, Fatal, "subsumption-too-hard",
        "ordering these constraints takes more than the limit of {0} steps";
    NOT_A_TYPE_CONCEPT = 3362, Error, "not-a-type-concept", "concept {0} does not constrain a type";
    CONSTRAINT_WITHOUT_TEMPLATE = 3363, Error, "constraint-without-template",
        "only a template, or a function in one, can be constrained";
    CONSTRAINT_NOT_BOOL = 3364, Error, "constraint-not-bool", "a constraint must have type 'bool', not {0}";
    CIRCULAR_CONSTRAINT = 3365, Error, "circular-constraint",
        "whether the constraints of {0} hold depends on itself";
    PLACEHOLDER_UNSATISFIED = 3366, Error, "placeholder-unsatisfied",
        "the deduced type {0} does not satisfy {1}";
    UNMET_CONSTRAINT = 3367, Note, "unmet-constraint", "this is false or invalid";
    UNSATISFIED_CONSTRAINTS = 3368, Error, "unsatisfied-constraints",
        "the constraints of {0} are not satisfied";
    NO_ELIGIBLE_DESTRUCTOR = 3369, Error, "no-eligible-destructor",
        "the constraints of its destructors do not select one for {0}";
    INCOMPARABLE_MEMBER = 3370, Error, "incomparable-member",
        "a defaulted comparison cannot compare a reference, a flexible array or a member of a union";
    NOT_REWRITTEN = 3371, Error, "not-rewritten", "a defaulted '{0}' must be made of '==' or '<=>'";
    NOT_AN_ORDERING = 3372, Error, "not-an-ordering",
        "'<=>' of a member gives {0}, which is no comparison category";
    DESIGNATED_NON_AGGREGATE = 3373, Error, "designated-non-aggregate",
        "{0} is no aggregate, so its members cannot be designated";
    STRAY_DESIGNATOR = 3374, Error, "stray-designator",
        "{0} is no member of {1}, or is designated out of order";
    REWRITTEN_NOT_BOOL = 3375, Error, "rewritten-not-bool",
        "{0} must return 'bool' to stand for another comparison";

    ADDRESS_OF_IMMEDIATE = 3560, Error, "address-of-immediate",
        "'consteval' function {0} can only be called here, and has no address";
    CONFLICTING_CONSTANT_SPECIFIERS = 3561, Error, "conflicting-constant-specifiers",
        "only one of 'constexpr', 'consteval' and 'constinit' can be used, and only once";
    INVALID_BIT_CAST = 3562, Error, "invalid-bit-cast", "cannot take the bits of {0} as {1}: {2}";
    UNEXPECTED_LIBRARY_CLASS = 3563, Error, "unexpected-library-class",
        "{0} is not defined as the compiler expects";
    NOT_AWAITABLE = 3564, Error, "not-awaitable", "a value of type {0} cannot be awaited";
    RETURN_IN_COROUTINE = 3565, Error, "return-in-coroutine",
        "a coroutine returns by 'co_return', not by 'return'";
    COROUTINE_SINCE = 3566, Note, "coroutine-since", "this makes the function a coroutine";
    MISPLACED_SUSPENSION = 3567, Error, "misplaced-suspension", "'{0}' cannot be used {1}";
    CANNOT_BE_COROUTINE = 3568, Error, "cannot-be-coroutine",
        "{0} cannot be a coroutine, so it cannot use '{1}'";
    NO_PROMISE_TYPE = 3569, Error, "no-promise-type",
        "a coroutine cannot return {0}: {1} has no 'promise_type'";
    PROMISE_NOT_CLASS = 3570, Error, "promise-not-class", "the promise type {0} is not a class";
    COROUTINE_CALL_TYPE = 3571, Error, "coroutine-call-type", "'{0}' must return {1}, not {2}";
    TWO_RETURN_FUNCTIONS = 3572, Error, "two-return-functions",
        "the promise type {0} declares both 'return_void' and 'return_value'";
    FINAL_SUSPEND_MAY_THROW = 3573, Error, "final-suspend-may-throw",
        "'final_suspend' of {0}, and all that awaiting its result calls, must be 'noexcept'";
    ALLOCATOR_MAY_THROW = 3574, Error, "allocator-may-throw",
        "{0} must be 'noexcept', since the promise has '{1}'";
    DEPRECATED_VOLATILE = 3575, Warning, "volatile", "a volatile {0} is deprecated";
    IMPLICIT_THIS_CAPTURE = 3576, Warning, "deprecated",
        "'[=]' captures 'this' as a pointer, which is deprecated; write '[=, this]' or '[=, *this]'";
    NOT_IN_CONSTEXPR = 3577, Error, "not-in-constexpr", "a 'constexpr' function cannot hold {0}";
    NO_SUCH_CONVERSION = 3578, Error, "no-such-member", "{0} has no such conversion function";
}
