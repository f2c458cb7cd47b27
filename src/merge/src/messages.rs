//! The diagnostics of merging: codes 950 to 969.

portico_base::diagnostics! {
    CANNOT_MERGE = 950, Fatal, "cannot-merge", "{0} cannot be merged with {1}: {2}";
    DEFINED_TWICE = 951, Error, "defined-twice", "multiple definition of '{0}'";
    TYPES_CONFLICT = 952, Error, "types-conflict", "'{0}' has type '{1}' here, but '{2}' in another file";
    DECLARATIONS_CONFLICT = 953, Error, "declarations-conflict",
        "'{0}' is declared differently in another file: {1}";
    TAGS_DIFFER = 954, Error, "tags-differ", "'{0}' is defined differently in another file: {1}";
    BODIES_DIFFER = 955, Error, "bodies-differ",
        "'{0}' is defined differently in another file, against the one-definition rule";
    UNMERGEABLE = 956, Error, "unmergeable", "merging is not supported for '{0}': {1}";
    OTHER_DECLARATION = 960, Note, "other-declaration", "the other declaration, in {0}";
    OTHER_DEFINITION = 961, Note, "other-definition", "the other definition, in {0}";
    SHARED_THROUGH = 962, Note, "shared-through", "the files share it through '{0}'";
    THIS_FILE = 963, Note, "this-file", "this one is in {0}";
}
