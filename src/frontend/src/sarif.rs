//! Diagnostics in SARIF 2.1.0.

use std::collections::BTreeMap;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use portico_base::{Compilation, Diagnostic, Fix, Pos, Severity, SourceMap};
use serde_json::{Value, json};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// One run, of any number of units.
#[derive(Debug, Default)]
pub struct SarifLog {
    results: Vec<Value>,
    /// The tag of each code that has come up.
    rules: BTreeMap<u16, &'static str>,
}

/// The file, and the range in it.
fn place(sources: &SourceMap, pos: Pos, length: Option<u32>) -> Option<(Value, Value)> {
    let first = sources.locate(pos)?;
    let name = sources.file_name(first.file);
    let uri =
        format!("{}{}", if name.starts_with(b"/") { "file://" } else { "" }, percent_encode(name, ESCAPED));
    let mut region = json!({ "startLine": first.line.max(1), "startColumn": first.column });
    if let Some(end) = length.and_then(|length| sources.locate(Pos(pos.0 + length))) {
        (region["endLine"], region["endColumn"]) = (end.line.max(1).into(), end.column.into());
    }
    Some((json!({ "uri": uri }), region))
}

fn location(sources: &SourceMap, pos: Pos) -> Option<Value> {
    let (file, region) = place(sources, pos, None)?;
    Some(json!({ "physicalLocation": { "artifactLocation": file, "region": region } }))
}

fn change(sources: &SourceMap, fix: &Fix) -> Option<Value> {
    let (file, region) = place(sources, fix.pos, Some(fix.length))?;
    let replacement = json!({ "deletedRegion": region, "insertedContent": { "text": fix.text } });
    Some(json!({ "artifactChanges": [{ "artifactLocation": file, "replacements": [replacement] }] }))
}

/// Braces in a message would be placeholders (SARIF 3.11.5).
fn message(text: &str) -> Value {
    json!({ "text": text.replace('{', "{{").replace('}', "}}") })
}

impl SarifLog {
    pub fn add(&mut self, compilation: &Compilation) {
        for group in compilation.diagnostics.all().chunk_by(|_, next| next.severity == Severity::Note) {
            self.rules.insert(group[0].kind.code, group[0].kind.tag);
            self.results.push(Self::result(compilation, &group[0], &group[1..]));
        }
    }

    fn result(compilation: &Compilation, diagnostic: &Diagnostic, notes: &[Diagnostic]) -> Value {
        let Compilation { sources, lexicon, .. } = compilation;
        let macros = sources.macro_chain(sources.blamed(diagnostic.pos)).map(|frame| {
            (sources.spelling(frame.site), format!("in expansion of macro '{}'", lexicon.text(frame.name)))
        });
        let related = macros.chain(notes.iter().map(|note| (note.place(sources), note.message.clone())));
        let related = related.enumerate().map(|(id, (pos, text))| {
            let mut related = location(sources, pos).unwrap_or_default();
            (related["id"], related["message"]) = (id.into(), message(&text));
            related
        });
        let fixes = [diagnostic].into_iter().chain(notes).filter_map(|it| change(sources, it.fix.as_ref()?));
        json!({
            "ruleId": diagnostic.kind.code.to_string(),
            "level": match diagnostic.severity {
                Severity::Note | Severity::Remark => "note",
                Severity::Warning => "warning",
                Severity::Error | Severity::Fatal => "error",
            },
            "message": message(&diagnostic.message),
            "locations": Vec::from_iter(location(sources, diagnostic.place(sources))),
            "relatedLocations": Vec::from_iter(related),
            "fixes": Vec::from_iter(fixes),
        })
    }

    pub fn text(&self) -> String {
        let rules = self.rules.iter().map(|(code, tag)| json!({ "id": code.to_string(), "name": tag }));
        let driver = json!({ "name": "portico", "version": crate::VERSION, "rules": Vec::from_iter(rules) });
        let run = json!({ "tool": { "driver": driver }, "columnKind": "unicodeCodePoints", "results": self.results });
        format!("{:#}\n", json!({ "version": "2.1.0", "runs": [run] }))
    }
}
