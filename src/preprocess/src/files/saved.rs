//! The files of a precompiled header. They are read again, and must hold what they held; and where a
//! search found nothing, there must still be nothing.

use portico_base::stored::{Decoder, Encoder};
use portico_base::{Cleaning, Encoded, Symbol};

use super::{Dependency, File, Files, is_present};
use crate::{DirectoryKind, Options};

#[derive(Encoded)]
struct SavedFile {
    path: Vec<u8>,
    digest: u64,
    is_system: bool,
    guard: Option<Symbol>,
    has_been_entered: bool,
    is_once: bool,
}

#[derive(Encoded)]
struct SavedFiles {
    files: Vec<SavedFile>,
    absent: Vec<Vec<u8>>,
    dependencies: Vec<Dependency>,
}

fn builtin_header(path: &[u8], options: &Options) -> Option<&'static [u8]> {
    let directory = options.directories.iter().find(|directory| directory.kind == DirectoryKind::Builtin)?;
    let name = path.strip_prefix(&directory.path[..])?.strip_prefix(b"/")?;
    options.builtin_headers.iter().find(|header| header.0.as_bytes() == name).map(|header| header.1)
}

impl Files {
    pub fn known(&self, path: &[u8]) -> Option<&File> {
        Some(&self.list[(*self.by_path.get(path)?)?])
    }

    /// Leaves out the main file, which is the first.
    pub fn save(&self, output: &mut Encoder) {
        let Self { list, by_path, folders: _, once: _, dependencies, dependency_paths: _, path: _ } = self;
        let saved = |file: &File| {
            let File {
                ref path,
                ref text,
                guard,
                modified: _,
                has_been_entered,
                identity: _,
                is_once,
                is_system,
            } = *file;
            SavedFile {
                path: path.clone(),
                digest: text.digest(),
                is_system,
                guard,
                has_been_entered,
                is_once,
            }
        };
        let absent =
            by_path.iter().filter(|(_, file)| file.is_none()).map(|(path, _)| path.clone()).collect();
        let files = list.as_slice().iter().skip(1).map(saved).collect();
        SavedFiles { files, absent, dependencies: dependencies.clone() }.encode(output);
    }

    pub fn reread(input: &mut Decoder, options: &Options, cleaning: Cleaning) -> Result<Self, String> {
        let (saved, mut files) = (SavedFiles::decode(input), Self::default());
        let has = |path: &[u8], what: &str| format!("{} has {what}", String::from_utf8_lossy(path));
        for SavedFile { path, digest, is_system, guard, has_been_entered, is_once } in saved.files {
            let index = match builtin_header(&path, options) {
                Some(bytes) => files.add(&path, bytes.to_vec(), None, cleaning),
                None => files.load(&path, is_system, options, cleaning),
            };
            let index = index.map_err(|_| has(&path, "gone"))?;
            if files[index].text.digest() != digest {
                return Err(has(&path, "changed"));
            }
            (files[index].guard, files[index].has_been_entered) = (guard, has_been_entered);
            if is_once {
                files.mark_once(index);
            }
        }
        for path in saved.absent {
            if is_present(&path, options) {
                return Err(has(&path, "appeared"));
            }
            files.by_path.insert(path, None);
        }
        saved.dependencies.into_iter().for_each(|it| files.add_dependency(it.path, it.is_system));
        Ok(files)
    }
}
