//! Types in files. They are interned again as they are read, so whatever follows from them is worked out
//! afresh, and a release may number them as it likes.

use portico_base::stored::{Decoder, Encoder, Link, Shape, Space};
use portico_base::{Encoded, Id, Stored};

use super::{Qualifiers, SignatureForm, SignatureId, Sugar, TypeId, TypeKind, Types};
use crate::{ArgumentsId, RecordId, TemplateArgument};

impl Encoded for TypeId {
    fn encode(&self, output: &mut Encoder) {
        (self.node_index(), self.written_qualifiers()).encode(output);
    }

    fn decode(input: &mut Decoder) -> Self {
        Self::from_index(input.below((u32::MAX >> super::QUALIFIER_BITS) as usize))
            .with(Qualifiers::decode(input))
    }
}

impl Stored for TypeId {
    #[inline]
    fn shape() -> Shape {
        Shape::Struct { name: "TypeId", fields: &[("type", usize::shape), ("qualifiers", Qualifiers::shape)] }
    }

    #[inline]
    fn links(&mut self, visit: &mut dyn FnMut(&mut Link)) {
        let index = Link::follow::<Self>(self.node_index() as u32, visit);
        *self = Self::from_index(index as usize).with(self.written_qualifiers());
    }
}

#[derive(Clone, Copy, Debug, Stored)]
pub enum TypeEntry {
    Plain(TypeKind),
    Sugared { sugar: Sugar, beneath: TypeId },
}

#[derive(Clone, Debug, Stored)]
pub struct SignatureEntry {
    pub result: TypeId,
    pub parameters: Vec<TypeId>,
    pub form: SignatureForm,
}

#[derive(Clone, Copy, Debug, Stored)]
pub struct VariableRecord {
    pub record: RecordId,
    pub has_variable_size: bool,
}

/// All that was interned, by its id. Each entry refers only to those that were made before it.
#[derive(Clone, Debug, Stored)]
pub struct TypeEntries {
    pub keeps_result_qualifiers: bool,
    pub types: Vec<TypeEntry>,
    pub signatures: Vec<SignatureEntry>,
    pub argument_lists: Vec<Vec<TemplateArgument>>,
    pub variable_records: Vec<VariableRecord>,
}

/// The new index of each type, signature and argument list.
pub type Renumberings = [(Space, Vec<u32>); 3];

impl Types {
    pub fn entries(&self) -> TypeEntries {
        let Self { keeps_result_qualifiers, nodes, signatures, argument_lists, .. } = self;
        let entry = |node: &super::Node| match node.sugar {
            Some((sugar, beneath)) => TypeEntry::Sugared { sugar, beneath },
            None => TypeEntry::Plain(node.kind),
        };
        let signature = |&signature: &super::Signature| SignatureEntry {
            result: signature.result,
            parameters: self.parameters(signature).to_vec(),
            form: signature.form,
        };
        let mut variable_records: Vec<_> = self
            .variable_records
            .iter()
            .map(|(&record, &has_variable_size)| VariableRecord { record, has_variable_size })
            .collect();
        variable_records.sort_unstable_by_key(|it| it.record);
        TypeEntries {
            variable_records,
            keeps_result_qualifiers: *keeps_result_qualifiers,
            types: nodes.iter().map(entry).collect(),
            signatures: signatures.as_slice().iter().map(signature).collect(),
            argument_lists: argument_lists.ids().map(|id| self.arguments(id).to_vec()).collect(),
        }
    }

    /// Interns another unit's entries, whose other links must be this unit's already. `None` if one
    /// refers to what is not before it.
    pub fn intern_entries(&mut self, entries: TypeEntries) -> Option<Renumberings> {
        self.variable_records
            .extend(entries.variable_records.iter().map(|it| (it.record, it.has_variable_size)));
        let (mut types, mut signatures, mut lists) = (
            entries.types.into_iter().peekable(),
            entries.signatures.into_iter().peekable(),
            entries.argument_lists.into_iter().peekable(),
        );
        let spaces = [Space::of::<TypeId>(), Space::of::<SignatureId>(), Space::of::<ArgumentsId>()];
        let mut new: Renumberings = spaces.map(|space| (space, Vec::new()));
        // Of the three next entries, the one that was made first is always ready.
        loop {
            if let Some(entry) = take_if_ready(&mut types, &new) {
                let ty = match entry {
                    TypeEntry::Plain(kind) => self.intern(kind),
                    TypeEntry::Sugared { sugar, beneath } => self.sugared(sugar, beneath),
                };
                new[0].1.push(ty.node_index() as u32);
            } else if let Some(SignatureEntry { result, parameters, form }) =
                take_if_ready(&mut signatures, &new)
            {
                new[1].1.push(self.intern_signature(result, &parameters, form).index() as u32);
            } else if let Some(list) = take_if_ready(&mut lists, &new) {
                new[2].1.push(self.intern_arguments(&list).index() as u32);
            } else {
                return (types.len() + signatures.len() + lists.len() == 0).then_some(new);
            }
        }
    }
}

/// The next entry, renumbered, if all that it refers to has a new number.
fn take_if_ready<T: Stored>(
    entries: &mut std::iter::Peekable<std::vec::IntoIter<T>>,
    new: &Renumberings,
) -> Option<T> {
    let numbers =
        |link: &Link| new.iter().find(|(space, _)| *space == link.space).map(|(_, numbers)| numbers);
    let mut is_ready = true;
    entries
        .peek_mut()?
        .links(&mut |link| is_ready &= numbers(link).is_none_or(|it| (link.index as usize) < it.len()));
    let mut entry = entries.next_if(|_| is_ready)?;
    entry.links(&mut |link| link.index = numbers(link).map_or(link.index, |it| it[link.index as usize]));
    Some(entry)
}

impl Encoded for Types {
    fn encode(&self, output: &mut Encoder) {
        self.entries().encode(output);
    }

    fn decode(input: &mut Decoder) -> Self {
        let entries = TypeEntries::decode(input);
        let mut types = Self { keeps_result_qualifiers: entries.keeps_result_qualifiers, ..Self::default() };
        let renumberings = types.intern_entries(entries);
        input.require(renumberings.is_some());
        input.renumberings.extend(renumberings.into_iter().flatten());
        types
    }
}

impl Stored for Types {
    #[inline]
    fn shape() -> Shape {
        TypeEntries::shape()
    }

    /// What is interned cannot be changed in place: see [`Types::entries`].
    fn links(&mut self, _: &mut dyn FnMut(&mut Link)) {}
}
