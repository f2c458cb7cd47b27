//! The command line.

use std::ffi::{OsStr, OsString};
use std::num::NonZeroUsize;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use portico_patch::Outcome;

pub enum Request {
    Help,
    Version,
    Rewrite(Arguments),
}

pub struct Arguments {
    pub rules: PathBuf,
    pub build_directory: Option<PathBuf>,
    pub files: Vec<PathBuf>,
    pub flags: Vec<OsString>,
    pub is_in_place: bool,
    pub threads: usize,
}

pub fn parse(mut words: impl Iterator<Item = OsString>) -> Outcome<Request> {
    let (mut rules, mut build_directory, mut files, mut is_in_place) = (None, None, Vec::new(), false);
    let mut threads = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    while let Some(word) = words.next().filter(|word| word != "--") {
        let mut value = |joined: &[u8]| match joined {
            [] => words.next().ok_or_else(|| format!("'{}' needs a value", word.display())),
            _ => Ok(OsStr::from_bytes(joined.strip_prefix(b"=").unwrap_or(joined)).to_owned()),
        };
        match word.as_bytes() {
            b"--help" | b"-h" => return Ok(Request::Help),
            b"--version" => return Ok(Request::Version),
            b"--in-place" => is_in_place = true,
            option if let Some(joined @ ([] | [b'=', ..])) = option.strip_prefix(b"--rules") => {
                if rules.replace(PathBuf::from(value(joined)?)).is_some() {
                    return Err("'--rules' is given twice".into());
                }
            }
            [b'-', b'p', joined @ ..] => build_directory = Some(value(joined)?.into()),
            [b'-', b'j', joined @ ..] => {
                let count = value(joined)?.to_str().and_then(|count| count.parse::<NonZeroUsize>().ok());
                threads = count.ok_or("'-j' needs a positive number")?.get();
            }
            [b'-', ..] => {
                return Err(format!(
                    "unrecognized option '{}'; the compiler's go after '--'",
                    word.display()
                ));
            }
            _ => files.push(word.into()),
        }
    }
    let rules = rules.ok_or("'--rules FILE' is missing; see --help")?;
    if files.is_empty() && build_directory.is_none() {
        return Err("no input files, and no '-p BUILD_DIR'".into());
    }
    Ok(Request::Rewrite(Arguments {
        rules,
        build_directory,
        files,
        flags: words.collect(),
        is_in_place,
        threads,
    }))
}
