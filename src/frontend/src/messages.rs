//! The front end's own diagnostics: codes 900 to 999.

portico_base::diagnostics! {
    BROKEN_IL = 900, Fatal, "", "internal error: the {0} is inconsistent: {1}";
}
