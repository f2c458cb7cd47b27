//! What one unit has to say. It holds nothing of the unit, which is freed as soon as it has been read.

use std::sync::Arc;

use portico_base::Pos;
use portico_frontend::{Parsed, Reader};
use portico_il::Unit;
use portico_patch::{Files, Outcome, Shelf, Site, SourceFile};
use portico_xref::CrossReference;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::commands::Command;
use crate::edits::Proposal;
use crate::names::{Names, read_types};
use crate::rename::Watched;
use crate::rules::Rules;
use crate::{calls, rename, types, untraced};

#[derive(Default)]
pub struct Survey {
    /// The user's files, as the unit spells them.
    pub sources: Vec<Vec<u8>>,
    pub files: Vec<Arc<SourceFile>>,
    /// The lines of the rules that name something here.
    pub resolved: FxHashSet<usize>,
    pub symbols: Vec<Watched>,
    /// The tokens with a rule's old name whose meaning is known.
    pub traced: Vec<Site>,
    /// Those of all the rules but renames, which have to wait for the other units.
    pub proposals: Vec<Proposal>,
}

pub struct Context<'a> {
    pub unit: &'a Unit,
    pub xref: &'a CrossReference,
    pub rules: &'a Rules,
    pub names: Names<'a>,
    pub files: Files<'a>,
}

impl Context<'_> {
    /// Where the token at `pos` was written, if that may be changed.
    pub fn editable(&self, pos: Pos) -> Option<Site> {
        let is_users = !self.unit.compilation.sources.is_spelled_in_system_header(pos);
        is_users.then(|| self.files.spelling(pos)).flatten().filter(|site| site.file.is_on_disk)
    }
}

impl Survey {
    pub fn of(command: &Command, rules: &Rules, shelf: &Shelf) -> Outcome<Self> {
        let (mut parsed, mut reader) = command.parse();
        command.errors(&parsed, "does not compile")?;
        let xref = CrossReference::new(&parsed.unit, reader.macros());
        let types = read_types(rules, &mut parsed, &mut reader);
        let (unit, sources) = (&parsed.unit, &parsed.unit.compilation.sources);
        let files = Files::new(&unit.compilation, command.options.preprocessor.charset, shelf);
        let context = Context { unit, xref: &xref, rules, names: Names::new(unit, types), files };
        let users = sources.inclusion_starts().filter(|&start| !sources.is_in_system_header(start));
        let mut survey = Self {
            sources: parsed.dependencies.iter().map(|it| it.path.clone()).collect(),
            files: users
                .filter_map(|start| context.files.file_at(start))
                .filter(|file| file.is_on_disk)
                .collect(),
            symbols: rename::watch(&context),
            traced: untraced::traced(&context),
            ..Self::default()
        };
        survey.resolved.extend(survey.symbols.iter().flat_map(|symbol| &symbol.rules));
        let retired = calls::propose(&context, &mut survey);
        types::propose(&context, retired, &mut survey);
        Ok(survey)
    }
}

pub fn symbols_of(
    command: &Command,
    parsed: &Parsed,
    reader: &Reader,
    rules: &Rules,
    shelf: &Shelf,
) -> Vec<Watched> {
    let (unit, xref) = (&parsed.unit, &CrossReference::new(&parsed.unit, reader.macros()));
    let files = Files::new(&unit.compilation, command.options.preprocessor.charset, shelf);
    rename::watch(&Context { unit, xref, rules, names: Names::new(unit, FxHashMap::default()), files })
}
