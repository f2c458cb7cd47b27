//! Options, inputs and outputs, short of making code.

use std::fs::File;

use crate::support::{Folder, PORTICO, run};

/// What `text` expands to under `arguments`.
fn expanded(text: &str, arguments: &[&str]) -> String {
    Folder::with(&[("a.c", text)]).portico(&[&["-E", "-P", "a.c"], arguments].concat()).output().trim().into()
}

#[test]
fn what_cannot_be_honoured_is_refused_by_name() {
    let folder = Folder::with(&[("a.c", "int x;")]);
    for option in [
        "--bogus",
        "-fbogus",
        "-Wbogus",
        "-mbogus",
        "-std=c42",
        "-Obogus",
        "-gbogus",
        "-fopenmp",
        "-pg",
        "-fsanitize=address,undefined",
        "-frounding-math",
        "-fexec-charset=IBM1047",
        "-ftrivial-auto-var-init=zero",
        "-fvisibility=bogus",
        "-finput-charset=bogus",
        "-traditional-cpp",
        "-undefined-thing",
    ] {
        folder.portico(&["-fsyntax-only", "a.c", option]).assert_refused(option);
    }
    folder.portico(&["-fsyntax-only", "-std=c++23", "a.cpp"]).assert_refused("latest standard is C++20");
    folder.portico(&["-fsyntax-only", "-fno-aligned-new", "a.cpp"]).assert_refused("-fno-aligned-new");
    folder.portico(&["-fsyntax-only", "-ftemplate-depth=x", "a.cpp"]).assert_refused("not a number");
    folder.portico(&["a.c", "-o"]).assert_refused("missing argument to '-o'");
    folder.portico(&[]).assert_refused("no input files");
    folder.portico(&["-E", "absent.c"]).assert_refused("absent.c: No such file or directory");
    folder.portico(&["-E", "-xc", "."]).assert_refused("Is a directory");
    folder.portico(&["-E", "a.c", "a.c", "-o", "out"]).assert_refused("multiple files");
}

#[test]
fn options_of_real_builds_are_accepted() {
    let options = "-fsyntax-only a.c -O2 -g -gdwarf-4 -pipe -pthread -fPIC -Wall -Wextra -Wshadow -Wformat=2 \
        -Werror=format-security -Wno-anything -fno-omit-frame-pointer -ffunction-sections -fdata-sections \
        -fvisibility=hidden -fstack-protector-strong -fdiagnostics-color=always -Wp,-D_FORTIFY_SOURCE=2 \
        -ffile-prefix-map=/a=. -lm -Wl,-z,now";
    Folder::with(&[("a.c", "int x;")]).portico(&options.split(' ').collect::<Vec<_>>()).output();
}

#[test]
fn options_reach_the_predefined_macros() {
    assert_eq!(expanded("__STDC_VERSION__ __STRICT_ANSI__ linux", &[]), "201710L __STRICT_ANSI__ 1");
    assert_eq!(expanded("__STDC_VERSION__ __STRICT_ANSI__ linux", &["-std=c99"]), "199901L 1 linux");
    assert_eq!(expanded("__OPTIMIZE__ __OPTIMIZE_SIZE__ __NO_INLINE__", &["-Os"]), "1 1 __NO_INLINE__");
    assert_eq!(expanded("__CHAR_UNSIGNED__ __STDC_HOSTED__", &["-funsigned-char", "-ffreestanding"]), "1 0");
    assert_eq!(expanded("__PIC__ __PIE__ _REENTRANT", &["-fpic", "-pthread"]), "1 __PIE__ 1");
    assert_eq!(expanded("__GNUC__ __GNUC_MINOR__", &["-fgnuc-version=9.4"]), "9 4");
    assert_eq!(expanded("__SIZE_TYPE__ __INT64_C(1)", &["--target=i686-linux-gnu"]), "unsigned int 1LL");
    assert_eq!(expanded("__FILE__", &["-fmacro-prefix-map=a=b/c"]), "\"b/c.c\"");
    assert_eq!(expanded("A B", &["-DA=1\n#define B 2"]), "1 B");
}

#[test]
fn source_date_epoch_fixes_the_date() {
    let folder = Folder::with(&[("a.c", "__DATE__ __TIME__")]);
    let ran = run(folder.command(PORTICO, &["-E", "-P", "a.c"]).env("SOURCE_DATE_EPOCH", "90061"));
    assert_eq!(ran.output(), "\"Jan  2 1970\" \"01:01:01\"\n");
}

#[test]
fn forced_includes_come_in_order() {
    let folder = Folder::with(&[
        ("a.c", "main M"),
        ("one.h", "one M"),
        ("two.h", "two"),
        ("m.h", "#define M 7\ndropped"),
    ]);
    let ran =
        folder.portico(&["-E", "-P", "-include", "one.h", "-include", "two.h", "-imacros", "m.h", "a.c"]);
    assert_eq!(ran.output(), "one 7\ntwo\nmain 7\n");
}

#[test]
fn response_files_nest_and_quote() {
    let folder = Folder::with(&[
        ("a b.c", "A B"),
        ("outer", "-E @inner\r\n'a b.c'"),
        ("inner", "-P \"-DA=x y\" -DB=\\\"z\\\""),
    ]);
    assert_eq!(folder.portico(&["@outer"]).output(), "x y \"z\"\n");
    folder.write("loop", "@loop");
    folder.portico(&["@loop"]).assert_refused("limit of 2000 response files");
}

#[test]
fn standard_input_is_a_source() {
    let folder = Folder::with(&[("text", "__FILE__")]);
    let piped =
        |arguments| run(folder.command(PORTICO, arguments).stdin(File::open(folder.path("text")).unwrap()));
    assert_eq!(piped(&["-E", "-P", "-"]).output(), "\"<stdin>\"\n");
    piped(&["-fsyntax-only", "-xc", "-"]).assert_refused("<stdin>:1:1: error: ");
    piped(&["-fsyntax-only", "-"]).assert_refused("'-E' or '-x' is required");
}

#[test]
fn a_failure_writes_nothing_and_destroys_nothing() {
    let folder = Folder::with(&[("a.c", "int x;\n#error no\n"), ("old.i", "old")]);
    folder.portico(&["-E", "a.c", "-MD", "-o", "new.i"]).assert_refused("#error no");
    folder.portico(&["-E", "a.c", "-o", "old.i"]).assert_refused("#error no");
    folder.portico(&["-E", "a.c", "-o", "./a.c"]).assert_refused("same as an output file");
    assert_eq!(folder.names(), ["a.c", "old.i"]);
    assert_eq!(folder.read("old.i"), "old");
    folder.portico(&["-E", "-xc", "old.i", "-o", "absent/out"]).assert_refused("cannot write absent/out");
    folder.portico(&["-E", "-xc", "old.i", "-o", "/dev/full"]).assert_refused("cannot write /dev/full");
}

#[test]
fn help_and_version_are_answered() {
    let folder = Folder::new();
    assert!(folder.portico(&["--help"]).output().starts_with("Usage: portico"));
    assert!(
        folder.portico(&["--version"]).output().starts_with(concat!("portico ", env!("CARGO_PKG_VERSION")))
    );
    assert_eq!(folder.portico(&["-dumpmachine", "--target=s390x-linux-gnu"]).output(), "s390x-linux-gnu\n");
}

#[test]
fn the_language_follows_the_suffix_the_option_and_the_name_of_the_driver() {
    let text = "__cplusplus __STDC_VERSION__";
    let folder = Folder::with(&[("a.c", text), ("a.cc", text)]);
    let cxx_driver = folder.path("portico++");
    std::os::unix::fs::symlink(PORTICO, &cxx_driver).unwrap();
    for (driver, arguments, wanted) in [
        (PORTICO, &["a.cc"][..], "201703L __STDC_VERSION__"),
        (PORTICO, &["-xc++", "-std=c++03", "a.c"], "199711L __STDC_VERSION__"),
        (cxx_driver.to_str().unwrap(), &["-std=gnu++14", "a.c"], "201402L __STDC_VERSION__"),
        (cxx_driver.to_str().unwrap(), &["-xc", "a.cc"], "__cplusplus 201710L"),
    ] {
        assert_eq!(run(folder.command(driver, arguments).args(["-E", "-P"])).output().trim(), wanted);
    }
    let mixed = folder.portico(&["-E", "-P", "-std=c++11", "a.c"]);
    assert!(mixed.stderr.contains("'-std=c++11' is valid for C++ but not for C"), "{}", mixed.stderr);
}

#[test]
fn only_cxx_finds_the_cxx_library() {
    let text = "#if __has_include(<vector>) && __has_include(<bits/c++config.h>)\nfound\n#endif\n";
    assert_eq!(expanded(text, &[]), "");
    let folder = Folder::with(&[("a.cpp", text)]);
    assert_eq!(folder.portico(&["-E", "-P", "a.cpp"]).output().trim(), "found");
    assert_eq!(folder.portico(&["-E", "-P", "-nostdinc++", "a.cpp"]).output().trim(), "");
}
