//! IL files, passes and merging on SQLite and Lua, whose sources come from crates. `make test-real` runs these.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::passes::{COUNT_CALLS, build_pass, counters};
use crate::support::{Folder, limited, project_root, run, source_files};

pub fn crate_folder(name: &str) -> PathBuf {
    let mut metadata = limited(env!("CARGO"));
    metadata.args(["metadata", "-q", "--locked", "--format-version=1", "--manifest-path"]);
    let metadata = run(metadata.arg(project_root().join("tests/real/Cargo.toml"))).output();
    let metadata: serde_json::Value = serde_json::from_str(&metadata).unwrap();
    let package =
        metadata["packages"].as_array().unwrap().iter().find(|package| package["name"] == name).unwrap();
    PathBuf::from(package["manifest_path"].as_str().unwrap()).with_file_name("")
}

/// A word and a count on each line.
fn counts(text: &str) -> BTreeMap<&str, u64> {
    text.lines()
        .filter_map(|line| line.split_once(' '))
        .map(|(name, count)| (name, count.parse().unwrap()))
        .collect()
}

#[test]
#[ignore = "run by `make test-real`"]
fn sqlite_gives_the_same_object_through_an_il_file() {
    let (folder, source) = (Folder::new(), crate_folder("libsqlite3-sys").join("sqlite3/sqlite3.c"));
    let make = |input: &str, form: &str, output: &str| {
        folder.portico(&["-w", "-g", input, form, "-o", output]).output();
        std::fs::read(folder.path(output)).unwrap()
    };
    make(source.to_str().unwrap(), "--emit=il-file", "sqlite3.pil");
    assert!(make("sqlite3.pil", "-c", "through.o") == make(source.to_str().unwrap(), "-c", "direct.o"));
}

/// GCC's own instrumentation is the judge.
#[test]
#[ignore = "run by `make test-real`"]
fn a_pass_counts_the_calls_in_sqlite() {
    let (folder, sqlite) = (Folder::new(), crate_folder("libsqlite3-sys").join("sqlite3"));
    let paths = [
        sqlite.join("sqlite3.c"),
        sqlite,
        project_root().join("tests/passes/queries.c"),
        project_root().join("tests/passes/entries.c"),
    ];
    let [source, include, queries, entries] = paths.each_ref().map(|path| path.to_str().unwrap());
    let rest = ["-I", include, queries, "-lm", "-no-pie", "-o"];
    build_pass(&folder, COUNT_CALLS, "count.so");
    folder.portico(&["-w", "--pass=count.so", "--emit=il-file", source]).output();
    folder.portico(&[&["sqlite3.pil"], &rest[..], &["ours"]].concat()).output();
    run(&mut folder.command("gcc", &["-w", "-c", "-finstrument-functions", source])).output();
    run(&mut folder.command("gcc", &[&["sqlite3.o", entries], &rest[..], &["theirs"]].concat())).output();
    let [ours, theirs] = ["./ours", "./theirs"].map(|program| run(&mut folder.command(program, &[])));
    assert_eq!([&ours.stdout, &theirs.stdout], ["4000 800 10000000\n"; 2]);

    let symbols = run(&mut folder.command("nm", &["theirs"])).output();
    let names: BTreeMap<_, _> = symbols
        .lines()
        .filter_map(|line| Some((line.split(' ').next()?, line.rsplit(' ').next()?)))
        .collect();
    let expected: BTreeMap<_, _> =
        counts(&theirs.stderr).into_iter().map(|(address, count)| (names[address], count)).collect();
    assert_eq!(counts(&ours.stderr), expected);
    let annotated = counters(&folder.portico(&["--emit=il-json", "sqlite3.pil"]).output());
    assert!(expected.keys().all(|name| annotated.iter().any(|counter| counter.0 == *name)));
    println!(
        "{} functions, {} called, {} calls",
        annotated.len(),
        expected.len(),
        expected.values().sum::<u64>()
    );
}

const LUA_MAIN: &str = "#include <lauxlib.h>\n#include <lualib.h>\n\
    int main(int, char **arguments) { lua_State *L = luaL_newstate(); luaL_openlibs(L); return luaL_dostring(L, arguments[1]); }";
const LUA_SCRIPT: &str = "local t = {} for i = 1, 100000 do t[i] = i * 7919 % 1000 end table.sort(t) collectgarbage() \
    print(t[50001], ('%5.2f'):format(math.pi), select(2, pcall(error, 'caught')), coroutine.wrap(coroutine.yield)(3))";

#[test]
#[ignore = "run by `make test-real`"]
fn lua_runs_when_merged_and_a_planted_clash_is_reported() {
    let folders = crate_folder("lua-src").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let lua = folders
        .filter(|path| path.file_name().unwrap().to_str().unwrap().starts_with("lua-5.4"))
        .max()
        .unwrap();
    let folder = Folder::with(&[("main.c", LUA_MAIN), ("clash.c", "extern const long lua_ident[];")]);
    let merge = |options: &[&str]| {
        let mut command = folder.command(crate::support::PORTICO, options);
        run(command
            .args(["--whole-program", "--verify-il", "-DLUA_USE_LINUX", "main.c", "-lm", "-I"])
            .arg(&lua)
            .args(source_files(&lua)))
    };
    for level in ["-O0", "-O2"] {
        merge(&[level]).output();
        assert_eq!(run(&mut folder.command("./a.out", &[LUA_SCRIPT])).output(), "500\t 3.14\tcaught\t3\n");
    }
    let clash = merge(&["-fsyntax-only", "clash.c"]);
    clash.assert_refused("clash.c:1:19: error: 'lua_ident' has type 'const long[]' here");
    assert!(clash.stderr.contains("lapi.c:"), "{}", clash.stderr);
}
