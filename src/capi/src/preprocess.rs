//! Preprocessing alone, for a host's `-E`.

use std::ffi::{c_char, c_void};
use std::io::{self, Write};

use portico_frontend::Input;

use crate::boundary::{PorticoStatus, array_argument, c_string, guarded, string_argument};
use crate::diagnostics::PorticoDiagnostic;
use crate::options::PorticoOptions;
use crate::unit::{PorticoDependency, PorticoLocation};

/// Where the results of `portico_preprocess` go. Each function gets `payload`, may be null, runs on the calling
/// thread and must return normally. What it is given, strings too, lasts only for the call.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PorticoPreprocessorSink {
    pub payload: *mut c_void,
    /// Receives the text, in pieces that are not NUL-terminated.
    pub write: Option<unsafe extern "C" fn(payload: *mut c_void, bytes: *const c_char, length: usize)>,
    /// There is no unit, so a diagnostic's `pos` is no valid handle.
    pub diagnostic: Option<unsafe extern "C" fn(payload: *mut c_void, diagnostic: *const PorticoDiagnostic)>,
    pub dependency: Option<unsafe extern "C" fn(payload: *mut c_void, dependency: *const PorticoDependency)>,
}

impl Write for PorticoPreprocessorSink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(write) = self.write {
            unsafe { write(self.payload, bytes.as_ptr().cast(), bytes.len()) };
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Preprocesses a file as `-E` does, with the options' `-P`, `-C`, `-dM` and `-dD`. The file is called `name`,
/// and holds `length` bytes; if `bytes` is null, it is read from there. The status is
/// `PORTICO_STATUS_SOURCE_ERRORS` if any diagnostic was an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_preprocess(
    options: *const PorticoOptions,
    name: *const c_char,
    bytes: *const c_char,
    length: usize,
    sink: *const PorticoPreprocessorSink,
) -> PorticoStatus {
    guarded(|| unsafe {
        let (options, &(mut sink)) = options.as_ref().zip(sink.as_ref()).ok_or(PorticoStatus::NullPointer)?;
        let name = string_argument(name)?.into();
        let input = match bytes.is_null() {
            true => Input::File(name),
            false => Input::Buffer { name, bytes: array_argument(bytes.cast::<u8>(), length)?.into() },
        };
        let result = options.frontend.preprocess(options.source(input), options.print, &mut sink);
        let result = result.expect("a sink cannot fail");
        let (sources, diagnostics) = (&result.compilation.sources, &result.compilation.diagnostics);
        for (found, receive) in diagnostics.all().iter().filter_map(|found| Some((found, sink.diagnostic?))) {
            let pos = found.place(sources);
            let place = sources.locate(pos);
            let file = place.map(|place| c_string(sources.file_name(place.file)));
            let [tag, message] = [found.kind.tag.as_bytes(), found.message.as_bytes()].map(c_string);
            let diagnostic = PorticoDiagnostic {
                severity: found.severity.into(),
                code: found.kind.code.into(),
                tag: tag.as_ptr(),
                message: message.as_ptr(),
                // A zeroed handle is no one's.
                pos: std::mem::zeroed(),
                location: PorticoLocation {
                    file: file.as_ref().map_or(std::ptr::null(), |file| file.as_ptr()),
                    line: place.map_or(0, |place| place.line),
                    column: place.map_or(0, |place| place.column),
                    is_in_system_header: sources.is_in_system_header(pos),
                },
            };
            receive(sink.payload, &diagnostic);
        }
        for (file, receive) in result.dependencies.iter().filter_map(|file| Some((file, sink.dependency?))) {
            let path = c_string(&file.path);
            receive(sink.payload, &PorticoDependency { path: path.as_ptr(), is_system: file.is_system });
        }
        if diagnostics.error_count() == 0 { Ok(()) } else { Err(PorticoStatus::SourceErrors) }
    })
}
