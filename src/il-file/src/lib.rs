//! IL files (`.pil`), and the IL as JSON.
//!
//! Inside its [`Envelope`], a file is the schema of its contents and then the contents. If the schema is not
//! this release's, the contents are first rewritten to match, by name.

mod cycles;
mod envelope;
mod json;
mod links;
mod schema;
mod upgrade;

pub use envelope::Envelope;
pub use json::write_json;
use portico_base::stored::{Decoder, Encoder, Shape};
use portico_base::{Encoded, Pos, Stored, Symbol};
use portico_il::{Builtin, Unit};
use schema::Schema;

pub const IL_FILE: Envelope = Envelope { what: "IL file", magic: *b"\x89PIL\r\n\x1a\n", version: 1 };

/// A macro definition. Its text is among the unit's sources.
#[derive(Clone, Copy, Debug, Stored)]
pub struct MacroPlace {
    pub name: Symbol,
    /// Of the name; none for a macro that is built in.
    pub pos: Pos,
    pub ended_at: Option<Pos>,
    /// It is what the name means at the end of the unit.
    pub is_in_force: bool,
}

/// A `#define`, `#undef` or `pop_macro`.
#[derive(Clone, Copy, Debug, Stored)]
pub struct MacroChange {
    pub name: Symbol,
    /// One of [`Origin::macros`].
    pub definition: Option<usize>,
    pub pos: Pos,
}

/// A directive of user code that includes a system header.
#[derive(Clone, Debug, Stored)]
pub struct Include {
    pub pos: Pos,
    pub name: Vec<u8>,
    pub is_angled: bool,
    /// How many of [`Origin::macro_changes`] came before it.
    pub earlier_changes: usize,
}

/// What a file holds besides the unit.
#[derive(Clone, Debug, Default, Stored)]
pub struct Origin {
    /// The main source file.
    pub name: Vec<u8>,
    /// The main files of the units that were merged with it.
    pub merged: Vec<Vec<u8>>,
    pub macros: Vec<MacroPlace>,
    pub macro_changes: Vec<MacroChange>,
    pub system_includes: Vec<Include>,
    /// The names in `-fno-builtin-NAME`.
    pub disabled_builtins: Vec<String>,
}

fn contents_schema() -> Schema {
    Schema::of(Shape::Struct { name: "IlFile", fields: &[("origin", Origin::shape), ("unit", Unit::shape)] })
}

/// The unit must have no errors.
pub fn write(unit: &Unit, origin: &Origin) -> Vec<u8> {
    IL_FILE.seal(|output| {
        contents_schema().encode(output);
        origin.encode(output);
        unit.encode(output);
    })
}

/// Whatever the bytes are, each id of the result leads somewhere, and nothing in it contains itself. The rest
/// is for the IL's verifier.
pub fn read(bytes: &[u8]) -> Result<(Unit, Origin), String> {
    let damaged = |why: &str| format!("the IL file is damaged: {why}");
    let mut input = Decoder::new(IL_FILE.open(bytes)?);
    let (theirs, ours) = (Schema::decode(&mut input), contents_schema());
    if !input.is_sound() {
        return Err(damaged("its schema cannot be read"));
    }
    let mut upgraded = Encoder::default();
    if theirs != ours {
        upgrade::upgrade(&theirs, &ours, &mut input, &mut upgraded)
            .map_err(|why| format!("the IL file is damaged, or from a later release of Portico: {why}"))?;
        input = Decoder::new(&upgraded.bytes);
    }
    let (mut origin, mut unit) = <(Origin, Unit)>::decode(&mut input);
    if !input.is_finished() {
        return Err(damaged("its contents cannot be read"));
    }
    links::check_and_renumber(&mut unit, &mut origin, &input.renumberings).map_err(damaged)?;
    cycles::check(&mut unit).map_err(damaged)?;
    find_target_builtins(&mut unit).map_err(|name| damaged(&format!("its target has no '{name}'")))?;
    Ok((unit, origin))
}

/// The rows of the target's table may have moved since the file was written.
fn find_target_builtins(unit: &mut Unit) -> Result<(), String> {
    for id in unit.functions.ids() {
        if let Some(Builtin::Target(_)) = unit[id].builtin {
            let name = unit.text(unit[id].name);
            let row = unit.target.builtins().iter().position(|row| row.name == name);
            unit[id].builtin =
                Some(Builtin::Target(row.ok_or_else(|| name.escape_debug().to_string())? as u16));
        }
    }
    Ok(())
}
