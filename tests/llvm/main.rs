//! `libportico_llvm.so`, as its hosts see it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;

fn project_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// Cargo leaves the shared library beside the test's own executable.
fn library_folder() -> PathBuf {
    std::env::current_exe().unwrap().parent().unwrap().into()
}

fn new_folder() -> TempDir {
    TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}

fn run(command: &mut Command) -> Output {
    command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"))
}

#[track_caller]
fn succeed(command: &mut Command) -> String {
    let output = run(command);
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && stderr.is_empty(), "{command:?}: {}\n{stderr}", output.status);
    String::from_utf8(output.stdout).unwrap()
}

fn llvm_config(arguments: &[&str]) -> Vec<String> {
    succeed(Command::new(env!("LLVM_CONFIG")).args(arguments)).split_whitespace().map(String::from).collect()
}

/// Builds a host in `folder`, and gives the command that runs it there.
fn host(source: &str, uses_llvm: bool, folder: &TempDir) -> Command {
    let (compiler, standard) =
        if source.ends_with(".c") { ("cc", "-std=c11") } else { ("c++", "-std=c++17") };
    let mut build = Command::new(compiler);
    build.args([standard, "-pedantic", "-Wall", "-Wextra", "-Werror", "-I"]);
    build.args([project_path("include"), project_path(source)]);
    build.arg("-L").arg(library_folder()).args(["-lportico_llvm", "-o"]).arg(folder.path().join("host"));
    if uses_llvm {
        build.arg("-isystem").args(llvm_config(&["--includedir"]));
        build.args(llvm_config(&["--link-shared", "--ldflags", "--libs"]));
    }
    succeed(&mut build);
    let mut host = Command::new(folder.path().join("host"));
    host.current_dir(folder).env("LD_LIBRARY_PATH", library_folder());
    host
}

#[test]
fn header_is_up_to_date() {
    let config = cbindgen::Config::from_file(project_path("llvm-backend/capi/cbindgen.toml")).unwrap();
    let source = project_path("llvm-backend/capi/src/lib.rs");
    let mut generated = Vec::new();
    cbindgen::Builder::new().with_config(config).with_src(source).generate().unwrap().write(&mut generated);
    let path = project_path("include/portico_llvm.h");
    if std::env::var_os("UPDATE_HEADER").is_some() {
        fs::write(&path, &generated).unwrap();
    }
    assert!(fs::read(path).unwrap() == generated, "include/portico_llvm.h is stale: run `make header`");
}

#[test]
fn exports_the_whole_api_and_nothing_else() {
    let exported = |library| {
        let mut nm = Command::new("nm");
        succeed(
            nm.args(["--dynamic", "--defined-only", "--just-symbols"]).arg(library_folder().join(library)),
        )
    };
    let ours = exported("libportico_llvm.so");
    let (added, common): (Vec<_>, Vec<_>) = ours.lines().partition(|name| name.starts_with("portico_llvm_"));
    assert!(added.contains(&"portico_llvm_emit_to_file"));
    assert_eq!(common, exported("libportico.so").lines().collect::<Vec<_>>());
}

#[test]
fn only_this_library_needs_llvm() {
    let needs = |library| succeed(Command::new("readelf").arg("-d").arg(library_folder().join(library)));
    assert!(needs("libportico_llvm.so").contains("[libLLVM") && !needs("libportico.so").contains("LLVM"));
}

#[test]
fn c_host_emits_code_and_fills_its_own_modules() {
    assert_eq!(succeed(&mut host("tests/llvm/host.c", true, &new_folder())), "passed\n");
}

#[test]
fn example_compiles_to_an_object() {
    let folder = new_folder();
    fs::write(folder.path().join("x.c"), "int main(void) { return __PORTICO__ + MORE; }\n").unwrap();
    succeed(host("bindings/examples/compile.c", false, &folder).args(["x.c", "x.o", "-O2", "-DMORE=6"]));
    succeed(Command::new("cc").arg("x.o").current_dir(&folder));
    assert_eq!(run(&mut Command::new(folder.path().join("a.out"))).status.code(), Some(7));
}

#[test]
fn example_counts_calls_in_source_and_in_an_object() {
    let folder = new_folder();
    let c = "#include <stdlib.h>\nstatic int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }\n\
        void unused(void) {}\nint main(void) { return abs(fib(10) - 55); }\n";
    let cxx = "#include <utility>\nstruct Cell { int get() { return 1; } };\n\
        template <class T> T twice(T x) { return std::move(x) + x; }\n\
        int main() { return twice(Cell().get()) + twice(1L) - 4; }\n";
    let mut count_calls = host("bindings/examples/count_calls.c", false, &folder);
    let (program, libraries) = (count_calls.get_program().to_owned(), library_folder());
    for (source, text, counts) in
        [("x.c", c, "fib: 177\nmain: 1\n"), ("x.cpp", cxx, "get: 1\ntwice: 2\nmain: 1\n")]
    {
        fs::write(folder.path().join(source), text).unwrap();
        for output in [&format!("counted-{source}"), "counted.o"] {
            count_calls = Command::new(&program);
            succeed(
                count_calls.env("LD_LIBRARY_PATH", &libraries).current_dir(&folder).args([source, output]),
            );
            succeed(Command::new("cc").arg(output).current_dir(&folder));
            assert_eq!(succeed(&mut Command::new(folder.path().join("a.out"))), counts);
        }
    }
}

#[test]
fn example_calls_through_the_jit() {
    let printed = succeed(&mut host("bindings/examples/jit.cpp", true, &new_folder()));
    assert_eq!(printed, "compiled by Portico: 1\ntriangle(100) = 5050\n");
}
