//! Units to and from IL files.

use std::ffi::OsStr;
use std::io::Read;
use std::os::unix::ffi::OsStrExt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use portico_base::{Compilation, DiagnosticOptions, Diagnostics, Dialect, Feature, Id, Language, Pos};
use portico_il::Unit;
use portico_il_file::{Envelope, IL_FILE, Include, MacroChange, MacroPlace, Origin};
use portico_parse::FileScope;
use portico_preprocess::{Binding, Dependency, Input, SystemInclude};
use portico_target::Target;

use crate::messages::UNUSABLE_FILE;
use crate::{Options, Parsed, Reader};

/// Lowering alone reads these, so they can still be chosen for a unit that has been checked.
const CODE_FEATURES: &[Feature] = &[
    Feature::CommonSymbols,
    Feature::MathErrno,
    Feature::StrictAliasing,
    Feature::TrappingOverflow,
    Feature::WrappingOverflow,
    Feature::WrappingPointers,
];

/// An error's text, without its number.
pub(crate) fn reason(error: std::io::Error) -> String {
    error.to_string().split(" (os error").next().unwrap_or_default().into()
}

/// Reads no further than the header if that is not `envelope`'s.
pub(crate) fn read_sealed(path: &[u8], envelope: Envelope) -> std::io::Result<Vec<u8>> {
    let (mut file, mut bytes) = (std::fs::File::open(OsStr::from_bytes(path))?, Vec::new());
    file.by_ref().take(envelope.magic.len() as u64).read_to_end(&mut bytes)?;
    if bytes == envelope.magic {
        file.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// Works on a unit from a file. No verifier knows all that later stages take for granted, so here a
/// broken assumption is the file's fault.
pub(crate) fn distrusting<R>(work: impl FnOnce() -> R) -> Result<R, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        message.unwrap_or("it breaks an assumption").into()
    })
}

/// The first parameter in which two targets differ.
fn difference(first: &Target, second: &Target) -> String {
    let (first, second, mut field) = (first.to_json(), second.to_json(), "");
    for (line, other) in first.lines().zip(second.lines()) {
        field = line.strip_prefix("  \"").and_then(|rest| rest.split('"').next()).unwrap_or(field);
        if line != other {
            break;
        }
    }
    field.into()
}

impl Parsed {
    /// What an IL file holds besides the unit.
    pub fn origin(&self, reader: &Reader) -> Origin {
        let macros = reader.macros();
        let place = |(id, it): (_, &portico_preprocess::Macro)| MacroPlace {
            name: it.name,
            pos: it.pos,
            ended_at: it.ended_at,
            is_in_force: macros.lookup(it.name) == Some(id),
        };
        let change = |&Binding { name, definition, pos }| MacroChange {
            name,
            definition: definition.map(Id::index),
            pos,
        };
        let include = |SystemInclude { pos, name, is_angled, earlier_bindings }| Include {
            pos,
            name,
            is_angled,
            earlier_changes: earlier_bindings,
        };
        Origin {
            macro_changes: macros.bindings().iter().map(change).collect(),
            system_includes: reader.preprocessor.system_includes().iter().cloned().map(include).collect(),
            name: self.name.clone(),
            merged: self.merged.clone(),
            macros: macros.all().iter().map(place).collect(),
            disabled_builtins: self.disabled_builtins.clone(),
        }
    }

    /// The unit must have no errors. The file is read back, so that none is ever stored that does not open.
    pub fn il_file(&self, reader: &Reader) -> Result<Vec<u8>, String> {
        let bytes = portico_il_file::write(&self.unit, &self.origin(reader));
        let outcome = portico_il_file::read(&bytes).and_then(|(unit, _)| portico_il_check::verify(&unit));
        outcome.map(|()| bytes).map_err(|fault| format!("internal error: the IL cannot be stored: {fault}"))
    }

    pub fn il_json(&self, reader: &Reader) -> Vec<u8> {
        portico_il_file::write_json(&self.unit, &self.origin(reader))
    }
}

impl Options {
    /// A file that cannot be used gives an empty unit with a fatal diagnostic.
    pub(crate) fn load(&self, input: Input) -> (Parsed, Reader) {
        let (path, bytes, dependencies) = match input {
            Input::Buffer { name, bytes } => (name, Ok(bytes), Vec::new()),
            Input::File(path) => {
                let bytes = read_sealed(&path, IL_FILE).map_err(reason);
                (path.clone(), bytes, vec![Dependency { path, is_system: false }])
            }
        };
        let load = || {
            let (mut unit, origin) = portico_il_file::read(&bytes?)?;
            self.check_target(&unit.target)?;
            self.apply_features(&mut unit.compilation.dialect)?;
            unit.compilation.diagnostics.options = self.diagnostics.clone();
            let check = || portico_il_check::verify(&unit).and_then(|()| self.revive(unit, origin));
            distrusting(check).flatten().map_err(|why| format!("the IL file is damaged: {why}"))
        };
        let mut timeline = self.timeline();
        let (mut parsed, reader) = timeline
            .phase("reading the IL file", load)
            .unwrap_or_else(|why: String| self.unusable(&path, &why));
        parsed.unit.compilation.timeline = timeline;
        (Parsed { dependencies, il_file: Some(path), ..parsed }, reader)
    }

    pub(crate) fn unusable(&self, path: &[u8], why: &str) -> (Parsed, Reader) {
        let mut compilation = Compilation::new(self.dialect(Language::C), self.diagnostics.clone());
        compilation.report(UNUSABLE_FILE, Pos::NONE, &[&String::from_utf8_lossy(path), &why]);
        let origin = Origin { name: path.into(), ..Origin::default() };
        self.revive(Unit::new(compilation, self.target.clone()), origin)
            .expect("there are no macros to restore")
    }

    /// Gives a finished unit the macros and names that a [`Reader`] needs.
    pub(crate) fn revive(&self, mut unit: Unit, origin: Origin) -> Result<(Parsed, Reader), String> {
        let Origin { name, merged, macros, macro_changes, system_includes, disabled_builtins } = origin;
        let compilation = &mut unit.compilation;
        let quiet = Diagnostics::new(DiagnosticOptions { no_warnings: true, ..DiagnosticOptions::default() });
        let own = std::mem::replace(&mut compilation.diagnostics, quiet);
        let mut preprocessor = self.new_preprocessor(false, unit.target.clone(), compilation);
        preprocessor.start_at_end(name.clone(), compilation);
        let restore = |it: &MacroPlace| preprocessor.restore_macro(it.name, it.pos, it.ended_at, compilation);
        let ids: Vec<_> =
            macros.iter().map(restore).collect::<Option<_>>().ok_or("a macro is not where it was defined")?;
        macros
            .iter()
            .zip(&ids)
            .filter(|(it, _)| it.is_in_force)
            .for_each(|(_, &id)| preprocessor.put_in_force(id));
        let binding = |MacroChange { name, definition, pos }| Binding {
            name,
            definition: definition.map(|it| ids[it]),
            pos,
        };
        let include = |Include { pos, name, is_angled, earlier_changes }| SystemInclude {
            pos,
            name,
            is_angled,
            earlier_bindings: earlier_changes,
        };
        preprocessor.restore_directives(
            macro_changes.into_iter().map(binding).collect(),
            system_includes.into_iter().map(include).collect(),
        );
        compilation.diagnostics = own;
        let sema =
            portico_sema::Options { disabled_builtins: disabled_builtins.clone(), ..self.sema.clone() };
        let (unit, scope) = FileScope::resume(unit, !merged.is_empty(), &sema);
        let parsed =
            Parsed { name, unit, dependencies: Vec::new(), merged, disabled_builtins, il_file: None };
        Ok((parsed, Reader { preprocessor, scope }))
    }

    /// The file's parameters hold, unless the command line has asked for others.
    fn check_target(&self, target: &Target) -> Result<(), String> {
        let (theirs, ours) = (target.triple.escape_debug(), &self.target.triple);
        if target.triple != *ours {
            Err(format!("the IL file is for the target {theirs}, not {ours}"))
        } else if *target != self.target && Target::from_triple(ours).as_ref() != Some(&self.target) {
            let field = difference(target, &self.target);
            Err(format!("the IL file is for a target whose '{field}' is not what the options ask for"))
        } else {
            Ok(())
        }
    }

    fn apply_features(&self, dialect: &mut Dialect) -> Result<(), String> {
        let (wanted, is_cxx) = (self.dialect(dialect.language), dialect.has(Feature::Cxx));
        dialect.set(Feature::Optimize, wanted.has(Feature::Optimize));
        // The source may have been written for the file's options, so a level alone takes no new liberty.
        dialect.set(
            Feature::StrictAliasing,
            dialect.has(Feature::StrictAliasing) && wanted.has(Feature::StrictAliasing),
        );
        for &(feature, _) in &self.features {
            if CODE_FEATURES.contains(&feature) || feature == Feature::Exceptions && !is_cxx {
                dialect.set(feature, wanted.has(feature));
            } else if dialect.has(feature) != wanted.has(feature) && (is_cxx || feature != Feature::Rtti) {
                let state = if dialect.has(feature) { "with" } else { "without" };
                return Err(format!(
                    "the IL file was made {state} the feature {feature:?}, unlike what the options ask for"
                ));
            }
        }
        Ok(())
    }
}
