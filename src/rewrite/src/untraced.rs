//! Names that no unit gives a meaning: in skipped lines, in macros that are never expanded, and in templates that
//! are never instantiated. They are never changed, but they may be what a rule is about.

use std::collections::{BTreeMap, BTreeSet};

use portico_patch::{Site, SourceFile};

use crate::edits::Left;
use crate::rules::Rules;
use crate::survey::{Context, Survey};

fn old_words(rules: &Rules) -> BTreeMap<&[u8], usize> {
    rules.all.iter().rev().filter_map(|rule| Some((rule.old_word()?.as_bytes(), rule.line))).collect()
}

pub fn traced(context: &Context) -> Vec<Site> {
    let (words, Context { xref, unit, .. }) = (old_words(context.rules), context);
    let is_old = |symbol| words.contains_key(unit.compilation.lexicon.bytes(xref.symbols[symbol].name));
    xref.references.iter().filter(|it| is_old(it.symbol)).filter_map(|it| context.editable(it.pos)).collect()
}

/// Whether it is no part of a directive's own syntax, nor a macro's parameter.
fn may_be_code(file: &SourceFile, token: usize) -> bool {
    let Some(hash) = file.tokens[token].directive.map(|hash| hash as usize) else { return true };
    token > hash + 1
        && !matches!(file.spelling(hash + 1), b"include" | b"include_next" | b"error" | b"warning" | b"embed")
        && !file.is_macro_parameter(token, file.spelling(token))
}

pub fn places(rules: &Rules, surveys: &[Survey]) -> Vec<Left> {
    let words = old_words(rules);
    let traced: BTreeSet<_> = surveys.iter().flat_map(|survey| &survey.traced).collect();
    let files: BTreeMap<_, _> =
        surveys.iter().flat_map(|survey| &survey.files).map(|file| (&file.path, file)).collect();
    let mut left = Vec::new();
    for file in files.into_values() {
        for (token, &line) in
            (0..file.tokens.len()).filter_map(|token| Some((token, words.get(file.spelling(token))?)))
        {
            let site = Site { file: file.clone(), token };
            if !traced.contains(&site) && may_be_code(file, token) {
                left.push((site, line, "nothing that is compiled says what this name means"));
            }
        }
    }
    left
}
