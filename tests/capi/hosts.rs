//! Hosts of the whole IL: the example, the C++ layer, and those that stress the library.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use crate::{library_folder, project_path, succeed};

struct Host(TempDir);

impl Host {
    fn build(source: &str) -> Self {
        let host = Self(TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
        let (machine, is_cxx) = (env!("PORTICO_HOST"), source.ends_with(".cpp"));
        let mut build = cc::Build::new();
        build.target(machine).host(machine).opt_level(u32::from(!is_cxx)).cpp(is_cxx).cargo_metadata(false);
        let mut command = build.get_compiler().to_command();
        command.arg(if is_cxx { "-std=c++17" } else { "-std=c11" });
        command.args(["-pedantic", "-Wall", "-Wextra", "-Werror", "-pthread", "-I"]);
        command.args([project_path("include"), project_path(source)]).arg("-L").arg(library_folder());
        succeed(command.args(["-lportico", "-o"]).arg(host.path()));
        host
    }

    fn path(&self) -> PathBuf {
        self.0.path().join("host")
    }

    fn output(&self, mut command: Command, arguments: &[impl AsRef<OsStr>]) -> String {
        // What malloc's cache holds would count as memory in use.
        command.env("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0");
        succeed(command.args(arguments).current_dir(self.0.path()).env("LD_LIBRARY_PATH", library_folder()))
    }

    fn run(&self, arguments: &[impl AsRef<OsStr>]) -> String {
        self.output(Command::new(self.path()), arguments)
    }

    fn run_under_valgrind(&self, arguments: &[&str]) -> String {
        let mut valgrind = Command::new("valgrind");
        valgrind
            .args(["-q", "--error-exitcode=1", "--leak-check=full", "--show-leak-kinds=all"])
            .arg(self.path());
        self.output(valgrind, arguments)
    }
}

fn input(name: &str) -> String {
    project_path("tests/capi/inputs").join(name).display().to_string()
}

fn assert_snapshot(name: &str, text: &str) {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path("inputs");
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(name, text));
}

fn files_under(folder: PathBuf, extension: &str) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.flat_map(|path| if path.is_dir() { files_under(path, extension) } else { vec![path] });
    paths.filter(|path| path.extension() == Some(extension.as_ref())).collect()
}

#[test]
fn valgrind_finds_no_leak_or_error() {
    assert!(Host::build("tests/capi/host.c").run_under_valgrind(&[]).starts_with("portico "));
}

#[test]
fn tree_shows_every_kind_of_node() {
    assert_snapshot(
        "every_kind",
        &Host::build("tests/capi/dump.c")
            .run(&["every_kind.c", "every_kind.cpp", "every_kind20.cpp"].map(input)),
    );
}

#[test]
fn example_lists_declarations() {
    let arguments = [&input("shapes.h"), "--target=x86_64-linux-gnu", "-ffreestanding"];
    assert_snapshot("shapes", &Host::build("bindings/examples/list_header.c").run(&arguments));
}

#[test]
fn cxx_layer_works() {
    assert_eq!(Host::build("tests/capi/layer.cpp").run_under_valgrind(&[]), "");
}

/// Those in `tests/check` have errors in them.
#[test]
fn every_node_of_every_case_answers() {
    let mut arguments = vec![PathBuf::from("walk")];
    arguments.extend(
        ["tests/run", "tests/check"]
            .map(project_path)
            .into_iter()
            .flat_map(|folder| files_under(folder, "c")),
    );
    let printed = Host::build("tests/capi/stress.c").run(&arguments);
    assert!(printed.split(' ').next().unwrap().parse::<usize>().unwrap() > 100_000, "{printed}");
}

#[test]
fn cxx_host_learns_about_classes_and_templates() {
    assert_eq!(Host::build("tests/capi/classes.cpp").run(&[] as &[&str]), "");
}

#[test]
fn every_node_of_every_cxx_case_answers() {
    let mut arguments = Vec::new();
    arguments.extend(
        ["tests/run/cxx", "tests/check"]
            .map(project_path)
            .into_iter()
            .flat_map(|folder| files_under(folder, "cpp")),
    );
    let host = Host::build("tests/capi/graph.cpp");
    let printed = host.run(&arguments);
    assert!(host.run(&["--define", &input("library.cpp")]).ends_with(" types\n"));
    assert!(printed.split(' ').next().unwrap().parse::<usize>().unwrap() > 100_000, "{printed}");
}

#[test]
fn memory_stays_flat_and_small_stacks_suffice() {
    let host = Host::build("tests/capi/stress.c");
    assert!(host.run(&["cycles", "1000", &input("shapes.h")]).starts_with("heap "));
    assert!(host.run(&["threads", &input("shapes.h")]).ends_with(" on each of 8 threads\n"));
}

#[test]
#[ignore = "takes minutes: `make test-api`"]
fn sqlite() {
    let mut metadata = Command::new(env!("CARGO"));
    metadata.args(["metadata", "-q", "--locked", "--format-version=1", "--manifest-path"]);
    let metadata = succeed(metadata.arg(project_path("tests/real/Cargo.toml")));
    let metadata: serde_json::Value = serde_json::from_str(&metadata).unwrap();
    let mut packages = metadata["packages"].as_array().unwrap().iter();
    let package = packages.find(|package| package["name"] == "libsqlite3-sys").unwrap();
    let source = package["manifest_path"].as_str().unwrap().replace("Cargo.toml", "sqlite3/sqlite3.c");
    let host = Host::build("tests/capi/stress.c");
    print!("{}", host.run(&["walk", &source]));
    print!("{}", host.run(&["threads", &source]));
    print!("{}", host.run(&["cycles", "1000", &source]));
    print!("{}", host.run_under_valgrind(&["walk", &source]));
}

#[test]
fn a_file_cache_sees_changes() {
    assert_eq!(Host::build("tests/capi/file_cache.c").run(&[""; 0]), "");
}
