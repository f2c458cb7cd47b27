//! Embeds every file of `include/builtin`, and takes a digest of the front end's source.

use std::error::Error;
use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{env, fs};

/// All that decides what is in a precompiled header. Versions alone would not tell two builds apart.
const DECISIVE: &[&str] = &[
    "base",
    "derive",
    "eval",
    "frontend",
    "il",
    "layout",
    "parse",
    "preprocess",
    "sema",
    "target",
    "../include/builtin",
];

fn digest(path: &Path, hasher: &mut DefaultHasher) -> std::io::Result<()> {
    if !path.is_dir() {
        return fs::read(path).map(|bytes| bytes.hash(hasher));
    }
    let mut paths =
        fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.sort();
    // An editor's lock file may lead nowhere.
    paths.iter().filter(|path| path.exists()).try_for_each(|path| digest(path, hasher))
}

fn main() -> Result<(), Box<dyn Error>> {
    let (crates, mut hasher) = (Path::new(&env::var("CARGO_MANIFEST_DIR")?).join(".."), DefaultHasher::new());
    for path in DECISIVE.iter().map(|name| crates.join(name)) {
        println!("cargo::rerun-if-changed={}", path.display());
        digest(&path, &mut hasher)?;
    }
    println!("cargo::rustc-env=PORTICO_SOURCE_DIGEST={:016x}", hasher.finish());
    let folder = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../../include/builtin");
    let mut names =
        fs::read_dir(&folder)?.map(|entry| Ok(entry?.file_name())).collect::<std::io::Result<Vec<_>>>()?;
    names.sort();
    let mut table = String::from("&[\n");
    for name in names {
        writeln!(table, "    ({name:?}, include_bytes!({:?})),", folder.join(&name))?;
    }
    fs::write(Path::new(&env::var("OUT_DIR")?).join("builtin_headers.rs"), table + "]\n")?;
    Ok(())
}
