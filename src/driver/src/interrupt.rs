//! Removing temporary files when a signal ends the process.

#![allow(unsafe_code, reason = "the standard library cannot handle signals")]

use std::ffi::{CString, c_int};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicPtr, Ordering};

/// Never freed, so that the handler needs neither a lock nor the allocator.
struct Doomed {
    path: CString,
    earlier: *const Doomed,
}

static LATEST: AtomicPtr<Doomed> = AtomicPtr::new(null_mut());
static ADDING: std::sync::Mutex<()> = std::sync::Mutex::new(());

/// `path` is a file, or a folder that will be empty once all the paths given later are gone.
pub fn remove_if_interrupted(path: &Path) {
    let Ok(path) = CString::new(path.as_os_str().as_bytes()) else { return };
    let _turn = ADDING.lock();
    let earlier = LATEST.load(Ordering::Acquire);
    LATEST.store(Box::into_raw(Box::new(Doomed { path, earlier })), Ordering::Release);
    if earlier.is_null() {
        [libc::SIGHUP, libc::SIGINT, libc::SIGTERM].into_iter().for_each(handle);
    }
}

fn handle(signal: c_int) {
    // SAFETY: a zeroed `sigaction` is valid, and `clean_up` makes only async-signal-safe calls.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, null(), &mut action);
        // A signal that is ignored, as under `nohup`, stays so.
        if action.sa_sigaction != libc::SIG_IGN {
            action.sa_sigaction = clean_up as extern "C" fn(c_int) as usize;
            libc::sigaction(signal, &action, null_mut());
        }
    }
}

extern "C" fn clean_up(signal: c_int) {
    let mut next = LATEST.load(Ordering::Acquire).cast_const();
    // SAFETY: every entry was complete before it was published, and is never changed.
    unsafe {
        while let Some(Doomed { path, earlier }) = next.as_ref() {
            if libc::unlink(path.as_ptr()) != 0 {
                libc::rmdir(path.as_ptr());
            }
            next = *earlier;
        }
        // The parent should see that the signal ended us.
        libc::signal(signal, libc::SIG_DFL);
        libc::raise(signal);
    }
}
