//! Source texts that many units share.

use std::fs::Metadata;
use std::os::unix::fs::MetadataExt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use portico_base::{Cleaning, SourceText};
use rustc_hash::FxHashMap;

use crate::Charset;

/// File systems round their times by up to this, so a younger file could change again and keep its stamp.
const SETTLING: Duration = Duration::from_secs(2);

/// What differs once a file has changed, or the path leads to another, and how it was read.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Stamp {
    identity: (u64, u64),
    length: u64,
    changed: (i64, i64),
    cleaning: Cleaning,
    encoding: Option<&'static str>,
}

impl Stamp {
    /// `None` for a file that cannot be cached.
    pub fn of(file: &Metadata, cleaning: Cleaning, charset: Option<Charset>) -> Option<Self> {
        let changed = SystemTime::UNIX_EPOCH + Duration::from_secs(u64::try_from(file.ctime()).ok()? + 1);
        (file.is_file() && file.len() > 0 && changed.elapsed().is_ok_and(|age| age > SETTLING)).then(|| {
            Self {
                identity: (file.dev(), file.ino()),
                length: file.len(),
                changed: (file.ctime(), file.ctime_nsec()),
                cleaning,
                encoding: charset.map(|charset| charset.encoding().name()),
            }
        })
    }
}

type Texts = FxHashMap<Vec<u8>, (Stamp, Arc<SourceText>)>;

/// Clones share their contents.
#[derive(Clone, Debug, Default)]
pub struct FileCache(Arc<Mutex<Texts>>);

impl FileCache {
    fn texts(&self) -> MutexGuard<'_, Texts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn get(&self, path: &[u8], stamp: &Stamp) -> Option<Arc<SourceText>> {
        self.texts().get(path).filter(|entry| entry.0 == *stamp).map(|entry| entry.1.clone())
    }

    pub(super) fn put(&self, path: &[u8], stamp: Stamp, text: Arc<SourceText>) {
        self.texts().insert(path.into(), (stamp, text));
    }

    pub fn bytes(&self) -> usize {
        self.texts().values().map(|entry| entry.1.bytes().len()).sum()
    }
}
