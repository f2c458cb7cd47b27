//! GCC with the plugin, from outside. `make test-gcc-plugin` builds the plugin and runs these.

use std::fs;

use crate::support::{Folder, PORTICO, Ran, gcc_plugin_option, project_root, run};

const WHOSE_PARSER: &str = "int puts(const char *);
int main(void) {
#ifdef __PORTICO__
    puts(\"Portico\");
#else
    puts(\"GCC\");
#endif
}
";

fn gcc(folder: &Folder, arguments: &str) -> Ran {
    run(folder.command("gcc", &[&gcc_plugin_option()]).args(arguments.split(' ')).env("LC_ALL", "C"))
}

fn printed(folder: &Folder) -> String {
    run(&mut folder.command("./a.out", &[])).output()
}

#[test]
fn the_plugin_is_found_beside_the_driver_or_where_it_is_installed() {
    let folder = Folder::with(&[("bin/portico", "")]);
    // Linked, not copied: a file that another test's child still has open for writing cannot be run.
    fs::remove_file(folder.path("bin/portico")).unwrap();
    fs::hard_link(PORTICO, folder.path("bin/portico")).unwrap();
    for host in ["gcc", "clang"] {
        let ask = || run(&mut folder.command("bin/portico", &[&format!("--print-{host}-plugin")]));
        ask().assert_refused(&format!("make {host}-plugin"));
        for place in ["lib/portico", "bin"] {
            let name = format!("{place}/portico_{host}.so");
            folder.write(&name, "");
            assert_eq!(ask().output(), format!("{}\n", folder.path(&name).canonicalize().unwrap().display()));
        }
    }
}

#[test]
#[ignore = "needs the plugin"]
fn portico_parses_and_gcc_generates() {
    let folder = Folder::with(&[("a.c", WHOSE_PARSER)]);
    run(&mut folder.command("gcc", &["a.c"])).output();
    assert_eq!(printed(&folder), "GCC\n");
    for options in ["-O0", "-O2 -g -Wall -Wextra -Werror", "-Os -flto -g", "-O3 -march=native -pipe -g3"] {
        gcc(&folder, &format!("{options} a.c")).output();
        assert_eq!(printed(&folder), "Portico\n", "{options}");
    }
    assert!(gcc(&folder, "-S a.c -o -").output().contains(".ident\t\"GCC:"));
}

#[test]
#[ignore = "needs the plugin"]
fn source_may_come_through_a_pipe() {
    let folder = Folder::with(&[("a.c", WHOSE_PARSER)]);
    for name in ["-", "/dev/stdin"] {
        let script = "rm -f a.out; cat a.c | gcc \"$0\" -x c \"$1\"";
        run(&mut folder.command("sh", &["-c", script, &gcc_plugin_option(), name])).output();
        assert_eq!(printed(&folder), "Portico\n");
    }
}

#[test]
#[ignore = "needs the plugin"]
fn the_hosts_options_hold() {
    let folder = Folder::with(&[("in/a.h", "#define FOUND 1\n"), ("first.h", "#define FIRST 1\n")]);
    for (options, condition) in [
        ("-Iin -include a.h -include first.h", "FOUND && FIRST"),
        ("-isystem in", "__has_include(<a.h>)"),
        ("-DA=3 -DB -UB", "A == 3 && !defined B"),
        ("-std=c99", "__STDC_VERSION__ == 199901L && __STRICT_ANSI__"),
        ("-ansi", "!defined __STDC_VERSION__"),
        ("-Os", "__OPTIMIZE_SIZE__"),
        ("-O2 -ffast-math", "__OPTIMIZE__ && __FAST_MATH__"),
        ("-fPIC", "__PIC__ == 2 && !defined __PIE__"),
        ("-fno-pie", "!defined __PIC__"),
        ("-funsigned-char", "'\\377' > 0"),
        ("-fshort-wchar", "__SIZEOF_WCHAR_T__ == 2"),
        ("-ffreestanding -pthread", "!__STDC_HOSTED__ && _REENTRANT"),
        ("-m32", "__i386__ && __SIZEOF_POINTER__ == 4"),
        ("-mavx2", "__AVX2__"),
    ] {
        folder.write("a.c", format!("#if !(__PORTICO__ && {condition})\n#error {options}\n#endif\nint a;\n"));
        gcc(&folder, &format!("{options} -c a.c")).output();
    }
    folder.write(
        "a.c",
        "enum e { E }; struct s { char c; int i; }; int common;
         int main(int count, char **) { return sizeof(enum e) != 1 || sizeof(struct s) != 5 || count + 0x7fffffff > count; }",
    );
    gcc(&folder, "-O2 -std=c2x -fshort-enums -fpack-struct -fwrapv a.c").output();
    printed(&folder);
    assert!(gcc(&folder, "-std=c2x -fcommon -S a.c -o -").output().contains(".comm\tcommon"));
    assert!(gcc(&folder, "-std=c2x -fvisibility=hidden -S a.c -o -").output().contains(".hidden\tcommon"));
}

#[test]
#[ignore = "needs the plugin"]
fn make_rules_list_what_portico_read() {
    let source = "#ifdef __PORTICO__\n#include \"a b.h\"\n#endif\n#include <errno.h>\n";
    let folder = Folder::with(&[("a.c", source), ("a b.h", "int a;\n")]);
    gcc(&folder, "-c -MMD -MP a.c").output();
    assert_eq!(folder.read("a.d"), "a.o: a.c a\\ b.h\na\\ b.h:\n");
    gcc(&folder, "-c -MD -MF rule -MT made a.c").output();
    assert!(folder.read("rule").starts_with("made: a.c") && folder.read("rule").contains("/errno.h"));
}

#[test]
#[ignore = "needs the plugin"]
fn mistakes_are_gccs_diagnostics() {
    let folder = Folder::with(&[
        ("bad.c", "int f(void) {\n    return missing;\n}\n"),
        ("a.c", "int a = 1, f(void) __attribute__((odd));\n"),
    ]);
    gcc(&folder, "-c bad.c").assert_refused("bad.c:2:12: error: ");
    gcc(&folder, "-c -fdiagnostics-format=json bad.c").assert_refused("\"kind\": \"error\"");
    assert!(!folder.path("bad.o").exists());
    gcc(&folder, "-c -w a.c").output();
    gcc(&folder, "-c -Werror a.c").assert_refused("a.c:1:35: error: ");
    let warned = gcc(&folder, "-c -Werror -Wno-error=attributes a.c");
    assert!(warned.status == Some(0) && warned.stderr.contains("[-Wattributes]"), "{warned:?}");
}

#[test]
#[ignore = "needs the plugin"]
fn what_cannot_be_honoured_is_refused_by_name() {
    let folder = Folder::with(&[("a.c", "int a;\n"), ("wide.c", "_BitInt(300) wide;\n")]);
    for option in [
        "-fopenmp",
        "-fsanitize=undefined",
        "-fsanitize=address",
        "-mlong-double-64",
        "-mms-bitfields",
        "-fplan9-extensions",
    ] {
        gcc(&folder, &format!("-c {option} a.c")).assert_refused(option);
    }
    gcc(&folder, "-c -std=c2x wide.c").assert_refused("an integer of 300 bits");
    folder.write("a.c", "long f(void) { static long d = &&b - &&a + 1; a: b: return d; }\n");
    gcc(&folder, "-c a.c").assert_refused("a difference of labels plus a constant");
}

#[test]
#[ignore = "needs the plugin"]
fn debug_information_changes_no_code() {
    let folder = Folder::with(&[]);
    fs::copy(project_root().join("tests/backend/debugged.c"), folder.path("a.c")).unwrap();
    let code = |options| {
        gcc(&folder, &format!("-c {options} a.c")).output();
        run(&mut folder.command("objdump", &["-d", "a.o"])).output()
    };
    assert_eq!(code("-O2"), code("-O2 -g"));
}

#[test]
#[ignore = "needs the plugin"]
fn another_gcc_is_refused() {
    // It stands between GCC and the plugin, and claims to be another release.
    let impostor = "#include <dlfcn.h>
        struct version { const char *release, *date, *phase, *revision, *configuration; };
        int plugin_is_GPL_compatible;
        int plugin_init(void *arguments, struct version *host) {
            struct version other = *host;
            other.release = \"99.1.0\";
            int (*real)(void *, struct version *) = dlsym(dlopen(PLUGIN, RTLD_NOW), \"plugin_init\");
            return real(arguments, &other);
        }";
    let folder = Folder::with(&[("other.c", impostor), ("a.c", "int a;\n")]);
    let define = format!("-DPLUGIN={:?}", gcc_plugin_option().trim_start_matches("-fplugin="));
    run(&mut folder.command("gcc", &["-shared", "-fPIC", &define, "other.c", "-o", "other.so"])).output();
    run(&mut folder.command("gcc", &["-fplugin=./other.so", "-c", "a.c"])).assert_refused("GCC 99.1.0");
}
