//! Which of two declarations is the more constrained ([temp.constr.order]).

use crate::cxx::TemplateHead;
use crate::cxx::prelude::*;

/// The depth that the parameters of two templates are moved to, so that they can be compared.
pub(super) const COMMON_DEPTH: u16 = u16::MAX - 1;

/// Subsumption is as hard as satisfiability. The libraries need a few thousand steps at most.
const MOST_STEPS: u32 = 1 << 22;

/// The index of a normal form. Equal forms have equal indexes.
type Formula = u32;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    /// An expression in the source, with the arguments for the parameters that it mentions.
    Atom(ExprId, ArgumentsId),
    Connective(BinaryOp, [Formula; 2]),
}

#[derive(Default)]
pub(super) struct NormalForms {
    nodes: Vec<Node>,
    indexes: IdMap<Node, Formula>,
    of_concepts: IdMap<(TemplateId, ArgumentsId), Formula>,
    subsumes: IdMap<[Formula; 2], bool>,
}

/// One side of a sequent: all that is known to be on it, and those of them that still offer a choice.
#[derive(Clone, Default)]
struct Side {
    all: IdSet<Formula>,
    choices: Vec<[Formula; 2]>,
}

impl NormalForms {
    fn intern(&mut self, node: Node) -> Formula {
        *self.indexes.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            self.nodes.len() as Formula - 1
        })
    }

    /// Adds a formula to a side, on which the connective `flat` just lists more. True if it meets the `other` side.
    fn add(&self, formula: Formula, flat: BinaryOp, side: &mut Side, other: &Side, steps: &mut u32) -> bool {
        let mut pending = vec![formula];
        while let Some(formula) = pending.pop() {
            *steps += 1;
            match self.nodes[formula as usize] {
                _ if other.all.contains(&formula) => return true,
                _ if !side.all.insert(formula) => {}
                Node::Connective(op, parts) if op == flat => pending.extend(parts),
                Node::Connective(_, parts) => side.choices.push(parts),
                Node::Atom(..) => {}
            }
        }
        false
    }

    /// Whether all the premises together imply one of the conclusions; `None` past the limit.
    fn proves(&self, premises: &Side, conclusions: &Side, steps: &mut u32) -> Option<bool> {
        let is_open = |side: &Side, parts: &[Formula; 2]| !parts.iter().any(|part| side.all.contains(part));
        let is_near = |parts: &&[Formula; 2]| parts.iter().any(|part| conclusions.all.contains(part));
        let mut alternatives = premises.choices.iter().filter(|parts| is_open(premises, parts));
        let (parts, splits_conclusion) =
            match conclusions.choices.iter().find(|parts| is_open(conclusions, parts)) {
                Some(&parts) => (parts, true),
                None if let Some(&parts) = alternatives.clone().find(is_near).or(alternatives.next()) => {
                    (parts, false)
                }
                None => return Some(false),
            };
        for part in parts {
            let (grown, fixed) =
                if splits_conclusion { (conclusions, premises) } else { (premises, conclusions) };
            let (mut grown, flat) =
                (grown.clone(), if splits_conclusion { BinaryOp::Or } else { BinaryOp::And });
            *steps += grown.all.len() as u32;
            if *steps > MOST_STEPS {
                return None;
            }
            let is_proved = self.add(part, flat, &mut grown, fixed, steps)
                || with_stack(|| {
                    if splits_conclusion {
                        self.proves(fixed, &grown, steps)
                    } else {
                        self.proves(&grown, fixed, steps)
                    }
                })?;
            if !is_proved {
                return Some(false);
            }
        }
        Some(true)
    }

    fn subsumes(&mut self, pair: [Formula; 2]) -> Option<bool> {
        if let Some(&known) = self.subsumes.get(&pair) {
            return Some(known);
        }
        let (mut premises, mut conclusions, mut steps) = (Side::default(), Side::default(), 0);
        self.add(pair[0], BinaryOp::And, &mut premises, &conclusions, &mut steps);
        let holds = self.add(pair[1], BinaryOp::Or, &mut conclusions, &premises, &mut steps)
            || self.proves(&premises, &conclusions, &mut steps)?;
        self.subsumes.insert(pair, holds);
        Some(holds)
    }
}

impl Sema {
    /// [temp.constr.normal].
    fn normal_form(&mut self, constraint: ExprId) -> Formula {
        let (constraint, pos) = (self.bare_constraint(constraint), self.pos_of(constraint));
        let node = if let Some((op, operands)) = self.connective(constraint) {
            Node::Connective(op, operands.map(|operand| with_stack(|| self.normal_form(operand))))
        } else if let Some((concept, written)) = self.concept_id(constraint)
            && let Some(definition) = self.concept_definition(concept)
            && let Some(arguments) = self.attempt(|sema| {
                let arguments = sema.without_evaluation(|sema| sema.substitute_arguments(written, pos));
                sema.convert_template_arguments(concept, arguments, pos)?.grouped
            })
        {
            if let Some(&known) = self.cxx.constraints.forms.of_concepts.get(&(concept, arguments)) {
                return known;
            }
            let env = self.level_env(None, self.unit[concept].depth, arguments);
            let formula = self.with_env(Some(env), |sema| sema.normal_form(definition));
            self.cxx.constraints.forms.of_concepts.insert((concept, arguments), formula);
            return formula;
        } else {
            let mentioned = self.parameters_in_expr(constraint).into_iter();
            let mapping: Arguments = mentioned.filter_map(|place| self.bound_argument(place)).collect();
            Node::Atom(constraint, self.unit.types.intern_arguments(&mapping))
        };
        self.cxx.constraints.forms.intern(node)
    }

    /// `None` if there are no constraints.
    fn conjunction(&mut self, constraints: &[ExprId], env: Option<EnvId>) -> Option<Formula> {
        let formulas: SmallVec<[_; 4]> =
            constraints.iter().map(|&it| self.with_env(env, |sema| sema.normal_form(it))).collect();
        let forms = &mut self.cxx.constraints.forms;
        formulas
            .into_iter()
            .reduce(|left, right| forms.intern(Node::Connective(BinaryOp::And, [left, right])))
    }

    fn is_stronger(&mut self, formulas: [Option<Formula>; 2], pos: Pos) -> bool {
        let [Some(ours), Some(theirs)] = formulas else { return formulas[0].is_some() };
        let forms = &mut self.cxx.constraints.forms;
        let verdicts = [[ours, theirs], [theirs, ours]].map(|pair| forms.subsumes(pair));
        if verdicts.contains(&None) {
            self.cxx.place.trap = None;
            self.report(d::SUBSUMPTION_TOO_HARD, pos, &[&MOST_STEPS]);
        }
        verdicts == [Some(true), Some(false)]
    }

    /// Of two functions, or of two function templates with like parameters.
    pub(crate) fn is_more_constrained(&mut self, a: Entity, b: Entity) -> bool {
        let (ours, theirs) = (self.constraints_of(a), self.constraints_of(b));
        if ours.is_empty() || theirs.is_empty() {
            return !ours.is_empty();
        }
        let formulas = [(a, ours), (b, theirs)].map(|(entity, constraints)| {
            let env = if let Entity::Template(id) = entity {
                let renaming = self.renaming(self.unit[id].parameters, COMMON_DEPTH, 0);
                self.attempt(|sema| Some(sema.written_env(id, false, renaming)))
            } else {
                None
            };
            self.conjunction(&constraints, env)
        });
        self.is_stronger(formulas, self.unit.name_and_pos(a).1)
    }

    /// Of two partial specialisations with like arguments, or of one and its template.
    pub(crate) fn is_head_more_constrained(&mut self, heads: [TemplateHead; 2], pos: Pos) -> bool {
        let formulas = heads.map(|head| {
            let constraints = Some(self.constraints_in(head.parameters)).filter(|all| !all.is_empty())?;
            let renaming = self.renaming(head.parameters, COMMON_DEPTH, 0);
            let env = self.level_env(None, head.depth, renaming);
            self.conjunction(&constraints, Some(env))
        });
        self.is_stronger(formulas, pos)
    }
}
