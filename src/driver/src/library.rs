//! `libportico.so`, loaded only when there are passes. The declarations here follow `portico.h`.

#![allow(unsafe_code, reason = "it calls libraries that are loaded at run time")]

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::os::unix::ffi::OsStringExt;

use crate::Outcome;

pub type Status = c_int;
pub type Owner = *mut c_void;
pub type Text = *const c_char;
pub type Message = *mut *mut c_char;
pub type Sink = unsafe extern "C" fn(*mut c_void, *const c_char, usize);

pub const OK: Status = 0;

#[repr(C)]
pub struct DisplayOptions {
    pub omits_types: bool,
    pub omits_symbols: bool,
    pub entity: Text,
}

#[repr(C)]
pub struct Dependency {
    pub path: Text,
    pub is_system: bool,
}

macro_rules! library {
    ($($name:ident($($parameter:ty),*) $(-> $result:ty)?;)*) => {
        pub struct Library {
            $(pub $name: unsafe extern "C" fn($($parameter),*) $(-> $result)?,)*
        }

        impl Library {
            unsafe fn bind(handle: *mut c_void) -> Option<Self> {
                Some(Self {$($name: {
                    let symbol = concat!("portico_", stringify!($name), "\0").as_ptr().cast();
                    let address = Some(unsafe { libc::dlsym(handle, symbol) }).filter(|it| !it.is_null())?;
                    unsafe { std::mem::transmute::<*mut c_void, unsafe extern "C" fn($($parameter),*) $(-> $result)?>(address) }
                },)*})
            }
        }
    };
}

library! {
    version() -> Text;
    status_text(u32) -> Text;
    message_free(*mut c_char);
    options_create(*const Text, usize, *mut Owner, Message) -> Status;
    options_free(Owner);
    parse_file(Owner, Text, *mut Owner) -> Status;
    parse_buffer(Owner, Text, Text, usize, *mut Owner) -> Status;
    unit_merge(*const Owner, usize, *mut Owner) -> Status;
    unit_diagnostics_text(Owner, *mut Text) -> Status;
    unit_error_count(Owner, *mut usize) -> Status;
    unit_dependency(Owner, usize, *mut Dependency) -> Status;
    unit_write_il_file(Owner, Sink, *mut c_void) -> Status;
    unit_write_il_text(Owner, DisplayOptions, Sink, *mut c_void) -> Status;
    unit_free(Owner);
    passes_create(*mut Owner) -> Status;
    passes_load(Owner, Text, Message) -> Status;
    passes_set_option(Owner, Text, Message) -> Status;
    passes_describe(Owner, *mut Text) -> Status;
    passes_start(Owner, Message) -> Status;
    passes_run(Owner, Owner) -> Status;
    passes_finish(Owner, Message) -> Status;
    passes_free(Owner);
}

pub fn c_string(bytes: impl Into<Vec<u8>>) -> Outcome<CString> {
    CString::new(bytes).map_err(|_| "an argument holds a NUL character".into())
}

pub unsafe fn bytes_of<'a>(text: Text) -> &'a [u8] {
    unsafe { CStr::from_ptr(text) }.to_bytes()
}

impl Library {
    /// It is beside the executable in a build tree, and in `lib` once installed.
    pub fn load() -> Outcome<Self> {
        let executable =
            std::env::current_exe().map_err(|error| format!("cannot find the executable: {error}"))?;
        let name = concat!("libportico.so.", env!("CARGO_PKG_VERSION_MAJOR"));
        let places = [executable.with_file_name(name), executable.with_file_name("../lib").join(name)];
        let Some(path) = places.into_iter().find(|place| place.exists()) else {
            return Err(format!(
                "passes need {name}, which is neither beside {} nor installed with it",
                executable.display()
            )
            .into());
        };
        let (shown, path) = (path.display().to_string(), c_string(path.into_os_string().into_vec())?);
        // Its symbols are global, so a pass need not be linked with it.
        let handle = unsafe { libc::dlopen(path.as_ptr(), libc::RTLD_NOW | libc::RTLD_GLOBAL) };
        if handle.is_null() {
            return Err(String::from_utf8_lossy(unsafe { bytes_of(libc::dlerror()) }).into());
        }
        let is_ours =
            |library: &Self| unsafe { bytes_of((library.version)()) } == portico_frontend::VERSION.as_bytes();
        unsafe { Self::bind(handle) }
            .filter(is_ours)
            .ok_or_else(|| format!("{shown} is of another version of Portico").into())
    }

    pub fn check(&self, status: Status) -> Outcome {
        match status {
            OK => Ok(()),
            _ => Err(String::from_utf8_lossy(unsafe { bytes_of((self.status_text)(status as u32)) }).into()),
        }
    }

    /// For a call that may explain its failure.
    pub fn check_explained(&self, call: impl FnOnce(Message) -> Status) -> Outcome {
        let mut message = std::ptr::null_mut();
        let status = call(&mut message);
        if message.is_null() {
            return self.check(status);
        }
        let text = String::from_utf8_lossy(unsafe { bytes_of(message) }).into_owned();
        unsafe { (self.message_free)(message) };
        Err(text.into())
    }
}
