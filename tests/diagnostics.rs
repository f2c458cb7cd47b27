//! How diagnostics look, and the options that control them.

use std::collections::HashMap;

use crate::support::Folder;

#[test]
fn codes_are_unique() {
    let mut texts = HashMap::new();
    for kind in portico_frontend::all_diagnostics() {
        assert_eq!(texts.insert(kind.code, kind.text), None, "{} is also {:?}", kind.code, kind.text);
    }
}

#[test]
fn a_message_shows_includes_source_and_macros() {
    let folder = Folder::with(&[
        ("a.c", "\n#include \"outer.h\"\n"),
        ("outer.h", "#include \"inner.h\"\n"),
        ("inner.h", "#define DIVIDE(x) /* é */ 1 / x\n#define OUTER \\\n\tDIVIDE(0)\n#if OUTER\n#endif\n"),
    ]);
    let expected = "\
In file included from outer.h:1,
                 from a.c:2:
inner.h:1:29: error: division by zero in preprocessor expression
    1 | #define DIVIDE(x) /* é */ 1 / x
      |                             ^
inner.h:3:2: note: in expansion of macro 'DIVIDE'
    3 | \tDIVIDE(0)
      | \t^
inner.h:4:5: note: in expansion of macro 'OUTER'
    4 | #if OUTER
      |     ^
";
    assert_eq!(folder.portico(&["-E", "a.c"]).stderr, expected);
}

#[test]
fn an_argument_is_blamed_where_it_is_written() {
    let folder = Folder::with(&[("a.c", "#define ID(x) x\nint i = ID(\n  missing);\n")]);
    folder.portico(&["-fsyntax-only", "a.c"]).assert_refused("a.c:3:3: error: ");
}

#[test]
fn a_system_macro_is_blamed_where_it_is_used() {
    let folder =
        Folder::with(&[("a.c", "#include <s.h>\n#if BAD\n#endif\n"), ("sys/s.h", "#define BAD 1 / 0\n")]);
    let ran = folder.portico(&["-E", "-isystem", "sys", "a.c"]);
    assert!(ran.stderr.starts_with("a.c:2:5: error: ") && !ran.stderr.contains("s.h"), "{ran:?}");
}

#[test]
fn long_lines_are_clipped_and_control_characters_hidden() {
    let padding = "1 + ".repeat(5000);
    let folder =
        Folder::with(&[("a.c", &format!("#if {padding}1 / 0 /* \x1b[2J */ + {padding}1\n#endif\n"))]);
    let ran = folder.portico(&["-E", "a.c"]);
    ran.assert_refused("a.c:1:20007: error: ");
    assert!(ran.stderr.len() < 600 && !ran.stderr.contains('\x1b'), "{ran:?}");
}

#[test]
fn options_decide_severity() {
    let folder = Folder::with(&[("a.c", "#if UNSET\n#endif\n#warning w\n")]);
    let outcome = |options: &str| {
        let ran = folder.portico(&["-E", "a.c"].into_iter().chain(options.split(' ')).collect::<Vec<_>>());
        (
            ran.stderr.matches(": warning: ").count(),
            ran.stderr.matches(": error: ").count(),
            ran.status.unwrap(),
        )
    };
    assert_eq!(outcome("-Wall"), (1, 0, 0));
    assert_eq!(outcome("-Wundef -Wno-cpp"), (1, 0, 0));
    assert_eq!(outcome("-Wundef -Werror -Wno-error=cpp"), (1, 1, 1));
    assert_eq!(outcome("-Werror=undef"), (1, 1, 1));
    assert_eq!(outcome("-Wundef -Werror -fmax-errors=1"), (0, 1, 1));
    assert_eq!(outcome("-Wundef -Werror -w"), (0, 0, 0));
    assert_eq!(outcome("-pedantic-errors"), (1, 1, 1));
}
