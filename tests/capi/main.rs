//! The C API, as a C host sees it.

mod hosts;

use std::path::{Path, PathBuf};
use std::process::Command;

fn project_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// Cargo leaves the shared library beside the test's own executable.
fn library_folder() -> PathBuf {
    std::env::current_exe().unwrap().parent().unwrap().into()
}

fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && stderr.is_empty(), "{command:?}: {}\n{stderr}", output.status);
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn header_is_up_to_date() {
    let config = cbindgen::Config::from_file(project_path("src/capi/cbindgen.toml")).unwrap();
    let bindings =
        cbindgen::Builder::new().with_config(config).with_src(project_path("src/capi/src/lib.rs")).generate();
    let mut generated = Vec::new();
    bindings.unwrap().write(&mut generated);
    let path = project_path("include/portico.h");
    if std::env::var_os("UPDATE_HEADER").is_some() {
        std::fs::write(&path, &generated).unwrap();
    }
    assert!(std::fs::read(path).unwrap() == generated, "include/portico.h is stale: run `make header`");
}

/// What the host prints.
fn run_host(source: &str) -> String {
    let folder = tempfile::TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let host = folder.path().join("host");
    let machine = env!("PORTICO_HOST");
    let compiler =
        cc::Build::new().target(machine).host(machine).opt_level(0).cargo_metadata(false).get_compiler();
    succeed(
        compiler
            .to_command()
            .args(["-std=c11", "-pedantic", "-Wall", "-Wextra", "-Werror", "-pthread", "-I"])
            .args([project_path("include"), project_path(source)])
            .arg("-L")
            .arg(library_folder())
            .args(["-lportico", "-o"])
            .arg(&host),
    );
    succeed(Command::new(host).current_dir(folder.path()).env("LD_LIBRARY_PATH", library_folder()))
}

#[test]
fn c_host_parses_and_reads_a_unit() {
    assert_eq!(run_host("tests/capi/host.c"), format!("portico {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn c_host_runs_the_lowered_il() {
    assert_eq!(run_host("tests/capi/lowered.c"), "done\n");
}

#[test]
fn c_host_annotates_stores_and_merges_units() {
    assert_eq!(run_host("tests/capi/files.c"), "done\n");
}

#[test]
fn c_host_gets_generated_c() {
    assert_eq!(run_host("tests/capi/c_output.c"), "done\n");
}

#[test]
fn c_host_finds_references_and_patches_text() {
    assert_eq!(run_host("tests/capi/patch.c"), "done\n");
}

#[test]
fn only_the_api_is_exported() {
    let library = library_folder().join("libportico.so");
    let symbols =
        succeed(Command::new("nm").args(["--dynamic", "--defined-only", "--just-symbols"]).arg(library));
    assert!(symbols.lines().any(|name| name == "portico_parse_file"));
    assert_eq!(symbols.lines().find(|name| !name.starts_with("portico_")), None);
}
