//! `-flto`: the linker gets the bitcode of each object in its place, and LLVM's plugin to compile that.
//!
//! An input that is not found or understood here goes to the linker as it is, which is always right.

use std::borrow::Cow;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use object::read::archive::ArchiveFile;
use portico_frontend::CommandLine;
use portico_lowered::Optimization;

use super::bitcode::bitcode_of;
use super::{Argument, LLVM_LIBRARIES, LLVM_VERSION, for_linker, has, linker_options};
use crate::tools::Tools;
use crate::{Outcome, path_of, say};

pub fn arguments(
    line: &CommandLine,
    tools: &mut Tools<'_>,
    arguments: Vec<Argument>,
) -> Outcome<Vec<Vec<u8>>> {
    let mut result = match optimizer(line) {
        Ok(optimizer) => optimizer,
        Err(obstacle) => {
            if !line.options.diagnostics.no_warnings {
                say(&format!(
                    "portico: warning: '-flto' does not optimise across units, because {obstacle}\n"
                ));
            }
            return Ok(arguments.into_iter().map(Argument::into_text).collect());
        }
    };
    let mut is_folder = false;
    for argument in arguments {
        let text = match argument {
            Argument::File(path) => replacement(tools, path_of(&path))?.unwrap_or(path),
            Argument::Option(folder) if is_folder => {
                // The linker still does the searching. It only meets each replacement just before the original.
                for archive in archives_in(line, path_of(&folder)) {
                    if let Some(made) = replacement(tools, &archive)? {
                        let ahead = path_of(&made).parent().unwrap_or(Path::new(""));
                        result.extend([ahead.as_os_str().as_bytes().to_vec(), b"-L".to_vec()]);
                    }
                }
                folder
            }
            Argument::Option(option) => option,
        };
        is_folder = text == b"-L" && result.last().is_none_or(|last| last != b"-Xlinker");
        result.push(text);
    }
    Ok(result)
}

fn plugin() -> PathBuf {
    Path::new(LLVM_LIBRARIES).join("LLVMgold.so")
}

/// The arguments that enable the linker to compile bitcode, or why there are none.
fn optimizer(line: &CommandLine) -> Result<Vec<Vec<u8>>, String> {
    let installed = |path: PathBuf, package: String| match path.is_file() {
        true => Ok(path),
        false => Err(format!("{} is not installed (Debian: {package})", path.display())),
    };
    if LLVM_LIBRARIES.is_empty() {
        return Err("Portico was built without LLVM".into());
    }
    let plugin = installed(plugin(), format!("llvm-{LLVM_VERSION}-linker-tools"))?;
    let level: &[u8] = match line.options.codegen.optimization {
        Optimization::O3 => b"-plugin-opt=O3",
        // A link often has no `-O`, and below this level LLVM inlines nothing across units.
        _ => b"-plugin-opt=O2",
    };
    let mut arguments = for_linker([b"-plugin", plugin.as_os_str().as_bytes(), level]);
    // lld loads no plugin, and reads bitcode only up to its own release.
    if linker_options(line).rfind(|option| option.starts_with(b"-fuse-ld=")) == Some(b"-fuse-ld=lld") {
        let programs = Path::new(LLVM_LIBRARIES).with_file_name("bin");
        installed(programs.join("ld.lld"), format!("lld-{LLVM_VERSION}"))?;
        arguments.push([b"-B", programs.as_os_str().as_bytes()].concat());
    }
    Ok(arguments)
}

/// Those that a `-l` would take from `folder`.
fn archives_in(line: &CommandLine, folder: &Path) -> Vec<PathBuf> {
    let is_static = has(line, &["-static", "-static-pie"]);
    let options: Vec<_> = linker_options(line).collect();
    let names = options.windows(2).filter(|pair| pair[0] == b"-l").map(|pair| pair[1]);
    let file = |parts: &[&[u8]]| folder.join(path_of(&parts.concat()));
    let archives = names.filter_map(|name| match name.strip_prefix(b":") {
        _ if name.contains(&b'/') => None,
        Some(exact) => Some(file(&[exact])),
        None => (is_static || !file(&[b"lib", name, b".so"]).exists()).then(|| file(&[b"lib", name, b".a"])),
    });
    let mut archives: Vec<_> = archives.collect();
    archives.sort();
    archives.dedup();
    archives
}

/// A file of the same name in a new folder, with bitcode for machine code. `None` if the input has no bitcode.
fn replacement(tools: &mut Tools<'_>, path: &Path) -> Outcome<Option<Vec<u8>>> {
    // A pipe can be read only once.
    let Some(bytes) = path.is_file().then(|| std::fs::read(path).ok()).flatten() else { return Ok(None) };
    if let Some(bitcode) = bitcode_of(&bytes) {
        return tools.scratch_file(name_of(path), bitcode).map(Some);
    }
    let members = members_of(path, &bytes).unwrap_or_default();
    if members.iter().all(|(_, object)| bitcode_of(object).is_none()) {
        return Ok(None);
    }
    let files = members
        .iter()
        .map(|(name, object)| tools.scratch_file(name_of(name), bitcode_of(object).unwrap_or(object)));
    let files = files.collect::<Outcome<_>>()?;
    tools.archive(name_of(path), &plugin(), files).map(Some)
}

fn name_of(path: &Path) -> &[u8] {
    path.file_name().map_or(b"member", OsStrExt::as_bytes)
}

type Member<'a> = (&'a Path, Cow<'a, [u8]>);

fn members_of<'a>(path: &Path, archive: &'a [u8]) -> Option<Vec<Member<'a>>> {
    let members = ArchiveFile::parse(archive).ok()?.members().map(|member| {
        let member = member.ok()?;
        let name = path_of(member.name());
        let object = match member.is_thin() {
            true => Cow::Owned(std::fs::read(path.with_file_name("").join(name)).ok()?),
            false => Cow::Borrowed(member.data(archive).ok()?),
        };
        // A thin archive may point into another archive.
        ArchiveFile::parse(&*object).is_err().then_some((name, object))
    });
    members.collect()
}
