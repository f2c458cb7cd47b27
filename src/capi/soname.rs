//! Shared by the build scripts of both libraries.

use std::path::PathBuf;

/// Gives `library` its soname, which changes with the major version, and the link of that name by which
/// hosts and plugins find it in the build tree. Cargo has no way to make one itself.
pub fn set(library: &str) {
    let soname = format!("{library}.{}", env!("CARGO_PKG_VERSION_MAJOR"));
    // `rustc-link-arg-cdylib` would also reach a library that depends on this one.
    println!("cargo::rustc-link-arg=-Wl,-soname,{soname}");
    let own_folder = PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let profile = own_folder.ancestors().nth(3).expect("OUT_DIR is PROFILE/build/PACKAGE/out");
    for folder in [profile.to_owned(), profile.join("deps")] {
        match std::os::unix::fs::symlink(library, folder.join(&soname)) {
            Err(error) if error.kind() != std::io::ErrorKind::AlreadyExists => {
                println!("cargo::warning=cannot link {soname} in {}: {error}", folder.display());
            }
            _ => {}
        }
    }
}
