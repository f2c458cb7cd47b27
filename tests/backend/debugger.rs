//! What gdb sees of a program built with `-g`.

use crate::support::{Folder, compiler_for, limited, project_root, run};

/// The output of the commands, once the program has stopped at the line that ends with `mark`.
fn debug(file: &str, flags: &[&str], mark: &str, commands: &[&str]) -> String {
    let folder = Folder::new();
    let source = project_root().join("tests/backend").join(file);
    let built =
        run(compiler_for(&source).arg("-g").args(flags).arg(&source).arg("-o").arg(folder.path("program")));
    assert_eq!(built.status, Some(0), "{}", built.stderr);
    let line =
        std::fs::read_to_string(source).unwrap().lines().position(|line| line.ends_with(mark)).unwrap() + 1;
    let mut gdb = limited("gdb");
    gdb.args(["-nx", "-batch", "-iex", "set debuginfod enabled off", "-ex", "set print address off"]);
    for command in [format!("break {file}:{line}").as_str(), "run"].iter().chain(commands) {
        gdb.args(["-ex", command]);
    }
    let ran = run(gdb.arg(folder.path("program")));
    ran.stdout + &ran.stderr
}

fn assert_shows(output: &str, texts: &[&str]) {
    for text in texts {
        assert!(output.contains(text), "no `{text}` in:\n{output}");
    }
}

#[test]
fn gdb_stops_on_a_line_and_prints_locals() {
    let commands = [
        "p last",
        "p first.next->name",
        "p squares",
        "p kept",
        "whatis last",
        "whatis counter",
        "whatis callback",
        "bt",
    ];
    assert_shows(
        &debug("debugged.c", &[], "// outer", &commands),
        &[
            "return first.next->delta + squares[2] + kept;",
            r#"{name = "last", flags = 5, delta = -20, colour = GREEN, u = {real = 1, halves = {0, 16256}}, next = }"#,
            r#"$2 = "last""#,
            "$3 = {0, 1, 4, 9}",
            "$4 = 1.5",
            "type = node",
            "type = volatile long",
            "type = int (*)(int, ...)",
            "inspect (count=4, callback=)",
            "main () at ",
        ],
    );
}

#[test]
fn an_inner_variable_hides_an_outer_one() {
    assert_shows(
        &debug("debugged.c", &["-gdwarf-4"], "// inner", &["continue 3", "p count", "p i"]),
        &["$1 = 9", "$2 = 3"],
    );
}

#[test]
fn gdb_knows_classes_and_namespaces() {
    let commands = ["p *this", "p legs", "p count", "p other.legs", "p zoo::visitors", "whatis this", "bt"];
    assert_shows(
        &debug("debugged.cpp", &[], "// inside", &commands),
        &[
            "<zoo::Tag<char, 7>> = {value = 99 'c'}",
            "mood = zoo::Cat::",
            "$2 = 4",
            "$3 = (const int &) 5",
            "$4 = 4",
            "$5 = 3",
            "type = zoo::Cat *",
            "zoo::Cat::lose",
        ],
    );
}

#[test]
fn gdb_knows_member_functions() {
    let commands = [
        "ptype zoo::Cat",
        "p times(2)",
        "p ((zoo::Animal *)this)->noise()",
        "p zoo::Animal::kinds()",
        "ptype zoo::Animal",
    ];
    assert_shows(
        &debug("debugged.cpp", &[], "// inside", &commands),
        &[
            "int lose(const int &, zoo::Animal);",
            "virtual int noise(void) const;",
            "static int kinds(void);",
            "$1 = 18",
            "$2 = 2",
            "$3 = 12",
        ],
    );
}

#[test]
fn gdb_knows_template_arguments() {
    let commands = ["whatis Number", "p Doubles", "ptype zoo::Tag<char, 7>", "bt"];
    assert_shows(
        &debug("debugged.cpp", &[], "// scaled", &commands),
        &["type = short", "$1 = true", "[with T = char]", "T value;", "zoo::scaled<short, true>"],
    );
}

#[test]
fn gdb_shows_what_a_coroutine_keeps() {
    let commands =
        ["continue", "p total", "p index", "p limit", "p this->step", "p __promise.current", "next"];
    assert_shows(
        &debug("debugged_coroutine.cpp", &["-std=c++20"], "// resumed", &commands),
        &["$1 = 105", "$2 = 1", "$3 = 3", "$4 = 5", "$5 = 105", "for (int index"],
    );
}
