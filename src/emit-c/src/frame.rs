//! The function that is being written: its lines, variables and labels.

use std::fmt::Write;

use portico_base::Id;
use portico_lowered::*;
use rustc_hash::FxHashMap;

use crate::Emitter;
use crate::exceptions::Region;
use crate::names::{Scope, attributes, string_literal};
use crate::signature::{ResultAddress, Travel};
use crate::stmt::Target;
use crate::value::{Binding, Timing, Value};

/// Deeper lines are indented no further, so that the text grows no faster than the program.
const DEEPEST_INDENT: usize = 24;

/// C89 6.8.4.
const LAST_C89_LINE: u32 = 32767;

struct Line {
    depth: usize,
    location: Option<LocationId>,
    /// A line that is left empty is not written.
    text: String,
}

/// A line whose text may be given later.
#[derive(Clone, Copy)]
pub struct Gap(usize);

/// A place to jump to. Its label is written only if something does.
#[derive(Clone, Copy)]
pub struct Spot(usize);

struct SpotState {
    name: String,
    line: Option<Gap>,
    is_used: bool,
}

/// What the nodes of one function mean: of the one being written, or of one that is expanded in it.
#[derive(Default)]
pub struct Activation {
    pub locals: FxHashMap<LocalId, String>,
    pub labels: FxHashMap<LabelId, Spot>,
    /// By the value of a `Let`, and by the place of an `Update`.
    pub bound: FxHashMap<ExprId, Value>,
    pub current: FxHashMap<PlaceId, Value>,
    /// The loops and switches that are open.
    pub targets: Vec<Target>,
    /// Where an expanded function leaves its result, and goes on.
    pub exit: Option<(Value, Spot)>,
}

#[derive(Default)]
pub struct Frame {
    pub function: Option<GlobalId>,
    pub location: Option<LocationId>,
    pub activation: Activation,
    pub regions: Vec<Region>,
    /// The functions that are being expanded, and how many nodes have been so far.
    pub expanding: Vec<GlobalId>,
    pub expanded_size: usize,
    /// The variables that the function has for the exception that has landed, for the address of its result, and for
    /// its list of blocks that stand in for the stack.
    pub landing: Option<String>,
    pub result_address: Option<String>,
    pub allocations: Option<String>,
    pub last_parameter: Option<String>,
    /// How many statements have been written.
    pub statements: usize,
    pub depth: usize,
    lines: Vec<Line>,
    declarations: Vec<String>,
    names: Scope,
    spots: Vec<SpotState>,
}

impl Emitter<'_> {
    pub fn gap(&mut self) -> Gap {
        let frame = &mut self.frame;
        frame.lines.push(Line { depth: frame.depth, location: frame.location, text: String::new() });
        Gap(frame.lines.len() - 1)
    }

    pub fn fill(&mut self, gap: Gap, text: String) {
        self.frame.lines[gap.0].text = text;
        self.frame.statements += 1;
    }

    pub fn line(&mut self, text: impl Into<String>) {
        let gap = self.gap();
        self.fill(gap, text.into());
    }

    /// Writes what `inside` does one level deeper.
    pub fn indented<R>(&mut self, inside: impl FnOnce(&mut Self) -> R) -> R {
        self.frame.depth += 1;
        let result = inside(self);
        self.frame.depth -= 1;
        result
    }

    /// `opening` ends in a brace.
    pub fn braces<R>(&mut self, opening: impl Into<String>, inside: impl FnOnce(&mut Self) -> R) -> R {
        self.line(opening);
        let result = self.indented(inside);
        self.line("}");
        result
    }

    pub fn fresh_name(&mut self, stem: &str) -> String {
        self.frame.names.fresh(stem, &self.names.file)
    }

    /// Gives the function a variable for the whole call. `declare` takes its name.
    pub fn lasting_variable(
        &mut self,
        stem: &str,
        declare: impl FnOnce(&mut Self, &str) -> String,
    ) -> String {
        let name = self.fresh_name(stem);
        let declaration = declare(self, &name);
        self.frame.declarations.push(declaration + ";");
        name
    }

    /// It counts as stable, so it must be given its value before any use.
    pub fn temporary(&mut self, ty: TypeId) -> Value {
        Value::stable(self.lasting_variable("t", |this, name| this.declare(ty, name)))
    }

    pub fn temporary_of(&mut self, ty: &str) -> Value {
        Value::stable(self.lasting_variable("t", |_, name| crate::types::joined(ty, name)))
    }

    pub fn local_name(&mut self, id: LocalId) -> String {
        let stem = self.names.stem(self.module.names.bytes(self.module[id].name), "v");
        let name = self.fresh_name(&stem);
        self.frame.activation.locals.insert(id, name.clone());
        name
    }

    /// Names a local, and gives its declaration.
    pub fn declare_local(&mut self, id: LocalId) -> String {
        let (Local { ty, align, .. }, name) = (self.module[id], self.local_name(id));
        if self.module[ty].kind == TypeKind::Void {
            return format!("char {name};");
        }
        let asked = (align > self.c_align(ty)).then(|| self.alignment_attribute(ty, align)).flatten();
        let qualifier = if self.survey.volatile_locals.contains(&id) { "volatile" } else { "" };
        format!("{}{};", self.declare_qualified(ty, qualifier, &name), attributes(asked.as_slice()))
    }

    pub fn local(&mut self, id: LocalId) -> Value {
        if !self.frame.activation.locals.contains_key(&id) {
            let declaration = self.declare_local(id);
            self.frame.declarations.push(declaration);
        }
        Value::stable(self.frame.activation.locals[&id].clone())
    }

    pub fn new_spot(&mut self, stem: &str) -> Spot {
        let spots = &mut self.frame.spots;
        spots.push(SpotState { name: format!("{stem}_{}", spots.len()), line: None, is_used: false });
        Spot(spots.len() - 1)
    }

    pub fn spot_of(&mut self, label: LabelId) -> Spot {
        if let Some(&known) = self.frame.activation.labels.get(&label) {
            return known;
        }
        let stem = self.names.stem(self.module.names.bytes(self.module[label].name), "label");
        let spot = self.new_spot(&stem);
        if self.module[label].is_address_taken {
            self.frame.spots[spot.0] =
                SpotState { name: format!("taken{}", label.index()), line: None, is_used: true };
        }
        self.frame.activation.labels.insert(label, spot);
        spot
    }

    pub fn label_address(&mut self, label: LabelId) -> Value {
        self.require_gnu("the address of a label");
        Value::stable(format!("taken{}", label.index())).prefixed("&&")
    }

    /// Notes a jump to the spot, and gives its label.
    pub fn reach(&mut self, spot: Spot) -> String {
        let state = &mut self.frame.spots[spot.0];
        state.is_used = true;
        state.name.clone()
    }

    pub fn is_reached(&self, spot: Spot) -> bool {
        self.frame.spots[spot.0].is_used
    }

    pub fn jump(&mut self, spot: Spot) -> String {
        format!("goto {};", self.reach(spot))
    }

    pub fn mark(&mut self, spot: Spot) {
        self.frame.spots[spot.0].line = Some(self.gap());
        self.frame.statements += 1;
    }

    /// Whether the text can stand in several places, and keeps its value whatever runs later.
    pub fn is_pinned(value: &Value) -> bool {
        const LONGEST: usize = 40;
        value.timing == Timing::Stable && (value.binding == Binding::Postfix || value.text.len() <= LONGEST)
    }

    pub fn pin(&mut self, value: Value, ty: TypeId) -> Value {
        if Self::is_pinned(&value) { value } else { self.copy(&value, ty) }
    }

    /// A variable that has the value.
    pub fn copy(&mut self, value: &Value, ty: TypeId) -> Value {
        let copy = self.temporary(ty);
        self.assign(&copy, value, ty);
        copy
    }

    /// Ends the frame, and gives its function's definition.
    pub fn finish_frame(&mut self, heading: &str, location: Option<LocationId>) -> String {
        let Frame { mut lines, declarations, spots, .. } = std::mem::take(&mut self.frame);
        for SpotState { name, line, .. } in spots.into_iter().filter(|spot| spot.is_used) {
            line.into_iter().for_each(|gap| lines[gap.0].text = format!("{name}:;"));
        }
        let opening = [Line { depth: 0, location, text: format!("{heading} {{") }];
        let declarations = declarations.into_iter().map(|text| Line { depth: 1, location: None, text });
        let closing = [Line { depth: 0, location: None, text: "}".into() }];
        let (mut text, mut expected) = (String::new(), None);
        for line in opening
            .into_iter()
            .chain(declarations)
            .chain(lines)
            .chain(closing)
            .filter(|line| !line.text.is_empty())
        {
            let place = line
                .location
                .filter(|_| self.codegen.debug != DebugLevel::None)
                .map(|id| (self.module[id].file, self.module[id].line));
            if let Some((file, number)) =
                place.filter(|it| place != expected && it.1 > 0 && !(self.is_c89() && it.1 > LAST_C89_LINE))
            {
                let is_same_file = expected.is_some_and(|(last, _)| last == file);
                let name = if is_same_file {
                    String::new()
                } else {
                    format!(" {}", string_literal(self.module.names.bytes(file)))
                };
                _ = writeln!(text, "#line {number}{name}");
                expected = place;
            }
            _ = writeln!(text, "{:1$}{2}", "", 2 * line.depth.min(DEEPEST_INDENT), line.text);
            expected = expected.map(|(file, number)| (file, number + line.text.lines().count() as u32));
        }
        text
    }

    /// Names the C parameters, and gives each of the IL's its value.
    fn receive_parameters(&mut self, function: &Function) -> Vec<String> {
        let (module, shape) = (self.module, self.shape(function.signature, Vec::new()));
        let mut parameters = &module[function.parameters];
        let hidden = match self.result_address(function.signature) {
            Some(ResultAddress::OwnRegister) => Some("((void **)__builtin_apply_args())[1]"),
            Some(ResultAddress::Popped) => Some("*(void **)__builtin_dwarf_cfa()"),
            _ => None,
        };
        if let Some(source) = hidden {
            let address = self.local(parameters[0]);
            self.line(format!("{address} = {source};"));
            parameters = &parameters[1..];
        }
        let mut names = Vec::new();
        for (&id, travel) in parameters.iter().zip(&shape.arguments) {
            let Local { ty, align, .. } = module[id];
            // The caller gives it no more than its type's alignment.
            let is_plain = !self.survey.volatile_locals.contains(&id)
                && (align <= self.c_align(ty) || self.alignment_attribute(ty, align).is_none());
            match travel {
                Travel::Whole(_) if is_plain => names.push(self.local_name(id)),
                Travel::Whole(_) => {
                    let (local, given) = (self.local(id), Value::stable(self.fresh_name("given")));
                    self.assign(&local, &given, ty);
                    names.push(given.text);
                }
                Travel::Carried(carriers) => {
                    let local = self.local(id);
                    for carrier in carriers {
                        let part = Value::stable(self.fresh_name("part"));
                        self.unload(&local, &part, carrier);
                        names.push(part.text);
                    }
                }
            }
        }
        if self.result_address(function.signature) == Some(ResultAddress::FirstParameter) {
            self.frame.result_address = names.first().cloned();
        }
        self.frame.last_parameter = names.last().cloned();
        names
    }

    pub fn define_function(&mut self, id: GlobalId, function: &Function) -> String {
        let (module, body) = (self.module, function.body.expect("it is defined"));
        self.frame =
            Frame { function: Some(id), location: module[id].location, depth: 1, ..Frame::default() };
        for variable in self.symbols.static_locals.get(&id).cloned().unwrap_or_default() {
            let definition = self.variable_texts(variable).1;
            self.frame.declarations.extend(definition);
        }
        if self.is_c89() && self.survey.of(id).allocates {
            self.frame.allocations =
                Some(self.lasting_variable("allocations", |_, name| format!("void *{name} = 0")));
        }
        let names = self.receive_parameters(function);
        if let StmtKind::Block { body, end, .. } = module[body].kind {
            // Its locals last for the whole call, as those that no block lists do.
            module[body].iter().for_each(|&stmt| self.stmt(stmt));
            self.frame.location = end;
        } else {
            self.stmt(body);
        }
        let returns = !function.flags.intersects(FunctionFlags::NO_RETURN | FunctionFlags::NAKED);
        if returns && self.frame.result_address.is_some() {
            self.return_statement(None);
        } else {
            self.free_allocations();
        }
        let name = self.callee(id);
        let heading = self.heading_of(id, function.signature, &name, Some(&names));
        self.finish_frame(&format!("{}{heading}", self.function_specifiers(id)), module[id].location)
    }
}
