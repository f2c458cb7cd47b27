//! The order in which directories are searched for headers.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;

use portico_preprocess::{Directory, DirectoryKind};

use crate::Options;

static BUILTIN_HEADERS: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/builtin_headers.rs"));

/// In the order searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum DirectoryOption {
    Quote,
    User,
    System,
    CxxLibrary,
    WholeLibrary,
    Builtin,
    Standard,
    After,
}

#[derive(Debug, Default)]
pub(super) struct SearchOptions {
    pub directories: Vec<(DirectoryOption, Vec<u8>)>,
    pub sysroot: Option<PathBuf>,
    pub omits_standard_directories: bool,
    pub omits_cxx_library: bool,
    /// `-nostdlibinc`, which leaves the built-in headers.
    pub omits_library_directories: bool,
}

impl SearchOptions {
    pub fn apply(mut self, options: &mut Options) {
        let sysroot = self.sysroot.as_ref().map_or(&[][..], |root| root.as_os_str().as_bytes());
        for (_, path) in &mut self.directories {
            if let Some(rest) = path.strip_prefix(b"=").or(path.strip_prefix(b"$SYSROOT")) {
                *path = [sysroot, rest].concat();
            }
        }
        self.directories.extend(from_environment("CPATH", DirectoryOption::User));
        let mut cxx = from_environment("CPLUS_INCLUDE_PATH", DirectoryOption::System);
        if !self.omits_standard_directories {
            let listed = |option, path: &PathBuf| (option, path.as_os_str().as_bytes().to_vec());
            let toolchain = &options.toolchain;
            // musl has all of the standard's headers, and they are written to be used together.
            let musl = toolchain.system_directories.iter().filter(|_| options.target.uses_musl());
            let musl = musl.filter(|_| !self.omits_library_directories);
            self.directories.extend(musl.map(|path| listed(DirectoryOption::WholeLibrary, path)));
            self.directories.push((DirectoryOption::Builtin, b"<portico>".into()));
            // GCC's own come last, so that `#include_next` from ours finds the C library's.
            let standard = toolchain.system_directories.iter().chain(&toolchain.gcc_directory);
            let standard = standard.filter(|_| !self.omits_library_directories);
            self.directories.extend(standard.map(|path| listed(DirectoryOption::Standard, path)));
            let library = toolchain
                .cxx_directories
                .iter()
                .filter(|_| !self.omits_cxx_library && !self.omits_library_directories);
            cxx.extend(library.map(|path| listed(DirectoryOption::CxxLibrary, path)));
            options.prelude.implicit_header = Some("stdc-predef.h");
        }
        let with = |own: Vec<_>| {
            let mut all = [&self.directories[..], &own].concat();
            all.sort_by_key(|entry| entry.0);
            without_duplicates(all)
        };
        options.preprocessor.builtin_headers = BUILTIN_HEADERS;
        options.preprocessor.directories = with(from_environment("C_INCLUDE_PATH", DirectoryOption::System));
        options.cxx_directories = with(cxx);
    }
}

fn from_environment(variable: &str, option: DirectoryOption) -> Vec<(DirectoryOption, Vec<u8>)> {
    let Some(list) = std::env::var_os(variable).filter(|list| !list.is_empty()) else { return Vec::new() };
    let paths = list.as_bytes().split(|&byte| byte == b':');
    paths.map(|path| (option, if path.is_empty() { b"." } else { path }.to_vec())).collect()
}

/// As in GCC, a directory is searched once, and a system directory stays one though `-I` names it.
fn without_duplicates(directories: Vec<(DirectoryOption, Vec<u8>)>) -> Vec<Directory> {
    let identify = |(option, path): (DirectoryOption, Vec<u8>)| {
        let kind = match option {
            DirectoryOption::Quote => DirectoryKind::Quote,
            DirectoryOption::User => DirectoryKind::User,
            DirectoryOption::Builtin => DirectoryKind::Builtin,
            _ => DirectoryKind::System,
        };
        // One that is not on disk may hold files in memory.
        let identity =
            std::fs::metadata(OsStr::from_bytes(&path)).ok().map(|found| (found.dev(), found.ino()));
        (Directory { path, kind }, identity)
    };
    let all: Vec<_> = directories.into_iter().map(identify).collect();
    let systems: std::collections::HashSet<_> = all
        .iter()
        .filter(|entry| entry.0.kind == DirectoryKind::System)
        .filter_map(|entry| entry.1)
        .collect();
    let mut seen = std::collections::HashSet::new();
    let is_kept = |(directory, identity): &(Directory, Option<(u64, u64)>)| {
        identity.is_none_or(|identity| {
            (directory.kind == DirectoryKind::System || !systems.contains(&identity))
                && seen.insert((identity, directory.kind == DirectoryKind::Quote))
        })
    };
    all.into_iter().filter(is_kept).map(|entry| entry.0).collect()
}
