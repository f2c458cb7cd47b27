//! How quickly the code that each compiler makes at `-O2` runs.

use std::path::PathBuf;
use std::process::Command;

use crate::inputs::{c_files, crate_folder, own_program};
use crate::measure::{Line, geometric_mean, in_turns};
use crate::{Compiler, Outcome};

/// Each with its name, the folder of its headers, and its sources.
fn programs() -> Outcome<[(&'static str, PathBuf, Vec<PathBuf>); 3]> {
    let (sqlite, zstd) =
        (crate_folder("libsqlite3-sys")?.join("sqlite3"), crate_folder("zstd-sys")?.join("zstd/lib"));
    let lua_versions = std::fs::read_dir(crate_folder("lua-src")?)?.flatten().map(|entry| entry.path());
    let lua = lua_versions.filter(|path| path.join("lua.h").exists()).max().ok_or("no Lua in lua-src")?;
    let (mut lua_files, mut zstd_files) = (c_files(&lua)?, vec![own_program("compress.c")]);
    lua_files.push(own_program("interpret.c"));
    for part in ["common", "compress", "decompress"] {
        zstd_files.extend(c_files(&zstd.join(part))?);
    }
    let sqlite_files = vec![sqlite.join("sqlite3.c"), own_program("query.c")];
    Ok([("SQLite", sqlite, sqlite_files), ("Lua", lua, lua_files), ("zstd", zstd, zstd_files)])
}

/// Portico, GCC and Clang, in that order.
pub fn compare(compilers: [&Compiler; 3]) -> Outcome {
    let (scratch, mut ratios) = (tempfile::tempdir()?, Vec::new());
    println!("| program | {} | time over Clang's |", compilers.map(|it| it.name).join(" | "));
    println!("| --- |{}", " ---: |".repeat(4));
    for (name, headers, sources) in programs()? {
        let (mut lines, mut outputs): (Vec<Line>, Vec<_>) = Default::default();
        for compiler in compilers {
            let (program, mut command) = (scratch.path().join(compiler.name), Command::new(&compiler.c));
            command.args(["-w", "-O2", "-DZSTD_DISABLE_ASM", "-I"]).arg(&headers).args(&sources);
            if !command.args(["-lm", "-o"]).arg(&program).status()?.success() {
                return Err(format!("{} did not build {name}", compiler.name).into());
            }
            outputs.push(Command::new(&program).output()?.stdout);
            lines.push(vec![program.into()]);
        }
        if outputs.iter().any(|output| output.is_empty() || *output != outputs[0]) {
            return Err(format!("the builds of {name} print different results").into());
        }
        let seconds: Vec<_> = in_turns(&lines)?.iter().map(|cost| cost.seconds).collect();
        ratios.push(seconds[0] / seconds[2]);
        println!(
            "| {name} | {:.3} s | {:.3} s | {:.3} s | {:.3} |",
            seconds[0],
            seconds[1],
            seconds[2],
            seconds[0] / seconds[2]
        );
    }
    println!("| geometric mean | | | | {:.3} |\n", geometric_mean(&ratios));
    Ok(())
}
