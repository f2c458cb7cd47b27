//! Code for other machines, built by their cross toolchains and run under qemu.

use std::process::Command;

use crate::support::{Folder, PORTICO, limited, project_root, run, source_files};
use crate::targets::{MSP430, TRIPLES};

const MACHINE_C: &str = include_str!("../targets/machine.c");

/// The command that runs `a.out` of `folder`.
pub fn program_for(triple: &str, folder: &Folder) -> Command {
    let architecture = triple.split('-').next().unwrap();
    if architecture == std::env::consts::ARCH {
        return limited(folder.path("a.out"));
    }
    let qemu = format!("qemu-{}", architecture.replace("i686", "i386"));
    folder.command(&qemu, &["-L", &format!("/usr/{triple}"), "./a.out"])
}

/// The bytes of each variable of `x.c`, as a compiler lays them out.
fn data(folder: &Folder, compiler: &str, arguments: &[&str]) -> Vec<String> {
    let common = ["-ffreestanding", "-w", "-fno-pic", "-fdata-sections", "-c", "x.c"];
    run(folder.command(compiler, arguments).args(common)).output();
    let dump = |name| {
        let text = run(&mut folder.command("readelf", &["-x", &format!(".rodata.{name}"), "x.o"])).output();
        assert!(text.contains("0x00000000"), "{compiler}: {text}");
        // GCC pads a variable's section to its alignment.
        let lines = text.lines().filter_map(|line| line.get(13..48).filter(|_| line.starts_with("  0x")));
        lines.flat_map(str::split_whitespace).collect::<String>().trim_end_matches("00").to_string()
    };
    ["constants", "mixed", "bits", "tight", "wide", "third"].map(dump).into()
}

#[test]
fn constants_and_static_data_are_those_of_gcc() {
    let folder = Folder::with(&[("x.c", MACHINE_C)]);
    for triple in TRIPLES {
        let theirs = data(&folder, &format!("{triple}-gcc"), &[]);
        assert_eq!(data(&folder, PORTICO, &["--target", triple]), theirs, "{triple}");
    }
}

#[test]
fn a_target_file_alone_gives_the_msp430_of_clang() {
    let folder = Folder::with(&[("x.c", MACHINE_C), ("msp430.json", MSP430)]);
    let theirs = data(&folder, "clang-22", &["--target=msp430"]);
    for level in ["-O0", "-O2"] {
        let ours =
            data(&folder, PORTICO, &["--target-file=msp430.json", "-DFUNCTIONS", "--verify-il", "-g", level]);
        assert_eq!(ours, theirs);
        let header = run(&mut folder.command("readelf", &["--file-header", "--symbols", "x.o"])).output();
        assert!(header.contains("msp430") && header.contains(" step\n"), "{header}");
    }
}

#[test]
fn a_printed_target_gives_the_same_object() {
    let folder = Folder::with(&[("x.c", &format!("#include <stdio.h>\n{MACHINE_C}"))]);
    for triple in TRIPLES {
        // Through a pipe, which can be read only once.
        let script = r#""$0" --target=$1 --print-target | "$0" --target-file=/dev/stdin $2 -o described.o &&
            "$0" --target=$1 $2 -o named.o && cmp described.o named.o"#;
        run(&mut folder.command("sh", &["-c", script, PORTICO, triple, "-w -O2 -g -DFUNCTIONS -c x.c"]))
            .output();
    }
}

#[test]
fn what_the_data_layout_contradicts_is_named() {
    let long = r#""long": { "size": 4, "align": 2"#;
    for (old, new, field) in [
        (r#""little""#, r#""big""#, "'byte_order' is big"),
        (long, r#""long": { "size": 4, "align": 1"#, "'long.align' is 1"),
        ("msp430-unknown-elf", "riscv32-unknown-elf", "'pointer.size' is 2"),
        ("msp430-unknown-elf", "pdp11-unknown-elf", "'llvm_triple'"),
    ] {
        let description = MSP430.replace(old, new).replace(r#""name": "msp430""#, "");
        let folder = Folder::with(&[("x.c", "int x;"), ("target.json", &description)]);
        folder.portico(&["--target-file=target.json", "-c", "x.c"]).assert_refused(field);
        assert_eq!(folder.names(), ["target.json", "x.c"]);
    }
}

#[test]
fn a_vector_for_an_mmx_register_is_refused() {
    let source = "typedef short v __attribute__((vector_size(8)));\nv f(v x) { return x; }";
    let folder = Folder::with(&[("x.c", source)]);
    folder.portico(&["-m32", "-mmmx", "-c", "x.c"]).assert_refused("MMX register");
}

#[test]
fn programs_run_on_every_machine() {
    let programs = source_files(&project_root().join("tests/targets/run"));
    assert!(!programs.is_empty());
    let variants = [
        "-m32 -march=pentium4",
        "-march=armv8.1-a",
        "-march=rv64g_zba_zbb",
        "-marm -mcpu=cortex-a15 -mfpu=neon",
        "-march=zEC12",
    ];
    let folder = Folder::new();
    let variant_triples = [TRIPLES[3], TRIPLES[1], TRIPLES[2], TRIPLES[4], TRIPLES[5]];
    for (triple, variant) in variant_triples.into_iter().zip(variants) {
        for options in ["-O0", "-O2 -g", &format!("-O2 {variant}")] {
            for program in &programs {
                // Static, since qemu-i386 mixes the cross loader with any 32-bit C library of this machine.
                let mut compiler = folder.command(PORTICO, &["--verify-il", "--target", triple]);
                run(compiler.args(options.split(' ')).arg(program).args(["-lm", "-pthread", "-static"]))
                    .output();
                let ran = run(&mut program_for(triple, &folder));
                assert_eq!(ran.status, Some(0), "{triple} {options} {program:?}: {}", ran.stderr);
            }
        }
    }
}
