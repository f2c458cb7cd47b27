//! The warnings about valid code: codes 5000 to 5999.

portico_base::diagnostics! {
    UNUSED_VARIABLE = 5000, Optional, "unused-variable", "unused variable {0}";
    UNUSED_CONSTANT = 5001, Optional, "unused-const-variable", "unused constant {0}";
    UNUSED_PARAMETER = 5002, Optional, "unused-parameter", "unused parameter {0}";
    UNUSED_FUNCTION = 5003, Optional, "unused-function", "{0} is defined but not used";
    UNUSED_LABEL = 5004, Optional, "unused-label", "unused label {0}";
    VARIABLE_ONLY_SET = 5005, Optional, "unused-but-set-variable", "variable {0} is set but not used";
    PARAMETER_ONLY_SET = 5006, Optional, "unused-but-set-parameter", "parameter {0} is set but not used";
    UNUSED_VALUE = 5007, Optional, "unused-value", "the value of this expression is not used";
    UNUSED_RESULT = 5008, Warning, "unused-result",
        "the result of {0} is ignored, though it is marked to be used{1}";
    UNINITIALIZED = 5010, Optional, "uninitialized", "{0} is used before it is set";
    NO_RETURN_IN_C = 5011, Optional, "return-type", "control can reach the end of {0}, which must return a value";
    NO_RETURN = 5012, Warning, "return-type", "control can reach the end of {0}, which must return a value";
    UNREACHABLE = 5013, Optional, "unreachable-code", "this code can never run";
    FALLTHROUGH = 5014, Optional, "implicit-fallthrough", "this statement may fall through to the next case";
    UNHANDLED = 5015, Optional, "switch", "the switch does not handle {0}";
    LEFT_TO_DEFAULT = 5016, Optional, "switch-enum", "the switch has no case for {0}";
    CASE_OUTSIDE_ENUM = 5017, Optional, "switch", "case value {0} is not in {1}";
    RETURNS_LOCAL = 5018, Warning, "return-local-addr", "this returns {0} {1}, whose lifetime ends here";
    ASSIGNMENT_AS_CONDITION = 5019, Optional, "parentheses",
        "an assignment is used as a condition; write '==' to compare, or add parentheses";
    SIGN_COMPARISON = 5020, Optional, "sign-compare", "comparison of integers of different signs: {0} and {1}";
    VALUE_CHANGED = 5021, Warning, "overflow", "conversion from {0} to {1} changes the value from {2} to {3}";
    OVERFLOW = 5022, Warning, "overflow", "this overflows {0}";
    DIVISION_BY_ZERO = 5023, Warning, "div-by-zero", "division by zero";
    SHIFT_TOO_FAR = 5024, Warning, "shift-count-overflow", "a shift by {0} is too far for {1}";
    SHIFT_NEGATIVE = 5025, Warning, "shift-count-negative", "the shift count is negative";
    FORMAT_TYPE = 5030, Optional, "format", "'{0}' needs {1}, but the argument has type {2}";
    FORMAT_ARGUMENT_MISSING = 5031, Optional, "format", "'{0}' has no argument";
    FORMAT_INVALID = 5032, Optional, "format", "'{0}' is not a valid conversion";
    FORMAT_EXTRA_ARGUMENT = 5033, Optional, "format-extra-args", "the format does not use this argument";
    FORMAT_WITH_NUL = 5034, Optional, "format-contains-nul", "the format holds a null character, which ends it";
    FORMAT_FROM_DATA = 5035, Optional, "format-security", "the format is not a literal, and has no arguments";
    SHADOWS = 5040, Optional, "shadow", "{0} shadows {1}";
    INITIALIZER_ORDER = 5041, Optional, "reorder", "{0} is initialized after {1}, though it is written before it";
    DELETE_WITHOUT_VIRTUAL = 5042, Optional, "delete-non-virtual-dtor",
        "this deletes an object of {0}, which has virtual functions but no virtual destructor";
    VOLATILE_STEP = 5242, Warning, "volatile", "'{0}' of a volatile object is deprecated";
    VOLATILE_ASSIGNMENT = 5243, Warning, "volatile", "using the value of an assignment to a volatile object is deprecated";
    DECLARED_HERE = 5090, Note, "declared-here", "it is declared here";
    NEXT_CASE = 5091, Note, "next-case", "add 'break', or a 'fallthrough' attribute or comment, before this";
}
