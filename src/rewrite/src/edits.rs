//! From what each unit, expansion and instance proposes to one patch.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use portico_base::with_stack;
use portico_emit_source::Precedence;
use portico_patch::{Outcome, Patch, Site, SourceFile};

/// How tightly some text binds, and how tightly its place needs it to.
#[derive(Clone, Copy, PartialEq)]
pub struct Fit {
    pub own: Precedence,
    pub needed: Precedence,
}

impl Fit {
    pub const ANY: Self = Self { own: Precedence::Postfix, needed: Precedence::Comma };

    fn allow_for(&mut self, other: Self) {
        (self.own, self.needed) = (self.own.min(other.own), self.needed.max(other.needed));
    }
}

#[derive(Clone)]
pub enum Piece {
    Text(Vec<u8>),
    /// A part of the same file, with the edits inside it.
    Source(Range<usize>, Fit),
    Group(Vec<Piece>, Fit),
}

#[derive(Clone)]
pub struct Edit {
    pub file: Arc<SourceFile>,
    pub range: Range<usize>,
    pub pieces: Vec<Piece>,
    pub fit: Fit,
}

impl Edit {
    pub fn plain(file: &Arc<SourceFile>, range: Range<usize>, text: &[u8]) -> Self {
        Self { file: file.clone(), range, pieces: vec![Piece::Text(text.into())], fit: Fit::ANY }
    }

    /// Whether `other` is the same but for parentheses. This then gets those that either needs.
    fn merge(&mut self, other: &Self) -> bool {
        self.fit.allow_for(other.fit);
        self.file.path == other.file.path
            && self.range == other.range
            && merge(&mut self.pieces, &other.pieces)
    }
}

fn merge(pieces: &mut [Piece], others: &[Piece]) -> bool {
    pieces.len() == others.len()
        && pieces.iter_mut().zip(others).all(|pair| match pair {
            (Piece::Text(text), Piece::Text(other)) => text == other,
            (Piece::Source(range, fit), Piece::Source(other, its)) => {
                fit.allow_for(*its);
                range == other
            }
            (Piece::Group(pieces, fit), Piece::Group(others, its)) => {
                fit.allow_for(*its);
                merge(pieces, others)
            }
            _ => false,
        })
}

pub enum Verdict {
    /// Something else is meant here.
    Keep,
    /// With the line of the rule.
    Change(usize, Vec<Edit>),
    Leave(usize, &'static str),
}

pub struct Proposal {
    pub site: Site,
    pub verdict: Verdict,
}

/// A match that is not rewritten, the line of its rule, and why.
pub type Left = (Site, usize, &'static str);

pub fn agreed<'a>(proposals: impl Iterator<Item = &'a Proposal>) -> (Vec<Edit>, Vec<Left>) {
    let mut sites = BTreeMap::<&Site, Vec<&Verdict>>::new();
    proposals.for_each(|proposal| sites.entry(&proposal.site).or_default().push(&proposal.verdict));
    let (mut all, mut left) = (Vec::new(), Vec::new());
    for (site, verdicts) in sites {
        let refusal = verdicts
            .iter()
            .find_map(|it| if let Verdict::Leave(line, why) = it { Some((*line, *why)) } else { None });
        let change = verdicts
            .iter()
            .find_map(|it| if let Verdict::Change(line, edits) = it { Some((*line, edits)) } else { None });
        if let Some((line, why)) = refusal {
            left.push((site.clone(), line, why));
        } else if let Some((line, edits)) = change {
            let mut edits = edits.clone();
            let agrees = |verdict: &&Verdict| {
                matches!(verdict, Verdict::Change(_, others)
                    if others.len() == edits.len() && edits.iter_mut().zip(others).all(|(edit, other)| edit.merge(other)))
            };
            if verdicts.iter().all(agrees) {
                all.extend(edits);
            } else if site.file.tokens[site.token].directive.is_some() {
                left.push((site.clone(), line, "the expansions of this macro do not agree"));
            } else {
                left.push((site.clone(), line, "this means several things, and not all of them match"));
            }
        }
    }
    (all, left)
}

/// An edit inside another is made only in what that keeps. Of two with one range, the earlier holds.
pub fn patch(edits: &[Edit]) -> Outcome<Patch> {
    let mut sorted: Vec<_> = edits.iter().collect();
    sorted.sort_by_key(|&edit| {
        (&edit.file.path, edit.range.start, !edit.range.is_empty(), Reverse(edit.range.end))
    });
    let mut patch = Patch::default();
    for edits in sorted.chunk_by(|first, second| first.file.path == second.file.path) {
        let renderer = Renderer { file: &edits[0].file, edits };
        let bytes = renderer.file.text.bytes();
        for edit in renderer.outermost(0..bytes.len(), true) {
            // The bytes on either side, so that the new text is kept apart from them.
            let before = &bytes[edit.range.start.saturating_sub(1)..edit.range.start];
            let mut text = before.to_vec();
            append(&mut text, &renderer.group(&edit.pieces, edit.fit));
            if would_join(&text, &bytes[edit.range.end..]) {
                text.push(b' ');
            }
            patch.add(&edit.file, edit.range.clone(), &text[before.len()..])?;
        }
    }
    Ok(patch)
}

fn would_join(text: &[u8], next: &[u8]) -> bool {
    let is_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii();
    text.last().zip(next.first()).is_some_and(|(&last, &first)| {
        is_word(last) && is_word(first)
            || [b"++", b"--", b"&&", b"/*", b"*=", b"&="].contains(&&[last, first])
    })
}

fn append(text: &mut Vec<u8>, more: &[u8]) {
    if would_join(text, more) {
        text.push(b' ');
    }
    text.extend_from_slice(more);
}

struct Renderer<'a> {
    file: &'a SourceFile,
    /// By start, and then from the longest.
    edits: &'a [&'a Edit],
}

impl Renderer<'_> {
    /// An insertion at either end of a part of the file is not inside it.
    fn outermost(&self, range: Range<usize>, is_whole_file: bool) -> Vec<&Edit> {
        let mut found = Vec::<&Edit>::new();
        let later = &self.edits[self.edits.partition_point(|edit| edit.range.start < range.start)..];
        for &edit in later.iter().take_while(|edit| edit.range.start < range.end) {
            let is_inside = edit.range.end <= range.end && (is_whole_file || edit.range.end > range.start);
            if is_inside
                && found
                    .last()
                    .is_none_or(|last| edit.range.end > last.range.end || edit.range.start == last.range.end)
            {
                found.push(edit);
            }
        }
        found
    }

    fn group(&self, pieces: &[Piece], fit: Fit) -> Vec<u8> {
        // `f($x) => $x` binds as its operand does.
        if let [Piece::Source(range, inner)] = pieces {
            return self.source(range.clone(), Fit { own: inner.own, needed: fit.needed });
        } else if let [Piece::Group(pieces, inner)] = pieces {
            return self.group(pieces, Fit { own: inner.own, needed: fit.needed });
        }
        let mut text = Vec::new();
        for piece in pieces {
            match piece {
                Piece::Text(piece) => append(&mut text, piece),
                Piece::Source(range, fit) => append(&mut text, &self.source(range.clone(), *fit)),
                Piece::Group(pieces, fit) => append(&mut text, &self.group(pieces, *fit)),
            }
        }
        fitted(text, fit)
    }

    fn source(&self, range: Range<usize>, fit: Fit) -> Vec<u8> {
        with_stack(|| {
            let edits = self.outermost(range.clone(), false);
            if let [edit] = edits[..]
                && edit.range == range
                && edit.fit != Fit::ANY
            {
                return self.group(&edit.pieces, Fit { own: edit.fit.own, needed: fit.needed });
            }
            let (mut text, mut next) = (Vec::new(), range.start);
            for edit in edits {
                append(&mut text, &self.file.text.as_written(next..edit.range.start.max(next)));
                append(&mut text, &self.group(&edit.pieces, edit.fit));
                next = edit.range.end;
            }
            append(&mut text, &self.file.text.as_written(next..range.end));
            fitted(text, fit)
        })
    }
}

fn fitted(text: Vec<u8>, fit: Fit) -> Vec<u8> {
    if fit.own < fit.needed { [b"(", &text[..], b")"].concat() } else { text }
}
