//! Finding and reading files. Each path is looked up once.

mod cache;
mod saved;

use std::ffi::OsStr;
use std::io::{self, ErrorKind, Read};
use std::ops::{Index, IndexMut};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::sync::Arc;
use std::time::SystemTime;

use encoding_rs::{Encoding, UTF_8};
use portico_base::{Cleaning, Encoded, SourceText, Symbol, Table, define_ids};
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::cache::FileCache;
use self::cache::Stamp;
use crate::{Charset, DirectoryKind, Options, limits};

/// A file that a unit was made from, for a make rule.
#[derive(Clone, Debug, PartialEq, Eq, Encoded)]
pub struct Dependency {
    pub path: Vec<u8>,
    pub is_system: bool,
}

define_ids! {
    pub(crate) struct FileIndex;
}

/// The device and inode of a file on disk, which tell that two paths lead to it.
type Identity = (u64, u64);

#[derive(Debug)]
pub(crate) struct File {
    pub path: Vec<u8>,
    pub text: Arc<SourceText>,
    pub guard: Option<Symbol>,
    pub modified: Option<SystemTime>,
    pub has_been_entered: bool,
    identity: Option<Identity>,
    is_once: bool,
    /// It was read without regard to `-finput-charset`.
    is_system: bool,
}

/// A file, and where the search met it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Found {
    pub file: FileIndex,
    /// The directory that `#include_next` goes on from; `None` if no search led here.
    pub next_directory: Option<usize>,
    pub is_system: bool,
}

#[derive(Debug)]
pub(crate) struct Unreadable {
    pub path: Vec<u8>,
    pub error: io::Error,
}

#[derive(Debug, Default)]
pub(crate) struct Files {
    list: Table<FileIndex, File>,
    by_path: FxHashMap<Vec<u8>, Option<FileIndex>>,
    /// Whether each exists, for the folders in which a file was missed.
    folders: FxHashMap<Vec<u8>, bool>,
    once: FxHashSet<Identity>,
    pub dependencies: Vec<Dependency>,
    dependency_paths: FxHashSet<Vec<u8>>,
    path: Vec<u8>,
}

impl Index<FileIndex> for Files {
    type Output = File;

    fn index(&self, index: FileIndex) -> &File {
        &self.list[index]
    }
}

impl IndexMut<FileIndex> for Files {
    fn index_mut(&mut self, index: FileIndex) -> &mut File {
        &mut self.list[index]
    }
}

/// What is to be looked for, and where.
pub(crate) struct Search<'a> {
    pub name: &'a [u8],
    /// Looked in before the search path: the includer's own directory.
    pub first: Option<&'a [u8]>,
    pub from_directory: usize,
    pub is_angled: bool,
}

pub(crate) fn directory_of(path: &[u8]) -> &[u8] {
    &path[..memchr::memrchr(b'/', path).map_or(0, |slash| slash + 1)]
}

pub(crate) fn join(directory: &[u8], name: &[u8], path: &mut Vec<u8>) {
    path.clear();
    if !name.starts_with(b"/") && !directory.is_empty() {
        path.extend_from_slice(directory);
        path.extend_from_slice(if directory.ends_with(b"/") { b"" } else { b"/" });
    }
    path.extend_from_slice(name);
}

/// Whether a search should go on to the next directory.
pub(crate) fn is_absence(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::IsADirectory)
}

fn memory_file<'a>(path: &[u8], options: &'a Options) -> Option<&'a Arc<[u8]>> {
    options.memory_files.get(path.strip_prefix(b"./").unwrap_or(path))
}

/// Whether a search would stop at `path`. It is not opened, as it may be a pipe.
pub(crate) fn is_present(path: &[u8], options: &Options) -> bool {
    memory_file(path, options).is_some()
        || std::fs::metadata(OsStr::from_bytes(path))
            .map_or_else(|error| !is_absence(&error), |it| !it.is_dir())
}

/// Reads at most `wanted` bytes, and refuses to read more than `limit`.
pub(crate) fn read(
    path: &[u8],
    wanted: u64,
    limit: u64,
    options: &Options,
) -> io::Result<(Vec<u8>, Option<std::fs::Metadata>)> {
    if let Some(bytes) = memory_file(path, options) {
        return Ok((bytes[..wanted.min(bytes.len() as u64) as usize].to_vec(), None));
    }
    let file = std::fs::File::open(OsStr::from_bytes(path))?;
    let metadata = file.metadata()?;
    let expected = metadata.len().min(wanted);
    if metadata.is_dir() {
        return Err(io::Error::new(ErrorKind::IsADirectory, "Is a directory"));
    } else if expected > limit {
        return Err(too_large(limit));
    }
    // The spare byte is for a missing final newline.
    let mut bytes = Vec::with_capacity(expected as usize + 1);
    // A file that tells its size needs no second read to find its end.
    let most = if metadata.is_file() && expected > 0 { expected } else { wanted.min(limit + 1) };
    file.take(most).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit { Err(too_large(limit)) } else { Ok((bytes, Some(metadata))) }
}

fn too_large(limit: u64) -> io::Error {
    io::Error::other(format!("the file is larger than the limit of {limit} bytes"))
}

/// Bytes pass through unless a byte order mark or `charset` says that they are not UTF-8.
pub fn to_utf8(mut bytes: Vec<u8>, charset: Option<Charset>) -> io::Result<Vec<u8>> {
    let (encoding, mark) =
        Encoding::for_bom(&bytes).unwrap_or((charset.map_or(UTF_8, |charset| charset.0), 0));
    if encoding != UTF_8 {
        let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]);
        let invalid = || io::Error::other(format!("the file is not valid {}", encoding.name()));
        return Ok(text.ok_or_else(invalid)?.into_owned().into_bytes());
    }
    bytes.drain(..mark);
    Ok(bytes)
}

impl Files {
    pub fn add(
        &mut self,
        path: &[u8],
        bytes: Vec<u8>,
        charset: Option<Charset>,
        cleaning: Cleaning,
    ) -> io::Result<FileIndex> {
        if bytes.len() as u64 > limits::FILE_BYTES {
            return Err(too_large(limits::FILE_BYTES));
        }
        Ok(self.add_text(path, Arc::new(SourceText::new(to_utf8(bytes, charset)?, cleaning))))
    }

    fn add_text(&mut self, path: &[u8], text: Arc<SourceText>) -> FileIndex {
        let index = self.list.push(File {
            path: path.to_vec(),
            text,
            guard: None,
            modified: None,
            has_been_entered: false,
            identity: None,
            is_once: false,
            is_system: false,
        });
        self.by_path.insert(path.to_vec(), Some(index));
        index
    }

    pub fn load(
        &mut self,
        path: &[u8],
        is_system: bool,
        options: &Options,
        cleaning: Cleaning,
    ) -> io::Result<FileIndex> {
        let charset = options.charset.filter(|_| !is_system);
        let stamp = |metadata: &std::fs::Metadata| Stamp::of(metadata, cleaning, charset);
        let cache = options.file_cache.as_ref().filter(|_| memory_file(path, options).is_none());
        let (index, metadata) = if let Some(cache) = cache
            && let metadata = std::fs::metadata(OsStr::from_bytes(path))?
            && let Some(text) = stamp(&metadata).and_then(|stamp| cache.get(path, &stamp))
        {
            (self.add_text(path, text), Some(metadata))
        } else {
            let (bytes, metadata) = read(path, u64::MAX, limits::FILE_BYTES, options)?;
            let index = self.add(path, bytes, charset, cleaning)?;
            if let Some((cache, stamp)) = cache.and_then(|cache| Some((cache, stamp(metadata.as_ref()?)?))) {
                cache.put(path, stamp, self.list[index].text.clone());
            }
            (index, metadata)
        };
        self.list[index].is_system = is_system;
        if let Some(metadata) = metadata {
            self.list[index].identity = Some((metadata.dev(), metadata.ino()));
            self.list[index].modified = metadata.modified().ok();
        }
        Ok(index)
    }

    pub fn find(
        &mut self,
        search: &Search,
        options: &Options,
        cleaning: Cleaning,
    ) -> Result<Option<Found>, Unreadable> {
        let is_absolute = search.name.starts_with(b"/");
        if let Some(directory) = if is_absolute { Some(&[][..]) } else { search.first } {
            let is_builtin = |known: &crate::Directory| {
                known.kind == DirectoryKind::Builtin && directory.strip_suffix(b"/") == Some(&known.path)
            };
            let kind = if options.directories.iter().any(is_builtin) {
                DirectoryKind::Builtin
            } else {
                DirectoryKind::User
            };
            let file = self.find_in(directory, kind, search.name, options, cleaning)?;
            if file.is_some() || is_absolute {
                let next_directory = (!is_absolute).then_some(0);
                return Ok(file.map(|file| Found { file, next_directory, is_system: false }));
            }
        }
        for (index, directory) in options.directories.iter().enumerate().skip(search.from_directory) {
            let is_passed_over = search.is_angled && directory.kind == DirectoryKind::Quote
                || is_foreign_intrinsics(directory, search.name);
            if !is_passed_over
                && let Some(file) =
                    self.find_in(&directory.path, directory.kind, search.name, options, cleaning)?
            {
                let is_system = matches!(directory.kind, DirectoryKind::System | DirectoryKind::Builtin);
                return Ok(Some(Found { file, next_directory: Some(index + 1), is_system }));
            }
        }
        Ok(None)
    }

    fn find_in(
        &mut self,
        directory: &[u8],
        kind: DirectoryKind,
        name: &[u8],
        options: &Options,
        cleaning: Cleaning,
    ) -> Result<Option<FileIndex>, Unreadable> {
        join(directory, name, &mut self.path);
        if let Some(&known) = self.by_path.get(&self.path) {
            return Ok(known);
        }
        let path = self.path.clone();
        let loaded = if kind == DirectoryKind::Builtin {
            match options.builtin_headers.iter().find(|(known, _)| known.as_bytes() == name) {
                Some((_, bytes)) => self.add(&path, bytes.to_vec(), None, cleaning),
                None => Err(ErrorKind::NotFound.into()),
            }
        } else if self.folders.get(directory_of(&path)) == Some(&false)
            && memory_file(&path, options).is_none()
        {
            Err(ErrorKind::NotFound.into())
        } else {
            self.load(&path, kind == DirectoryKind::System, options, cleaning)
        };
        match loaded {
            Ok(index) => Ok(Some(index)),
            Err(error) if is_absence(&error) => {
                let folder = directory_of(&path);
                if name.contains(&b'/') && !self.folders.contains_key(folder) {
                    let found = std::fs::metadata(OsStr::from_bytes(folder));
                    self.folders.insert(folder.to_vec(), !found.is_err_and(|error| is_absence(&error)));
                }
                self.by_path.insert(path, None);
                Ok(None)
            }
            Err(error) => Err(Unreadable { path, error }),
        }
    }

    pub fn mark_once(&mut self, index: FileIndex) {
        self.list[index].is_once = true;
        self.once.extend(self.list[index].identity);
    }

    pub fn is_once(&self, index: FileIndex) -> bool {
        let file = &self.list[index];
        file.is_once || file.identity.is_some_and(|identity| self.once.contains(&identity))
    }

    pub fn note_entry(&mut self, index: FileIndex, is_system: bool) {
        let file = &mut self.list[index];
        if !std::mem::replace(&mut file.has_been_entered, true) && file.identity.is_some() {
            let path = file.path.clone();
            self.add_dependency(path, is_system);
        }
    }

    pub fn add_dependency(&mut self, path: Vec<u8>, is_system: bool) {
        if self.dependency_paths.insert(path.clone()) {
            self.dependencies.push(Dependency { path, is_system });
        }
    }
}

/// The intrinsics in another compiler's own folder are written on its builtins. Code takes such a header, if it
/// is found, to promise that they work.
fn is_foreign_intrinsics(directory: &crate::Directory, name: &[u8]) -> bool {
    let is_in = |folder: &str| memchr::memmem::find(&directory.path, folder.as_bytes()).is_some();
    (name.ends_with(b"intrin.h") || name.starts_with(b"arm_") || name == b"mm3dnow.h")
        && directory.kind == DirectoryKind::System
        && ["/lib/gcc/", "/lib64/gcc/", "/lib/gcc-cross/", "/lib/clang/"].into_iter().any(is_in)
}
