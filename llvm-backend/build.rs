//! Finds LLVM, and tells the crates that depend on this one how to link it. The driver links it statically,
//! to start quickly, and the library dynamically, to share its host's copy. `llvm-sys` can do only one of
//! those in a build.

use std::env;
use std::process::Command;

fn ask(program: &str, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().replace('\n', " "))
}

fn main() {
    let chosen: Vec<_> =
        (19..=22).filter(|version| env::var_os(format!("CARGO_FEATURE_LLVM{version}")).is_some()).collect();
    let [version] = chosen[..] else { panic!("choose exactly one of the features llvm19 to llvm22") };
    // The variable that `llvm-sys` reads.
    let variable = format!("LLVM_SYS_{version}1_PREFIX");
    println!("cargo::rerun-if-env-changed={variable}");
    println!("cargo::rustc-env=LLVM_VERSION={version}");
    let candidates = match env::var(&variable) {
        Ok(prefix) => vec![format!("{prefix}/bin/llvm-config")],
        Err(_) => vec![format!("llvm-config-{version}"), "llvm-config".into()],
    };
    let is_right = |program: &&String| {
        ask(program, &["--version"]).is_some_and(|found| found.starts_with(&format!("{version}.")))
    };
    let Some(config) = candidates.iter().find(is_right) else {
        panic!("LLVM {version} is not installed (Debian: llvm-{version}-dev). {variable} can say where it is")
    };
    let arguments = |mode| ask(config, &[mode, "--ldflags", "--libs", "--system-libs"]);
    let shared = arguments("--link-shared");
    // These come after the compiler's own libraries, so those are named again.
    let whole = arguments("--link-static").map(|list| format!("{list} -l:libstdc++.a -lgcc_s -lgcc -lc"));
    println!("cargo::metadata=config={config}");
    println!("cargo::metadata=version={version}");
    println!("cargo::metadata=libraries={}", ask(config, &["--libdir"]).expect("LLVM has libraries"));
    println!("cargo::metadata=static={}", whole.as_ref().or(shared.as_ref()).expect("LLVM has libraries"));
    if let Some(shared) = shared {
        println!("cargo::metadata=shared={shared}");
    }
}
