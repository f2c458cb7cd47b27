//! What `--explain` says of a tag or a number.

use portico_base::warning_groups::{GROUPS, covers};
use portico_base::{DiagnosticKind, Level};

/// Its sections that are headed by a tag say when that warning is given.
const MANUAL: &str = include_str!("../../../docs/warnings.md");

fn control(kind: &DiagnosticKind) -> String {
    let tag = kind.tag;
    match kind.level {
        Level::Fatal => "An error after which nothing more is read.".into(),
        Level::Error => "An error.".into(),
        Level::Lowerable => format!("An error; -fpermissive or -Wno-error={tag} makes it a warning."),
        Level::Lenient => {
            format!("The standard forbids it. In C it is a warning, which -Wno-{tag} turns off.")
        }
        Level::Extension => "An extension, which -pedantic warns of.".into(),
        Level::Warning => format!("A warning; -Wno-{tag} turns it off."),
        Level::Note => "A note on another diagnostic.".into(),
        Level::Optional => {
            let groups = GROUPS.iter().map(|row| row.0).filter(|&group| group != tag && covers(group, tag));
            let options: Vec<_> = [tag].into_iter().chain(groups).map(|name| format!("-W{name}")).collect();
            format!("A warning that {} turns on.", options.join(" or "))
        }
    }
}

/// `None` if no diagnostic has that tag or number.
pub fn explain(name: &str) -> Option<String> {
    let name = name.strip_prefix("-W").unwrap_or(name);
    let kinds: Vec<_> =
        crate::all_diagnostics().filter(|kind| kind.tag == name || name.parse() == Ok(kind.code)).collect();
    let tag = kinds.first()?.tag;
    let mut text = String::new();
    for kind in kinds {
        let message =
            (0..10).fold(kind.text.to_owned(), |text, index| text.replace(&format!("{{{index}}}"), "..."));
        text += &format!("{} {tag}: {message}\n    {}\n", kind.code, control(kind));
    }
    let sections = MANUAL.split("\n#").filter_map(|section| section.split_once('\n'));
    for (_, body) in sections.filter(|(heading, _)| heading.contains(&format!("`{tag}`"))) {
        text += body;
    }
    Some(text)
}
