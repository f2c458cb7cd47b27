//! Each kind of rule on a copy of GoogleTest, which g++ then builds.

use super::rewrite;
use crate::support::{Folder, run};

const RULES: &str = "\
rename testing::TestInfo => TestRecord
rename testing::TestEventListener::OnTestEnd => OnTestFinished
rename testing::internal::PrintTo => PrintValue
type   testing::internal::TimeInMillis => long long
call   testing::internal::posix::StrCaseCmp($a, $b) => ::strcasecmp($a, $b)
method testing::AssertionResult::failure_message($r) => $r.message()
";

#[test]
#[ignore = "run by `make test-rewriting`"]
fn googletest_is_rewritten_and_its_samples_pass() {
    let folder = Folder::new();
    let succeed = |program, arguments: &[&str]| run(&mut folder.command(program, arguments)).output();
    succeed("cp", &["-r", "/usr/src/googletest/googletest/.", "."]);
    succeed("git", &["init", "-q"]);
    let samples = ["1", "2", "4"].map(|number| format!("sample{number}")).into_iter();
    let samples = samples.chain((1..=10).map(|number| format!("sample{number}_unittest")));
    let mut sources: Vec<_> = samples.map(|name| format!("samples/{name}.cc")).collect();
    sources.extend(["src/gtest-all.cc".into(), "src/gtest_main.cc".into()]);
    let entry = |file| serde_json::json!({"directory": folder.path(""), "file": file, "command": format!("g++ -I. -Iinclude -c {file}")});
    folder.write(
        "compile_commands.json",
        serde_json::to_string(&sources.iter().map(entry).collect::<Vec<_>>()).unwrap(),
    );
    let ran = rewrite(&folder, RULES, &["-p", "."]);
    assert_eq!(ran.status, Some(0), "{}", ran.stderr);
    folder.write("diff", &ran.stdout);
    println!("{}{}", ran.stderr, succeed("git", &["apply", "--stat", "--apply", "diff"]));
    for text in
        ["TestRecord", "OnTestFinished", "PrintValue", "long long", "::strcasecmp(", "gtest_ar.message()"]
    {
        let count = ran.stdout.lines().filter(|line| line.starts_with('+') && line.contains(text)).count();
        println!("{text}: {count} lines");
        assert!(count > 0);
    }
    sources.iter().for_each(|source| _ = succeed("g++", &["-I.", "-Iinclude", "-w", "-c", source]));
    // The last two have their own `main`. Sample 9 fails a test on purpose, and checks that itself.
    let first_eight: Vec<_> = (1..=8).map(|number| format!("sample{number}_unittest.o")).collect();
    let first_eight =
        first_eight.iter().map(String::as_str).chain(["sample1.o", "sample2.o", "sample4.o", "gtest_main.o"]);
    for objects in [first_eight.collect(), vec!["sample9_unittest.o"], vec!["sample10_unittest.o"]] {
        succeed("g++", &[&objects[..], &["gtest-all.o", "-pthread"]].concat());
        let output = succeed("./a.out", &[]);
        println!("{}", output.lines().find(|line| line.starts_with("[  PASSED  ]")).unwrap());
    }
}
