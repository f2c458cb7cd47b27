//! The preprocessor's diagnostics: codes 1000 to 1999.

portico_base::diagnostics! {
    TOO_MANY_POINTS = 1000, Error, "too-many-points", "too many decimal points in number";
    INVALID_DIGIT = 1001, Error, "invalid-digit", "invalid digit \"{0}\" in {1} constant";
    INVALID_SUFFIX = 1002, Error, "invalid-suffix", "invalid suffix \"{0}\" on {1} constant";
    EXPONENT_WITHOUT_DIGITS = 1003, Error, "exponent-without-digits", "exponent has no digits";
    HEX_FLOAT_WITHOUT_EXPONENT = 1004, Error, "hex-float-without-exponent",
        "hexadecimal floating constants require an exponent";
    HEX_FLOAT_WITHOUT_DIGITS = 1005, Error, "hex-float-without-digits",
        "no digits in hexadecimal floating constant";
    BINARY_FLOAT = 1006, Error, "binary-float", "invalid prefix \"0b\" for floating constant";
    MISPLACED_SEPARATOR = 1007, Error, "misplaced-separator",
        "a digit separator must stand between two digits";
    DECIMAL_FLOAT = 1008, Error, "decimal-float", "decimal floating constants are not supported";
    INTEGER_TOO_LONG = 1009, Error, "integer-too-long",
        "integer constant has more than the limit of {0} digits";
    C99_HEX_FLOAT = 1010, Extension, "pedantic", "use of C99 hexadecimal floating constant";
    C99_LONG_LONG = 1011, Extension, "long-long", "use of C99 long long integer constant";
    IMAGINARY_CONSTANT = 1012, Extension, "pedantic", "imaginary constants are a GNU extension";
    C23_FEATURE = 1013, Extension, "pedantic", "{0} is a C23 feature";
    NONSTANDARD_FLOAT_SUFFIX = 1014, Extension, "pedantic", "non-standard suffix on floating constant";
    MACRO_AS_SUFFIX = 1020, Warning, "literal-suffix", "C++11 requires a space between a literal and a macro's name";
    SUFFIX_IN_DIRECTIVE = 1021, Error, "suffix-in-directive", "a user-defined literal is not allowed here";

    UNKNOWN_ESCAPE = 1030, Lenient, "unknown-escape", "unknown escape sequence: '\\{0}'";
    NONSTANDARD_ESCAPE = 1031, Extension, "pedantic", "non-ISO-standard escape sequence, '\\{0}'";
    HEX_ESCAPE_WITHOUT_DIGITS = 1032, Error, "hex-escape-without-digits",
        "\\x used with no following hex digits";
    ESCAPE_OUT_OF_RANGE = 1033, Lenient, "escape-out-of-range", "{0} escape sequence out of range";
    INCOMPLETE_UCN = 1034, Error, "incomplete-ucn", "incomplete universal character name {0}";
    INVALID_UCN = 1035, Error, "invalid-ucn", "{0} is not a valid universal character";
    UCN_BEFORE_C99 = 1036, Warning, "ucn-before-c99",
        "universal character names are only valid in C++ and C99";
    WIDE_LITERAL_NOT_UTF8 = 1037, Error, "wide-literal-not-utf8",
        "wide literal holds bytes that are not UTF-8; name the file's encoding with -finput-charset";
    EMPTY_CHARACTER = 1038, Error, "empty-character", "empty character constant";
    MULTI_CHARACTER = 1039, Warning, "multichar", "multi-character character constant";
    CHARACTER_TOO_LONG = 1040, Warning, "character-too-long", "character constant too long for its type";
    CHARACTER_NOT_ONE_UNIT = 1041, Error, "character-not-one-unit",
        "character constant does not fit in one code unit";

    UNCLOSED_COMMENT = 1100, Error, "unclosed-comment", "unterminated comment";
    UNCLOSED_QUOTE = 1101, Lenient, "unclosed-quote", "missing terminating {0} character";
    UNCLOSED_RAW_STRING = 1102, Error, "unclosed-raw-string", "unterminated raw string";
    BAD_RAW_DELIMITER = 1103, Error, "bad-raw-delimiter", "invalid raw string delimiter";
    NULL_CHARACTER = 1104, Warning, "null-character",
        "null characters ignored; if the file is UTF-16, give it a byte order mark or use -finput-charset";
    LINE_COMMENT = 1105, Error, "line-comment", "C++ style comments are not allowed in ISO C90";
    GNU_LINE_COMMENT = 1106, Extension, "pedantic", "C++ style comments are not allowed in ISO C90";
    SPLICE_AT_END_OF_FILE = 1107, Lenient, "splice-at-end-of-file", "backslash-newline at end of file";
    UCN_NOT_IN_IDENTIFIER = 1108, Error, "ucn-not-in-identifier",
        "universal character {0} is not valid in an identifier";
    NOT_AT_IDENTIFIER_START = 1109, Error, "not-at-identifier-start",
        "character {0} is not valid at the start of an identifier";
    OUT_OF_POSITIONS = 1110, Fatal, "out-of-positions", "the unit has more than the limit of 2147483648 {0}";
    NESTED_TOO_DEEPLY = 1111, Fatal, "nested-too-deeply",
        "macro arguments or #if operators are nested deeper than the limit of {0}";

    UNKNOWN_DIRECTIVE = 1200, Error, "unknown-directive", "invalid preprocessing directive #{0}";
    EXTRA_TOKENS = 1201, Lenient, "extra-tokens", "extra tokens at end of #{0} directive";
    ENDIF_LABEL = 1202, Lenient, "endif-labels", "extra tokens at end of #{0} directive";
    GNU_DIRECTIVE = 1203, Extension, "pedantic", "#{0} is a GNU extension";
    DIRECTIVE_IN_ARGUMENTS = 1204, Extension, "pedantic",
        "embedding a directive within macro arguments is not portable";
    ERROR_DIRECTIVE = 1205, Error, "error-directive", "#error{0}";
    WARNING_DIRECTIVE = 1206, Warning, "cpp", "#warning{0}";
    INVALID_IDENT = 1207, Error, "invalid-ident", "#ident expects a string literal";
    INVALID_LINE_NUMBER = 1208, Error, "invalid-line-number", "\"{0}\" after {1} is not a positive integer";
    INVALID_FILE_NAME = 1209, Error, "invalid-file-name", "{0} is not a valid file name";
    LINE_NUMBER_OUT_OF_RANGE = 1210, Extension, "pedantic", "line number out of range";
    LINE_NUMBER_WRAPS = 1211, Lenient, "line-number-wraps", "line number out of range";
    GNU_LINE_MARKER = 1212, Extension, "pedantic", "style of line directive is a GNU extension";
    INVALID_LINE_FLAG = 1213, Error, "invalid-line-flag", "invalid flag \"{0}\" in line directive";
    ASSERTION = 1214, Warning, "deprecated", "assertions are a deprecated GNU extension";
    MALFORMED_ASSERTION = 1215, Error, "malformed-assertion", "an assertion needs {0}";

    NO_MACRO_NAME = 1300, Error, "no-macro-name", "no macro name given in #{0} directive";
    MACRO_NAME_NOT_IDENTIFIER = 1301, Error, "macro-name-not-identifier", "macro names must be identifiers";
    DEFINED_AS_MACRO_NAME = 1302, Error, "defined-as-macro-name",
        "\"defined\" cannot be used as a macro name";
    UNDEFINING_BUILTIN = 1303, Warning, "builtin-macro-redefined", "undefining \"{0}\"";
    BUILTIN_REDEFINED = 1304, Lenient, "builtin-macro-redefined", "\"{0}\" redefined";
    MACRO_REDEFINED = 1305, Lenient, "macro-redefined", "\"{0}\" redefined";
    PREVIOUS_DEFINITION = 1306, Note, "previous-definition",
        "this is the location of the previous definition";
    NO_SPACE_AFTER_MACRO_NAME = 1307, Lenient, "no-space-after-macro-name",
        "ISO C99 requires whitespace after the macro name";
    EXPECTED_IN_PARAMETERS = 1308, Error, "expected-in-parameters", "expected {0} in macro parameter list";
    DUPLICATE_PARAMETER = 1309, Error, "duplicate-parameter", "duplicate macro parameter \"{0}\"";
    TOO_MANY_PARAMETERS = 1310, Error, "too-many-parameters",
        "macro has more than the limit of {0} parameters";
    NAMED_VARIADIC = 1311, Extension, "variadic-macros", "ISO C does not permit named variadic macros";
    C99_VARIADIC = 1312, Extension, "variadic-macros", "anonymous variadic macros were introduced in C99";
    STRINGIFY_WITHOUT_PARAMETER = 1313, Error, "stringify-without-parameter",
        "'#' is not followed by a macro parameter";
    PASTE_AT_END = 1314, Error, "paste-at-end", "'##' cannot appear at either end of {0}";
    MALFORMED_VA_OPT = 1315, Error, "malformed-va-opt",
        "__VA_OPT__ must be followed by tokens in parentheses";
    NESTED_VA_OPT = 1316, Error, "nested-va-opt", "__VA_OPT__ may not appear in a __VA_OPT__";
    ONLY_IN_VARIADIC_MACRO = 1317, Lenient, "only-in-variadic-macro",
        "{0} can only appear in the expansion of a variadic macro";
    POISONED = 1318, Error, "poisoned", "attempt to use poisoned \"{0}\"";

    UNCLOSED_ARGUMENTS = 1400, Error, "unclosed-arguments",
        "unterminated argument list invoking macro \"{0}\"";
    TOO_FEW_ARGUMENTS = 1401, Error, "too-few-arguments",
        "macro \"{0}\" requires {1} arguments, but only {2} given";
    TOO_MANY_ARGUMENTS = 1402, Error, "too-many-arguments",
        "macro \"{0}\" passed {2} arguments, but takes just {1}";
    MACRO_DEFINED_HERE = 1403, Note, "macro-defined-here", "macro \"{0}\" defined here";
    VARIADIC_ARGUMENT_OMITTED = 1404, Extension, "pedantic",
        "ISO C before C23 requires at least one argument for the \"...\" in a variadic macro";
    C99_EMPTY_ARGUMENT = 1405, Extension, "pedantic",
        "invoking macro {0}: empty macro arguments are undefined in ISO C90";
    INVALID_PASTE = 1406, Error, "invalid-paste",
        "pasting \"{0}\" and \"{1}\" does not give a valid preprocessing token";
    STRINGIFIED_BACKSLASH = 1407, Warning, "stringified-backslash",
        "invalid string literal, ignoring final '\\'";
    EXPANSION_TOO_LARGE = 1408, Fatal, "expansion-too-large",
        "macro expansion produces more than the limit of {0} tokens";
    EXPECTED_IN_OPERATOR = 1409, Error, "expected-in-operator", "expected {0} in the operand of \"{1}\"";
    OPERATOR_OUTSIDE_DIRECTIVE = 1410, Error, "operator-outside-directive",
        "\"{0}\" used outside of preprocessing directive";
    DATE_TIME = 1411, Optional, "date-time", "macro \"{0}\" might prevent reproducible builds";

    BRANCH_WITHOUT_IF = 1500, Error, "branch-without-if", "#{0} without #if";
    BRANCH_AFTER_ELSE = 1501, Error, "branch-after-else", "#{0} after #else";
    CONDITIONAL_BEGAN_HERE = 1502, Note, "conditional-began-here", "the conditional began here";
    UNTERMINATED_CONDITIONAL = 1503, Error, "unterminated-conditional", "unterminated #{0}";
    NO_EXPRESSION = 1504, Error, "no-expression", "#{0} with no expression";
    EXPECTED_IN_EXPRESSION = 1505, Error, "expected-in-expression",
        "expected {0} before {1} in preprocessor expression";
    NOT_INTEGER_IN_CONDITION = 1506, Error, "not-integer-in-condition",
        "{0} in preprocessor expression is not an integer";
    DIVISION_BY_ZERO = 1507, Error, "division-by-zero", "division by zero in preprocessor expression";
    OVERFLOW_IN_CONDITION = 1508, Lenient, "overflow-in-condition",
        "integer overflow in preprocessor expression";
    COMMA_IN_CONDITION = 1509, Extension, "pedantic", "comma operator in preprocessor expression";
    SO_LARGE_IT_IS_UNSIGNED = 1510, Lenient, "so-large-it-is-unsigned",
        "integer constant is so large that it is unsigned";
    TOO_LARGE_IN_CONDITION = 1511, Lenient, "too-large-in-condition",
        "integer constant is too large for its type";
    UNDEFINED_IN_CONDITION = 1512, Optional, "undef", "\"{0}\" is not defined, evaluates to 0";
    EXPANSION_TO_DEFINED = 1513, Extension, "expansion-to-defined",
        "this use of \"defined\" may not be portable";

    UNREADABLE_FILE = 1600, Fatal, "unreadable-file", "{0}: {1}";
    EXPECTED_FILE_NAME = 1601, Error, "expected-file-name", "{0} expects \"FILENAME\" or <FILENAME>";
    EMPTY_FILE_NAME = 1602, Error, "empty-file-name", "empty file name in {0}";
    UNCLOSED_FILE_NAME = 1603, Error, "unclosed-file-name", "missing terminating > character";
    INCLUDED_TOO_DEEPLY = 1604, Fatal, "included-too-deeply",
        "#include is nested deeper than the limit of {0}; -fmax-include-depth= raises it";
    TOO_MANY_INCLUSIONS = 1605, Fatal, "too-many-inclusions",
        "the unit includes more than the limit of {0} files";
    INCLUDE_NEXT_IN_MAIN_FILE = 1606, Warning, "include-next-in-main-file",
        "#include_next in primary source file";
    EXPECTED_IN_EMBED = 1607, Error, "expected-in-embed", "expected {0} in #embed parameters";
    UNKNOWN_EMBED_PARAMETER = 1608, Error, "unknown-embed-parameter", "unknown #embed parameter '{0}'";
    REPEATED_EMBED_PARAMETER = 1609, Error, "repeated-embed-parameter", "duplicate #embed parameter '{0}'";

    INVALID_PRAGMA = 1700, Error, "invalid-pragma", "invalid #pragma {0} directive";
    PRAGMA_ERROR = 1701, Error, "pragma-error", "{0}";
    PRAGMA_WARNING = 1702, Warning, "pragma-warning", "{0}";
    PRAGMA_ONCE_IN_MAIN_FILE = 1703, Warning, "pragma-once-outside-header", "#pragma once in main file";
    SYSTEM_HEADER_IN_MAIN_FILE = 1704, Warning, "system-header-in-main-file",
        "#pragma system_header ignored outside include file";
    POISONING_MACRO = 1705, Warning, "poisoning-macro", "poisoning existing macro \"{0}\"";
    OLDER_THAN_DEPENDENCY = 1706, Warning, "older-than-dependency", "current file is older than {0}";
    INVALID_DIAGNOSTIC_PRAGMA = 1707, Warning, "pragmas", "expected {0} after #pragma GCC diagnostic";
}
