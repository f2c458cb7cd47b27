//! What `portico-rewrite` does with projects, with files as they are really saved, and with bad input.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use super::rewrite;
use crate::support::{Folder, run};

const PROJECT: [(&str, &str); 4] = [
    (
        "the include/shape.h",
        "struct Shape { virtual int area() { return 0; } };\nint twice(int);\ninline int four() { return twice(2); }\n",
    ),
    (
        "src/square.cpp",
        "#include <shape.h>\nstruct Square : Shape { int area() override { return SIDE * SIDE; } };\n",
    ),
    (
        "src/circle.cpp",
        "#include \"../the include/shape.h\"\nstruct Circle : Shape { int area() override { return 3; } };\n",
    ),
    (
        "build/compile_commands.json",
        r#"[{"directory": ".", "file": "../src/square.cpp", "command": "c++ -I'../the include' -DSIDE=2 -Werror -o s.o -c ../src/square.cpp"},
            {"directory": "../src", "file": "circle.cpp", "arguments": ["ccache", "g++", "-c", "circle.cpp"]},
            {"directory": ".", "file": "start.s", "command": "as --64 start.s"}]"#,
    ),
];

#[test]
fn a_project_is_rewritten_by_its_compile_commands_and_git_takes_the_diff() {
    let (by_diff, in_place) = (Folder::with(&PROJECT), Folder::with(&PROJECT));
    let rules = "# An overrider leads to its base, and that to the others.\nrename Square::area => surface\ncall twice($x) => $x * 2 # once\n";
    by_diff.write("diff", rewrite(&by_diff, rules, &["-p", "build"]).output());
    assert!(PROJECT.iter().all(|&(name, text)| by_diff.read(name) == text));
    run(&mut by_diff.command("git", &["init", "-q"])).output();
    run(&mut by_diff.command("git", &["apply", "diff"])).output();
    assert_eq!(rewrite(&in_place, rules, &["-p", "build", "--in-place", "-j1"]).output(), "");
    for (name, text) in PROJECT {
        let expected = text.replace("area", "surface").replace("twice(2)", "2 * 2");
        assert_eq!([by_diff.read(name), in_place.read(name)], [expected.clone(), expected]);
    }
}

#[test]
fn what_units_declare_apart_is_renamed_together() {
    let folder = Folder::with(&[
        ("a.c", "int count;\nint limit;\n"),
        ("b.c", "int f(void) { extern int count; return count; }\n"),
    ]);
    rewrite(&folder, "rename a.c:1:7 => total", &["a.c", "b.c", "--in-place"]).output();
    assert_eq!(folder.read("b.c"), "int f(void) { extern int total; return total; }\n");
    rewrite(&folder, "rename f => limit", &["a.c", "b.c"])
        .assert_refused("rules:1: error: 'limit' collides with 'limit' at a.c:2:5");
}

#[test]
fn line_ends_encodings_and_permissions_are_kept() {
    let text =
        |name: &str, end: &str| format!("/* é */ int \\{end}{name};{end}int get(void) {{ return {name}; }}");
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    let latin1 = |text: &str| text.chars().map(|it| it as u8).collect();
    let with_mark = |text: &str| format!("\u{feff}{text}").into();
    type Encode<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let forms: [(Encode, &str, &str); 5] = [
        (&|text| text.into(), "\r\n", "-w"),
        (&with_mark, "\r", "-w"),
        (&utf16, "\r\n", "-w"),
        (&latin1, "\n", "-w"),
        (&latin1, "\n", "-finput-charset=latin1"),
    ];
    for (encode, end, flag) in forms {
        let folder = Folder::new();
        folder.write("real.c", encode(&text("old", end)));
        folder.write("copy/real.c", encode(&text("old", end)));
        fs::set_permissions(folder.path("real.c"), Permissions::from_mode(0o750)).unwrap();
        symlink("real.c", folder.path("link.c")).unwrap();
        let diff = folder
            .command("sh", &["-c", "\"$0\" --rules rules link.c -- \"$1\" >copy/diff", super::REWRITE, flag]);
        folder.write("rules", "\u{feff}rename old => newer\r\n");
        run(&mut { diff }).output();
        run(folder.command("git", &["init", "-q"]).current_dir(folder.path("copy"))).output();
        run(folder
            .command("git", &["apply", "--whitespace=nowarn", "diff"])
            .current_dir(folder.path("copy")))
        .output();
        rewrite(&folder, "rename old => newer", &["link.c", "--in-place", "--", flag]).output();
        for name in ["real.c", "copy/real.c"] {
            assert_eq!(
                fs::read(folder.path(name)).unwrap(),
                encode(&text("newer", end)),
                "{name} {end:?} {flag}"
            );
        }
        assert_eq!(fs::metadata(folder.path("real.c")).unwrap().permissions().mode() & 0o777, 0o750);
        assert!(folder.path("link.c").is_symlink());
        assert_eq!(folder.names(), ["copy", "link.c", "real.c", "rules"]);
    }
}

#[test]
fn a_bad_rule_is_reported_with_its_line_and_changes_nothing() {
    let text = "#include <exception>\n#include <initializer_list>\n#define LIMIT 4\nint one, two;\n\
        struct Base { virtual int size(); };\nstruct List : Base, std::exception { int length(); const char *what() const noexcept override; };\n\
        struct Range { int *begin(), *end(); };\n\
        int f(int local) { for (int it : Range()) local += it; return one + local + LIMIT; }\nint main() {}\n";
    let folder = Folder::with(&[("a.cpp", text)]);
    for (rule, reason) in [
        ("replace one => three", "a rule starts with 'rename'"),
        ("rename one three", "the rule has no '=>'"),
        ("rename one =>", "something must stand after '=>'"),
        ("rename one => a::b", "the new name 'a::b' is not one identifier"),
        ("rename a.cpp:4:1000 => b", "there is no name at a.cpp:4:1000"),
        ("call f($x => $x", "the brackets do not match"),
        ("call f(x) => x", "expected an operand such as '$name', not 'x'"),
        ("call f($x, $x) => 1", "the operand '$x' stands twice"),
        ("call f($x) => $y", "there is no operand '$y'"),
        ("call f($x) => $x; 1", "the replacement must be one expression"),
        ("method List::length() => 1", "the first operand of a method is its object"),
        ("type const Base* => List*", "'const Base*' is not an unqualified type's name"),
        ("rename three => four", "'three' names nothing"),
        ("rename local => other", "'local' names nothing"),
        ("rename f(char) => g", "'f(char)' names nothing"),
        ("type Missing* => List*", "'Missing*' names no type"),
        ("call f($x, $y) => 1", "'f($x, $y)' names no function"),
        ("method f($x) => 1", "'f($x)' names no member function"),
        ("rename one => two", "'two' collides with 'two' at a.cpp:4:10"),
        ("rename one => local", "'local' collides: 'one' at a.cpp:8:"),
        ("rename one => LIMIT", "'LIMIT' collides"),
        ("rename one => class", "'class' collides"),
        ("rename List::length => size", "'size' collides"),
        ("rename Range::begin => first", "'first' collides"),
        ("rename List::what => why", "'what' at "),
        ("rename main => start", "'main' at a.cpp:9:5 is where the program starts"),
    ] {
        let ran = rewrite(&folder, &format!("\n# comment\n{rule}\n"), &["a.cpp", "--in-place"]);
        ran.assert_refused(&format!("rules:3: error: {reason}"));
        assert_eq!(folder.read("a.cpp"), text);
    }
    rewrite(&folder, "rename one => a\nrename one => b", &["a.cpp"])
        .assert_refused("rules:2: error: 'one' is also renamed to 'a'");
    rewrite(&folder, "rename one => two\nrename two => one", &["a.cpp", "--in-place"]).output();
    assert!(folder.read("a.cpp").contains("int two, one;"));
}

#[test]
fn nothing_is_changed_unless_everything_still_compiles() {
    let files = [
        ("a.c", "int f(int), spare;\nint a(void) { return f(1); }\n"),
        ("b.c", "int f(int);\nint b(void) { return f(2); }\n"),
    ];
    let (folder, rule) = (Folder::with(&files), "call f($x) => $x + spare");
    rewrite(&folder, rule, &["a.c", "b.c", "--in-place"])
        .assert_refused("b.c would not compile after rewriting");
    assert!(files.iter().all(|&(name, text)| folder.read(name) == text));
    let ran = rewrite(&folder, rule, &["a.c", "b.c"]);
    ran.assert_refused("b.c:2:26: error: ");
    assert!(ran.stdout.contains("+int a(void) { return 1 + spare; }\n"), "{ran:?}");
}

#[test]
fn system_headers_are_never_touched() {
    let header = "int f(int);\n#define TWO f(2)\nstatic inline int g(void) { return f(1); }\n";
    let folder = Folder::with(&[
        ("system/f.h", header),
        ("a.c", "#include <f.h>\nint a(void) { return f(3) + TWO; }\n"),
    ]);
    rewrite(&folder, "call f($x) => -$x", &["a.c", "--in-place", "--", "-isystem", "system"]);
    assert_eq!(
        [folder.read("system/f.h"), folder.read("a.c")],
        [header, "#include <f.h>\nint a(void) { return -3 + TWO; }\n"]
    );
}

#[test]
fn bad_arguments_and_sources_are_refused() {
    let folder = Folder::with(&[("a.c", "int a = ;\n"), ("bad/compile_commands.json", "[{")]);
    for (arguments, reason) in [
        (&[][..], "no input files"),
        (&["a.c"], "a.c does not compile"),
        (&["missing.c"], "missing.c: No such file"),
        (&["a.c", "-DX"], "unrecognized option '-DX'"),
        (&["a.c", "--", "-fnonsense"], "'-fnonsense'"),
        (&["-p", "."], "compile_commands.json: No such file"),
        (&["-p", "bad"], "bad/compile_commands.json: EOF"),
    ] {
        rewrite(&folder, "rename a => b", arguments).assert_refused(reason);
    }
}
