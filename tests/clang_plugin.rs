//! Stock Clang with Portico as its front end. `make test-clang-plugin` builds the plugin and runs these.

use std::process::Command;

use crate::support::{Folder, PORTICO, Ran, limited, run};

const CLANG: &str = "clang-22";

pub fn plugin() -> String {
    run(limited(PORTICO).arg("--print-clang-plugin")).output().trim_end().into()
}

fn command(folder: &Folder, arguments: &str) -> Command {
    let mut command = folder.command(CLANG, &[&format!("-fplugin={}", plugin())]);
    command.args(arguments.split_whitespace());
    command
}

fn clang(folder: &Folder, arguments: &str) -> Ran {
    run(&mut command(folder, arguments))
}

fn status_of_program(folder: &Folder) -> Option<i32> {
    run(&mut limited(folder.path("a.out"))).status
}

const WHOSE: &str = "int main(void) {\n#if __PORTICO__ && !__clang__\nreturn 7;\n#endif\n}\n";

#[test]
#[ignore = "needs the plugin"]
fn portico_parses_and_clang_generates() {
    let folder = Folder::with(&[("x.c", &format!("#include <stdio.h>\n#include <stdlib.h>\n{WHOSE}"))]);
    for options in
        ["", "-O2 -g", "-Os -fPIC", "-O2 -save-temps", "-O2 -march=native -fno-integrated-as", "-O2 -flto"]
    {
        clang(&folder, &format!("{options} -c x.c")).output();
        run(folder.command(CLANG, &["x.o"]).args(options.contains("lto").then_some("-flto"))).output();
        assert_eq!(status_of_program(&folder), Some(7), "{options}");
    }
    run(&mut folder.command(CLANG, &["x.c"])).output();
    assert_eq!(status_of_program(&folder), Some(0));
    run(command(&folder, "-xc -").stdin(std::fs::File::open(folder.path("x.c")).unwrap())).output();
    assert_eq!(status_of_program(&folder), Some(7));
    assert!(clang(&folder, "-E -P x.c").output().contains("return 7;"));
    assert!(clang(&folder, "-O2 -S -emit-llvm x.c -o -").output().contains("ret i32 7"));
}

#[test]
#[ignore = "needs the plugin"]
fn options_that_change_meaning_are_honoured() {
    let folder = Folder::with(&[("a b/own.h", "#define OWN 3\n"), ("late/stdio.h", "#error\n")]);
    for (options, holds) in [
        ("-DX=4 -DY -UY", "X == 4"),
        ("-std=c11", "__STDC_VERSION__ == 201112 && __STRICT_ANSI__"),
        ("-Os", "__OPTIMIZE_SIZE__"),
        ("-fpic", "__PIC__ == 1"),
        ("-funsigned-char", "(char)-1 > 0"),
        ("-fshort-wchar", "sizeof L'a' == 2"),
        ("-fshort-enums", "sizeof(enum { A }) == 1"),
        ("-fpack-struct=2", "sizeof(struct { char c; int i; }) == 6"),
        ("-ffast-math", "__FAST_MATH__"),
        ("-ffreestanding", "!__STDC_HOSTED__"),
        ("-pthread -fstack-protector-strong", "_REENTRANT && __SSP_STRONG__"),
        ("-march=haswell", "__AVX2__"),
        ("-m32", "sizeof(long) == 4"),
        ("--target=s390x-linux-gnu", "__s390x__ && (char)-1 > 0"),
        ("--target=arm-linux-gnueabihf", "__ARM_PCS_VFP"),
        ("--target=aarch64-linux-gnu -fsigned-char", "__aarch64__ && (char)-1 < 0"),
        ("--target=riscv64-linux-gnu", "__riscv_xlen == 64"),
    ] {
        let source = format!(
            "#include <stdio.h>\n#include <own.h>\n_Static_assert(__PORTICO__ && OWN && ({holds}), \"\");"
        );
        folder.write("x.c", source + "\nint f(void) { return puts(\"\"); }");
        run(command(&folder, &format!("{options} -idirafter late -c x.c")).args(["-I", "a b"])).output();
    }
    folder.write("x.c", "int g; int f(int x, float *p) { g = 1; *p = 0; return g + (x + 1 > x); }");
    let ir = |options| clang(&folder, &format!("{options} -S -emit-llvm x.c -o -")).output();
    assert!(ir("-O2").contains("ret i32 2"));
    assert!(ir("-O2 -fwrapv").contains("icmp") && ir("-O2 -fno-strict-aliasing").contains("load i32"));
    assert!(ir("-fcommon").contains("common") && ir("-fvisibility=hidden").contains("hidden"));
    assert!(ir("-g").contains("DILocalVariable") && !ir("-fPIC").contains("dso_local"));
}

#[test]
#[ignore = "needs the plugin"]
fn what_cannot_be_honoured_is_refused() {
    let folder = Folder::with(&[("x.c", WHOSE)]);
    for (options, reason) in [
        ("-fsanitize=address", "-fsanitize"),
        ("-pg", "-pg"),
        ("-fopenmp", "-fopenmp"),
        ("-mlong-double-64", "-mlong-double-64"),
        ("-m32 -mregparm=3", "-mregparm"),
        ("-mx32", "unknown target"),
        ("--target=riscv64-linux-gnu -mabi=lp64", "-mabi=lp64"),
        ("-xobjective-c", "Objective-C"),
        ("-Xclang -ast-dump", "-ast-dump"),
    ] {
        clang(&folder, &format!("{options} -c x.c")).assert_refused(reason);
        assert_eq!(folder.names(), ["x.c"]);
    }
}

#[test]
#[ignore = "needs the plugin"]
fn diagnostics_are_clangs() {
    let folder = Folder::with(&[("x.h", "\nchar *s = \"é\" + nothing;\n")]);
    for (source, message) in [
        ("#include \"x.h\"", "x.h:2:18: error: 'nothing'"),
        ("#line 90 \"gone.y\"\nint x = y;", "gone.y:90:9: error: 'y'"),
        ("#include <absent.h>", "fatal error: absent.h"),
        ("void f(void) {\n__asm__(\"nonsense\"); }", "x.c:2:1: error: invalid instruction"),
        ("__attribute__((error(\"no\"))) void g(void);\nvoid f(void) { g(); }", "x.c:2:"),
    ] {
        folder.write("x.c", source);
        let ran = clang(&folder, "-c x.c");
        ran.assert_refused(message);
        ran.assert_refused("1 error generated");
        assert_eq!(folder.names(), ["x.c", "x.h"]);
    }
    folder.write("x.c", "int f(void) { return g(); }");
    let tag = "implicit-function-declaration";
    let warned = clang(&folder, &format!("-Weverything -Werror -Wno-error={tag} -c x.c"));
    assert!(warned.status == Some(0) && warned.stderr.contains(&format!("[-W{tag}]")), "{warned:?}");
    clang(&folder, "-Werror -c x.c").assert_refused("x.c:1:22: error:");
    clang(&folder, "-w -c x.c").output();
}

#[test]
#[ignore = "needs the plugin"]
fn make_rules_list_what_portico_read() {
    let source = "#include <stdio.h>\n#if __PORTICO__\n#include \"a b.h\"\n#endif\n";
    let folder = Folder::with(&[("x.c", source), ("a b.h", "")]);
    clang(&folder, "-MMD -MP -c x.c").output();
    assert_eq!(
        folder.read("x.d").split_whitespace().collect::<Vec<_>>().join(" "),
        r"x.o: x.c a\ b.h a\ b.h:"
    );
    clang(&folder, "-MD -MF all.d -c x.c").output();
    assert!(folder.read("all.d").contains("/stdio.h"));
    assert_eq!(clang(&folder, "-MM x.c").output(), "x.o: x.c a\\ b.h\n");
}

#[test]
#[ignore = "needs the plugin"]
fn assembly_is_left_to_clang() {
    let folder = Folder::with(&[("x.S", "#if __clang__\n.globl value\nvalue: .byte 1\n#endif\n")]);
    clang(&folder, "-c x.S").output();
    assert!(run(&mut folder.command("nm", &["x.o"])).output().contains("T value"));
}

#[test]
#[ignore = "needs the plugin"]
fn another_version_of_clang_is_refused() {
    let host = "#include <dlfcn.h>
        void LLVMGetVersion(unsigned *major, unsigned *minor, unsigned *patch) { *major = 19, *minor = 1, *patch = 7; }
        int main(int count, char **words) { dlopen(words[1], RTLD_NOW); }";
    let folder = Folder::with(&[("host.c", host)]);
    for (export, reason) in [("-rdynamic", "but this is Clang 19.1.7"), ("-O", "older than Clang 16")] {
        run(&mut folder.command("cc", &["host.c", export, "-ldl"])).output();
        run(limited(folder.path("a.out")).arg(plugin())).assert_refused(reason);
    }
}
