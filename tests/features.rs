//! `docs/features.md` says just what the test cases show.

use std::collections::BTreeSet;

use crate::cases::Case;
use crate::support::{project_root, source_files};

/// The texts of the `key:` comments under a folder of tests.
fn claims(folder: &str, key: &str) -> BTreeSet<String> {
    let cases = source_files(&project_root().join("tests").join(folder));
    cases
        .iter()
        .flat_map(|path| Case::read(path).texts(key).into_iter().map(String::from).collect::<Vec<_>>())
        .collect()
}

fn listed(state: &str) -> BTreeSet<String> {
    let page = std::fs::read_to_string(project_root().join("docs/features.md")).unwrap();
    let rows = page.lines().filter_map(|line| line.strip_prefix("| ")?.strip_suffix(" |")?.split_once(" | "));
    rows.filter(|row| row.1.starts_with(state)).map(|row| row.0.into()).collect()
}

fn assert_same(listed: BTreeSet<String>, tested: BTreeSet<String>) {
    let lone: Vec<_> = listed.symmetric_difference(&tested).collect();
    assert!(!listed.is_empty() && lone.is_empty(), "listed or tested, but not both: {lone:#?}");
}

#[test]
fn each_supported_feature_has_a_program() {
    assert_same(listed("yes"), claims("run", "feature"));
}

#[test]
fn each_refused_feature_has_its_error() {
    assert_same(listed("refused"), claims("check", "refused"));
}
