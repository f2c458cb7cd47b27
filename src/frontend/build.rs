//! Embeds every file of `include/builtin`.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../../include/builtin");
    println!("cargo::rerun-if-changed={}", folder.display());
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
