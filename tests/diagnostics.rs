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

#[test]
fn numbers_and_tags_do_not_change() {
    let kinds = portico_frontend::all_diagnostics();
    let lines: Vec<_> = kinds.map(|kind| format!("{} {}", kind.code, kind.tag)).collect();
    assert_eq!(lines.iter().find(|line| line.ends_with(' ')), None, "it has no tag");
    let released = include_str!("diagnostic_tags.txt");
    assert_eq!(released.lines().find(|line| !lines.iter().any(|known| known == line)), None);
}

#[test]
fn a_misspelt_name_gets_a_suggestion_and_a_fix() {
    let cases = [
        ("a.c", "int counter; int f(void) { return cuonter; }", "{1:35-1:42}:\"counter\""),
        ("a.c", "typedef int length; lenght x;", "{1:21-1:27}:\"length\""),
        ("a.c", "struct s { struct { int width; }; } v; int *p = &v.widht;", "{1:52-1:57}:\"width\""),
        ("a.c", "int x\nint y;", "{1:6-1:6}:\";\""),
        ("a.cpp", "namespace geo { int area; } int x = area;", "{1:37-1:41}:\"geo::area\""),
        ("a.cpp", "struct A { int size(); }; struct B : A {} b; int x = b.Size();", "{1:56-1:60}:\"size\""),
    ];
    for (name, source, fix) in cases {
        let ran = Folder::with(&[(name, source)]).portico(&[
            "-fsyntax-only",
            "-fdiagnostics-parseable-fixits",
            name,
        ]);
        assert!(ran.stderr.contains(&format!("fix-it:\"{name}\":{fix}")), "{source}\n{}", ran.stderr);
    }
    let far = Folder::with(&[("a.c", "int counter, y = width;")]).portico(&["-fsyntax-only", "a.c"]);
    assert!(!far.stderr.contains("did you mean"), "{}", far.stderr);
}

#[test]
fn an_unclosed_bracket_points_at_its_opening() {
    let ran = Folder::with(&[("a.c", "int x = (1 +\n  2;\n")]).portico(&["-fsyntax-only", "a.c"]);
    let expected = "\
a.c:2:4: error: expected ')' before ';'
    2 |   2;
      |    ^
      |    )
a.c:1:9: note: to match this '('
    1 | int x = (1 +
      |         ^
";
    assert_eq!(ran.stderr, expected);
}

#[test]
fn remarks_and_colours_are_asked_for() {
    let folder = Folder::with(&[("a.c", "void f(void) { int idle; }")]);
    assert_eq!(folder.portico(&["-fsyntax-only", "a.c"]).stderr, "");
    let ran = folder.portico(&["-fsyntax-only", "--remarks", "-Werror", "-fdiagnostics-color=always", "a.c"]);
    assert!(ran.stderr.contains("\x1b[01;34mremark:\x1b[m unused variable 'idle'"), "{}", ran.stderr);
    assert_eq!(ran.status, Some(0));
}

#[test]
fn one_sarif_log_covers_all_inputs() {
    let folder =
        Folder::with(&[("a b.c", "int total, x = totel;"), ("c.c", "int f(int a) { return a / 0; }")]);
    let ran = folder.portico(&["-fsyntax-only", "-fdiagnostics-format=sarif", "a b.c", "c.c"]);
    let log: serde_json::Value = serde_json::from_str(&ran.stderr).unwrap();
    let results = &log["runs"][0]["results"];
    let place = &results[0]["locations"][0]["physicalLocation"];
    assert_eq!(place["artifactLocation"]["uri"], "a%20b.c");
    assert_eq!(place["region"]["startColumn"], 16);
    assert_eq!(
        results[0]["fixes"][0]["artifactChanges"][0]["replacements"][0]["insertedContent"]["text"],
        "total"
    );
    assert_eq!([&results[0]["level"], &results[1]["level"]], ["error", "warning"]);
    assert_eq!(ran.status, Some(1));
}

#[test]
fn each_warning_about_valid_code_is_explained() {
    let is_lint =
        |kind: &&portico_base::DiagnosticKind| kind.code >= 5000 && kind.level != portico_base::Level::Note;
    for kind in portico_frontend::all_diagnostics().filter(is_lint) {
        assert!(portico_frontend::explain(kind.tag).unwrap().contains("\n\n"), "{} has no section", kind.tag);
    }
    let folder = Folder::with(&[]);
    assert!(
        folder
            .portico(&["--explain", "5000"])
            .stdout
            .contains("-Wunused-variable or -Wall or -Wunused turns on")
    );
    assert!(folder.portico(&["--explain=nonsense"]).stderr.contains("no diagnostic has the tag or number"));
}
