//! A file as people really save it is the same program as a clean one.

use crate::support::Folder;

const CLEAN: &str = "#define SUM(a, b) \\\n  a + b\n// a comment, é\nconst char *größe = \"é\\\nx\";\nint line = SUM(__LINE__, 1);\n";

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|character| u8::try_from(character).unwrap()).collect()
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    let marked = format!("\u{feff}{CLEAN}");
    let variants: [(&str, Vec<u8>, &[&str]); 9] = [
        ("clean", CLEAN.into(), &[]),
        ("byte order mark", marked.clone().into(), &[]),
        ("CRLF", CLEAN.replace('\n', "\r\n").into(), &[]),
        ("CR", CLEAN.replace('\n', "\r").into(), &[]),
        ("no final newline", CLEAN.trim_end().into(), &[]),
        ("trailing blanks", CLEAN.replace('\n', " \t\n").into(), &[]),
        ("UTF-16LE", utf16(&marked.replace('\n', "\r\n"), u16::to_le_bytes), &[]),
        ("UTF-16BE", utf16(&marked, u16::to_be_bytes), &[]),
        ("Latin-1", latin1(CLEAN), &["-finput-charset=ISO-8859-1"]),
    ];
    let mut programs = Vec::new();
    for (name, bytes, options) in variants {
        let folder = Folder::with(&[("main.c", "#include \"my folder/a b.c\"\n")]);
        folder.write("my folder/a b.c", bytes);
        for input in ["my folder/a b.c", "main.c"] {
            let text = folder.portico(&[&["-E", "-P", input], options].concat()).output();
            assert_eq!(text, "const char *größe = \"éx\";\nint line = 6 + 1;\n", "{name}");
        }
        programs.push(folder.portico(&[&["--emit=il", "main.c"], options].concat()).output());
    }
    assert!(programs[0].contains("größe") && programs.iter().all(|program| *program == programs[0]));
}

#[test]
fn latin1_bytes_pass_through_comments_and_strings() {
    let folder = Folder::new();
    folder.write("a.c", latin1("/* é */ _Static_assert(sizeof \"é\" == 2 && 'é' == (char)0xe9, \"\");"));
    folder.portico(&["-fsyntax-only", "a.c"]).output();
}

#[test]
fn what_cannot_be_read_names_the_cause() {
    let folder = Folder::new();
    folder.write("unmarked.c", utf16("int x;\n", u16::to_le_bytes));
    folder.portico(&["-fsyntax-only", "unmarked.c"]).assert_refused("UTF-16");
    folder.portico(&["-fsyntax-only", "-finput-charset=UTF-16LE", "unmarked.c"]).output();
    folder.write("cut.c", [0xff, 0xfe, b'i']);
    folder.portico(&["-fsyntax-only", "cut.c"]).assert_refused("not valid UTF-16LE");
    folder.write("wide.c", latin1("int size = sizeof L\"é\";"));
    folder.portico(&["-fsyntax-only", "wide.c"]).assert_refused("-finput-charset");
}
