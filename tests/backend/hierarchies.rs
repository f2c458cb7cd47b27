//! Random class hierarchies, built by Portico, by g++, and half by each, must show the same sizes, offsets,
//! tables and behaviour, and define the same symbols.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::mixed::{link_and_run, machines, ours, theirs};
use crate::support::{Folder, Random, run, seeds};

const CLASSES: usize = 14;
const FUNCTIONS: usize = 5;
const FIELDS: [&str; 9] = [
    "char @",
    "char @",
    "short @",
    "int @",
    "long @",
    "int @ : 3",
    "char @[3]",
    "long double @",
    "[[no_unique_address]] short @",
];
/// Which of these keep a class from being a POD depends on the standard.
const DECLARATIONS: [&str; 6] =
    ["", "", "@() = default;", "@() = default; @(int) = delete;", "~@() = default;", "void operator=(@ &&);"];

#[derive(Clone, Default)]
struct Class {
    /// With whether each is virtual.
    bases: Vec<(usize, bool)>,
    fields: Vec<String>,
    declared: BTreeSet<usize>,
    /// Declared here or inherited.
    functions: BTreeSet<usize>,
    has_virtual_destructor: bool,
    is_dynamic: bool,
    /// Without a constructor or destructor of its own, it may be a POD.
    is_plain: bool,
    declarations: &'static str,
}

fn random_class(random: &mut Random, earlier: &[Class]) -> Class {
    let mut class = Class::default();
    for _ in 0..random.below(4).min(earlier.len()) {
        let base = random.below(earlier.len());
        if class.bases.iter().all(|known| known.0 != base) && subobjects(earlier, base) < 12 {
            class.bases.push((base, random.below(5) < 2));
        }
    }
    for index in 0..random.pick(&[0, 0, 1, 2]) {
        class.fields.push(match random.below(if earlier.is_empty() { 4 } else { 6 }) {
            4 => format!("C{} m{index}", random.below(earlier.len().min(5))),
            5 => format!("[[no_unique_address]] C{} m{index}", random.below(earlier.len().min(5))),
            _ => random.pick(&FIELDS).replace('@', &format!("m{index}")),
        });
    }
    // Overriding what several bases have gives each function one final overrider.
    for &(base, _) in &class.bases {
        for &function in &earlier[base].functions {
            if !class.functions.insert(function) {
                class.declared.insert(function);
            }
        }
    }
    for _ in 0..random.pick(&[0, 0, 1, 2]) {
        class.declared.insert(random.below(FUNCTIONS));
    }
    class.functions.extend(&class.declared);
    class.has_virtual_destructor = random.below(6) == 0;
    class.is_dynamic = class.has_virtual_destructor
        || !class.functions.is_empty()
        || class.bases.iter().any(|&(base, is_virtual)| is_virtual || earlier[base].is_dynamic);
    class.is_plain = !class.is_dynamic && random.below(2) == 0;
    class.declarations = if class.is_plain { random.pick(&DECLARATIONS) } else { "" };
    class
}

fn subobjects(classes: &[Class], class: usize) -> usize {
    1 + classes[class].bases.iter().map(|base| subobjects(classes, base.0)).sum::<usize>()
}

/// A direct base that is also an indirect one cannot be named.
fn is_ambiguous(classes: &[Class], class: usize, base: usize) -> bool {
    fn derives(classes: &[Class], class: usize, base: usize) -> bool {
        classes[class].bases.iter().any(|it| it.0 == base || derives(classes, it.0, base))
    }
    classes[class].bases.iter().any(|other| derives(classes, other.0, base))
}

fn write_class(source: &mut String, classes: &[Class], n: usize) {
    let class = &classes[n];
    let bases: Vec<_> = class
        .bases
        .iter()
        .map(|&(base, is_virtual)| format!("{}C{base}", if is_virtual { "virtual " } else { "" }))
        .collect();
    let (mut members, mut definitions, mut show) = (String::new(), String::new(), String::new());
    members += &class.declarations.replace('@', &format!("C{n}"));
    class.fields.iter().for_each(|field| write!(members, "{field}; ").unwrap());
    for function in &class.declared {
        write!(members, "virtual void f{function}(); ").unwrap();
        writeln!(definitions, "void C{n}::f{function}() {{ at(\"C{n}::f{function}\", this); }}").unwrap();
    }
    if !class.is_plain {
        write!(members, "C{n}(); {}~C{n}(); ", if class.has_virtual_destructor { "virtual " } else { "" })
            .unwrap();
        writeln!(definitions, "C{n}::C{n}() {{ show(*this); }}\nC{n}::~C{n}() {{ show(*this); }}").unwrap();
    }
    for (index, _) in class.fields.iter().enumerate().filter(|(_, field)| !field.contains(':')) {
        write!(show, "at(\"m{index}\", &c.m{index}); ").unwrap();
    }
    class.declared.iter().for_each(|function| write!(show, "c.f{function}(); ").unwrap());
    if !class.functions.is_empty() {
        show += "at(typeid(c).name(), dynamic_cast<void *>(&c)); ";
    }
    for &(base, _) in class.bases.iter().filter(|base| !is_ambiguous(classes, n, base.0)) {
        write!(show, "show(static_cast<C{base} &>(c)); ").unwrap();
    }
    let colon = if bases.is_empty() { "" } else { ":" };
    writeln!(source, "struct C{n} {colon} {} {{ {members}}};\nvoid show(C{n} &);", bases.join(", ")).unwrap();
    writeln!(
        source,
        "#if HALF != {}\n{definitions}void show(C{n} &c) {{ at(\"C{n}\", &c); {show}}}\n#endif",
        n % 2
    )
    .unwrap();
}

fn program(seed: u64) -> String {
    let (mut random, mut classes) = (Random(seed), Vec::new());
    let mut source = String::from(
        "extern \"C\" int printf(const char *, ...);
namespace std { struct type_info { virtual ~type_info(); const char *text; const char *name() const { return text; } }; }
inline void *operator new(decltype(sizeof 0), void *place) { return place; }
extern char room[];
static void at(const char *what, const void *where) { printf(\"%s at %d\\n\", what, int((const char *)where - room)); }
",
    );
    let mut uses = String::new();
    for n in 0..CLASSES {
        classes.push(random_class(&mut random, &classes));
        write_class(&mut source, &classes, n);
        writeln!(
            uses,
            "  printf(\"C{n} takes %d, aligned to %d\\n\", int(sizeof(C{n})), int(alignof(C{n})));"
        )
        .unwrap();
        writeln!(uses, "  {{ C{n} *c = new (room) C{n}; show(*c); c->~C{n}(); }}").unwrap();
    }
    format!("{source}#if HALF != 0\nalignas(16) char room[1 << 20];\nint main() {{\n{uses}}}\n#endif\n")
}

/// The external symbols that an object defines, with the size and the contents of each table.
fn symbols(folder: &Folder, triple: &str, object: &str) -> BTreeSet<String> {
    let listed =
        run(&mut folder.command(&format!("{triple}-nm"), &["-gP", "--defined-only", object])).output();
    let relocations = run(&mut folder.command(&format!("{triple}-objdump"), &["-r", object])).output();
    let contents = |name: &str| {
        let section = relocations.split("\n\n").find(|section| section.contains(&format!(".{name}]:")));
        let rows = section.into_iter().flat_map(|section| section.lines().filter(|row| row.starts_with('0')));
        rows.map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect::<BTreeSet<_>>()
    };
    let describe = |row: &str| match row.split(' ').collect::<Vec<_>>()[..] {
        [name, _, _, size] if ["_ZTV", "_ZTT", "_ZTC", "_ZTI"].iter().any(|it| name.starts_with(it)) => {
            Some(format!("{name} {size} {:?}", contents(name)))
        }
        // Which inline functions are emitted is up to each compiler.
        [name, "T", ..] if name.starts_with("_Z") => Some(name.into()),
        _ => None,
    };
    listed.lines().filter_map(describe).collect()
}

fn assert_agrees(triple: &str, seed: u64) {
    let folder = Folder::with(&[("a.cpp", &program(seed))]);
    let kept = format!("{}/hierarchy.cpp", env!("CARGO_TARGET_TMPDIR"));
    std::fs::copy(folder.path("a.cpp"), &kept).unwrap();
    let standard = if seed.is_multiple_of(3) { "-std=gnu++17" } else { "-std=gnu++20" };
    let build = |their_half: &str, our_flags: &[&str]| {
        run(theirs(&folder, triple).args([
            "-c",
            "-w",
            "a.cpp",
            "-o",
            "theirs.o",
            "-fdata-sections",
            standard,
            their_half,
        ]))
        .output();
        run(ours(&folder, triple).args(["-c", "-w", standard, "a.cpp", "-o", "ours.o"]).args(our_flags))
            .output();
    };
    build("-DHALF=2", &["-DHALF=2"]);
    let expected = link_and_run(&folder, triple, &["theirs.o"]).unwrap();
    let assert_same = |objects: &[&str]| {
        let found = link_and_run(&folder, triple, objects).unwrap_or_else(|failure| failure);
        let difference =
            found.lines().zip(expected.lines()).enumerate().find(|(_, lines)| lines.0 != lines.1);
        assert!(found == expected, "{triple}, seed {seed}, {objects:?} of {kept}: {difference:?}");
    };
    assert_same(&["ours.o"]);
    let [ours, theirs] = ["ours.o", "theirs.o"].map(|object| symbols(&folder, triple, object));
    let extra: Vec<_> = ours.difference(&theirs).collect();
    // Without a key function, GCC also emits a VTT that nothing uses.
    let missing: Vec<_> = theirs.difference(&ours).filter(|it| !it.starts_with("_ZTT")).collect();
    assert!(
        extra.is_empty() && missing.is_empty(),
        "{triple}, seed {seed}, {kept}: only ours {extra:#?}, only theirs {missing:#?}"
    );

    let halves = ["-DHALF=0", "-DHALF=1"];
    build(halves[seed as usize % 2], &[halves[1 - seed as usize % 2], "-O2"]);
    assert_same(&["ours.o", "theirs.o"]);
}

#[test]
fn hierarchies_agree_with_gcc() {
    for (machine, triple) in (0..).zip(machines()) {
        seeds(if machine == 0 { 3 } else { 1 }).for_each(|seed| assert_agrees(triple, 1000 * machine + seed));
    }
}
