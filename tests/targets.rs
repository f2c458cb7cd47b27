//! Choosing a machine by name, and describing one in a file.

use crate::support::{Folder, PORTICO, Ran, project_root, run};

pub const TRIPLES: [&str; 6] = [
    "x86_64-linux-gnu",
    "aarch64-linux-gnu",
    "riscv64-linux-gnu",
    "i686-linux-gnu",
    "arm-linux-gnueabihf",
    "s390x-linux-gnu",
];

/// Also a file of format 1 as a user wrote it, which every release must read: never edit it to pass.
pub const MSP430: &str = include_str!("targets/msp430.json");

fn macros(arguments: &[&str]) -> Ran {
    Folder::new().portico(&[arguments, &["-ffreestanding", "-dM", "-E", "-xc", "/dev/null"]].concat())
}

fn described(triple: &str) -> String {
    Folder::new().portico(&[&format!("--target={triple}"), "--print-target"]).output()
}

#[test]
fn a_printed_target_reads_back() {
    for triple in TRIPLES {
        let folder = Folder::with(&[("target.json", &described(triple))]);
        assert_eq!(
            folder.portico(&["--target-file", "target.json", "--print-target"]).output(),
            described(triple)
        );
    }
}

#[test]
fn stored_files_of_format_one_still_mean_the_same() {
    for triple in TRIPLES {
        let file = project_root().join(format!("tests/targets/format-1/{triple}.json"));
        let printed = Folder::new().portico(&["--target-file", file.to_str().unwrap(), "--print-target"]);
        assert_eq!(printed.output(), described(triple));
    }
}

#[test]
fn a_target_file_may_be_saved_in_any_usual_way() {
    let folder =
        Folder::with(&[("plain", MSP430), ("windows", &format!("\u{feff}{}", MSP430.replace('\n', "\r\n")))]);
    folder.write(
        "wide",
        format!("\u{feff}{MSP430}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    let read = |name| folder.portico(&["--target-file", name, "--print-target"]);
    assert_eq!(read("windows").output(), read("plain").output());
    assert_eq!(read("wide").output(), read("plain").output());
    folder.write("cut", &MSP430[..200]);
    read("cut").assert_refused("cut: a target description must be a JSON object: EOF");
    read("absent").assert_refused("absent: No such file");
    read("/dev/zero").assert_refused("may not be larger than 64 KiB");
}

#[test]
fn a_refusal_names_the_field() {
    let int = r#""int": { "size": 2, "align": 2"#;
    for (old, new, reason) in [
        (r#""format_version": 1"#, r#""format_version": 2"#, "'format_version'"),
        (r#""word_size": 2,"#, "", "missing field `word_size`"),
        ("word_size", "wordsize", "unknown field `wordsize`"),
        (r#""little""#, r#""middle""#, "'byte_order'"),
        (r#""char_bits": 8"#, r#""char_bits": 0"#, "'char_bits'"),
        (int, r#""int": { "size": "2", "align": 2"#, "'int.size'"),
        (int, r#""int": { "size": 1, "align": 1"#, "'int.size'"),
        (int, r#""int": { "size": 8, "align": 2"#, "'long.size'"),
        (int, r#""int": { "size": 2, "align": 3"#, "'int.align'"),
        (int, r#""int": { "size": 2, "align": 4"#, "'int.align'"),
        ("binary32", "binary64", "'float.storage.size'"),
        ("binary64", "x87_extended", "'double.format'"),
        (r#""unsigned int""#, r#""int""#, "'size_type'"),
        (r#""unsigned int""#, r#""unsigned long""#, "'size_type'"),
        (r#""wchar_type": "int""#, r#""wchar_type": "__int128""#, "'wchar_type'"),
        (r#""biggest_align": 2"#, r#""biggest_align": 1"#, "'biggest_align'"),
        (r#""char *""#, r#""x86_64""#, "'va_list'"),
        (r#""other""#, r#""aarch64""#, "'llvm_triple'"),
        ("msp430-elf", "../bin/msp430", "'triple'"),
        (r#""1" }"#, r#""1\n#include <x>" }"#, "'macros.__MSP430__'"),
    ] {
        assert!(MSP430.contains(old), "{old}");
        macros(&[&format!("--target-description={}", MSP430.replacen(old, new, 1))]).assert_refused(reason);
    }
}

/// Whatever one number is changed to, the answer is a refusal or a working front end.
#[test]
fn no_number_in_a_target_file_causes_a_crash() {
    let is_number = |&(index, c): &(usize, char)| c.is_ascii_digit() && MSP430[..index].ends_with(": ");
    let places: Vec<_> = MSP430.char_indices().filter(is_number).map(|place| place.0).collect();
    let source = project_root().join("tests/targets/machine.c");
    for seed in crate::support::seeds(60) {
        let mut random = crate::support::Random(seed);
        let (place, number) =
            (random.pick(&places), random.pick(&["0", "1", "2", "3", "4", "8", "16", "64", "4294967295"]));
        let rest = MSP430[place..].trim_start_matches(|c: char| c.is_ascii_digit());
        let folder = Folder::with(&[("target.json", &[&MSP430[..place], number, rest].concat())]);
        let arguments = ["--target-file=target.json", "-ffreestanding", "-w", "-DFUNCTIONS", "--verify-il"];
        let ran = run(folder.command(PORTICO, &arguments).arg("--emit=lowered-il").arg(&source));
        assert!(ran.status == Some(0) || ran.stderr.contains("target field"), "seed {seed}: {}", ran.stderr);
    }
}

#[test]
fn machine_options_change_the_macros() {
    for (arguments, name) in [
        ("-m32", "__i386__ 1"),
        ("-m64 --target=i686-linux-gnu", "__x86_64__ 1"),
        ("--target=aarch64-linux-gnu -march=armv8.2-a+crypto", "__ARM_FEATURE_ATOMICS 1"),
        ("--target=arm-linux-gnueabihf -mcpu=cortex-a7 -mfpu=neon-vfpv4", "__ARM_FEATURE_IDIV 1"),
        ("--target=riscv64-linux-gnu -march=rv64gc_zbb -mabi=lp64d", "__riscv_zbb 1000000"),
        ("--target=s390x-linux-gnu -march=zEC12", "__ARCH__ 10"),
    ] {
        let line = format!("#define {name}\n");
        let arguments: Vec<_> = arguments.split(' ').collect();
        assert!(macros(&arguments).output().contains(&line), "{arguments:?}");
        let plain: Vec<_> =
            arguments.iter().copied().filter(|argument| !argument.starts_with("-m")).collect();
        assert!(!macros(&plain).output().contains(&line), "{plain:?}");
    }
}

#[test]
fn options_for_another_abi_are_refused() {
    for (triple, option) in [
        ("aarch64-linux-gnu", "-m32"),
        ("aarch64-linux-gnu", "-mabi=ilp32"),
        ("arm-linux-gnueabihf", "-mfloat-abi=soft"),
        ("riscv64-linux-gnu", "-march=rv64imac"),
        ("s390x-linux-gnu", "-march=z15"),
        ("i686-linux-gnu", "-fexcess-precision=standard"),
    ] {
        macros(&[option, "--target", triple]).assert_refused(option);
    }
    macros(&["--target=aarch64-linux-gnu", "-march=armv8-a+nofp"]).assert_refused("'fp-armv8'");
    macros(&["--target=vax-dec-ultrix"]).assert_refused("unknown target 'vax-dec-ultrix'");
}

#[test]
fn a_sysroot_replaces_the_c_library() {
    let folder = Folder::with(&[("root/usr/include/stdio.h", "ours"), ("x.c", "#include <stdio.h>")]);
    for triple in TRIPLES {
        let printed = folder.portico(&["--target", triple, "--sysroot=root", "-E", "-P", "x.c"]).output();
        assert_eq!(printed.trim(), "ours");
    }
}
