//! The diagnostics of the parser.

portico_base::diagnostics! {
    DUPLICATE_ASM_QUALIFIER = 2000, Error, "duplicate-asm-qualifier", "duplicate 'asm' qualifier {0}";
    UNTERMINATED_QUOTE = 2001, Error, "unterminated-quote", "missing terminating {0} character";
    STRAY_TOKEN = 2002, Error, "stray-token", "stray '{0}' in program";
    NO_SPECIFIERS = 2003, Lenient, "no-specifiers", "this declaration has no type or storage class";
    ASM_LABEL_ON_DEFINITION = 2004, Error, "asm-label-on-definition",
        "a function definition cannot have an 'asm' label";
    ELLIPSIS_ALONE = 2005, Error, "ellipsis-alone", "a named parameter must come before '...', until C23";
    MALFORMED_PRAGMA = 2006, Warning, "pragmas", "malformed '#pragma {0}' is ignored";
    EXPECTED = 2007, Error, "expected", "expected {0} {1}";
    NESTING_TOO_DEEP = 2008, Fatal, "nesting-too-deep", "the program nests deeper than the limit of {0}";
    OPENED_HERE = 2009, Note, "opened-here", "to match this '{0}'";
    ELSE_WITHOUT_IF = 2010, Error, "else-without-if", "'else' without a previous 'if'";
    FOR_DECLARATION_BEFORE_C99 = 2011, Error, "for-declaration-before-c99",
        "a declaration in a 'for' loop needs C99 or later";
    NO_SEMICOLON_AT_END = 2012, Lenient, "no-semicolon-at-end", "no ';' after the last member";
    UNKNOWN_LINKAGE = 2013, Error, "unknown-linkage", "unknown language linkage '{0}'";
    DYNAMIC_EXCEPTION_SPECIFICATION = 2014, Error, "dynamic-exception-specification",
        "C++17 does not allow dynamic exception specifications";
    MISSING_TYPENAME = 2015, Error, "missing-typename", "'typename' is needed before this dependent name";
    MISPLACED_TYPE_DEFINITION = 2016, Error, "misplaced-type-definition", "a type cannot be defined here";
    NAMES_CONSTRUCTOR = 2017, Error, "names-constructor", "this names a constructor, not a type";
    VARIADIC_REQUIRES = 2018, Error, "variadic-requires",
        "the parameters of a requires-expression cannot end in '...'";

    COMMA_IN_SUBSCRIPT = 2218, Warning, "comma-subscript",
        "a comma in a subscript is deprecated; put the expression in parentheses";
}
