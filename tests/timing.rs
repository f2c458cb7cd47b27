//! `-ftime-report`, `-ftime-trace`, and several inputs at once.

use crate::support::Folder;

fn with_templates() -> Folder {
    Folder::with(&[
        ("a.cpp", "#include \"outer.h\"\nint depth = Count<5>::value;\n"),
        ("outer.h", "#include \"in\\ner.h\"\n"),
        (
            "in\\ner.h",
            "template <int N> struct Count { enum { value = Count<N - 1>::value }; };\ntemplate <> struct Count<0> { enum { value }; };\n",
        ),
    ])
}

#[test]
fn a_report_names_phases_headers_and_templates() {
    let report = with_templates().portico(&["-fsyntax-only", "-ftime-report", "a.cpp"]).stderr;
    for part in
        ["time of a.cpp", "%  reading and checking", "      1  outer.h", "      5  Count at in\\ner.h:1"]
    {
        assert!(report.contains(part), "{part}\n{report}");
    }
}

#[test]
fn a_trace_nests_its_events() {
    let folder = with_templates();
    folder.portico(&["-fsyntax-only", "-ftime-trace", "-ftime-trace-granularity=0", "a.cpp"]).output();
    let trace: serde_json::Value = serde_json::from_str(&folder.read("a.json")).unwrap();
    let span = |detail: &str| {
        let event = trace["traceEvents"]
            .as_array()
            .unwrap()
            .iter()
            .find(|event| event["args"]["detail"] == detail)
            .unwrap();
        let start = event["ts"].as_u64().unwrap();
        (start, start + event["dur"].as_u64().unwrap())
    };
    for (outer, inner) in
        [("outer.h", "in\\ner.h"), ("Count<5>", "Count<1>")].map(|pair| (span(pair.0), span(pair.1)))
    {
        assert!(outer.0 <= inner.0 && inner.1 <= outer.1);
    }
    folder
        .portico(&["-fsyntax-only", "-ftime-trace=a.cpp", "a.cpp"])
        .assert_refused("same as an output file");
}

#[cfg(feature = "llvm")]
#[test]
fn a_trace_goes_beside_the_object() {
    let folder = with_templates();
    folder.portico(&["-c", "-O1", "-ftime-trace", "a.cpp", "-o", "made.o"]).output();
    assert!(folder.read("made.json").contains("making machine code"));
}

/// The first is by far the longest, so it ends last.
#[cfg(feature = "llvm")]
fn with_sources() -> (Folder, Vec<String>) {
    let (folder, names): (_, Vec<_>) = (Folder::new(), (0..6).map(|index| format!("{index}.c")).collect());
    for (index, name) in names.iter().enumerate() {
        let functions: String = (0..if index == 0 { 2000 } else { 1 })
            .map(|n| format!("int f{index}_{n}(void) {{ return {n}; }}\n"))
            .collect();
        folder.write(name, format!("#warning from {name}\n{functions}"));
    }
    (folder, names)
}

#[cfg(feature = "llvm")]
#[test]
fn threads_change_no_result() {
    let (folder, names) = with_sources();
    let build = |threads: &str| {
        let ran = folder.portico(
            &["-shared", "-g", threads]
                .into_iter()
                .chain(names.iter().map(String::as_str))
                .collect::<Vec<_>>(),
        );
        (ran.stderr, std::fs::read(folder.path("a.out")).unwrap())
    };
    let alone = build("--threads=1");
    assert!(alone.0.contains("from 5.c") && alone == build("--threads=4"));
    folder.write("3.c", "wrong wrong;");
    folder.portico(&["-c", "--threads=4", "2.c", "3.c", "4.c"]).assert_refused("wrong");
    assert!(folder.path("2.o").exists() && !folder.path("3.o").exists() && folder.path("4.o").exists());
    folder.portico(&["-c", "--threads=0", "2.c"]).assert_refused("above zero");
}

/// Make says so if it does not get all its slots back.
#[cfg(feature = "llvm")]
#[test]
fn slots_go_back_to_make() {
    let (folder, names) = with_sources();
    folder.write(
        "Makefile",
        format!("all:\n\t+@{} -w -c --threads=8 {}\n", crate::support::PORTICO, names.join(" ")),
    );
    for jobs in ["-j1", "-j2", "-j5"] {
        let ran = crate::support::run(
            folder.command("env", &["-u", "MAKEFLAGS", "make", "-s", jobs]).env_remove("MAKELEVEL"),
        );
        assert_eq!((&ran.stderr[..], folder.path("5.o").exists()), ("", true));
        std::fs::remove_file(folder.path("5.o")).unwrap();
    }
}
