//! Snapshots of both ILs as text. `INSTA_UPDATE=always cargo test displays` rewrites them.

use crate::support::{PORTICO, limited, project_root, run, source_files};

#[test]
fn both_ils() {
    let folder = project_root().join("tests/displays");
    let paths = source_files(&folder);
    assert!(!paths.is_empty());
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(&folder);
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    for path in paths {
        for form in ["il", "lowered-il"] {
            let ran = run(limited(PORTICO)
                .current_dir(&folder)
                .arg(path.file_name().unwrap())
                .args(["--verify-il", &format!("--emit={form}"), "-o", "-"])
                .args((form == "il").then_some("--il-omit=symbols")));
            let name = format!("{}-{form}", path.file_stem().unwrap().display());
            settings.bind(|| insta::assert_snapshot!(name, ran.output()));
        }
    }
}
