//! Putting edited text back into its file's encoding, and onto the disk.

use std::fs;
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use portico_preprocess::to_utf8;
use tempfile::NamedTempFile;

use crate::file::from_working_directory;
use crate::{Change, Outcome, SourceFile};

fn encoded(text: &[u8], encoding: &'static Encoding) -> Option<Vec<u8>> {
    if encoding == UTF_8 {
        return Some(text.into());
    }
    let text = str::from_utf8(text).ok()?;
    // `encoding_rs` reads UTF-16, but does not write it.
    if encoding == UTF_16LE || encoding == UTF_16BE {
        let bytes = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        return Some(text.encode_utf16().flat_map(bytes).collect());
    }
    let (bytes, _, has_lost) = encoding.encode(text);
    (!has_lost).then(|| bytes.into_owned())
}

/// A text that the disk does not hold, such as a host's buffer, stays in UTF-8.
pub fn encode(file: &SourceFile, edited: Vec<u8>) -> Outcome<Change<'_>> {
    let (path, original) = (&*file.path, file.text.original());
    let is_the_same =
        |bytes: &Vec<u8>| to_utf8(bytes.clone(), file.charset).is_ok_and(|text| text == original);
    let Some(before) = file.is_on_disk.then(|| fs::read(path).ok()).flatten().filter(is_the_same) else {
        return Ok(Change { path, before: original, after: edited, is_current: false });
    };
    let (encoding, mark) =
        Encoding::for_bom(&before).unwrap_or((file.charset.map_or(UTF_8, |it| it.encoding()), 0));
    // Some encodings have two forms for a character, and what is not edited must keep its own.
    match encoded(&edited, encoding)
        .filter(|_| encoded(&original, encoding).is_some_and(|it| it == before[mark..]))
    {
        Some(after) => {
            Ok(Change { path, after: [&before[..mark], &after].concat(), before, is_current: true })
        }
        None => Err(format!(
            "{}: the edited text cannot be written in {}",
            from_working_directory(path).display(),
            encoding.name()
        )),
    }
}

fn stand_in(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let metadata = fs::metadata(path)?;
    let mut file = NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    file.write_all(bytes)?;
    // Only a privileged user may give a file away.
    _ = fchown(file.as_file(), Some(metadata.uid()), Some(metadata.gid()));
    file.as_file().set_permissions(metadata.permissions())?;
    file.as_file().sync_all()?;
    Ok(file)
}

pub fn replace_all(changes: &[Change]) -> Outcome {
    let failure = |change: &Change, why: &dyn std::fmt::Display| {
        format!("{}: {why}", from_working_directory(change.path).display())
    };
    let changed = |change| failure(change, &"the file is not as it was read, and is not overwritten");
    if let Some(change) = changes.iter().find(|change| !change.is_current) {
        return Err(changed(change));
    }
    // Both versions are written first, so that neither going on nor going back needs room on the disk.
    let prepare = |change: &Change| {
        let written = |bytes| stand_in(change.path, bytes).map(NamedTempFile::into_temp_path);
        written(&change.after)
            .and_then(|new| Ok((new, written(&change.before)?)))
            .map_err(|error| failure(change, &error))
    };
    let prepared = changes.iter().map(prepare).collect::<Outcome<Vec<_>>>()?;
    let mut done = Vec::<(&Change, tempfile::TempPath)>::new();
    for (change, (new, old)) in changes.iter().zip(prepared) {
        let outcome = match fs::read(change.path) {
            Ok(now) if now == change.before => {
                new.persist(change.path).map_err(|error| failure(change, &error.error))
            }
            _ => Err(changed(change)),
        };
        if let Err(mut message) = outcome {
            for (change, old) in done {
                if let Err(error) = old.persist(change.path) {
                    message += &format!(
                        "; {}",
                        failure(change, &format_args!("cannot be restored: {}", error.error))
                    );
                }
            }
            return Err(message);
        }
        done.push((change, old));
    }
    Ok(())
}
