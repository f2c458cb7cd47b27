//! Rewrites what another release wrote as this one would have, matching fields, variants and flags by name.
//!
//! Nothing is dropped: what this release has no name for is refused where it occurs.

use std::rc::Rc;

use portico_base::Encoded;
use portico_base::stored::{Decoder, Encoder};
use rustc_hash::FxHashMap;

use crate::schema::{Field, Layout, Schema};

enum Plan {
    Byte,
    Number,
    ByteToNumber,
    List,
    Bytes,
    /// A count, and as many items. An option is one too.
    Items(Rc<Plan>),
    Present(Rc<Plan>),
    Fields {
        /// In the file's order: which of our fields each is, and how.
        given: Vec<(usize, Rc<Plan>)>,
        /// The fields that the file lacks, with their values.
        added: Vec<(usize, Vec<u8>)>,
        is_in_order: bool,
    },
    Variants(Vec<(usize, Plan)>),
    /// Their bits, and ours or the reason why there are none.
    Flags(Vec<(u64, Result<u64, String>)>),
    Refuse(String),
}

struct Planner<'a> {
    theirs: &'a Schema,
    ours: &'a Schema,
    plans: FxHashMap<(usize, usize), Rc<Plan>>,
}

fn unknown(what: &str, owner: &str, name: &str) -> String {
    format!("the {what} '{}' of '{owner}' is unknown", name.escape_debug())
}

impl Planner<'_> {
    fn plan(&mut self, from: usize, to: usize) -> Rc<Plan> {
        if let Some(plan) = self.plans.get(&(from, to)) {
            return plan.clone();
        }
        let plan = Rc::new(self.new_plan(from, to));
        self.plans.insert((from, to), plan.clone());
        plan
    }

    fn new_plan(&mut self, from: usize, to: usize) -> Plan {
        use Layout as L;
        let (theirs, ours) = (&self.theirs.layouts, &self.ours.layouts);
        match (&theirs[from], &ours[to]) {
            (L::Byte, L::Byte) => Plan::Byte,
            (L::Byte, L::Unsigned) => Plan::ByteToNumber,
            (L::Bool, L::Bool)
            | (L::Unsigned, L::Unsigned)
            | (L::Signed, L::Signed)
            | (L::Id(_), L::Id(_)) => Plan::Number,
            (L::List(_), L::List(_)) => Plan::List,
            (&(L::Sequence(from) | L::Pool(from)), &(L::Sequence(to) | L::Pool(to)))
            | (&L::Option(from), &L::Option(to)) => match (&theirs[from], &ours[to]) {
                (L::Byte, L::Byte) => Plan::Bytes,
                _ => Plan::Items(self.plan(from, to)),
            },
            (_, &L::Option(to)) => Plan::Present(self.plan(from, to)),
            (L::Struct { fields: given, .. }, L::Struct { name, fields }) => self.fields(name, given, fields),
            (L::Enum { variants: given, .. }, L::Enum { name, variants, .. }) => {
                let variant = |(variant, fields): &(String, Vec<Field>)| match variants
                    .iter()
                    .position(|it| it.0 == *variant)
                {
                    Some(index) => (index, self.fields(variant, fields, &variants[index].1)),
                    None => (0, Plan::Refuse(unknown("variant", name, variant))),
                };
                Plan::Variants(given.iter().map(variant).collect())
            }
            (L::Flags { flags: given, .. }, L::Flags { name, flags }) => {
                let flag = |(flag, bits): &(String, u64)| {
                    let ours = flags.iter().find(|it| it.0 == *flag).map(|it| it.1);
                    (*bits, ours.ok_or_else(|| unknown("flag", name, flag)))
                };
                Plan::Flags(given.iter().take(u64::BITS as usize).map(flag).collect())
            }
            (_, ours) => Plan::Refuse(format!("a value of type '{}' has another form", ours.name())),
        }
    }

    fn fields(&mut self, owner: &str, theirs: &[Field], ours: &[Field]) -> Plan {
        let (mut given, mut added) = (Vec::<(usize, _)>::new(), Vec::new());
        for (name, layout) in theirs {
            match ours.iter().position(|field| field.0 == *name) {
                Some(index) if given.iter().all(|it| it.0 != index) => {
                    given.push((index, self.plan(*layout, ours[index].1)));
                }
                _ => return Plan::Refuse(unknown("field", owner, name)),
            }
        }
        for (index, (name, layout)) in ours.iter().enumerate() {
            let mut value = Encoder::default();
            match given.iter().any(|it| it.0 == index) {
                true => {}
                false if self.ours.write_empty(*layout, &mut value).is_some() => {
                    added.push((index, value.bytes))
                }
                false => return Plan::Refuse(format!("the field '{name}' of '{owner}' is missing")),
            }
        }
        let is_in_order = given.iter().map(|it| it.0).chain(added.iter().map(|it| it.0)).is_sorted();
        Plan::Fields { given, added, is_in_order }
    }
}

impl Plan {
    fn run(&self, input: &mut Decoder, output: &mut Encoder) -> Result<(), &str> {
        match self {
            Self::Byte => input.byte().encode(output),
            Self::Number => output.wide_number(input.wide_number()),
            Self::ByteToNumber => output.number(input.byte().into()),
            Self::List => <(u32, u32)>::decode(input).encode(output),
            Self::Bytes => output.run(input.run()),
            Self::Items(item) => {
                let count = input.length();
                count.encode(output);
                for _ in 0..count {
                    item.run(input, output)?;
                    if !input.is_sound() {
                        break;
                    }
                }
            }
            Self::Present(value) => {
                true.encode(output);
                value.run(input, output)?;
            }
            Self::Fields { given, added, is_in_order: true } => {
                given.iter().try_for_each(|(_, field)| field.run(input, output))?;
                added.iter().for_each(|(_, value)| output.bytes.extend(value));
            }
            Self::Fields { given, added, is_in_order: false } => {
                let (start, mut places) = (output.bytes.len(), vec![0..0; given.len() + added.len()]);
                for (index, field) in given {
                    let first = output.bytes.len();
                    field.run(input, output)?;
                    places[*index] = first..output.bytes.len();
                }
                for (index, value) in added {
                    places[*index] = output.bytes.len()..output.bytes.len() + value.len();
                    output.bytes.extend(value);
                }
                let end = output.bytes.len();
                places.into_iter().for_each(|place| output.bytes.extend_from_within(place));
                output.bytes.drain(start..end);
            }
            Self::Variants(variants) => {
                let (index, fields) = &variants[input.below(variants.len())];
                index.encode(output);
                fields.run(input, output)?;
            }
            Self::Flags(flags) => {
                let (mut rest, mut bits) = (input.number(), 0);
                for (theirs, ours) in flags {
                    if rest & theirs == *theirs {
                        (rest, bits) = (rest & !theirs, bits | ours.as_ref().map_err(String::as_str)?);
                    }
                }
                input.require(rest == 0);
                output.number(bits);
            }
            Self::Refuse(why) => return Err(why),
        }
        Ok(())
    }
}

/// Rewrites all that is left of `input`.
pub fn upgrade(
    theirs: &Schema,
    ours: &Schema,
    input: &mut Decoder,
    output: &mut Encoder,
) -> Result<(), String> {
    let plan = Planner { theirs, ours, plans: FxHashMap::default() }.plan(theirs.whole(), ours.whole());
    plan.run(input, output)?;
    if input.is_finished() { Ok(()) } else { Err("its contents do not follow its schema".into()) }
}

#[cfg(test)]
mod tests {
    use portico_base::{List, Pos, Stored, StoredFlags, Symbol};

    use super::*;

    bitflags::bitflags! {
        #[derive(Clone, Copy, Debug, PartialEq, StoredFlags)]
        struct OldFlags: u8 {
            const FIRST = 1;
            const SECOND = 2;
        }

        #[derive(Clone, Copy, Debug, PartialEq, StoredFlags)]
        struct NewFlags: u64 {
            const ADDED = 1;
            const SECOND = 2;
            const FIRST = 1 << 40;
        }
    }

    #[derive(Debug, PartialEq, Stored)]
    enum OldKind {
        Plain,
        Pair(u8, i64),
    }

    #[derive(Debug, Default, PartialEq, Stored)]
    enum NewKind {
        Added,
        #[stored(name = "Pair")]
        Renamed {
            is_added: bool,
            #[stored(name = "1")]
            second: i128,
            #[stored(name = "0")]
            first: u32,
        },
        #[default]
        Plain,
    }

    #[derive(Debug, PartialEq, Stored)]
    struct Old {
        kinds: Vec<OldKind>,
        flags: OldFlags,
        text: String,
    }

    #[derive(Debug, PartialEq, Stored)]
    struct New {
        added: (NewKind, Option<Symbol>, List<u8>, Pos, NewFlags),
        text: Option<String>,
        flags: NewFlags,
        kinds: Vec<NewKind>,
    }

    fn converted<From: Stored, To: Stored>(value: From) -> Result<To, String> {
        let (mut old, mut new) = (Encoder::default(), Encoder::default());
        value.encode(&mut old);
        upgrade(
            &Schema::of(From::shape()),
            &Schema::of(To::shape()),
            &mut Decoder::new(&old.bytes),
            &mut new,
        )?;
        let mut input = Decoder::new(&new.bytes);
        let value = To::decode(&mut input);
        assert!(input.is_finished());
        Ok(value)
    }

    #[test]
    fn a_value_survives_each_change_that_is_allowed() {
        let old = Old {
            kinds: vec![OldKind::Pair(200, -7), OldKind::Plain],
            flags: OldFlags::FIRST,
            text: "é".into(),
        };
        let new = New {
            added: (NewKind::Plain, None, List::EMPTY, Pos::NONE, NewFlags::empty()),
            text: Some("é".into()),
            flags: NewFlags::FIRST,
            kinds: vec![NewKind::Renamed { is_added: false, second: -7, first: 200 }, NewKind::Plain],
        };
        assert_eq!(converted(old), Ok(new));
    }

    #[test]
    fn what_has_no_name_is_refused_where_it_occurs() {
        assert_eq!(converted(NewKind::Plain), Ok(OldKind::Plain));
        assert_eq!(converted(NewFlags::SECOND), Ok(OldFlags::SECOND));
        let refusals = [
            converted::<_, OldKind>(NewKind::Added).unwrap_err(),
            converted::<_, OldFlags>(NewFlags::all()).unwrap_err(),
            converted::<_, (bool, bool)>((true, true, true)).unwrap_err(),
            converted::<_, (bool, bool, Symbol)>((true, true)).unwrap_err(),
        ];
        let expected = [
            "the variant 'Added' of 'OldKind' is unknown",
            "the flag 'ADDED' of 'OldFlags' is unknown",
            "the field '2' of 'tuple' is unknown",
            "the field '2' of 'tuple' is missing",
        ];
        assert_eq!(refusals, expected);
    }
}
