//! The run-time library of `-fsanitize=address`.

use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use portico_frontend::CommandLine;

use super::{LLVM_LIBRARIES, LLVM_VERSION, for_linker, has};
use crate::Outcome;

/// A file of compiler-rt, in either of the layouts that LLVM installs.
fn run_time_file(line: &CommandLine, name: &str, extension: &str) -> Outcome<PathBuf> {
    let target = &line.options.target;
    let machine = match target.triple.split('-').next().unwrap_or_default() {
        "i686" => "i386",
        "arm" => "armhf",
        machine => machine,
    };
    let folder = Path::new(LLVM_LIBRARIES).join(format!("clang/{LLVM_VERSION}/lib"));
    let file = format!("libclang_rt.{name}-{machine}.{extension}");
    let by_triple = format!("{machine}-unknown-linux-gnu/libclang_rt.{name}.{extension}");
    let found =
        [folder.join("linux").join(&file), folder.join(by_triple)].into_iter().find(|path| path.is_file());
    Ok(found.ok_or_else(|| {
        format!("'-fsanitize=address' needs {file}, which is not installed (Debian: libclang-rt-{LLVM_VERSION}-dev)")
    })?)
}

/// As with GCC, the library is shared unless `-static-libasan` is given. It is LLVM's, because GCC's lacks
/// functions that LLVM's instrumentation calls.
pub fn arguments(line: &CommandLine) -> Outcome<Vec<Vec<u8>>> {
    // libtool links C++ libraries with `-nostdlib`. The program that loads them brings the library.
    if !line.options.codegen.sanitizes_addresses || has(line, &["-r", "-nostdlib", "-nodefaultlibs"]) {
        return Ok(Vec::new());
    } else if has(line, &["-static", "-static-pie"]) {
        return Err("'-fsanitize=address' cannot be used with '-static'".into());
    } else if line.options.target.uses_musl() {
        return Err("'-fsanitize=address' is not supported with musl".into());
    }
    let file = |name, extension| run_time_file(line, name, extension);
    let whole = |name| {
        file(name, "a")
            .map(|path| for_linker([b"--whole-archive", path.as_os_str().as_bytes(), b"--no-whole-archive"]))
    };
    let is_library = has(line, &["-shared"]);
    if line.links_sanitizer_statically && is_library {
        return Ok(Vec::new());
    } else if line.links_sanitizer_statically {
        let cxx = if has(line, &["-lstdc++", "-l:libstdc++.a", "-lc++", "-l:libc++.a"]) {
            whole("asan_cxx")?
        } else {
            Vec::new()
        };
        let needs =
            ["-rdynamic", "-Wl,--push-state,--no-as-needed,-lpthread,-lrt,-lm,-ldl,-lresolv,--pop-state"];
        return Ok([whole("asan")?, cxx, needs.map(Vec::from).into()].concat());
    }
    let library = file("asan", "so")?;
    let [path, folder] =
        [&*library, library.parent().unwrap_or(&library)].map(|path| path.as_os_str().as_bytes());
    let shared = for_linker([b"--push-state", b"--no-as-needed", path, b"--pop-state", b"-rpath", folder]);
    Ok([shared, if is_library { Vec::new() } else { whole("asan-preinit")? }].concat())
}
