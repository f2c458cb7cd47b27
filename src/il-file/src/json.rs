//! `--emit=il-json`: the tables of an IL file, with names, lists and positions written in place.

use std::io::Write;

use portico_base::stored::{Decoder, Encoder};
use portico_base::{Encoded, FileId, Id, Pos, Stored, Symbol};
use portico_il::Unit;
use rustc_hash::FxHashMap;

use crate::schema::{Field, Layout, Schema};
use crate::{IL_FILE, Origin};

/// The layout of a pool's items, and the bytes from each item on.
type Pool<'a> = (usize, Vec<&'a [u8]>);

struct Writer<'a> {
    unit: &'a Unit,
    schema: &'a Schema,
    /// By the name of the items.
    pools: &'a FxHashMap<&'a str, Pool<'a>>,
    text: Vec<u8>,
}

/// The unit must have no errors.
pub fn write_json(unit: &Unit, origin: &Origin) -> Vec<u8> {
    let (schema, mut encoded) = (Schema::of(<(Origin, Unit)>::shape()), Encoder::default());
    unit.encode(&mut encoded);
    let fields_of = |name| match schema.layouts.iter().find(|layout| layout.name() == name) {
        Some(Layout::Struct { fields, .. }) => fields,
        _ => unreachable!("{name} is a struct"),
    };
    let (mut input, mut pools, mut tables) = (Decoder::new(&encoded.bytes), FxHashMap::default(), Vec::new());
    for (name, layout) in fields_of("Unit") {
        if let Layout::Pool(item) = schema.layouts[*layout] {
            let count = input.length();
            let start = |_| (input.rest(), schema.skip(item, &mut input)).0;
            pools.insert(schema.layouts[item].name(), (item, (0..count).map(start).collect()));
        } else {
            tables.push((name, *layout, input.rest()));
            schema.skip(*layout, &mut input);
        }
    }
    let mut writer = Writer { unit, schema: &schema, pools: &pools, text: Vec::new() };
    writer.put(format_args!("{{\"format_version\":{}", IL_FILE.version));
    writer.section("origin");
    writer.stored(origin);
    for (name, layout, bytes) in tables {
        match name.as_str() {
            "compilation" => writer.compilation(),
            "target" => {
                writer.section(name);
                writer.put(unit.target.to_json().trim_end());
            }
            "types" => writer.types(fields_of("TypeEntries"), &mut Decoder::new(bytes)),
            _ => {
                writer.section(name);
                writer.value(layout, &mut Decoder::new(bytes));
            }
        }
    }
    writer.put("}\n");
    writer.text
}

impl Writer<'_> {
    fn put(&mut self, text: impl std::fmt::Display) {
        // Writing to memory cannot fail.
        let _ = write!(self.text, "{text}");
    }

    /// A string if the bytes are UTF-8, and otherwise their numbers.
    fn bytes(&mut self, bytes: &[u8]) {
        let _ = match str::from_utf8(bytes) {
            Ok(text) => serde_json::to_writer(&mut self.text, text),
            Err(_) => serde_json::to_writer(&mut self.text, bytes),
        };
    }

    fn section(&mut self, name: &str) {
        self.put(format_args!(",\n\"{name}\":"));
    }

    fn array<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T)) {
        self.text.push(b'[');
        for (index, item) in items.into_iter().enumerate() {
            self.text.extend((index > 0).then_some(b','));
            write(self, item);
        }
        self.text.push(b']');
    }

    fn stored<T: Stored>(&mut self, value: &T) {
        let (schema, mut encoded) = (Schema::of(T::shape()), Encoder::default());
        value.encode(&mut encoded);
        let pools = FxHashMap::default();
        let mut writer = Writer { unit: self.unit, schema: &schema, pools: &pools, text: Vec::new() };
        writer.value(schema.whole(), &mut Decoder::new(&encoded.bytes));
        self.text.append(&mut writer.text);
    }

    fn compilation(&mut self) {
        let compilation = &self.unit.compilation;
        self.section("dialect");
        self.stored(&compilation.dialect);
        self.section("files");
        self.array(0..compilation.sources.file_count(), |writer, index| {
            writer.bytes(compilation.sources.file_name(FileId::from_index(index)));
        });
    }

    fn types(&mut self, fields: &[Field], input: &mut Decoder) {
        for (name, layout) in fields {
            if let Layout::Sequence(_) = self.schema.layouts[*layout] {
                self.section(name);
                self.value(*layout, input);
            } else {
                self.schema.skip(*layout, input);
            }
        }
        let unit = self.unit;
        self.section("type_texts");
        self.array(unit.types.ids(), |writer, ty| writer.bytes(unit.type_text(ty).as_bytes()));
    }

    fn value(&mut self, layout: usize, input: &mut Decoder) {
        let compilation = &self.unit.compilation;
        match &self.schema.layouts[layout] {
            Layout::Bool => self.put(bool::decode(input)),
            Layout::Byte => self.put(input.byte()),
            Layout::Id(name) if name == "Symbol" => {
                self.bytes(compilation.lexicon.bytes(Symbol::decode(input)))
            }
            Layout::Unsigned | Layout::Id(_) => self.put(input.wide_number()),
            Layout::Signed => self.put(i128::decode(input)),
            Layout::List(name) => {
                let ((item, starts), (first, count)) =
                    (&self.pools[&**name], <(usize, usize)>::decode(input));
                match &starts[first..first + count] {
                    starts if self.schema.layouts[*item] == Layout::Byte => {
                        self.bytes(starts.first().map_or(&[], |bytes| &bytes[..count]));
                    }
                    starts => {
                        self.array(starts, |writer, bytes| writer.value(*item, &mut Decoder::new(bytes)))
                    }
                }
            }
            Layout::Option(item) if bool::decode(input) => self.value(*item, input),
            Layout::Option(_) => self.put("null"),
            Layout::Sequence(item) | Layout::Pool(item) => match self.schema.layouts[*item] {
                Layout::Byte => self.bytes(input.run()),
                _ => self.array(0..input.length(), |writer, _| writer.value(*item, input)),
            },
            Layout::Struct { name, .. } if name == "Pos" => {
                match compilation.sources.locate(Pos::decode(input)) {
                    Some(place) => {
                        self.put(format_args!("[{},{},{}]", place.file.index(), place.line, place.column))
                    }
                    None => self.put("null"),
                }
            }
            Layout::Struct { fields, .. } => self.fields(fields, input),
            Layout::Enum { name, variants, .. } => {
                let (variant, fields) = &variants[input.below(variants.len())];
                if fields.is_empty() {
                    return self.put(format_args!("\"{variant}\""));
                }
                self.put(format_args!("{{\"{variant}\":"));
                match (name.as_str(), variant.as_str()) {
                    ("AnnotationValue", "Float") => self.float(f64::from_bits(input.number())),
                    _ => self.fields(fields, input),
                }
                self.text.push(b'}');
            }
            Layout::Flags { flags, .. } => {
                let bits = input.number();
                let set = flags.iter().filter(|flag| bits & flag.1 == flag.1);
                self.array(set, |writer, flag| writer.bytes(flag.0.as_bytes()));
            }
        }
    }

    /// JSON has no numbers that are not finite.
    fn float(&mut self, value: f64) {
        let quote = if value.is_finite() { "" } else { "\"" };
        self.put(format_args!("{quote}{value:?}{quote}"));
    }

    fn fields(&mut self, fields: &[Field], input: &mut Decoder) {
        match fields {
            [(name, only)] if name == "0" => return self.value(*only, input),
            [(name, _), ..] if name == "0" => {
                return self.array(fields, |writer, it| writer.value(it.1, input));
            }
            _ => self.text.push(b'{'),
        }
        let first = self.text.len();
        for (name, layout) in fields {
            let start = self.text.len();
            self.put(format_args!("{}\"{name}\":", if start > first { "," } else { "" }));
            let value = self.text.len();
            self.value(*layout, input);
            if matches!(&self.text[value..], b"null" | b"false" | b"[]") {
                self.text.truncate(start);
            }
        }
        self.text.push(b'}');
    }
}
