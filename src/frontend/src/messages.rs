//! The front end's own diagnostics: codes 900 to 999.

portico_base::diagnostics! {
    BROKEN_IL = 900, Fatal, "", "internal error: the {0} is inconsistent: {1}";
    BACKEND_ERROR = 901, Error, "", "{0}";
    BACKEND_WARNING = 902, Warning, "", "{0}";
    UNUSABLE_FILE = 903, Fatal, "", "{0}: {1}";
    UNPRINTABLE = 920, Error, "", "{0} cannot be printed as source";
    HEADER_NOT_USED = 904, Optional, "invalid-pch", "{0} is not used: {1}";
    HEADER_NOT_REUSABLE = 905, Warning, "", "the precompiled form of {0} will never be used, because it uses {1}";
    BROKEN_EDIT = 921, Error, "", "after an edit: {0}";
    UNWRITABLE_AS_C = 930, Error, "", "{0} cannot be written in {1}";
    HOST_ERROR = 910, Error, "", "{0}";
    HOST_WARNING = 911, Warning, "", "{0}";
    HOST_NOTE = 912, Note, "", "{0}";
    PASS_FAILED = 913, Error, "", "the pass '{0}' failed";
}
