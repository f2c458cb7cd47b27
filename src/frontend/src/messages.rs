//! The front end's own diagnostics: codes 900 to 999.

portico_base::diagnostics! {
    BROKEN_IL = 900, Fatal, "", "internal error: the {0} is inconsistent: {1}";
    BACKEND_ERROR = 901, Error, "", "{0}";
    BACKEND_WARNING = 902, Warning, "", "{0}";
    UNUSABLE_FILE = 903, Fatal, "", "{0}: {1}";
    UNPRINTABLE = 920, Error, "", "{0} cannot be printed as source";
    HOST_ERROR = 910, Error, "", "{0}";
    HOST_WARNING = 911, Warning, "", "{0}";
    HOST_NOTE = 912, Note, "", "{0}";
}
