//! What `-E` and `-M` write.

use std::collections::BTreeMap;

use crate::support::{Folder, PORTICO, run};

#[test]
fn line_markers_follow_includes_and_gaps() {
    let main = format!("one\n#include \"h.h\"\n  two{}three\n", "\n".repeat(20));
    let folder = Folder::with(&[("a.c", &main), ("h.h", "\ninner\n#pragma GCC system_header\nlast\n")]);
    let text = folder.portico(&["-E", "-nostdinc", "a.c"]).output();
    let expected =
        "one\n# 1 \"h.h\" 1\n\ninner\n# 4 \"h.h\" 3 4\nlast\n# 3 \"a.c\" 2\n  two\n# 23 \"a.c\"\nthree\n";
    assert!(text.starts_with("# 1 \"a.c\"\n") && text.ends_with(expected), "{text}");
}

#[test]
fn preprocessed_input_keeps_its_places_and_is_not_expanded_again() {
    let header = "#undef linux\nint linux;\n\nint bad = missing;\n";
    let folder = Folder::with(&[("a.c", "\n#include \"odd\\'name.h\"\n"), ("odd\\'name.h", header)]);
    folder.portico(&["-E", "-dD", "a.c", "-o", "a.i"]).output();
    let [direct, indirect] = ["a.c", "a.i"].map(|name| folder.portico(&["-fsyntax-only", name]));
    direct.assert_refused("In file included from a.c:2:\nodd\\'name.h:4:11: error: ");
    assert_eq!(direct.stderr, indirect.stderr);
}

#[test]
fn comments_can_be_kept() {
    let folder = Folder::with(&[("a.c", "/* one\n two */ a // three\n#define M /* gone */ b\nM\n")]);
    let text = folder.portico(&["-E", "-C", "-P", "-nostdinc", "a.c"]).output();
    assert_eq!(text, "/* one\n two */ a // three\nb\n");
}

#[test]
fn macros_can_be_listed() {
    let source = "#define F(a, ...) a  ## __VA_ARGS__\n#define G(x...) #x\n#define GONE\n#undef GONE\ntext\n";
    let text = Folder::with(&[("a.c", source)]).portico(&["-E", "-dM", "a.c"]).output();
    assert!(text.ends_with("#define F(a,...) a ## __VA_ARGS__\n#define G(x...) #x\n"), "{text}");
    assert!(
        text.contains("#define __PORTICO__ 1\n") && text.lines().all(|line| line.starts_with("#define "))
    );
}

#[test]
fn assembly_keeps_what_is_not_a_directive() {
    let source = "#define R(n) %r##n\n# a comment's text\nl: mov $__ASSEMBLER__, R(\n8)\n";
    let text = Folder::with(&[("a.S", source)]).portico(&["-E", "-P", "a.S"]).output();
    assert_eq!(text, "# a comment's text\nl: mov $1, %r8\n");
}

#[test]
fn make_rules_quote_names() {
    let source = "#include <stdio.h>\n#include \"my $dir/#1.h\"\n#include \"my $dir/#1.h\"\n";
    let folder = Folder::with(&[("a.c", source), ("my $dir/#1.h", "")]);
    let rule = "a.o: a.c my\\ $$dir/\\#1.h\n";
    assert_eq!(folder.portico(&["-MM", "a.c"]).output(), rule);
    assert_eq!(folder.portico(&["-MM", "-MP", "a.c"]).output(), format!("{rule}my\\ $$dir/\\#1.h:\n"));
    assert!(
        folder.portico(&["-MM", "-MT", "$(x)", "-MQ", "$y", "a.c"]).output().starts_with("$(x) $$y: a.c")
    );
    let all = folder.portico(&["-M", "a.c"]).output();
    assert!(all.contains("/stdio.h") && !all.contains("<portico>"), "{all}");
    folder.portico(&["-fsyntax-only", "-MMD", "-MF", "rule", "a.c"]).output();
    assert_eq!(folder.read("rule"), rule);
    folder.write("b.c", "#include \"made.h\"\n");
    assert_eq!(folder.portico(&["-MM", "-MG", "b.c"]).output(), "b.o: b.c made.h\n");
}

/// Any macro that both define has one value, but for the spelling of `double` constants.
#[test]
fn predefined_macros_agree_with_the_installed_gcc() {
    let folder = Folder::with(&[("empty.c", "")]);
    for options in
        [&["-O0"][..], &["-O2", "-std=c89", "-fPIC", "-funsigned-char"], &["-Os", "-ffast-math", "-std=c11"]]
    {
        let [ours, theirs] = [PORTICO, "gcc"].map(|compiler| {
            let text = run(folder.command(compiler, &["-dM", "-E", "empty.c"]).args(options)).output();
            let entry = |line: &str| {
                let (name, value) = line["#define ".len()..].split_once(' ').unwrap();
                let bare = value.strip_prefix("((double)").and_then(|value| value.strip_suffix("L)"));
                (name.to_owned(), bare.unwrap_or(value).to_owned())
            };
            text.lines().map(entry).collect::<BTreeMap<_, _>>()
        });
        let shared: Vec<_> =
            ours.iter().filter_map(|(name, value)| Some((name, value, theirs.get(name)?))).collect();
        let is_version_dependent = |name: &str| name.ends_with("_IS_IEC_60559__");
        let differing: Vec<_> =
            shared.iter().filter(|row| row.1 != row.2 && !is_version_dependent(row.0)).collect();
        assert!(
            shared.len() > 320 && differing.is_empty(),
            "{options:?}: {} shared, {differing:?}",
            shared.len()
        );
    }
}
