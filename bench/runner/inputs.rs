//! Where the real code is: in the crates that `tests/real` names, and in Debian's packages.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Outcome;

pub struct Input {
    pub name: &'static str,
    pub path: PathBuf,
    pub flags: Vec<OsString>,
}

pub fn own_program(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("programs").join(name)
}

pub fn crate_folder(name: &str) -> Outcome<PathBuf> {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/real/Cargo.toml");
    let arguments = ["metadata", "--locked", "--format-version=1", "--manifest-path"];
    let metadata: serde_json::Value =
        serde_json::from_slice(&Command::new(env!("CARGO")).args(arguments).arg(manifest).output()?.stdout)?;
    let package =
        metadata["packages"].as_array().into_iter().flatten().find(|package| package["name"] == name);
    let path =
        package.and_then(|package| package["manifest_path"].as_str()).ok_or(format!("no crate {name}"))?;
    Ok(Path::new(path).with_file_name(""))
}

pub fn c_files(folder: &Path) -> Outcome<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in std::fs::read_dir(folder)? {
        files.extend(Some(entry?.path()).filter(|path| path.extension().is_some_and(|it| it == "c")));
    }
    files.sort();
    Ok(files)
}

pub fn to_compile() -> Outcome<Vec<Input>> {
    let input =
        |name, path, flags: &[&str]| Input { name, path, flags: flags.iter().map(OsString::from).collect() };
    let gtest = "/usr/src/googletest/googletest";
    Ok(vec![
        input("SQLite", crate_folder("libsqlite3-sys")?.join("sqlite3/sqlite3.c"), &[]),
        // tcc has no intrinsics.
        input(
            "zstd",
            crate_folder("zstd-sys")?.join("zstd/lib/compress/zstd_compress.c"),
            &["-DZSTD_NO_INTRINSICS"],
        ),
        input(
            "GoogleTest",
            Path::new(gtest).join("src/gtest-all.cc"),
            &["-I", gtest, "-I", &format!("{gtest}/include")],
        ),
        input("headers", own_program("headers.cpp"), &["-std=gnu++17"]),
        input("templates", own_program("templates.cpp"), &["-std=gnu++17"]),
    ])
}
