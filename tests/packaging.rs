//! What a distribution asks of a compiler: hardening and reproducible objects.

use crate::support::{Folder, PORTICO, project_root, run, source_files};

#[test]
fn hardening_takes_effect() {
    let source = "#include <string.h>\n\
        __attribute__((noipa)) void fill(char *to, int count) { while (count--) *to++ = 1; }\n\
        int main(int count, char **arguments) {\n  char buffer[4];\n\
        if (count > 2) fill(buffer, 40); else strcpy(buffer, arguments[1]);\n  return buffer[1] != 'k';\n}\n";
    let format = "#include <stdio.h>\nvoid say(char *text) { printf(text); }\n";
    let folder = Folder::with(&[("a.c", source), ("format.c", format)]);
    for protector in ["-fstack-protector-strong", "-xc++ -fstack-protector --param=ssp-buffer-size=4 -flto"] {
        folder.shell(&format!("portico -O2 -w -D_FORTIFY_SOURCE=2 {protector} -Wl,-z,relro,-z,now a.c"));
        folder.shell("./a.out ok");
        for (arguments, report) in
            [(&["too long"][..], "buffer overflow detected"), (&["", ""], "stack smashing")]
        {
            let ran = run(&mut folder.command("./a.out", arguments));
            assert!(ran.stderr.contains(report), "{protector}: {ran:#?}");
        }
        let headers = folder.shell("readelf -dl a.out");
        assert!(["BIND_NOW", "GNU_RELRO", "PIE"].iter().all(|mark| headers.contains(mark)), "{headers}");
    }
    folder
        .portico(&["-c", "-Wformat", "-Werror=format-security", "format.c"])
        .assert_refused("format-security");
}

/// A definition here would take the place of the C library's for the whole program.
#[test]
fn the_c_librarys_inline_wrappers_define_no_symbol_in_cxx() {
    let source = "#include <cstdio>\n#include <cstring>\n#include <fcntl.h>\n\
        extern \"C\" int use(char *text, int count) {\n  char buffer[8];\n\
        std::snprintf(buffer, count, \"%d\", open(text, O_RDONLY));\n\
        return !std::memchr(buffer, 'x', count) + !std::strchr(text, count);\n}\n\
        extern \"C\" { auto *copy = &std::strcpy; }\n";
    let folder = Folder::with(&[("a.cpp", source)]);
    let symbols = folder.shell("portico++ -O2 -D_FORTIFY_SOURCE=2 -c a.cpp; nm a.o");
    for name in ["memchr", "strchr", "strcpy", "open", "__snprintf_chk"] {
        assert!(symbols.contains(&format!(" U {name}\n")), "{name}: {symbols}");
    }
}

fn object(folder: &Folder, name: &str) -> Vec<u8> {
    std::fs::read(folder.path(name)).unwrap()
}

#[test]
fn objects_do_not_depend_on_the_folder() {
    let files = [
        (
            "real/a.cpp",
            "#include \"a.h\"\nnamespace { int n = name()[0]; }\nconst char *when = __DATE__ __FILE__;",
        ),
        ("real/a.h", "inline const char *name() { return [] { return __builtin_FILE(); }(); }"),
        ("real/b.S", ".text\nb: nop\n"),
    ];
    let [first, second] = [(); 2].map(|()| {
        let folder = Folder::with(&files);
        std::os::unix::fs::symlink("real", folder.path("link")).unwrap();
        let build = "cd link; for options in -O0 '-O2 -flto' '-fsanitize=address'; do \
            \"$0\" -g $options -ffile-prefix-map=\"$PWD\"=. -c \"$PWD/a.cpp\" \"$PWD/b.S\"; cat a.o b.o >>../all; done";
        run(folder.command("sh", &["-ec", build, PORTICO]).env("SOURCE_DATE_EPOCH", "0")).output();
        object(&folder, "all")
    });
    assert!(first == second);
}

/// As distcc does it. `EVERY=1` takes all of the programs.
#[test]
fn preprocessing_first_and_compiling_elsewhere_changes_no_byte() {
    let step = std::env::var("EVERY").map_or(60, |every| every.parse().unwrap());
    let (here, there) = (Folder::new(), Folder::new());
    for source in source_files(&project_root().join("tests/run")).into_iter().step_by(step) {
        let text = String::from_utf8_lossy(&std::fs::read(&source).unwrap()).into_owned();
        // Preprocessing moves columns, and the options of some cases name files.
        if ["flags:", "COLUMN", "source_location"].iter().any(|word| text.contains(word)) {
            continue;
        }
        let (path, name) =
            (source.to_str().unwrap(), if source.extension().unwrap() == "c" { "sent.i" } else { "sent.ii" });
        let build = |folder: &Folder, rest: &[&str]| {
            run(folder.command(PORTICO, &["-g", "-w"]).args(rest).env("SOURCE_DATE_EPOCH", "0")).output()
        };
        build(&here, &["-c", path, "-o", "a.o"]);
        build(&here, &["-E", path, "-o", there.path(name).to_str().unwrap()]);
        build(&there, &["-c", name, "-o", "a.o"]);
        assert!(object(&here, "a.o") == object(&there, "a.o"), "{path}");
    }
}
