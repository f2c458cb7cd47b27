//! Every x86 intrinsic gives what GCC's does, on seeded operands.

use std::collections::HashSet;
use std::fmt::Write;

use crate::cases::compare_lines;
use crate::support::{Folder, compiler, limited, project_root, run, seeds};

/// Parts of the names whose results depend on more than their operands, or that a process may not run.
const UNREPEATABLE: &str = "portico undefined 128_ps256 128_pd256 castsi128_si256 csr rdtsc rdpmc rdpid rdrand \
    rdseed eflags monitor mwait save rstor xsetbv xgetbv base_u _xbegin _xend _xtest clwb clflushopt";

struct Call {
    features: String,
    /// The result, and then the operands.
    types: Vec<String>,
    name: String,
    constant: String,
}

fn calls_with_constants() -> Vec<Call> {
    let mut calls = Vec::new();
    for row in include_str!("intrinsics/immediates.txt").lines().filter(|line| !line.starts_with('#')) {
        let [features, types, constants, names] = row.split(" | ").collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        for (name, constant) in
            names.split(' ').flat_map(|name| constants.split(' ').map(move |it| (name, it)))
        {
            let types = types.split(' ').map(String::from).collect();
            calls.push(Call {
                features: features.into(),
                types,
                name: name.into(),
                constant: constant.into(),
            });
        }
    }
    calls
}

/// A call of each function that the preprocessed headers define.
fn calls_of_functions(headers: &str) -> impl Iterator<Item = Call> {
    headers.split("__artificial__))").skip(1).map(|text| {
        let (features, text) = match text.trim_start().strip_prefix("__attribute__((__target__(\"") {
            Some(rest) => rest.split_once("\")))").unwrap(),
            None => ("sse2", text),
        };
        let without_name = |declaration: &str| {
            let at = declaration.trim_end().rfind([' ', '*']).map_or(0, |at| at + 1);
            (declaration[..at].trim().to_owned(), declaration[at..].trim().to_owned())
        };
        let (head, rest) = text.split_once('(').unwrap();
        let (result, name) = without_name(head);
        let parameters = rest.split_once(')').unwrap().0.split(',').filter(|&it| it != "void");
        let types = [result].into_iter().chain(parameters.map(|it| without_name(it).0)).collect();
        Call { features: features.into(), types, name, constant: String::new() }
    })
}

fn lanes(ty: &str) -> &'static str {
    match ty {
        "float" | "__m128" | "__m256" => "floats",
        "double" | "__m128d" | "__m256d" => "doubles",
        _ => "integers",
    }
}

fn program(calls: &[Call]) -> String {
    let (mut functions, mut main) = (String::from("#include \"driver.h\"\n"), String::new());
    for (number, Call { features, types, name, constant }) in calls.iter().enumerate() {
        let operand = |(index, ty): (usize, &String)| match (ty.as_str(), ty.split_once(":index")) {
            (_, Some((ty, size))) => {
                format!("*({ty} *)&{}_indexes", if size == "4" { "word" } else { "quad" })
            }
            ("#", _) => constant.clone(),
            ("nonzero", _) => "integers[0].quads[0] | 1 << 9".into(),
            _ if ty.ends_with('*') => format!("(void *)&memory[{}]", 2 + index),
            _ => format!("*({ty} *)&{}[{index}]", lanes(ty)),
        };
        let call =
            format!("{name}({})", types[1..].iter().enumerate().map(operand).collect::<Vec<_>>().join(", "));
        let body = if types[0] == "void" { call } else { format!("KEEP({call})") };
        // GCC asks for more than the processor does.
        let features = features.replace("crc32", "sse4.2").replace("vaes", "vaes,avx2");
        writeln!(
            functions,
            "__attribute__((target(\"{features}\"))) static void f{number}(void) {{ {body}; }}"
        )
        .unwrap();
        let is_there = features.split(',').map(|it| format!("__builtin_cpu_supports(\"{it}\")"));
        let (test, kind) = (is_there.collect::<Vec<_>>().join(" && "), &lanes(&types[0])[..1]);
        writeln!(
            main,
            "if ({test}) compare(\"{name} {constant}\", f{number}, {}, '{kind}');",
            types.len() - 1
        )
        .unwrap();
    }
    format!("{functions}int main(void) {{\n__builtin_cpu_init();\n{main}}}\n")
}

fn agree_with_gcc(options: &[&str]) {
    let folder = Folder::with(&[("all.c", "#include <x86intrin.h>\n")]);
    let preprocessed = |how: &str| folder.portico(&[options, &["-E", how, "all.c"]].concat()).output();
    let mut calls = calls_with_constants();
    let listed: HashSet<_> = calls.iter().map(|call| call.name.clone()).collect();
    for line in preprocessed("-dM").lines().filter_map(|line| line.strip_prefix("#define ")) {
        let name = line.split(' ').next().unwrap().split_once('(').map(|it| it.0);
        let name = name.filter(|name| name.starts_with("_mm") && *name != "_mm_prefetch");
        assert!(name.is_none_or(|name| listed.contains(name)), "immediates.txt lacks {name:?}");
    }
    calls.extend(calls_of_functions(&preprocessed("-P")).filter(|call| {
        !listed.contains(&call.name) && !UNREPEATABLE.split(' ').any(|part| call.name.contains(part))
    }));
    assert!(calls.len() > 1000, "only {} calls", calls.len());
    folder.write("calls.c", program(&calls));
    let include = format!("-I{}", project_root().join("tests/intrinsics").display());
    for seed in seeds(1) {
        let seed = format!("-DSEED={seed}");
        let output = |mut compiler: std::process::Command| {
            let arguments = ["-w", "-fno-strict-aliasing", &include, &seed, "calls.c", "-o", "calls"];
            run(compiler.current_dir(folder.path("")).args(options).args(arguments)).output();
            run(&mut limited(folder.path("calls"))).output()
        };
        let (expected, actual) = (output(limited("gcc")), output(compiler()));
        let [expected, actual] = [&expected, &actual].map(|text| text.lines().collect::<Vec<_>>());
        let differing: Vec<_> = expected.iter().zip(&actual).filter(|(a, b)| a != b).map(|it| it.1).collect();
        assert!(differing.is_empty() && expected.len() > 400, "{seed}: {differing:#?}");
        compare_lines(&seed, &expected, &actual).unwrap();
    }
}

#[test]
fn unoptimized() {
    agree_with_gcc(&["-O0"]);
}

#[test]
#[ignore = "run by `make test-intrinsics`"]
fn optimized() {
    agree_with_gcc(&["-O2"]);
}

#[test]
fn a_missing_feature_is_named() {
    let refused = |source: &str, reason: &str| {
        for name in ["a.c", "a.cpp"] {
            let folder = Folder::with(&[(name, &format!("#include <immintrin.h>\n{source}"))]);
            folder.portico(&["-c", name]).assert_refused(reason);
        }
    };
    refused(
        "__m128i f(__m128i a) { return _mm_abs_epi8(a); }",
        "'_mm_abs_epi8' needs the target option 'ssse3', which the calling function lacks",
    );
    refused(
        "__m128i f(__m128i a) { return _mm_clmulepi64_si128(a, a, 0); }",
        "needs the target option 'pclmul'",
    );
    refused(
        "__attribute__((always_inline, target(\"arch=haswell\"))) static inline int g(int a) { return _pext_u32(a, 5); }
         __attribute__((target(\"avx\"))) int f(int a) { return g(a); }",
        "'g' needs the target option",
    );
}
