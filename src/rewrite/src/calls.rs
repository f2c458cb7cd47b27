//! `call` and `method` rules. The IL says what is called; the operands are then found among the tokens that stand
//! beside the name, be that in a file, in a macro's argument or in its definition.

use std::ops::Range;

use portico_base::{Pos, TokenKind as T};
use portico_emit_source::Precedence as P;
use portico_il::*;
use portico_patch::{Site, SourceFile};
use portico_xref::Subject;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::edits::{Edit, Fit, Piece, Proposal, Verdict};
use crate::replacement::{Part, Replacement};
use crate::rules::{QualifiedName, RuleKind};
use crate::survey::{Context, Survey};
use crate::written_calls::{Argument, WrittenCall, written_calls};

struct CallRule<'a> {
    line: usize,
    function: &'a QualifiedName,
    is_method: bool,
    types: &'a [Option<String>],
    replacement: &'a Replacement,
}

/// Stretches of the unit, by the positions of their ends outside all macros.
#[derive(Default)]
pub struct Regions(Vec<(Pos, Pos)>);

impl Regions {
    pub fn add(&mut self, unit: &Unit, span: portico_base::Span) {
        let point = |pos| unit.compilation.sources.expansion_point(pos);
        self.0.push((point(span.first), point(span.last)));
    }

    pub fn hold(&self, unit: &Unit, pos: Pos) -> bool {
        let point = unit.compilation.sources.expansion_point(pos);
        self.0.iter().any(|&(first, last)| first <= point && point <= last)
    }

    fn of_functions(unit: &Unit, is_wanted: impl Fn(FunctionId) -> bool) -> Self {
        let mut regions = Self::default();
        for declaration in unit.declarations.as_slice() {
            if let DeclarationKind::Simple { declarators, .. } = declaration.kind
                && let [decl] = unit[declarators]
                && matches!(unit[decl].entity, Entity::Function(id) if is_wanted(id))
            {
                regions.add(unit, declaration.span);
            }
        }
        regions
    }
}

impl CallRule<'_> {
    /// It may have more parameters than the rule has operands, if they have defaults.
    fn is_about(&self, context: &Context, function: FunctionId) -> bool {
        let (Context { unit, names, .. }, own) = (context, &context.unit[function]);
        let mut family = own.method.iter().flat_map(|method| &method.overrides).chain([&function]);
        if own.properties.is(Marks::HAS_THIS) != self.is_method
            || !family.any(|&id| names.is_called(Entity::Function(id), self.function))
        {
            return false;
        }
        let parameters = own.method.as_ref().map_or(&[][..], |method| &unit[method.parameters]);
        let is_optional = |&id: &VariableId| {
            unit[id].init.is_some() || unit[id].properties.is(Marks::DEFINED | Marks::PACK)
        };
        names.signature(function).is_some_and(|signature| {
            let takes_more = signature.form.is_variadic
                || !signature.form.has_prototype
                || parameters.last().is_some_and(|&id| unit[id].properties.is(Marks::PACK));
            let fits = match signature.parameters.len() {
                count if count > self.types.len() => {
                    parameters.get(self.types.len()).is_some_and(is_optional)
                }
                count => count == self.types.len() || takes_more,
            };
            fits && names.takes(signature, self.types.iter().map(Option::as_deref))
        })
    }
}

/// Gives the declarations of the functions whose calls are replaced. These are left as they are.
pub fn propose(context: &Context, survey: &mut Survey) -> Regions {
    let Context { unit, xref, names, .. } = context;
    let rules = context.rules.all.iter().filter_map(|rule| match &rule.kind {
        RuleKind::Call { function, is_method, types, replacement } => {
            Some(CallRule { line: rule.line, function, is_method: *is_method, types, replacement })
        }
        _ => None,
    });
    let rules: Vec<_> = rules.collect();
    if rules.is_empty() {
        return Regions::default();
    }
    let words: FxHashSet<_> = rules
        .iter()
        .filter_map(|rule| unit.compilation.lexicon.find(rule.function.last.as_bytes()))
        .collect();
    let mut about = FxHashMap::<FunctionId, Vec<&CallRule>>::default();
    for (id, _) in unit.functions.iter().filter(|(_, function)| words.contains(&function.name)) {
        for rule in rules.iter().filter(|rule| rule.is_about(context, id)) {
            about.entry(id).or_default().push(rule);
            survey.resolved.insert(rule.line);
        }
    }
    let retired = Regions::of_functions(unit, |id| about.contains_key(&id));
    let regions_of = |rule: &CallRule| {
        Regions::of_functions(unit, |id| {
            rule.replacement.callees.iter().any(|it| *it == unit.text(unit[id].name))
        })
    };
    let successors: FxHashMap<_, _> = rules.iter().map(|rule| (rule.line, regions_of(rule))).collect();
    let mut callees = FxHashMap::<_, Vec<_>>::default();
    for reference in xref.references.iter().filter(|it| words.contains(&xref.symbols[it.symbol].name)) {
        let function =
            if let Subject::Entity(entity) = reference.subject { names.function_of(entity) } else { None };
        callees
            .entry((reference.pos, xref.symbols[reference.symbol].name))
            .or_default()
            .push((function, reference.is_spelled));
    }
    for call in written_calls(unit, &|name| words.contains(&name)) {
        if retired.hold(unit, call.pos) || unit.compilation.sources.is_in_system_header(call.pos) {
            continue;
        }
        for &(function, is_spelled) in callees.get(&(call.pos, call.name)).into_iter().flatten() {
            let candidates =
                function.and_then(|function| about.get(&function)).map_or(&[][..], Vec::as_slice);
            let written = context.editable(call.pos).filter(|_| is_spelled);
            let verdict =
                match (candidates.iter().find(|rule| rule.types.len() == call.arguments.len()), &written) {
                    (None, _) if let Some(rule) = candidates.first() => {
                        Verdict::Leave(rule.line, "this call has another number of arguments")
                    }
                    (None, None) => continue,
                    (None, Some(_)) => Verdict::Keep,
                    (Some(rule), None) => Verdict::Leave(
                        rule.line,
                        "the call is in a system header's macro, or its name is made by '##'",
                    ),
                    (Some(rule), _) if successors[&rule.line].hold(unit, call.pos) => {
                        Verdict::Leave(rule.line, "the function around it could come to call itself")
                    }
                    (Some(rule), _)
                        if call.is_qualified
                            && function.is_some_and(|id| unit[id].properties.is(Marks::VIRTUAL)) =>
                    {
                        Verdict::Leave(rule.line, "a qualified call of a virtual function is not virtual")
                    }
                    (Some(rule), Some(site)) => edit(context, rule, &call, site).map_or_else(
                        |why| Verdict::Leave(rule.line, why),
                        |edit| Verdict::Change(rule.line, vec![edit]),
                    ),
                };
            survey.proposals.extend(
                written.or_else(|| context.files.site(call.pos)).map(|site| Proposal { site, verdict }),
            );
        }
    }
    retired
}

/// The token before `end` at which the text starts whose first token is `pos`: that itself, or a macro's name.
fn start_before(context: &Context, pos: Pos, end: &Site) -> Option<usize> {
    let sources = &context.unit.compilation.sources;
    let (mut pending, mut best) = (vec![pos], None);
    while let Some(pos) = pending.pop() {
        match sources.macro_frame(pos) {
            Some(frame) => {
                pending.extend([frame.origin].into_iter().chain((pos == frame.start).then_some(frame.site)))
            }
            None => {
                let site =
                    context.files.site(pos).filter(|site| site.is_beside(end) && site.token <= end.token);
                best = best.max(
                    site.map(|site| site.token)
                        .filter(|&token| end.file.outer_tokens(token, end.token).is_some()),
                );
            }
        }
    }
    // In a definition, a parameter such as `b` may start `b.member.f()`.
    let file = &end.file;
    let is_link = |token: usize| matches!(file.kind(token), T::Dot | T::Arrow | T::ColonColon);
    let mut token = end.token;
    while file.tokens[token].directive.is_some()
        && is_link(token - 1)
        && file.kind(token - 2) == T::Identifier
    {
        token -= 2;
    }
    best.or(Some(token).filter(|&token| file.tokens[token].directive.is_some() && !is_link(token - 1)))
}

/// The comments between tokens that are dropped.
fn comments(file: &SourceFile, tokens: Range<usize>, kept: &[Range<usize>]) -> Vec<u8> {
    let mut text = Vec::new();
    let (mut token, last) = (tokens.start, tokens.end - 1);
    while token < last {
        if let Some(operand) = kept.iter().find(|operand| operand.start == token && operand.len() > 1) {
            token = operand.end - 1;
            continue;
        }
        let gap =
            file.text.as_written(file.tokens[token].end as usize..file.tokens[token + 1].start as usize);
        if gap.contains(&b'/') {
            text.extend(gap.trim_ascii_start());
            text.extend(gap.ends_with(b"/").then_some(b' '));
        }
        token += 1;
    }
    text
}

fn edit(context: &Context, rule: &CallRule, call: &WrittenCall, name: &Site) -> Result<Edit, &'static str> {
    const SCATTERED: &str = "macros or directives put this call together";
    let (file, open) = (&name.file, name.token + 1);
    if file.kind(open) == T::Less {
        return Err("the call has template arguments, which the rule would lose");
    } else if call.object.is_some() && !rule.is_method {
        return Err("the call has an object, which the rule would lose");
    } else if file.kind(open) == T::RightParen && !call.pos.is_in_macro() {
        return Err("the function's name is in parentheses");
    }
    let close = file.group_end(open).filter(|_| file.kind(open) == T::LeftParen).ok_or(SCATTERED)?;
    let lists = [false, true].map(|has_angles| file.list_items(open, close, has_angles));
    let mut ranges = lists
        .into_iter()
        .find(|items| items.len() == call.arguments.len() && !items.iter().any(Range::is_empty))
        .ok_or(SCATTERED)?;
    let mut arguments = call.arguments.clone();
    let mut first = if call.is_qualified {
        start_before(context, call.name_start, name).ok_or(SCATTERED)?
    } else {
        name.token
    };
    if let Some((object, start, _)) = call.object {
        let operator =
            first.saturating_sub(1 + usize::from(file.spelling(first.wrapping_sub(1)) == b"template"));
        let end = operator
            .checked_sub(1)
            .filter(|_| matches!(file.kind(operator), T::Dot | T::Arrow))
            .ok_or(SCATTERED)?;
        first = start_before(context, start, &Site { token: end, ..name.clone() }).ok_or(SCATTERED)?;
        ranges.insert(0, first..operator);
        arguments.insert(0, object);
    }
    if (first..=close).any(|token| file.tokens[token].directive != file.tokens[name.token].directive) {
        return Err(SCATTERED);
    } else if ranges
        .iter()
        .any(|range| file.kind(range.end - 1) == T::Ellipsis || file.spelling(range.start) == b"__VA_ARGS__")
    {
        return Err("the arguments are a pack, or those of a variadic macro");
    }
    if rule.replacement.words.iter().any(|word| file.is_macro_parameter(name.token, word.as_bytes())) {
        return Err("a parameter of the macro would capture a name in the replacement");
    }
    let comments = comments(file, first..close + 1, &ranges);
    let source = |(range, argument): (&Range<usize>, &Argument)| {
        (Some(file.range(range.start, range.end - 1)), *argument)
    };
    let this = (rule.is_method && call.object.is_none())
        .then_some((None, Argument { precedence: P::Postfix, has_effects: false }));
    let operands: Vec<_> = this.into_iter().chain(ranges.iter().zip(&arguments).map(source)).collect();
    let is_pointer = rule.is_method && call.object.is_none_or(|(.., is_arrow)| is_arrow);
    let mut pieces = pieces(rule.replacement, &operands, is_pointer)?;
    let mut fit = Fit { own: rule.replacement.precedence, needed: call.needed };
    if !comments.is_empty() {
        let inner = if let [Piece::Source(_, only) | Piece::Group(_, only)] = pieces[..] {
            only.own
        } else {
            fit.own
        };
        fit.own = inner;
        pieces.insert(0, Piece::Text(comments));
    }
    Ok(Edit { file: file.clone(), range: file.range(first, close), pieces, fit })
}

/// An operand with no range is `this`. With `is_pointer`, the first points to the object that the rule means.
fn pieces(
    replacement: &Replacement,
    operands: &[(Option<Range<usize>>, Argument)],
    is_pointer: bool,
) -> Result<Vec<Piece>, &'static str> {
    for (number, (_, argument)) in operands.iter().enumerate() {
        let uses = replacement
            .parts
            .iter()
            .filter(|part| matches!(part, Part::Operand { index, .. } if *index == number));
        if argument.has_effects && uses.count() != 1 {
            return Err("an operand has side effects, and the rule would drop or repeat them");
        }
    }
    let (mut pieces, mut parts) = (Vec::new(), replacement.parts.iter().peekable());
    while let Some(part) = parts.next() {
        let (index, needed) = match *part {
            Part::Operand { index, needed } => (index, needed),
            Part::Text(ref text) => {
                pieces.push(Piece::Text(text.clone()));
                continue;
            }
        };
        let (range, Argument { precedence: own, .. }) = operands[index].clone();
        let operand = |needed| {
            range
                .clone()
                .map_or(Piece::Text(b"this".into()), |range| Piece::Source(range, Fit { own, needed }))
        };
        match parts.peek() {
            _ if index > 0 || !is_pointer => pieces.push(operand(needed)),
            Some(Part::Text(text)) if let Some(rest) = text.strip_prefix(b".") => {
                pieces.extend([operand(needed), Piece::Text([b"->", rest].concat())]);
                parts.next();
            }
            _ => pieces.push(Piece::Group(
                vec![Piece::Text(b"*".into()), operand(P::Cast)],
                Fit { own: P::Cast, needed },
            )),
        }
    }
    Ok(pieces)
}
