//! Seeded properties of the preprocessor and the front end.

use std::ffi::OsString;

use portico_frontend::{CommandLine, Input, Options, Source, SourceKind};
use portico_preprocess::PrintOptions;

use crate::support::{Folder, Random, project_root, run, seeds, source_files};

fn options(arguments: &[&str]) -> Options {
    CommandLine::parse(arguments.iter().map(OsString::from)).unwrap().options
}

fn source(text: &[u8]) -> Source {
    Source { input: Input::Buffer { name: b"a.c".into(), bytes: text.into() }, kind: SourceKind::C }
}

/// `None` if there are errors.
fn preprocess(text: &str, options: &Options) -> Option<String> {
    let (mut output, print) =
        (Vec::new(), PrintOptions { omits_line_markers: true, ..PrintOptions::default() });
    let result = options.preprocess(source(text.as_bytes()), print, &mut output).unwrap();
    (result.compilation.diagnostics.error_count() == 0).then(|| String::from_utf8(output).unwrap())
}

/// Words and single punctuation characters, so that only the spacing of punctuation is lost.
fn pieces(text: &str) -> Vec<String> {
    let spaced = |c: char| if c.is_alphanumeric() { c.to_string() } else { format!(" {c} ") };
    text.chars().map(spaced).collect::<String>().split_whitespace().map(String::from).collect()
}

fn macro_text(random: &mut Random, leaves: &[&str], depth: usize) -> String {
    let item = |random: &mut Random| {
        let inner = |random: &mut Random| macro_text(random, leaves, depth - 1);
        match random.below(if depth == 0 { 1 } else { 7 }) {
            0..3 => random.pick(leaves).to_owned(),
            3 => format!("({})", inner(random)),
            4 => format!("{}({})", random.pick(&["F", "G", "A"]), inner(random)),
            5 => format!("H({}, {})", inner(random), inner(random)),
            _ => format!("V({}, {})", inner(random), inner(random)),
        }
    };
    (0..random.below(4)).map(|_| item(random)).collect::<Vec<_>>().join(" ")
}

/// Macros that refer to each other in any way, and some uses of them.
fn macro_program(random: &mut Random) -> String {
    let names = ["A", "B", "F", "G", "n", "1"];
    let mut text = String::new();
    for (head, own) in [
        ("A", &["n ## 1"][..]),
        ("B", &[]),
        ("F(x)", &["x", "x", "x ## 1"]),
        ("G(x)", &["x", "[#x]"]),
        ("H(x, y)", &["x", "y", "x ## y"]),
        ("V(x, ...)", &["x", "__VA_ARGS__", "n __VA_OPT__(+)"]),
    ] {
        text += &format!("#define {head} {}\n", macro_text(random, &[&names, own].concat(), 1));
    }
    text + &macro_text(random, &names, 3) + " ;\n"
}

#[test]
fn macros_expand_as_in_gcc() {
    let (folder, options) = (Folder::new(), options(&["-nostdinc", "-undef"]));
    let mut compared = 0;
    for seed in seeds(150) {
        let text = macro_program(&mut Random(seed));
        folder.write("a.c", &text);
        let theirs = run(&mut folder.command("gcc", &["-E", "-P", "-nostdinc", "a.c"]));
        let theirs = (theirs.status == Some(0)).then(|| pieces(&theirs.stdout));
        compared += usize::from(theirs.is_some());
        assert_eq!(preprocess(&text, &options).as_deref().map(pieces), theirs, "seed {seed}:\n{text}");
    }
    assert!(compared > 50, "only {compared} programs were valid");
}

#[test]
fn splices_and_line_ends_change_no_token() {
    let options = options(&["-nostdinc", "-undef", "-trigraphs"]);
    for seed in seeds(300) {
        let mut random = Random(seed);
        let text = macro_program(&mut random) + "/* c */ a <<= 1e+5 ... \"s\\\\\" %:%: // d\n";
        let mangle = |c| match c {
            '\n' => random.pick(&["\n", "\r\n"]).to_owned(),
            _ => format!("{}{c}", random.pick(&["", "", "", "", "\\\n", "\\\r\n", "??/\n"])),
        };
        let mangled: String = text.chars().map(mangle).collect();
        let [clean, spliced] =
            [&text, &mangled].map(|text| preprocess(text, &options).as_deref().map(pieces));
        assert_eq!(clean, spliced, "seed {seed}:\n{mangled}");
    }
}

/// With `-C`, every token is printed by itself.
#[test]
fn plain_text_is_copied_as_its_tokens_are_printed() {
    const MACROS: &str = "#define M +\n#define E\n#define F(x) x-\n#define P(a, b) a##b\n";
    const PIECES: &str = "a|bb|M|E|F(|F (|)|,|P(a,1)| |  |\t|\n|\n  |\n\n\n\n\n\n\n|\\\n|\r\n|\x0c|+|-|.|<|:|% |a%:|a#|\n%:undef Q\n|/ |*|=|>|1|1e|.5| 'c'|\"s\"|L| \
        R\"(a\nb)\"|$|é|@|and|a_word_of_more_than_16|((((((((((((((((((|;|\n#if 0\nx\n#endif\n|\n#line 50\n|_Pragma(\"x\")|__LINE__|\
        \n                    | /*c*/ | //c\n| /*\n*/\n";
    let (pieces, options): (Vec<_>, _) = (PIECES.split('|').collect(), options(&["-nostdinc", "-undef"]));
    for seed in seeds(1000) {
        let mut random = Random(seed);
        let some: Vec<_> = (0..20).map(|_| random.pick(&pieces)).chain([" ", "\n", "a"]).collect();
        let text = MACROS.to_owned() + &(0..100).map(|_| random.pick(&some)).collect::<String>();
        let blanked = text.replace("/*c*/", "     ").replace("//c", "   ").replace("/*\n*/", "  \n  ");
        let (kind, omits_line_markers) =
            (random.pick(&[SourceKind::C, SourceKind::Cxx]), random.below(3) == 0);
        let [copied, printed] = [(&text, false), (&blanked, true)].map(|(text, keeps_comments)| {
            let (mut output, print) =
                (Vec::new(), PrintOptions { omits_line_markers, keeps_comments, ..PrintOptions::default() });
            options.preprocess(Source { kind, ..source(text.as_bytes()) }, print, &mut output).unwrap();
            String::from_utf8(output).unwrap()
        });
        assert_eq!(copied, printed, "seed {seed}:\n{text}");
    }
}

fn condition(random: &mut Random, depth: usize) -> String {
    let operand = |random: &mut Random| condition(random, depth - 1);
    match random.below(if depth == 0 { 1 } else { 8 }) {
        0 => random
            .pick(&[
                "0",
                "1",
                "7",
                "3u",
                "63",
                "64",
                "0x7fffffffffffffff",
                "0xffffffffffffffff",
                "'\\377'",
                "X",
            ])
            .into(),
        1 => format!("{} {}", random.pick(&["-", "~", "!", "+"]), operand(random)),
        2 => format!("({})", operand(random)),
        3 => format!("{} ? {} : {}", operand(random), operand(random), operand(random)),
        4 => format!("({} {} (({}) | 1))", operand(random), random.pick(&["/", "%"]), operand(random)),
        _ => {
            let operators = ["+", "-", "*", "<<", ">>", "<", ">=", "==", "!=", "&", "|", "^", "&&", "||"];
            format!("{} {} {}", operand(random), random.pick(&operators), operand(random))
        }
    }
}

#[test]
fn conditions_evaluate_as_in_gcc() {
    let mut text = String::new();
    for seed in seeds(1000) {
        let value = condition(&mut Random(seed), 4);
        for (index, test) in ["", "< 0", "& 1", "% 251 > 125"].iter().enumerate() {
            text += &format!("#if ({value}) {test}\nseed{seed}test{index}\n#endif\n");
        }
    }
    let folder = Folder::with(&[("a.c", &text)]);
    let theirs = pieces(&run(&mut folder.command("gcc", &["-E", "-P", "-w", "a.c"])).output());
    let ours = pieces(&preprocess(&text, &options(&["-w"])).unwrap());
    assert_eq!(ours.iter().zip(&theirs).find(|(ours, theirs)| ours != theirs), None);
    assert_eq!(ours.len(), theirs.len());
}

/// The project's own cases, damaged, are checked or refused; what is accepted passes both verifiers.
#[test]
fn damaged_sources_never_crash() {
    const INSERTS: [&str; 24] = [
        "(",
        ")",
        "{",
        "}",
        "[",
        "]",
        ";",
        ",",
        "*",
        "=",
        "\"",
        "'",
        "\\",
        "\n#",
        "##",
        "/*",
        "\n",
        " int ",
        " struct ",
        " 0 ",
        " x ",
        "...",
        "é",
        "\n#endif\n",
    ];
    let (paths, options) = (source_files(&project_root().join("tests")), options(&["--verify-il"]));
    for seed in seeds(400) {
        let mut random = Random(seed);
        let path = &paths[random.below(paths.len())];
        let mut text = std::fs::read(path).unwrap();
        for _ in 0..=random.below(3) {
            let start = random.below(text.len() + 1);
            let end = (start + random.pick(&[0, 0, 1, 3, 20])).min(text.len());
            text.splice(start..end, if random.below(2) == 0 { "" } else { random.pick(&INSERTS) }.bytes());
        }
        let messages = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            let mut parsed = options.parse(source(&text));
            options.lower(&mut parsed);
            let compilation = &parsed.unit.compilation;
            compilation.render(compilation.diagnostics.all(), options.rendering)
        }));
        let fault = messages.map_or(Some("a panic".into()), |text| {
            text.lines().find(|line| line.contains("internal error")).map(String::from)
        });
        if let Some(fault) = fault {
            let kept = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("damaged.c");
            std::fs::write(&kept, text).unwrap();
            panic!("seed {seed} gave {fault}; the input is in {}", kept.display());
        }
    }
}
