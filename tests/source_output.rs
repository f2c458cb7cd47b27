//! `--emit=source`.

use std::path::Path;

use crate::cases::{Case, Verdict, compare_lines, judge_all};
use crate::support::{Folder, PORTICO, Random, limited, project_root, run, seeds, source_files};

/// Gives the emitted file, which must come out the same when it is emitted in its turn.
fn emit_twice(case: &Case, folder: &Folder, options: &[&str]) -> Result<String, String> {
    let [first, second] = ["first", "second"].map(|prefix| format!("{prefix}-{}", case.name()));
    let flags: Vec<_> = case.texts("flags").into_iter().flat_map(str::split_whitespace).collect();
    for (input, output) in
        [(case.name().into(), folder.path(&first)), (folder.path(&first), folder.path(&second))]
    {
        let mut command = limited(PORTICO);
        command
            .current_dir(case.path.parent().unwrap())
            .args(["--emit=source", "-w"])
            .args(options)
            .args(&flags);
        let ran = run(command.args([&input, Path::new("-o"), &output]));
        if ran.status != Some(0) {
            return Err(format!("{options:?}: emitting {} gave {}", input.display(), ran.stderr));
        }
    }
    let [once, twice] = [&first, &second]
        .map(|name| String::from_utf8_lossy(&std::fs::read(folder.path(name)).unwrap()).into_owned());
    compare_lines("emitted again", &once.lines().collect::<Vec<_>>(), &twice.lines().collect::<Vec<_>>())?;
    Ok(first)
}

fn round_trip(case: &Case, options: &[&str]) -> Verdict {
    let folder = Folder::new();
    let emitted = folder.path(&emit_twice(case, &folder, options)?);
    let build = |compiler: &str, source: &Path| {
        let mut command = limited(compiler);
        command.current_dir(case.path.parent().unwrap()).arg(source);
        command.args(case.texts("flags").into_iter().flat_map(str::split_whitespace));
        run(command.args(["-w", "-lm", "-o"]).arg(folder.path("program")))
    };
    let gcc = if case.name().ends_with(".c") { "gcc" } else { "g++" };
    let mut built = build(gcc, &emitted);
    // A few cases use what GCC lacks.
    if !case.texts("gcc-fails").is_empty()
        || built.status != Some(0) && build(gcc, &case.path).status != Some(0)
    {
        if !cfg!(feature = "llvm") {
            return Ok(());
        }
        built = build(PORTICO, &emitted);
    }
    let ran = run(limited(folder.path("program")).current_dir(folder.path("")));
    if (built.status, ran.status) != (Some(0), Some(0)) {
        return Err(format!("{options:?}: status {:?}\n{}{}", ran.status, built.stderr, ran.stdout));
    }
    let expected = case.texts("stdout");
    if expected.is_empty() {
        Ok(())
    } else {
        compare_lines("output", &expected, &ran.stdout.lines().map(str::trim_end).collect::<Vec<_>>())
    }
}

/// The library's headers take long to build, so `whole_library` stands for the C++ cases that include them.
#[test]
fn programs_behave_alike() {
    judge_all("run", |case| {
        round_trip(case, if case.name().ends_with(".c") { &[] } else { &["--keep-includes"] })
    });
}

#[test]
fn cases_behave_alike_in_every_mode() {
    judge_all("source", |case| {
        [&["--keep-includes"][..], &["-g3"], &["--keep-includes", "-g3"]]
            .into_iter()
            .try_for_each(|options| round_trip(case, options))
    });
}

#[test]
fn text_is_as_recorded() {
    let folder = project_root().join("tests/source");
    for path in source_files(&folder) {
        let name = path.file_name().unwrap().to_str().unwrap();
        let text =
            run(limited(PORTICO).current_dir(&folder).args(["--emit=source", "--keep-includes", "-w", name]))
                .output();
        let mut settings = insta::Settings::clone_current();
        settings.set_snapshot_path("source");
        settings.set_prepend_module_to_snapshot(false);
        settings.set_omit_expression(true);
        settings.bind(|| insta::assert_snapshot!(name, text));
    }
}

#[test]
fn whole_library() {
    let program = "#include <bits/stdc++.h>\n\
        int main() { std::map<std::string, std::tuple<int>> map{{\"a\", {1}}}; std::cout << std::get<0>(map.at(\"a\")); }\n";
    let folder = Folder::with(&[("all.cpp", program)]);
    folder.portico(&["--emit=source", "all.cpp", "-o", "emitted.cpp"]).output();
    assert!(!folder.read("emitted.cpp").contains("#include"));
    run(&mut folder.command("g++", &["-w", "emitted.cpp"])).output();
    assert_eq!(run(&mut limited(folder.path("a.out"))).output(), "1");
}

#[test]
fn gdb_shows_the_original_lines() {
    let program = "#include <stdio.h>\n#include \"part.h\"\n#define BASE 40\n\nint main(void) {\n  int x = BASE;\n\
        \x20 // a comment\n  x = add(x,\n          2);\n  printf(\"%d\\n\", x);\n}\n";
    let folder = Folder::with(&[
        ("main.c", program),
        ("part.h", "static int add(int a, int b)\n{\n  return a + b; // here\n}\n"),
    ]);
    folder.portico(&["--emit=source", "-g3", "main.c", "-o", "emitted.c"]).output();
    run(&mut folder.command("gcc", &["-g3", "emitted.c"])).output();
    let commands = ["break add", "run", "backtrace", "next", "next"];
    let mut gdb = folder.command("gdb", &["-nx", "-batch", "a.out"]);
    let session = run(gdb.args(commands.iter().flat_map(|command| ["-ex", command]))).stdout;
    for wanted in
        ["add (a=40, b=2) at ", "part.h:3", "3\t  return a + b; // here", "main.c:8", "10\t  printf("]
    {
        assert!(session.contains(wanted), "no {wanted:?} in\n{session}");
    }
    assert!(folder.read("emitted.c").ends_with("\"main.c\"\n#define BASE 40\n"));
}

#[test]
fn file_names_stay_text() {
    let name = "odd \"name\\\n#error.c";
    let folder =
        Folder::with(&[(name, "int puts(const char *);\nint main(void) { puts(__builtin_FILE()); }\n")]);
    folder.portico(&["--emit=source", name, "-o", "emitted.c"]).output();
    run(&mut folder.command("gcc", &["emitted.c"])).output();
    assert_eq!(run(&mut limited(folder.path("a.out"))).output(), format!("{name}\n"));
}

#[test]
fn refusals_name_their_cause() {
    let folder = Folder::with(&[
        ("system/open.h", "extern \"C\" {\n"),
        ("split.cpp", "#include <open.h>\nint f();\n}\n"),
        ("plain.cpp", "#include <new>\n"),
        ("wrong.c", "int x = y;\n"),
    ]);
    folder
        .portico(&["--emit=source", "--keep-includes", "-isystem", "system", "split.cpp"])
        .assert_refused("ends inside a declaration");
    folder.portico(&["--keep-includes", "-c", "plain.cpp"]).assert_refused("needs '--emit=source'");
    folder.portico(&["--emit=source", "wrong.c", "-o", "emitted.c"]).assert_refused("'y'");
    assert!(!folder.path("emitted.c").exists());
    folder.portico(&["--emit=il-file", "plain.cpp"]).output();
    folder.portico(&["--emit=source", "plain.pil"]).assert_refused("without '-fno-defer-bodies'");
    let kept = folder.portico(&["--emit=source", "--keep-includes", "plain.pil"]).output();
    assert_eq!(kept, "#line 1 \"plain.cpp\"\n#include <new>\n");
    folder.portico(&["--emit=il-file", "-fno-defer-bodies", "plain.cpp"]).output();
    let [stored, direct] =
        ["plain.pil", "plain.cpp"].map(|input| folder.portico(&["--emit=source", input]).output());
    assert_eq!(stored, direct);
}

#[test]
fn long_chains_and_deep_nests_take_linear_room() {
    let (chain, depth) = (20_000, 4_000);
    let text = format!(
        "int f(int x) {{\nx = x{};\n{}x++;\n{}{};\n}}\n",
        " + x".repeat(chain),
        "if (x) x++;\nelse ".repeat(chain / 4),
        "{\n".repeat(depth),
        "}\n".repeat(depth)
    );
    for name in ["long.c", "long.cpp"] {
        let emitted = Folder::with(&[(name, &text)]).portico(&["--emit=source", "-w", name]).output();
        assert_eq!(emitted.matches(" + x").count(), chain);
        assert!(emitted.len() < 12 * text.len(), "{} bytes from {}", emitted.len(), text.len());
    }
}

/// Fully parenthesised, and broken over lines at random.
fn random_expression(random: &mut Random, depth: usize) -> String {
    let mut operand = || random_expression(random, depth - 1);
    let [a, b, c] = if depth == 0 { Default::default() } else { [operand(), operand(), operand()] };
    let text = match if depth == 0 { 0 } else { random.below(12) } {
        0 => random.pick(&["u", "v", "3u", "0xeu", "*p", "p[1]", "sizeof u"]).into(),
        1 => format!("{}{a}", random.pick(&["-", "+", "~", "!", "(unsigned char)", "__extension__ "])),
        2 => format!("{a} ? {b} : {c}"),
        3 => format!("{a}, {b}"),
        4 => format!("{a} {} ({b} & 7)", random.pick(&["<<", ">>"])),
        5 => format!("{a} {} ({b} | 1)", random.pick(&["/", "%"])),
        _ => format!(
            "(unsigned){a} {} {b}",
            random.pick(&["+", "-", "*", "&", "|", "^", "&&", "||", "<", ">", "==", "!="])
        ),
    };
    format!("({text}){}", random.pick(&["", "", "", "\n"]))
}

#[test]
fn dropped_parentheses_change_no_value() {
    for seed in seeds(2) {
        let mut random = Random(seed);
        let lines: String = (0..60)
            .map(|_| {
                format!("__builtin_printf(\"%u\\n\", (unsigned){});\n", random_expression(&mut random, 4))
            })
            .collect();
        let text = format!(
            "unsigned u = 5, v = 4000000000u, list[] = {{7, 9}}, *p = list;\nint main(void) {{\n{lines}}}\n"
        );
        for (name, emitted) in [("random.c", "emitted.c"), ("random.cpp", "emitted.cpp")] {
            let folder = Folder::with(&[(name, &text)]);
            folder.portico(&["--emit=source", "-w", name, "-o", emitted]).output();
            assert_eq!(
                folder.portico(&["--emit=source", "-w", emitted]).output(),
                folder.read(emitted),
                "seed {seed}"
            );
            assert!(folder.read(emitted).matches('(').count() < text.matches('(').count() * 3 / 4);
            let [before, after] = [name, emitted].map(|file| {
                run(&mut folder.command("gcc", &["-w", file])).output();
                run(&mut limited(folder.path("a.out"))).output()
            });
            assert_eq!(before, after, "seed {seed}, {name}");
        }
    }
}
