//! The options that choose and adjust the machine.

use std::ffi::OsStr;
use std::io::Read;
use std::os::unix::ffi::OsStrExt;

use portico_target::{Architecture, IntKind, Target};

use super::{Outcome, Parser, shown};

const LARGEST_TARGET_FILE: u64 = 64 << 10;

/// Adjustments, which hold wherever they stand in relation to the option that names the target.
#[derive(Debug, Default)]
pub(super) struct TargetOptions {
    /// A host has given the target.
    pub is_fixed: bool,
    /// The target is a description, not one of ours.
    is_described: bool,
    pub machine_options: Vec<String>,
    pub char_is_signed: Option<bool>,
    pub has_short_wchar: bool,
    pub wants_standard_precision: bool,
    pub stores_floats: bool,
}

fn read_target_file(path: &[u8]) -> Outcome<Target> {
    let mut bytes = Vec::new();
    std::fs::File::open(OsStr::from_bytes(path))
        .and_then(|file| file.take(LARGEST_TARGET_FILE + 1).read_to_end(&mut bytes))
        .map_err(|error| error.to_string())?;
    if bytes.len() as u64 > LARGEST_TARGET_FILE {
        return Err(format!("a target file may not be larger than {} KiB", LARGEST_TARGET_FILE >> 10));
    }
    Target::from_json(&bytes)
}

impl Parser {
    pub(super) fn choose_target(&mut self, option: &str, value: Vec<u8>) -> Outcome {
        if self.target.is_fixed {
            return Err(format!("'{option}' cannot replace the target that the host has given"));
        }
        self.target.is_described = option.starts_with("--target-");
        self.line.options.target = match option {
            "--target-description" => Target::from_json(&value)?,
            "--target-file" => {
                let target = read_target_file(&value).map_err(|why| format!("{}: {why}", shown(&value)))?;
                self.replace_target_file(&value, &target);
                target
            }
            _ => Target::from_triple(&shown(&value)).ok_or_else(|| {
                format!("unknown target '{}': describe it with '--target-file'", shown(&value))
            })?,
        };
        Ok(())
    }

    /// The arguments may be parsed again by another process, and the file may be a pipe.
    fn replace_target_file(&mut self, path: &[u8], target: &Target) {
        let arguments = &mut self.line.arguments;
        let end = arguments.len().saturating_sub(self.rest.len());
        let joined = [b"--target-file=", path].concat();
        let written = match &arguments[..end] {
            [.., last] if *last == joined => 1,
            [.., option, last] if option == b"--target-file" && last == path => 2,
            _ => return,
        };
        arguments.splice(end - written..end, [format!("--target-description={}", target.to_json()).into()]);
    }
}

impl TargetOptions {
    pub fn apply(&self, target: &mut Target) -> Outcome {
        let (widths, others): (Vec<_>, Vec<_>) =
            self.machine_options.iter().partition(|option| matches!(option.as_str(), "32" | "64"));
        if let Some(width) = widths.last().filter(|width| ***width != target.pointer_bits().to_string()) {
            if self.is_fixed || self.is_described || !target.architecture.is_x86() {
                return Err(format!("'-m{width}' contradicts the target {}", target.triple));
            }
            *target = if *width == "32" { Target::i686_linux() } else { Target::x86_64_linux() };
        }
        for option in others {
            target.apply_machine_option(option).map_err(|reason| format!("'-m{option}': {reason}"))?;
        }
        target.char_is_signed = self.char_is_signed.unwrap_or(target.char_is_signed);
        if self.has_short_wchar {
            target.wchar_type = IntKind::UnsignedShort;
        }
        // Only the x87 has excess precision.
        if (self.wants_standard_precision || self.stores_floats) && target.architecture == Architecture::X86 {
            let option = if self.stores_floats { "-ffloat-store" } else { "-fexcess-precision=standard" };
            return Err(format!("'{option}' is not supported for {}", target.triple));
        }
        target.check()
    }
}
