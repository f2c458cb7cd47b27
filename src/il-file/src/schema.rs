//! A [`Shape`] as data, for a file to hold.
//!
//! Nothing describes the types here, so unlike all others they are read by position and must never change.

use portico_base::Encoded;
use portico_base::stored::{Decoder, Encoder, Fields, Shape};
use rustc_hash::FxHashMap;

/// Far more than the IL needs. It bounds the recursion of whatever follows a schema.
const DEEPEST: usize = 64;

/// A name, and the index of a layout.
pub type Field = (String, usize);

#[derive(Clone, Debug, PartialEq, Eq, Hash, Encoded)]
pub enum Layout {
    Bool,
    Byte,
    Unsigned,
    Signed,
    Id(String),
    /// By the name of the items.
    List(String),
    Option(usize),
    Sequence(usize),
    Pool(usize),
    Struct {
        name: String,
        fields: Vec<Field>,
    },
    Enum {
        name: String,
        variants: Vec<(String, Vec<Field>)>,
        default: Option<usize>,
    },
    Flags {
        name: String,
        flags: Vec<(String, u64)>,
    },
}

impl Layout {
    pub fn name(&self) -> &str {
        match self {
            Self::Id(name)
            | Self::Struct { name, .. }
            | Self::Enum { name, .. }
            | Self::Flags { name, .. } => name,
            Self::Byte => "byte",
            Self::Unsigned | Self::Signed => "number",
            _ => "",
        }
    }

    fn parts(&self) -> Vec<usize> {
        match self {
            Self::Option(item) | Self::Sequence(item) | Self::Pool(item) => vec![*item],
            Self::Struct { fields, .. } => fields.iter().map(|field| field.1).collect(),
            Self::Enum { variants, .. } => {
                variants.iter().flat_map(|it| &it.1).map(|field| field.1).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// Each layout comes after its parts, and the whole comes last.
#[derive(Debug, PartialEq, Eq, Encoded)]
#[stored(sealed)]
pub struct Schema {
    pub layouts: Vec<Layout>,
}

#[derive(Default)]
struct Builder {
    layouts: Vec<Layout>,
    indices: FxHashMap<Layout, usize>,
}

impl Builder {
    fn fields(&mut self, fields: Fields) -> Vec<Field> {
        fields.iter().map(|&(name, shape)| (name.into(), self.add(shape()))).collect()
    }

    fn add(&mut self, shape: Shape) -> usize {
        let layout = match shape {
            Shape::Bool => Layout::Bool,
            Shape::Byte => Layout::Byte,
            Shape::Unsigned => Layout::Unsigned,
            Shape::Signed => Layout::Signed,
            Shape::Id(name) => Layout::Id(name.into()),
            Shape::List(item) => Layout::List(match item() {
                // An item may hold a list of its own kind.
                Shape::Struct { name, .. } | Shape::Enum { name, .. } => name.into(),
                item => {
                    let item = self.add(item);
                    self.layouts[item].name().into()
                }
            }),
            Shape::Option(item) => Layout::Option(self.add(item())),
            Shape::Sequence(item) => Layout::Sequence(self.add(item())),
            Shape::Pool(item) => Layout::Pool(self.add(item())),
            Shape::Struct { name, fields } => {
                Layout::Struct { name: name.into(), fields: self.fields(fields) }
            }
            Shape::Enum { name, variants, default } => Layout::Enum {
                name: name.into(),
                variants: variants.iter().map(|&(name, fields)| (name.into(), self.fields(fields))).collect(),
                default,
            },
            Shape::Flags { name, flags } => Layout::Flags {
                name: name.into(),
                flags: flags.into_iter().map(|(name, bits)| (name.into(), bits)).collect(),
            },
        };
        *self.indices.entry(layout).or_insert_with_key(|layout| {
            self.layouts.push(layout.clone());
            self.layouts.len() - 1
        })
    }
}

impl Schema {
    pub fn of(shape: Shape) -> Self {
        let mut builder = Builder::default();
        builder.add(shape);
        Self { layouts: builder.layouts }
    }

    pub fn whole(&self) -> usize {
        self.layouts.len() - 1
    }

    /// Each value then takes at least a byte, so reading takes time in proportion to the file.
    fn is_sound(&self) -> bool {
        let mut depths = Vec::new();
        for layout in &self.layouts {
            let parts: Option<Vec<_>> =
                layout.parts().iter().map(|&part| depths.get(part).copied()).collect();
            let is_sound = match layout {
                Layout::Struct { fields, .. } => !fields.is_empty(),
                Layout::Enum { variants, default, .. } => default.unwrap_or(0) < variants.len(),
                _ => true,
            };
            match parts.map(|parts| parts.into_iter().max().unwrap_or(0)) {
                Some(depth @ ..DEEPEST) if is_sound => depths.push(depth + 1),
                _ => return false,
            }
        }
        !depths.is_empty()
    }

    /// Passes over a value.
    pub fn skip(&self, layout: usize, input: &mut Decoder) {
        match &self.layouts[layout] {
            Layout::Byte => _ = input.byte(),
            Layout::Bool | Layout::Unsigned | Layout::Signed | Layout::Id(_) | Layout::Flags { .. } => {
                input.wide_number();
            }
            Layout::List(_) => _ = <(u32, u32)>::decode(input),
            Layout::Sequence(item) | Layout::Pool(item) if self.layouts[*item] == Layout::Byte => {
                _ = input.run()
            }
            Layout::Option(item) | Layout::Sequence(item) | Layout::Pool(item) => {
                (0..input.length()).for_each(|_| self.skip(*item, input));
            }
            Layout::Struct { fields, .. } => fields.iter().for_each(|field| self.skip(field.1, input)),
            Layout::Enum { variants, .. } => {
                variants[input.below(variants.len())].1.iter().for_each(|field| self.skip(field.1, input));
            }
        }
    }

    /// Writes the value that a field has in the files from before it; `None` if there is no such value.
    pub fn write_empty(&self, layout: usize, output: &mut Encoder) -> Option<()> {
        let fields = match &self.layouts[layout] {
            Layout::Id(_) => return None,
            Layout::Struct { name, .. } if name == "TypeId" => return None,
            Layout::Struct { fields, .. } => fields,
            Layout::Enum { variants, default, .. } => {
                (*default)?.encode(output);
                &variants[(*default)?].1
            }
            other => {
                output.bytes.extend(if matches!(other, Layout::List(_)) { &[0, 0][..] } else { &[0] });
                return Some(());
            }
        };
        fields.iter().try_for_each(|field| self.write_empty(field.1, output))
    }
}
