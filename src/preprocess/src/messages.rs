//! The preprocessor's diagnostics: codes 1000 to 1999.

portico_base::diagnostics! {
    TOO_MANY_POINTS = 1000, Error, "", "too many decimal points in number";
    INVALID_DIGIT = 1001, Error, "", "invalid digit \"{0}\" in {1} constant";
    INVALID_SUFFIX = 1002, Error, "", "invalid suffix \"{0}\" on {1} constant";
    EXPONENT_WITHOUT_DIGITS = 1003, Error, "", "exponent has no digits";
    HEX_FLOAT_WITHOUT_EXPONENT = 1004, Error, "", "hexadecimal floating constants require an exponent";
    HEX_FLOAT_WITHOUT_DIGITS = 1005, Error, "", "no digits in hexadecimal floating constant";
    BINARY_FLOAT = 1006, Error, "", "invalid prefix \"0b\" for floating constant";
    MISPLACED_SEPARATOR = 1007, Error, "", "a digit separator must stand between two digits";
    DECIMAL_FLOAT = 1008, Error, "", "decimal floating constants are not supported";
    INTEGER_TOO_LONG = 1009, Error, "", "integer constant has more than the limit of {0} digits";
    C99_HEX_FLOAT = 1010, Extension, "pedantic", "use of C99 hexadecimal floating constant";
    C99_LONG_LONG = 1011, Extension, "long-long", "use of C99 long long integer constant";
    IMAGINARY_CONSTANT = 1012, Extension, "pedantic", "imaginary constants are a GNU extension";
    C23_FEATURE = 1013, Extension, "pedantic", "{0} is a C23 feature";
    NONSTANDARD_FLOAT_SUFFIX = 1014, Extension, "pedantic", "non-standard suffix on floating constant";

    UNKNOWN_ESCAPE = 1030, Lenient, "", "unknown escape sequence: '\\{0}'";
    NONSTANDARD_ESCAPE = 1031, Extension, "pedantic", "non-ISO-standard escape sequence, '\\{0}'";
    HEX_ESCAPE_WITHOUT_DIGITS = 1032, Error, "", "\\x used with no following hex digits";
    ESCAPE_OUT_OF_RANGE = 1033, Lenient, "", "{0} escape sequence out of range";
    INCOMPLETE_UCN = 1034, Error, "", "incomplete universal character name {0}";
    INVALID_UCN = 1035, Error, "", "{0} is not a valid universal character";
    UCN_BEFORE_C99 = 1036, Warning, "", "universal character names are only valid in C++ and C99";
    WIDE_LITERAL_NOT_UTF8 = 1037, Error, "",
        "wide literal holds bytes that are not UTF-8; name the file's encoding with -finput-charset";
    EMPTY_CHARACTER = 1038, Error, "", "empty character constant";
    MULTI_CHARACTER = 1039, Warning, "multichar", "multi-character character constant";
    CHARACTER_TOO_LONG = 1040, Warning, "", "character constant too long for its type";
    CHARACTER_NOT_ONE_UNIT = 1041, Error, "", "character constant does not fit in one code unit";
}
