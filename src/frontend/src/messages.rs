//! The front end's own diagnostics: codes 900 to 999.

portico_base::diagnostics! {
    BROKEN_IL = 900, Fatal, "broken-il", "internal error: the {0} is inconsistent: {1}";
    BACKEND_ERROR = 901, Error, "backend-error", "{0}";
    BACKEND_WARNING = 902, Warning, "backend-warning", "{0}";
    UNUSABLE_FILE = 903, Fatal, "unusable-file", "{0}: {1}";
    UNPRINTABLE = 920, Error, "unprintable", "{0} cannot be printed as source";
    HEADER_NOT_USED = 904, Optional, "invalid-pch", "{0} is not used: {1}";
    UNWRITABLE_AS_C = 930, Error, "unwritable-as-c", "{0} cannot be written in {1}";
    HEADER_NOT_REUSABLE = 905, Warning, "header-not-reusable",
        "the precompiled form of {0} will never be used, because it uses {1}";
    BROKEN_EDIT = 921, Error, "broken-edit", "after an edit: {0}";
    HOST_ERROR = 910, Error, "host-error", "{0}";
    HOST_WARNING = 911, Warning, "host-warning", "{0}";
    HOST_NOTE = 912, Note, "host-note", "{0}";
    PASS_FAILED = 913, Error, "pass-failed", "the pass '{0}' failed";
}
