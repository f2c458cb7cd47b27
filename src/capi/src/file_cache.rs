//! A cache of source files for many units.

use portico_frontend::FileCache;

use crate::boundary::{PorticoStatus, answer, guarded};
use crate::options::{PorticoOptions, configure};

/// The texts of the files that units have read, so that later units share them. Any threads may use it at once.
/// Each use compares the file on disk, so a change is always seen.
pub struct PorticoFileCache(FileCache);

/// Makes an empty cache, which the caller frees with `portico_file_cache_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_file_cache_create(cache: *mut *mut PorticoFileCache) -> PorticoStatus {
    guarded(|| unsafe {
        answer(cache, || Ok(Box::into_raw(Box::new(PorticoFileCache(FileCache::default())))))
    })
}

/// Has the units made from these options use `cache`; null for none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_options_set_file_cache(
    options: *mut PorticoOptions,
    cache: *const PorticoFileCache,
) -> PorticoStatus {
    let set = |options: &mut PorticoOptions| {
        options.edit().preprocessor.file_cache = unsafe { cache.as_ref() }.map(|cache| cache.0.clone());
        Ok(())
    };
    unsafe { configure(options, set) }
}

/// How many bytes of source the cache holds. It never drops a file, so a host that lives long may replace it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_file_cache_size(
    cache: *const PorticoFileCache,
    bytes: *mut usize,
) -> PorticoStatus {
    guarded(|| unsafe { answer(bytes, || Ok(cache.as_ref().ok_or(PorticoStatus::NullPointer)?.0.bytes())) })
}

/// Frees a cache. Its texts go once the options and units that use it are freed too. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_file_cache_free(cache: *mut PorticoFileCache) {
    if !cache.is_null() {
        drop(unsafe { Box::from_raw(cache) });
    }
}
