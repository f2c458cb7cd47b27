//! IL files, the IL as JSON, and the options of the text display.

use std::path::{Path, PathBuf};

use portico_il_file::{Envelope, IL_FILE};
use serde_json::{Value, json};

use crate::support::{Folder, PORTICO, Random, limited, project_root, run, seeds, source_files};

const SMALL: &str = "static int twice(int x) { return 2 * x; }\nint answer = 42;\n";

fn fixture(name: &str) -> PathBuf {
    project_root().join("tests/il_files").join(name)
}

fn comments(source: &Path, key: &str) -> Vec<String> {
    let text = String::from_utf8_lossy(&std::fs::read(source).unwrap()).into_owned();
    let after_key = |line: &str| {
        let rest = line.split_once(&format!("// {key}: ")).or(line.split_once(&format!("/* {key}: ")))?.1;
        Some(rest.trim_end_matches(" */").to_owned())
    };
    text.lines().filter_map(after_key).collect()
}

/// The IL file of one of the programs beside the fixtures, as this build writes it.
fn fresh(name: &str) -> Vec<u8> {
    let folder = Folder::new();
    let arguments = ["--target=x86_64-linux-gnu", "-nostdinc", "-w", "--emit=il-file", name, "-o"];
    run(limited(PORTICO).current_dir(fixture("")).args(arguments).arg(folder.path("unit.pil"))).output();
    std::fs::read(folder.path("unit.pil")).unwrap()
}

/// `make il-fixtures` adds a folder of them. They stand for the files that users keep.
#[test]
fn stored_files_still_open_and_run() {
    if let Some(name) = std::env::var_os("NEW_IL_FIXTURES") {
        let folder = fixture("").join(name);
        std::fs::create_dir_all(&folder).unwrap();
        for source in ["program.c", "classes.cpp"] {
            std::fs::write(folder.join(format!("{source}.pil")), fresh(source)).unwrap();
        }
    }
    let folders = std::fs::read_dir(fixture("")).unwrap().map(|entry| entry.unwrap().path());
    let files = folders.flat_map(|folder| std::fs::read_dir(folder).into_iter().flatten());
    let files: Vec<_> = files.map(|entry| entry.unwrap().path()).collect();
    assert!(files.len() >= 2);
    for file in files {
        let (folder, name) = (Folder::new(), file.to_str().unwrap());
        let shown = folder.portico(&["--target=x86_64-linux-gnu", "--emit=lowered-il", name]);
        assert!(shown.status == Some(0), "see \"Changing the IL\" in docs/architecture.md\n{}", shown.stderr);
        if cfg!(all(feature = "llvm", target_arch = "x86_64")) {
            folder.portico(&[name, "-o", "program"]).output();
            let expected = comments(&fixture(file.file_stem().unwrap().to_str().unwrap()), "stdout");
            assert_eq!(
                run(&mut limited(folder.path("program"))).output().lines().collect::<Vec<_>>(),
                expected
            );
        }
    }
}

/// Every `EVERY`th program, which `make test-il-files` sets to 1.
#[test]
fn a_file_gives_what_its_source_gives() {
    let every = std::env::var("EVERY").map_or(12, |count| count.parse().unwrap());
    let code = if cfg!(feature = "llvm") { "-c" } else { "--emit=lowered-il" };
    for (number, source) in source_files(&project_root().join("tests/run")).iter().step_by(every).enumerate()
    {
        let (folder, flags) = (Folder::new(), comments(source, "flags").join(" "));
        let make = |form: &str, input: &Path, output: &str| {
            let mut command = limited(PORTICO);
            command.current_dir(source.parent().unwrap()).args([
                "-w",
                "-g",
                ["-O0", "-O2"][number % 2],
                form,
            ]);
            command
                .args(flags.split_whitespace().filter(|flag| flag.starts_with('-') || !flag.contains(".c")));
            run(command.arg(input).arg("-o").arg(folder.path(output))).output();
            std::fs::read(folder.path(output)).unwrap()
        };
        let (stored, file) = (make("--emit=il-file", source, "unit.pil"), folder.path("unit.pil"));
        assert!(make("--emit=il-file", &file, "again.pil") == stored, "{source:?} changes on a second trip");
        for form in ["--emit=il", code] {
            assert!(make(form, &file, "through") == make(form, source, "direct"), "{source:?} with {form}");
        }
    }
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let folder = Folder::with(&[("small.c", SMALL)]);
    folder.portico(&["--emit=il-file", "small.c"]).output();
    let good = std::fs::read(folder.path("small.pil")).unwrap();
    let changed = |at: usize| [&good[..at], &[good[at] ^ 2], &good[at + 1..]].concat();
    for (bytes, reason) in [
        (Vec::new(), "the IL file is empty"),
        (SMALL.into(), "this is not a Portico IL file"),
        (good[..3].to_vec(), "the IL file is truncated"),
        (good[..good.len() - 1].to_vec(), "the IL file is truncated"),
        ([&good[..], b"\n"].concat(), "the IL file is damaged: there are bytes after its end"),
        (changed(8), "the IL file has format version 3, and this release reads 1"),
        (changed(good.len() / 2), "the IL file is damaged: its checksum is wrong"),
    ] {
        folder.write("bad.pil", bytes);
        folder.portico(&["-fsyntax-only", "bad.pil"]).assert_refused(&format!("bad.pil: {reason}"));
    }
    folder.portico(&["-fsyntax-only", "none.pil"]).assert_refused("none.pil: No such file or directory");
    folder.portico(&["-E", "small.pil"]).assert_refused("an IL file cannot be preprocessed");
    folder.portico(&["--emit=il-file", "small.pil"]).assert_refused("is the same as an output file");
    folder.write("wrong.c", "int x = y;");
    folder.portico(&["--emit=il-file", "wrong.c"]).assert_refused("'y'");
    assert!(!folder.path("wrong.pil").exists());
}

#[test]
fn options_that_contradict_a_file_are_refused() {
    let folder = Folder::with(&[("small.c", SMALL)]);
    let (arm, x86) = ("--target=aarch64-linux-gnu", "--target=x86_64-linux-gnu");
    folder.portico(&[arm, "-fsigned-char", "--emit=il-file", "small.c"]).output();
    let check = |options: &[&str]| folder.portico(&[options, &["-fsyntax-only", "small.pil"]].concat());
    check(&[x86]).assert_refused("is for the target aarch64-linux-gnu, not x86_64-linux-gnu");
    check(&[arm, "-fshort-wchar"]).assert_refused("a target whose 'char_is_signed' is not");
    check(&[arm, "-fshort-enums"]).assert_refused("made without the feature ShortEnums");
    check(&[arm]).output();
    check(&[arm, "-fsigned-char", "-fwrapv"]).output();
}

#[test]
fn the_options_of_a_file_still_hold_for_its_code() {
    let folder = Folder::with(&[("add.c", "int add(int *a, float *b) { *b = 1; return *a + 1; }")]);
    let lowered =
        |options: &[&str]| folder.portico(&[options, &["-O2", "--emit=lowered-il"]].concat()).output();
    folder.portico(&["-O2", "-fwrapv", "-fno-strict-aliasing", "--emit=il-file", "add.c"]).output();
    assert_eq!(lowered(&["add.pil"]), lowered(&["-fwrapv", "-fno-strict-aliasing", "add.c"]));
    assert_ne!(lowered(&["add.pil"]), lowered(&["add.c"]));
    assert_eq!(lowered(&["-fno-wrapv", "-fstrict-aliasing", "add.pil"]), lowered(&["add.c"]));
}

#[test]
fn messages_about_a_file_show_its_source() {
    let text = "#define ALIAS(name) __attribute__((alias(#name)))\r\nint f(void) \\\n  ALIAS(missing);\n";
    let folder = Folder::with(&[("alias.c", text)]);
    folder.portico(&["--emit=il-file", "alias.c"]).output();
    let direct = folder.portico(&["--emit=lowered-il", "alias.c"]);
    direct.assert_refused("    2 | int f(void)");
    std::fs::remove_file(folder.path("alias.c")).unwrap();
    assert_eq!(folder.portico(&["--emit=lowered-il", "alias.pil"]).stderr, direct.stderr);
}

fn corrupted(good: &[u8], random: &mut Random) -> Vec<u8> {
    let mut body = good[Envelope::HEADER_BYTES..].to_vec();
    // Most bytes are source text, which matters little. The tables follow the target's description.
    let tables = body.windows(10).rposition(|window| window == b"\"va_list\":").unwrap();
    for _ in 0..random.pick(&[1, 1, 1, 2, 3]) {
        let first = random.pick(&[0, tables, tables, tables, tables]);
        let at = first + random.below(body.len() - first);
        match random.below(8) {
            0 | 1 => body[at] = body[at].wrapping_add(1),
            2 | 3 => body[at] = body[at].wrapping_sub(1),
            4 => body[at] ^= 1 << random.below(8),
            5 => body[at] = body[at] & 0x80 | random.below(0x80) as u8,
            6 => body[at] = 0,
            _ => _ = body.splice(at..at, vec![0xff; 1 + random.below(8)]),
        }
    }
    IL_FILE.seal(|output| output.bytes.extend(body))
}

#[test]
fn corruptions_under_a_right_checksum_crash_nothing() {
    let (folder, files) = (Folder::new(), [fresh("program.c"), fresh("classes.cpp")]);
    let code = if cfg!(feature = "llvm") { "-c" } else { "--emit=lowered-il" };
    let (mut opened, mut failures) = (0, Vec::new());
    for seed in seeds(100) {
        let mut random = Random(seed);
        folder.write("unit.pil", corrupted(&files[seed as usize % 2], &mut random));
        let level = random.pick(&["-O0", "-O0", "-O2"]);
        for form in [code, "--emit=il", "--emit=il-json", "--emit=source", "--emit=c"] {
            let ran =
                folder.portico(&["--target=x86_64-linux-gnu", "-g", level, form, "unit.pil", "-o", "out"]);
            match ran.status {
                Some(0) => opened += usize::from(form == code),
                // If the reader refuses it, every form fails alike.
                Some(1) if form == "--emit=il" && ran.stderr.contains("error: ") => break,
                Some(1) if ran.stderr.contains("error: ") => {}
                status => failures.push(format!("seed {seed}, {level} {form}: {status:?} {}", ran.stderr)),
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    println!("{opened} of {} were still valid", seeds(100).end);
    assert!(opened > 0, "the corruptions reach nothing past the reader");
}

#[test]
fn json_has_names_lists_and_places_written_out() {
    let folder =
        Folder::with(&[("a \"b\".c", &format!("{SMALL}char text[] = \"\\xff\", *more = \"q\\\"\\n\";"))]);
    let il: Value = serde_json::from_str(&folder.portico(&["--emit=il-json", "a \"b\".c"]).output()).unwrap();
    assert_eq!((&il["format_version"], &il["origin"]["name"]), (&json!(1), &json!("a \"b\".c")));
    assert_eq!(il["dialect"]["language"], "C");
    assert!(il["target"]["pointer"]["size"].is_number());
    let item = |table: &str, index: &Value| il[table][index.as_u64().unwrap() as usize].clone();
    let function = &il["functions"][0];
    assert_eq!((&function["name"], &function["linkage"]), (&json!("twice"), &json!("Internal")));
    assert_eq!(item("type_texts", &function["ty"]["type"]), "int (int)");
    assert_eq!(item("files", &function["pos"][0]), "a \"b\".c");
    assert_eq!(function["pos"].as_array().unwrap()[1..], [1, 12]);
    let block = item("stmts", &function["body"]["block"]);
    let returned = item("stmts", &block["kind"]["Block"]["items"][0]);
    assert_eq!(item("exprs", &returned["kind"]["Return"])["kind"]["Binary"]["op"], "Multiply");
    assert_eq!(il["strings"][0]["units"]["Narrow"], json!([255]));
    assert_eq!(il["strings"][1]["units"]["Narrow"], "q\"\n");

    let classes = folder.portico(&["--emit=il-json", fixture("classes.cpp").to_str().unwrap()]).output();
    let templates = serde_json::from_str::<Value>(&classes).unwrap()["templates"].take();
    assert!(templates.as_array().unwrap().iter().any(|template| template["name"] == "total"));
}

#[test]
fn the_display_can_show_less() {
    let templates = "namespace n { template <class T> T id(T x) { return x; } int y = id(1); }";
    let folder = Folder::with(&[("small.c", SMALL), ("n.cpp", templates)]);
    let show = |options: &[&str]| folder.portico(&[options, &["--emit=il"]].concat());
    let (whole, tree) = (show(&["small.c"]).output(), show(&["small.c", "--il-omit=symbols"]).output());
    let tables = "scope 0 file\n  function twice 'int (int)' <1:12>\n  variable answer 'int' <2:5>\n\
                  scope 1 parameters in 0\n  parameter x 'int' <1:22>\n";
    assert_eq!(whole, tree + tables);
    assert!(!show(&["small.c", "--il-omit=types"]).output().contains('\''));
    assert_eq!(
        show(&["small.c", "--il-entity=answer", "--il-omit=types"]).output(),
        "variable answer static external <small.c:2:5>\n  init: integer 42 <2:14>\n"
    );
    let template = show(&["n.cpp", "--il-entity=n::id"]).output();
    assert!(template.contains("\nfunction n::id<int> ") && !template.contains("variable y"), "{template}");
    show(&["small.c", "--il-entity=nothing"]).assert_refused("nothing is called 'nothing'");
    show(&["small.c", "--il-omit=bodies"]).assert_refused("takes 'types' and 'symbols'");
    folder.portico(&["-c", "small.c", "--il-omit=types"]).assert_refused("need '--emit=il'");
}
