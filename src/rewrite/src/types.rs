//! `type` rules. The specifiers of a declaration are shared by its declarators, and only some of those may match.

use std::collections::BTreeMap;
use std::ops::Range;

use portico_base::{Id, List, Pos, Span, TokenKind as T};
use portico_il::*;
use portico_patch::{Site, SourceFile};

use crate::calls::Regions;
use crate::edits::{Edit, Fit, Piece, Proposal, Verdict};
use crate::rules::{RuleKind, TypeText};
use crate::survey::{Context, Survey};

const SCATTERED: &str = "macros put this declaration together";

#[derive(Clone, Copy)]
struct TypeRule<'a> {
    line: usize,
    base: TypeId,
    old: &'a TypeText,
    new: &'a TypeText,
}

/// The place of its name, and its steps.
type Declarator = (Pos, List<Derivation>);

/// Specifiers whose type is the base of some rules.
struct Written<'a> {
    context: &'a Context<'a>,
    specifiers: Specifiers,
    /// The first token of the type's name, and the range of all its tokens.
    site: Site,
    name: Range<usize>,
    /// The tokens of all the specifiers, if they stand beside the name.
    all: Option<Range<usize>>,
}

/// `typedef struct name name` makes no other name.
fn typedef_of(unit: &Unit, ty: TypeId) -> Option<TypedefId> {
    let (Sugar::Typedef(id), _) = unit.types.sugar(ty)? else { return None };
    let tag = match unit.types.kind(ty) {
        TypeKind::Record(tag) => unit[tag].name,
        TypeKind::Enum(tag) => unit[tag].name,
        _ => None,
    };
    (tag != Some(unit[id].name)).then_some(id)
}

/// A typedef name is a type of its own here: it changes with its declaration.
fn is_base(unit: &Unit, ty: TypeId, base: TypeId) -> bool {
    typedef_of(unit, ty) == typedef_of(unit, base)
        && unit.types.canonical_unqualified(ty) == unit.types.canonical_unqualified(base)
}

/// `retired` is left alone, as are the definitions of the old types and of their members.
pub fn propose(context: &Context, mut retired: Regions, survey: &mut Survey) {
    let unit = context.unit;
    let rules = context.rules.all.iter().filter_map(|rule| match &rule.kind {
        RuleKind::Type { old, new } => {
            Some(TypeRule { line: rule.line, base: context.names.type_of(&old.base)?, old, new })
        }
        _ => None,
    });
    // In C, to write `struct name` declares it.
    let is_declared = |rule: &TypeRule| match unit.types.kind(rule.base) {
        TypeKind::Record(id) => {
            context.files.file_at(unit[id].pos).is_some_and(|file| file.is_on_disk)
                || typedef_of(unit, rule.base).is_some()
        }
        _ => true,
    };
    let rules: Vec<_> = rules.filter(is_declared).collect();
    survey.resolved.extend(rules.iter().map(|rule| rule.line));
    let is_old = |record| rules.iter().any(|rule| unit.types.kind(rule.base) == TypeKind::Record(record));
    for declaration in unit.declarations.as_slice().iter().filter(|_| !rules.is_empty()) {
        if let DeclarationKind::Simple { specifiers, declarators } = declaration.kind {
            let defined = unit[specifiers].tag.map(|tag| unit[tag]).filter(|tag| tag.is_definition);
            let is_of_old = |&decl: &DeclId| match unit[decl].entity {
                Entity::Typedef(id) => rules.iter().any(|rule| is_base(unit, unit[id].ty, rule.base)),
                entity => unit.owner_of(entity).is_some_and(is_old),
            };
            if matches!(defined, Some(Decl { entity: Entity::Record(id), .. }) if is_old(id)) {
                retired.add(unit, unit[specifiers].span);
            } else if unit[declarators].iter().any(is_of_old) {
                retired.add(unit, declaration.span);
            }
        }
    }
    let decls = unit
        .decls
        .as_slice()
        .iter()
        .filter_map(|decl| Some((decl.specifiers?, (decl.pos, decl.derivations))));
    let names =
        unit.type_names.as_slice().iter().map(|name| (name.specifiers, (name.span.last, name.derivations)));
    let mut users = BTreeMap::<usize, Vec<Declarator>>::new();
    for (id, declarator) in
        decls.chain(names).filter(|it| rules.iter().any(|rule| is_base(unit, unit[it.0].ty, rule.base)))
    {
        let list = users.entry(id.index()).or_default();
        if list.iter().rev().all(|other| other.0 != declarator.0) {
            list.push(declarator);
        }
    }
    for (id, declarators) in users {
        let specifiers = unit[SpecifiersId::from_index(id)];
        if unit.compilation.sources.is_in_system_header(specifiers.span.first)
            || retired.hold(unit, specifiers.span.first)
        {
            continue;
        }
        let rules: Vec<_> = rules.iter().filter(|rule| is_base(unit, specifiers.ty, rule.base)).collect();
        let chosen = |&(_, steps): &Declarator| {
            let fitting = rules.iter().rev().filter(|rule| operators(unit, steps, rule.old).is_some());
            fitting.max_by_key(|rule| rule.old.operators.len()).map(|rule| **rule)
        };
        let chosen: Vec<_> = declarators.iter().map(chosen).collect();
        let Some(written) = Written::find(context, specifiers, &rules[0].old.word) else { continue };
        let verdict = match chosen.iter().flatten().next() {
            Some(rule) => written
                .edits(&declarators, &chosen)
                .map_or_else(|why| Verdict::Leave(rule.line, why), |edits| Verdict::Change(rule.line, edits)),
            None => Verdict::Keep,
        };
        survey.proposals.push(Proposal { site: written.site, verdict });
    }
}

/// The places of the type's `*` and `&`, if the steps next to the specifiers are those.
fn operators(unit: &Unit, steps: List<Derivation>, wanted: &TypeText) -> Option<Vec<Pos>> {
    let mut steps = unit[steps].iter().rev().filter(|step| !matches!(step.kind, DerivationKind::Parentheses));
    let place = |&operator: &T| {
        let step = steps.next()?;
        let own = match step.kind {
            DerivationKind::Pointer(_) => T::Star,
            DerivationKind::Reference { is_rvalue } => {
                if is_rvalue {
                    T::AmpAmp
                } else {
                    T::Amp
                }
            }
            _ => return None,
        };
        (own == operator).then_some(step.span.first)
    };
    wanted.operators.iter().map(place).collect()
}

fn is_type_keyword(word: &[u8]) -> bool {
    matches!(
        word,
        b"void"
            | b"char"
            | b"short"
            | b"int"
            | b"long"
            | b"float"
            | b"double"
            | b"signed"
            | b"unsigned"
            | b"__int128"
    )
}

/// The tokens of the type whose last name is `word`, among `tokens`.
fn name_among(file: &SourceFile, tokens: Range<usize>, word: &str) -> Option<Range<usize>> {
    let outer = file.outer_tokens(tokens.start, tokens.end - 1)?;
    if is_type_keyword(word.as_bytes()) {
        let mut keywords = outer.into_iter().filter(|&token| is_type_keyword(file.spelling(token)));
        let first = keywords.next()?;
        return Some(first..keywords.next_back().unwrap_or(first) + 1);
    }
    let after = |name: usize| {
        if file.kind(name + 1) == T::Less {
            file.closing_angle(name + 1).map(|it| it + 1)
        } else {
            Some(name + 1)
        }
    };
    let (mut start, mut next) = (tokens.start, tokens.start);
    for token in outer {
        if token < next {
            continue;
        } else if token > tokens.start && file.kind(token - 1) != T::ColonColon {
            let continues = file.kind(token) == T::ColonColon
                && !matches!(
                    file.spelling(token - 1),
                    b"const"
                        | b"volatile"
                        | b"static"
                        | b"extern"
                        | b"inline"
                        | b"typedef"
                        | b"virtual"
                        | b"constexpr"
                        | b"mutable"
                );
            if !continues
                && !matches!(
                    file.spelling(token - 1),
                    b"struct" | b"class" | b"union" | b"enum" | b"typename" | b"template"
                )
            {
                start = token;
            }
        }
        next = after(token)?;
        if file.spelling(token) == word.as_bytes() && file.kind(next) != T::ColonColon {
            return Some(start..next);
        }
    }
    None
}

impl<'a> Written<'a> {
    /// `None` if the type is not written by its name, as with `auto` or `typeof`.
    fn find(context: &'a Context, specifiers: Specifiers, word: &str) -> Option<Self> {
        let Span { first, last } = specifiers.span;
        let (start, end) = (context.editable(first), context.editable(last));
        let spelled = start
            .clone()
            .zip(end.clone())
            .filter(|(start, end)| start.is_beside(end) && start.token <= end.token);
        let whole = [
            context.files.written_range(specifiers.span).ok(),
            spelled.map(|(start, end)| (start, end.token)),
        ];
        let whole = whole
            .into_iter()
            .flatten()
            .filter(|it| it.0.file.is_on_disk)
            .map(|(site, last)| (site, last, true));
        let ends = [end, start].into_iter().flatten().map(|site| (site.clone(), site.token, false));
        whole.chain(ends).find_map(|(site, last, is_all)| {
            let name = name_among(&site.file, site.token..last + 1, word)?;
            let all = is_all.then_some(site.token..last + 1);
            Some(Self { context, specifiers, site: Site { token: name.start, ..site }, name, all })
        })
    }

    /// The text of the name. A `>>` that also closes an outer list is only half its own.
    fn name_range(&self) -> Range<usize> {
        let file = &self.site.file;
        let depth = |token| match file.kind(token) {
            T::Less => 1,
            T::Greater => -1,
            T::GreaterGreater => -2,
            _ => 0,
        };
        let range = file.range(self.name.start, self.name.end - 1);
        range.start..range.end - usize::from(self.name.clone().map(depth).sum::<isize>() < 0)
    }

    fn beside(&self, pos: Pos) -> Result<usize, &'static str> {
        self.context
            .editable(pos)
            .filter(|site| site.is_beside(&self.site))
            .map(|site| site.token)
            .ok_or(SCATTERED)
    }

    /// The comma before the declarator whose name is at `pos`.
    fn comma_before(&self, pos: Pos) -> Result<usize, &'static str> {
        let (file, name) = (&self.site.file, self.beside(pos)?);
        let mut depth = 0;
        let is_comma = |&token: &usize| {
            depth = (depth - file.nesting(token)).max(0);
            depth == 0 && file.kind(token) == T::Comma
        };
        (self.name.end..name).rev().find(is_comma).ok_or(SCATTERED)
    }

    fn edits(
        &self,
        declarators: &[Declarator],
        chosen: &[Option<TypeRule>],
    ) -> Result<Vec<Edit>, &'static str> {
        let (file, unit) = (&self.site.file, self.context.unit);
        let base = |index: usize| chosen[index].map(|rule| rule.new.base.as_bytes());
        if self.name.clone().any(|token| matches!(file.spelling(token), b"const" | b"volatile" | b"static")) {
            return Err("other specifiers stand between the words of the type");
        } else if self.specifiers.tag.is_some_and(|tag| unit[tag].is_definition) {
            return Err("the declaration also defines the type");
        }
        let mut edits = Vec::from_iter(base(0).map(|text| Edit::plain(file, self.name_range(), text)));
        for (index, &(pos, steps)) in declarators.iter().enumerate() {
            if index > 0 && base(index) != base(index - 1) {
                edits.push(self.split(self.comma_before(pos)?, base(index))?);
            }
            let Some(TypeRule { old, new, .. }) =
                chosen[index].filter(|rule| rule.old.operators != rule.new.operators)
            else {
                continue;
            };
            let shared = old.operators.iter().zip(&new.operators).take_while(|(old, new)| old == new).count();
            if shared == 0 && !self.specifiers.ty.written_qualifiers().is_empty() {
                return Err("the qualifier would come to mean something else");
            }
            let places = operators(unit, steps, old).into_iter().flatten().map(|pos| self.beside(pos));
            let places = places.collect::<Result<Vec<_>, _>>()?;
            let mut added: String =
                new.operators[shared..].iter().filter_map(|operator| operator.spelling()).collect();
            for &token in &places[shared..] {
                let mut range = file.range(token, token);
                // `(T *)` has no use for its space.
                if added.is_empty()
                    && file.kind(token + 1) != T::Identifier
                    && file.text.bytes()[..range.start].ends_with(b" ")
                {
                    range.start -= 1;
                }
                edits.push(Edit::plain(file, range, std::mem::take(&mut added).as_bytes()));
            }
            if !added.is_empty() {
                let at = match places.last() {
                    Some(&token) => file.tokens[token].end,
                    None if index == 0 && self.all.as_ref().ok_or(SCATTERED)?.end <= self.name.end => {
                        self.name_range().end as u32
                    }
                    None if index == 0 => file.tokens[self.all.as_ref().ok_or(SCATTERED)?.end - 1].end,
                    None => file.tokens[self.comma_before(pos)? + 1].start,
                } as usize;
                edits.push(Edit::plain(file, at..at, added.as_bytes()));
            }
        }
        Ok(edits)
    }

    /// Ends the declaration at a comma, and starts another with this base or else the old one.
    fn split(&self, comma: usize, base: Option<&[u8]>) -> Result<Edit, &'static str> {
        let (file, all) = (&self.site.file, self.all.clone().ok_or(SCATTERED)?);
        if !matches!(
            file.kind(all.start.wrapping_sub(1)),
            T::Semicolon | T::LeftBrace | T::RightBrace | T::Colon | T::End
        ) && file.tokens[all.start - 1].directive.is_none()
        {
            return Err("only some declarators match, and the declaration cannot be split here");
        }
        let (whole, name) = (file.range(all.start, all.end - 1), self.name_range());
        let base = base.map_or_else(|| file.text.as_written(name.clone()), Vec::from);
        let pieces = vec![
            Piece::Text(b"; ".into()),
            Piece::Source(whole.start..name.start, Fit::ANY),
            Piece::Text(base),
            Piece::Source(name.end..whole.end, Fit::ANY),
        ];
        Ok(Edit { file: file.clone(), range: file.range(comma, comma), pieces, fit: Fit::ANY })
    }
}
