//! `--emit=listing`.

use std::path::Path;

use crate::support::{Folder, PORTICO, limited, project_root, source_files};

#[test]
fn each_line_has_its_key() {
    let main = "#include \"a.h\"\n#if 0\nskipped\n#else\nint a = ADD(1,\n  2); /* two\nlines */\n#endif\nint b\\\nc;\n\
        #warning careful\nint a = 3;\n#line 70 \"other.c\"\nint last;";
    let folder = Folder::with(&[("main.c", main), ("a.h", "#define ADD(x, y) x + y\n")]);
    let ran = folder.portico(&["--emit=listing", "-nostdinc", "main.c"]);
    assert!(ran.status == Some(1) && ran.stderr.contains("main.c:12:5: error: "), "{ran:?}");
    // The wording of messages is not the listing's business.
    let shortened = |line: &str| match line.as_bytes()[0] {
        b'W' | b'E' | b'e' => line.split(' ').take(4).collect::<Vec<_>>().join(" ") + "\n",
        _ => format!("{line}\n"),
    };
    let expected = "L 1 \"main.c\"\nN#include \"a.h\"\nL 1 \"a.h\" 1\nN#define ADD(x, y) x + y\nL 2 \"main.c\" 2\n\
        N#if 0\nSskipped\nN#else\nNint a = ADD(1,\nN  2); /* two\nXint a = 1 + 2;\nNlines */\nN#endif\n\
        Nint b\\\nNc;\nXint bc;\nN#warning careful\nW \"main.c\" 11 2\nNint a = 3;\nE \"main.c\" 12 5\ne \"main.c\" 5 5\n\
        N#line 70 \"other.c\"\nL 70 \"other.c\"\nNint last;\n";
    assert_eq!(ran.stdout.lines().map(shortened).collect::<String>(), expected);
}

#[test]
fn a_fatal_error_ends_the_listing() {
    let ran = Folder::with(&[("a.c", "int a;\n#include \"none.h\"\nint b;\n")]).portico(&[
        "--emit=listing",
        "-nostdinc",
        "a.c",
    ]);
    assert!(
        ran.stdout.starts_with("L 1 \"a.c\"\nNint a;\nN#include \"none.h\"\nC \"a.c\" 2 10 ")
            && ran.stdout.lines().count() == 4,
        "{ran:?}"
    );
}

/// Checks that the `N`, `S` and `L` lines give back each file, each time that it is included. Counts the
/// inclusions and their lines.
fn rebuild(source: &Path) -> (usize, usize) {
    let listing = limited(PORTICO).args(["--emit=listing", "-w"]).arg(source).output().unwrap().stdout;
    let (mut open, mut closed) = (Vec::<(String, Vec<u8>, usize)>::new(), Vec::new());
    for line in listing.split_inclusive(|&byte| byte == b'\n') {
        if let [b'N' | b'S', text @ ..] = line {
            let (_, whole, count) = open.last_mut().unwrap();
            whole.extend(text);
            *count += 1;
        } else if let Some(marker) = line.strip_prefix(b"L ") {
            let [number, name, key] =
                str::from_utf8(marker).unwrap().split('"').map(str::trim).collect::<Vec<_>>()[..]
            else {
                panic!("{}", line.escape_ascii())
            };
            if key == "1" || open.is_empty() {
                open.push((name.into(), Vec::new(), 0));
            } else if key == "2" {
                closed.extend(open.pop());
            }
            let (own, text, count) = open.last().unwrap();
            let is_renumbered = text.windows(6).any(|it| it == b"#line ");
            assert!(
                is_renumbered || (own.as_str(), count + 1) == (name, number.parse().unwrap()),
                "{own}:{count}: {}",
                line.escape_ascii()
            );
        }
    }
    assert_eq!(open.len(), 1, "{}", source.display());
    closed.extend(open);
    for (name, text, _) in &closed {
        let builtin =
            name.strip_prefix("<portico>/").map(|rest| project_root().join("include/builtin").join(rest));
        let file = std::fs::read(builtin.unwrap_or(name.into())).unwrap();
        assert!(
            text.strip_suffix(b"\n") == file.strip_suffix(b"\n").or(Some(&file)),
            "{name} in {}",
            source.display()
        );
    }
    (closed.len(), closed.iter().map(|file| file.2).sum())
}

#[test]
fn the_listing_rebuilds_the_test_programs_and_their_headers() {
    let sources = source_files(&project_root().join("tests/run"));
    let inclusions: usize = sources.iter().step_by(4).map(|source| rebuild(source).0).sum();
    assert!(inclusions > sources.len());
}

#[cfg(feature = "llvm")]
#[test]
#[ignore = "run by `make test-rewriting`"]
fn the_listing_rebuilds_sqlite() {
    let (inclusions, lines) =
        rebuild(&crate::real_programs::crate_folder("libsqlite3-sys").join("sqlite3/sqlite3.c"));
    println!("SQLite: {lines} lines in {inclusions} inclusions");
    assert!(lines > 200_000);
}
