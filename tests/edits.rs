//! The cases in `edits/`: each is changed as its comments say, and then run as source and as an object.

use portico_base::{Id, Pos};
use portico_frontend::{Anchor, CommandLine, Edit, Input, Parsed, Side, Source, SourceKind, SourceOptions};
use portico_il::{Entity, ExprFlags, ExprKind, Linkage, Unit};

use crate::cases::{Case, Verdict, compare_lines, judge_all};
use crate::support::{Folder, Random, limited, project_root, run, seeds, source_files};

/// The line of a case that an edit is written on.
struct Line<'a> {
    unit: &'a Unit,
    path: &'a [u8],
    number: usize,
    text: &'a str,
}

impl Line<'_> {
    fn column(&self, pos: Pos) -> Option<usize> {
        let sources = &self.unit.compilation.sources;
        let place = sources.locate(pos).filter(|place| sources.file_name(place.file) == self.path)?;
        (place.line as usize == self.number).then_some(place.column as usize - 1)
    }

    /// The function that is defined here, or else the statement or declaration that starts first.
    fn anchor(&self) -> Option<Anchor> {
        let unit = self.unit;
        let function =
            unit.functions.iter().find(|(_, it)| it.body.is_some() && self.column(it.pos).is_some());
        let statement = unit
            .stmts
            .iter()
            .filter_map(|(id, it)| Some((self.column(it.span.first)?, id)))
            .min_by_key(|it| it.0);
        let declaration =
            unit.declarations.iter().filter_map(|(id, it)| Some((self.column(it.span.first)?, id))).min();
        let statement =
            statement.map(|(_, id)| Anchor::Stmt(id)).or(declaration.map(|(_, id)| Anchor::Declaration(id)));
        function.map(|(id, _)| Anchor::Function(id)).or(statement)
    }

    /// The outermost expression whose operator, or only token, is at the first `text` of the line.
    fn replacement(&self, text: &str) -> Option<Edit> {
        let column = self.text.find(text);
        let mut exprs = self.unit.exprs.iter().filter(|(_, it)| self.column(it.pos) == column);
        let written = exprs.rfind(|(_, it)| {
            !it.flags.contains(ExprFlags::IMPLICIT)
                && !matches!(it.kind, ExprKind::Construct { .. } | ExprKind::Unresolved(_))
        });
        written.map(|(id, _)| Edit::Replace(id))
    }

    fn renaming(&self, name: &str) -> Option<Edit> {
        let unit = self.unit;
        let is_it = |(symbol, pos): (Option<_>, _)| {
            symbol.is_some_and(|symbol| unit.text(symbol) == name) && self.column(pos).is_some()
        };
        let decl =
            unit.decls.as_slice().iter().find(|decl| is_it((decl.name, decl.pos))).map(|decl| decl.entity);
        let mut others =
            unit.namespaces.ids().map(Entity::Namespace).chain(unit.variables.ids().map(Entity::Variable));
        let label = unit.labels.iter().find(|(_, label)| is_it((Some(label.name), label.pos)));
        let entity = decl.or_else(|| others.find(|&entity| is_it(unit.name_and_pos(entity))));
        entity.map(Edit::Rename).or(label.map(|(id, _)| Edit::RenameLabel(id)))
    }

    fn edit<'t>(&self, key: &str, text: &'t str) -> Option<(Option<Edit>, &'t str)> {
        let insert = |anchor: Option<Anchor>, side| (anchor.map(|anchor| Edit::Insert(anchor, side)), text);
        Some(match (key, text.split_once(" => ")) {
            ("before", _) => insert(self.anchor(), Side::Before),
            ("after", _) => insert(self.anchor(), Side::After),
            ("start", _) => insert(self.anchor(), Side::Start),
            ("end", _) => insert(self.anchor(), Side::End),
            ("unit-start", _) => insert(Some(Anchor::Unit), Side::Start),
            ("unit-end", _) => insert(Some(Anchor::Unit), Side::End),
            ("replace", Some((old, new))) => (self.replacement(old), new),
            ("rename", Some((old, new))) => (self.renaming(old), new),
            _ => return None,
        })
    }
}

fn runs_as_expected(case: &Case, folder: &Folder, compiler: &str, file: &str) -> Verdict {
    let built = run(folder.command(compiler, &["-w", file, "-o", "program"]).args(case.texts("flags")));
    if built.status != Some(0) {
        return Err(format!("building {file}: {}", built.stderr));
    }
    let printed = run(&mut limited(folder.path("program"))).output();
    compare_lines(file, &case.texts("stdout"), &printed.lines().collect::<Vec<_>>())
}

fn judge(case: &Case) -> Verdict {
    let (path, text) = (case.path.to_str().unwrap().as_bytes(), std::fs::read_to_string(&case.path).unwrap());
    let kind = SourceKind::of_path(path).unwrap();
    let options = CommandLine::parse(case.texts("flags").into_iter().map(Into::into)).unwrap().options;
    let (mut parsed, mut reader): (Parsed, _) =
        options.parse_with_reader(Source { input: Input::File(path.into()), kind });
    let mut edits = Vec::new();
    for (number, key, comment) in &case.comments {
        let (wanted, refusal) =
            comment.split_once(" !! ").map_or((comment.as_str(), None), |(edit, why)| (edit, Some(why)));
        let line =
            Line { unit: &parsed.unit, path, number: *number, text: text.lines().nth(number - 1).unwrap() };
        if let Some((edit, text)) = line.edit(key, wanted) {
            edits.push((number, edit.ok_or(format!("line {number}: nothing to {key}"))?, text, refusal));
        }
    }
    let mut problems = Vec::new();
    for (number, edit, text, refusal) in edits {
        match (parsed.edit(&mut reader, edit, text.as_bytes()), refusal) {
            (Ok(_), None) => {}
            (Err(message), Some(refusal)) if message.contains(refusal) => {}
            (outcome, _) => {
                problems.push(format!("line {number}: {text}: wanted {refusal:?}, got {outcome:?}"))
            }
        }
    }
    let source = parsed.source_text(&reader, SourceOptions { keeps_includes: true, defines_macros: false });
    let Some(source) = source.filter(|_| problems.is_empty()) else {
        problems.extend(parsed.unit.compilation.diagnostics.all().iter().map(|it| it.message.clone()));
        return Err(problems.join("\n"));
    };
    let folder = Folder::new();
    folder.write(case.name(), &source);
    let shown = |problem| format!("{problem}\n{}", String::from_utf8_lossy(&source));
    runs_as_expected(case, &folder, if kind == SourceKind::C { "gcc" } else { "g++" }, case.name())
        .map_err(shown)?;
    if cfg!(feature = "llvm") {
        folder.write("edited.pil", parsed.il_file(&reader).unwrap());
        runs_as_expected(case, &folder, crate::support::PORTICO, "edited.pil")?;
    }
    Ok(())
}

#[test]
fn edited_programs() {
    judge_all("edits", judge);
}

/// An edit that changes nothing that the program can see, or text that is wrong.
fn harmless_edit(
    unit: &Unit,
    random: &mut Random,
    number: usize,
    shows_names: bool,
) -> Option<(Edit, String)> {
    let is_own = |pos| !unit.compilation.sources.is_in_system_header(pos);
    match random.below(3) {
        0 => {
            let own: Vec<_> =
                unit.stmts.iter().filter(|(_, it)| is_own(it.span.first)).map(|(id, _)| id).collect();
            let edit = Edit::Insert(
                Anchor::Stmt(random.pick(&own)),
                random.pick(&[Side::Before, Side::After, Side::Start, Side::End]),
            );
            let texts = [
                "(void)0;",
                "int @ = 1; @++;",
                "{ static struct { int a; } @; if (@.a) __builtin_trap(); }",
                "int @ = ;",
                "struct @ { unknown a; };",
            ];
            Some((edit, random.pick(&texts).replace('@', &format!("added_{number}"))))
        }
        1 => {
            let constants =
                unit.exprs.iter().filter(|(_, it)| is_own(it.pos)).filter_map(|(id, it)| match it.kind {
                    ExprKind::Integer { spelling, .. } | ExprKind::Float { spelling, .. }
                        if spelling.index() > 0 =>
                    {
                        Some((id, spelling))
                    }
                    _ => None,
                });
            let (id, spelling) = random.pick(&constants.collect::<Vec<_>>());
            Some((Edit::Replace(id), format!("1 ? {0} : {0}", unit.text(spelling))))
        }
        _ => {
            let own: Vec<_> =
                unit.decls.as_slice().iter().filter(|it| is_own(it.pos)).map(|it| it.entity).collect();
            let entity = random.pick(&own);
            let is_unseen = match entity {
                Entity::Variable(id) => unit[id].linkage != Linkage::External,
                Entity::Function(id) => unit[id].linkage == Linkage::Internal && !shows_names,
                Entity::Field(_) => true,
                _ => !shows_names,
            };
            is_unseen.then(|| (Edit::Rename(entity), format!("renamed_{number}")))
        }
    }
}

#[test]
fn harmless_edits_change_no_behaviour() {
    let mut paths = source_files(&project_root().join("tests/run"));
    let text_of =
        |path: &std::path::PathBuf| String::from_utf8_lossy(&std::fs::read(path).unwrap()).into_owned();
    paths.retain(|path| {
        !["flags:", "asm", "_BitInt", "missing"].iter().any(|word| text_of(path).contains(word))
    });
    for seed in seeds(4) {
        let mut random = Random(seed);
        let path = &paths[random.below(paths.len())];
        let shows_names = ["__func__", "FUNCTION", "typeid"].iter().any(|word| text_of(path).contains(word));
        let (name, options) = (
            path.to_str().unwrap().as_bytes(),
            CommandLine::parse(["-fno-defer-bodies".into()]).unwrap().options,
        );
        let kind = SourceKind::of_path(name).unwrap();
        let (mut parsed, mut reader) =
            options.parse_with_reader(Source { input: Input::File(name.into()), kind });
        let mut done = 0;
        for number in 0..150 {
            if let Some((edit, text)) = harmless_edit(&parsed.unit, &mut random, number, shows_names) {
                done += usize::from(parsed.edit(&mut reader, edit, text.as_bytes()).is_ok());
            }
        }
        let source =
            parsed.source_text(&reader, SourceOptions { keeps_includes: true, defines_macros: false });
        let problems: Vec<_> =
            parsed.unit.compilation.diagnostics.all().iter().map(|it| &it.message).collect();
        assert!(source.is_some() && done > 0, "seed {seed}, {path:?}: {problems:?}");
        let (folder, file) = (Folder::new(), if kind == SourceKind::C { "edited.c" } else { "edited.cpp" });
        folder.write(file, source.unwrap());
        folder.write("edited.pil", parsed.il_file(&reader).unwrap());
        for input in [file, "edited.pil"] {
            let ran = folder.portico(&[
                "-w",
                "--verify-il",
                input,
                "-lm",
                if cfg!(feature = "llvm") { "-oprogram" } else { "--emit=lowered-il" },
            ]);
            assert!(ran.status == Some(0), "seed {seed}, {path:?}, {input}: {}", ran.stderr);
            if cfg!(feature = "llvm") {
                let ran = run(limited(folder.path("program")).current_dir(folder.path("")));
                assert!(ran.status == Some(0), "seed {seed}, {path:?}, {input}: {ran:?}");
            }
        }
    }
}

#[test]
fn text_sees_the_headers_that_the_command_line_includes() {
    let folder =
        Folder::with(&[("first.h", "enum { EARLY = 4 };\n"), ("main.c", "int main(void) {}\nint late;\n")]);
    let path = |name| folder.path(name).into_os_string();
    for is_precompiled in [false, true] {
        if is_precompiled {
            folder.portico(&["-x", "c-header", path("first.h").to_str().unwrap()]).output();
        }
        let options = CommandLine::parse(["-Werror=invalid-pch".into(), "-include".into(), path("first.h")])
            .unwrap()
            .options;
        let input = Input::File(path("main.c").into_encoded_bytes());
        let (mut parsed, mut reader) = options.parse_with_reader(Source { input, kind: SourceKind::C });
        let main = parsed.unit.functions.ids().next_back().unwrap();
        let edit = Edit::Insert(Anchor::Function(main), Side::Start);
        assert!(parsed.edit(&mut reader, edit, b"return late;").unwrap_err().contains("'late'"));
        parsed.edit(&mut reader, edit, b"return EARLY;").unwrap();
        folder.write("edited.c", parsed.source_text(&reader, SourceOptions::default()).unwrap());
        run(&mut folder.command("gcc", &["edited.c"])).output();
        assert_eq!(run(&mut limited(folder.path("a.out"))).status, Some(4));
    }
}
