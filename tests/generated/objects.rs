//! Records are laid out, and initialised, as GCC does it.

use super::assert_agrees_with_gcc;
use crate::support::{Random, seeds};

const PRELUDE: &str = r#"
int printf(const char *, ...);
typedef int loose __attribute__((aligned(1)));
typedef short strict __attribute__((aligned(8)));
typedef short lanes __attribute__((vector_size(8)));
enum __attribute__((packed)) tiny { TINY = 200 };
static void dump(const char *name, const void *object, unsigned long size) {
    printf("%s", name);
    for (unsigned long i = 0; i < size; i++) printf(" %02x", ((const unsigned char *)object)[i]);
    printf("\n");
}
"#;

const BIT_FIELD_TYPES: &[(&str, usize)] = &[
    ("_Bool", 1),
    ("char", 8),
    ("unsigned short", 16),
    ("int", 32),
    ("unsigned", 32),
    ("long long", 64),
    ("__int128", 128),
    ("enum tiny", 8),
    ("loose", 32),
    ("strict", 16),
];
const MEMBER_TYPES: &[&str] =
    &["char", "short", "int", "double", "long double", "void *", "loose", "lanes", "_Atomic float _Complex"];

fn attribute(random: &mut Random, rarity: usize) -> String {
    let aligned = format!("aligned({})", 1 << random.below(5));
    match random.below(rarity) {
        0 => "__attribute__((packed))".into(),
        1 => format!("__attribute__(({aligned}))"),
        2 => format!("__attribute__((packed, {aligned}))"),
        _ => String::new(),
    }
}

/// The definition of type `T{index}`, and statements that print its layout.
fn layout_case(random: &mut Random, index: usize) -> (String, String) {
    let mut members = String::new();
    let mut report = format!("printf(\"T{index} %zu %zu\\n\", sizeof(T{index}), _Alignof(T{index}));\n");
    for member in 0..random.below(8) {
        let attribute = attribute(random, 20);
        if random.below(2) == 0 {
            let (ty, most) = random.pick(BIT_FIELD_TYPES);
            let width = if random.below(3) == 0 {
                random.pick(&[0, 8, 16, 32, 64]).min(most)
            } else {
                random.below(most + 1)
            };
            if width == 0 || random.below(6) == 0 {
                members += &format!("{ty} : {width} {attribute}; ");
                continue;
            }
            members += &format!("{ty} m{member} : {width} {attribute}; ");
            report += &format!(
                "{{ static T{index} t = {{.m{member} = -3}}; dump(\"T{index}.m{member}\", &t, sizeof t); }}\n"
            );
        } else {
            let nested = format!("T{}", random.below(index.clamp(1, 8)));
            let ty = if index > 0 && random.below(6) == 0 { &nested } else { random.pick(MEMBER_TYPES) };
            members += &format!("{ty} m{member}{} {attribute}; ", random.pick(&["", "", "", "[0]", "[3]"]));
            report +=
                &format!("printf(\"T{index}.m{member} %zu\\n\", __builtin_offsetof(T{index}, m{member}));\n");
        }
    }
    let pack = random.pick(&["", "", "", "", "", "1", "2", "4", "8"]);
    let kind = random.pick(&["struct", "struct", "struct", "union", "struct __attribute__((ms_struct))"]);
    (
        format!("#pragma pack({pack})\ntypedef {kind} {{ {members}}} {} T{index};\n", attribute(random, 12)),
        report,
    )
}

#[test]
fn layouts_agree_with_gcc() {
    for seed in seeds(3) {
        let mut random = Random(seed);
        let (types, reports): (String, String) =
            (0..150).map(|index| layout_case(&mut random, index)).unzip();
        assert_agrees_with_gcc(seed, &format!("{PRELUDE}{types}int main(void) {{\n{reports}}}\n"));
    }
}

/// A type without padding, so that every byte of an automatic object has a value.
enum Shape {
    Int,
    Text(usize),
    Bits,
    Array(Box<Shape>, usize),
    Record(Vec<Shape>),
}

impl Shape {
    fn new(random: &mut Random, depth: u32) -> Self {
        match random.below(if depth == 0 { 4 } else { 12 }) {
            0 | 1 => Self::Int,
            2 => Self::Text(random.pick(&[4, 8, 120])),
            3 => Self::Bits,
            4..8 => Self::Array(Box::new(Self::new(random, depth - 1)), random.pick(&[1, 3, 9, 40])),
            _ => Self::Record((0..=random.below(5)).map(|_| Self::new(random, depth - 1)).collect()),
        }
    }

    fn declaration(&self, name: &str) -> String {
        match self {
            Self::Int => format!("int {name}"),
            Self::Text(length) => format!("char {name}[{length}]"),
            Self::Bits => format!("struct {{ int m0 : 3; unsigned m1 : 18; int m2 : 11; }} {name}"),
            Self::Array(element, length) => element.declaration(&format!("{name}[{length}]")),
            Self::Record(members) => {
                let member =
                    |(index, member): (usize, &Self)| member.declaration(&format!("m{index}")) + "; ";
                format!("struct {{ {}}} {name}", members.iter().enumerate().map(member).collect::<String>())
            }
        }
    }

    /// `V` marks the values that an automatic object gets at run time.
    fn initializer(&self, random: &mut Random) -> String {
        let items: Vec<_> = match self {
            Self::Int if random.below(12) == 0 => return format!("V({})", random.below(1000)),
            Self::Int => return random.below(4).wrapping_mul(random.below(1000)).to_string(),
            Self::Text(_) => return random.pick(&["\"\"", "\"ab\"", "\"abcd\"", "{1, [3] = 2}"]).into(),
            Self::Bits => (0..=random.below(3)).map(|_| Self::Int.initializer(random)).collect(),
            Self::Array(element, length) if random.below(2) == 0 => {
                (0..=random.below(*length)).map(|_| element.initializer(random)).collect()
            }
            _ => (0..=random.below(6)).map(|_| self.designated(random)).collect(),
        };
        format!("{{{}}}", items.join(", "))
    }

    fn designated(&self, random: &mut Random) -> String {
        let (step, part) = match self {
            Self::Int => return format!(" = {}", self.initializer(random)),
            Self::Text(length) => (format!("[{}]", random.below(*length)), &Self::Int),
            Self::Bits => (format!(".m{}", random.below(3)), &Self::Int),
            Self::Array(element, length) => {
                let first = random.below(*length);
                let last = if random.below(3) == 0 { first + random.below(length - first) } else { first };
                // GCC shares one list among the elements of a range, and a later designator then changes them all.
                let is_range = last > first && matches!(**element, Self::Int);
                (if is_range { format!("[{first} ... {last}]") } else { format!("[{first}]") }, &**element)
            }
            Self::Record(members) => {
                let index = random.below(members.len());
                (format!(".m{index}"), &members[index])
            }
        };
        step + &if random.below(2) == 0 {
            part.designated(random)
        } else {
            format!(" = {}", part.initializer(random))
        }
    }
}

#[test]
fn initializers_agree_with_gcc() {
    for seed in seeds(2) {
        let mut random = Random(seed);
        let (mut functions, mut calls) = (String::from("volatile int zero;\n"), String::new());
        for index in 0..30 {
            let shape = Shape::Record(vec![Shape::new(&mut random, 2), Shape::new(&mut random, 2)]);
            let (declaration, init) = (shape.declaration("t"), shape.initializer(&mut random));
            let body = format!("{declaration} = {init}; dump(\"f{index}\", &t, sizeof t);");
            functions += &format!(
                "void f{index}(void) {{\n#define V(n) n\n{{ static {body} }}\n#undef V\n\
                 #define V(n) (zero + n)\n{{ {body} }}\n#undef V\n}}\n"
            );
            calls += &format!("f{index}(); ");
        }
        assert_agrees_with_gcc(seed, &format!("{PRELUDE}{functions}int main(void) {{ {calls}}}\n"));
    }
}
