//! Passes: code from shared libraries that is run over units.

use std::ffi::{CStr, CString, c_char, c_void};

use portico_base::Pos;
use portico_frontend::messages::PASS_FAILED;

use crate::boundary::{
    Outcome, PorticoStatus, answer, array_argument, c_string, guarded, refuse, string_argument,
};
use crate::il::{Node, PorticoNode};
use crate::unit::{PorticoUnit, ask, update};

/// An option that a pass takes.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PorticoPassOption {
    pub name: *const c_char,
    /// What the help calls its value, such as "FILE"; null if it takes none.
    pub value_name: *const c_char,
    pub help: *const c_char,
}

/// A pass. Each function gets `payload`, may be null, runs on the calling thread, must return normally, and returns
/// whether it succeeded.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PorticoPass {
    /// Letters, digits, `-` and `_`, as in the names of its options.
    pub name: *const c_char,
    pub version: *const c_char,
    pub options: *const PorticoPassOption,
    pub option_count: usize,
    pub payload: *mut c_void,
    /// Takes one of `options`, before `start`. `value` is null if it takes none, and lasts only for the call.
    pub set_option:
        Option<unsafe extern "C" fn(payload: *mut c_void, name: *const c_char, value: *const c_char) -> bool>,
    /// Called once before any unit, in the order in which the passes were added.
    pub start: Option<unsafe extern "C" fn(payload: *mut c_void) -> bool>,
    /// Called for each unit, which it may change but not free.
    pub run_on_unit: Option<unsafe extern "C" fn(payload: *mut c_void, unit: *mut PorticoUnit) -> bool>,
    /// Called next for each function that then has a body, those of system headers too.
    pub run_on_routine: Option<
        unsafe extern "C" fn(payload: *mut c_void, unit: *mut PorticoUnit, routine: PorticoNode) -> bool,
    >,
    /// Called once at the end, in the reverse order, if `start` succeeded.
    pub finish: Option<unsafe extern "C" fn(payload: *mut c_void) -> bool>,
}

struct PassOption {
    name: String,
    value_name: Option<String>,
    help: String,
}

/// Of `functions`, only they and the payload are still valid.
struct Pass {
    name: String,
    version: String,
    options: Vec<PassOption>,
    functions: PorticoPass,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Gathering,
    /// So many have been started, and not finished.
    Started(usize),
    Finished,
}

/// A list of passes. They are added and given options, then started, run on any number of units, and finished.
/// A call out of that order gives `PORTICO_STATUS_NOT_APPLICABLE`.
#[derive(Default)]
pub struct PorticoPasses {
    passes: Vec<Pass>,
    stage: Stage,
    /// Why the last pass was refused.
    refusal: Option<String>,
    description: CString,
}

/// The type of `portico_register_passes`, which a library of passes defines. It calls `portico_passes_add` for each.
pub type PorticoRegisterPasses = Option<unsafe extern "C" fn(passes: *mut PorticoPasses)>;

const ENTRY: &CStr = c"portico_register_passes";

unsafe fn text_argument(text: *const c_char) -> Outcome<String> {
    Ok(String::from_utf8_lossy(unsafe { string_argument(text) }?).into())
}

unsafe fn gathering<'a>(passes: *mut PorticoPasses) -> Outcome<&'a mut PorticoPasses> {
    let passes = unsafe { passes.as_mut() }.ok_or(PorticoStatus::NullPointer)?;
    if passes.stage == Stage::Gathering { Ok(passes) } else { Err(PorticoStatus::NotApplicable) }
}

unsafe fn fail(error: *mut *mut c_char, message: &str) -> Outcome {
    unsafe { refuse(error, message) }.map_err(|_| PorticoStatus::PassFailed)
}

impl Pass {
    unsafe fn new(functions: PorticoPass) -> Outcome<Self> {
        let option = |option: &PorticoPassOption| unsafe {
            let (value_name, help) =
                (text_argument(option.value_name).ok(), text_argument(option.help).unwrap_or_default());
            Ok(PassOption { name: text_argument(option.name)?, value_name, help })
        };
        unsafe {
            let options = array_argument(functions.options, functions.option_count)?
                .iter()
                .map(option)
                .collect::<Outcome<_>>()?;
            Ok(Self {
                name: text_argument(functions.name)?,
                version: text_argument(functions.version)?,
                options,
                functions,
            })
        }
    }

    fn description(&self) -> String {
        let line = |PassOption { name, value_name, help }: &PassOption| {
            let value = value_name.as_ref().map_or(String::new(), |value| format!("={value}"));
            format!("  {:<30} {help}\n", format!("{}.{name}{value}", self.name))
        };
        format!("pass {} {}\n", self.name, self.version) + &self.options.iter().map(line).collect::<String>()
    }
}

impl PorticoPasses {
    /// Gives the names of those that failed.
    fn finish(&mut self) -> Vec<String> {
        let Stage::Started(count) = std::mem::replace(&mut self.stage, Stage::Finished) else {
            return Vec::new();
        };
        let fails = |pass: &&Pass| {
            pass.functions.finish.is_some_and(|finish| !unsafe { finish(pass.functions.payload) })
        };
        self.passes[..count].iter().rev().filter(fails).map(|pass| pass.name.clone()).collect()
    }
}

/// Makes an empty list, which the caller frees with `portico_passes_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_passes_create(passes: *mut *mut PorticoPasses) -> PorticoStatus {
    guarded(|| unsafe { answer(passes, || Ok(Box::into_raw(Box::default()))) })
}

/// Adds a copy of `pass`. A name that is malformed or taken gives `PORTICO_STATUS_INVALID_OPTIONS`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_passes_add(
    passes: *mut PorticoPasses,
    pass: *const PorticoPass,
) -> PorticoStatus {
    guarded(|| {
        let passes = unsafe { gathering(passes) }?;
        let pass = unsafe { pass.as_ref() }
            .ok_or(PorticoStatus::NullPointer)
            .and_then(|&pass| unsafe { Pass::new(pass) });
        let pass =
            pass.inspect_err(|_| passes.refusal = Some("a pass or an option has no name or version".into()))?;
        let is_name = |name: &&String| {
            !name.is_empty() && name.chars().all(|it| it.is_alphanumeric() || "-_".contains(it))
        };
        let malformed =
            pass.options.iter().map(|option| &option.name).chain([&pass.name]).find(|name| !is_name(name));
        passes.refusal = Some(match malformed {
            Some(name) => format!("'{}' cannot be the name of a pass or an option", name.escape_debug()),
            None if passes.passes.iter().any(|other| other.name == pass.name) => {
                format!("there is a pass '{}' already", pass.name)
            }
            None => {
                passes.passes.push(pass);
                return Ok(());
            }
        });
        Err(PorticoStatus::InvalidOptions)
    })
}

/// Loads the shared library at `path`, which then stays loaded, and has it add its passes: see
/// `PorticoRegisterPasses`. With `PORTICO_STATUS_INVALID_OPTIONS`, if `error` is not null, `*error` is a message
/// that the caller frees with `portico_message_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_passes_load(
    passes: *mut PorticoPasses,
    path: *const c_char,
    error: *mut *mut c_char,
) -> PorticoStatus {
    guarded(|| unsafe {
        let (path, before) = (string_argument(path)?, gathering(passes)?.passes.len());
        let refuse = |why: &str| refuse(error, &format!("{}: {why}", String::from_utf8_lossy(path)));
        // Without a slash, the loader would search its own folders.
        let folder = if path.contains(&b'/') { &b""[..] } else { b"./" };
        let library =
            libc::dlopen(c_string(&[folder, path].concat()).as_ptr(), libc::RTLD_NOW | libc::RTLD_LOCAL);
        if library.is_null() {
            return self::refuse(error, &format!("cannot load a pass: {}", text_argument(libc::dlerror())?));
        }
        let entry =
            std::mem::transmute::<*mut c_void, PorticoRegisterPasses>(libc::dlsym(library, ENTRY.as_ptr()));
        let Some(entry) = entry else {
            return refuse(&format!("it does not define {}", ENTRY.to_string_lossy()));
        };
        (*passes).refusal = None;
        entry(passes);
        let passes = &mut *passes;
        match passes.refusal.take() {
            Some(why) => (passes.passes.truncate(before), refuse(&why)).1,
            None if passes.passes.len() == before => refuse("it adds no pass"),
            None => Ok(()),
        }
    })
}

/// Gives a pass an option, written `PASS.OPTION` or `PASS.OPTION=VALUE`. A refusal is as for `portico_passes_load`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_passes_set_option(
    passes: *mut PorticoPasses,
    option: *const c_char,
    error: *mut *mut c_char,
) -> PorticoStatus {
    guarded(|| unsafe {
        let (passes, mut parts) =
            (gathering(passes)?, string_argument(option)?.splitn(2, |&byte| byte == b'='));
        let (whole, value) =
            (String::from_utf8_lossy(parts.next().unwrap_or_default()), parts.next().map(c_string));
        let (owner, name) = whole.split_once('.').unwrap_or((&whole, ""));
        let Some(pass) = passes.passes.iter().find(|pass| pass.name == owner) else {
            return refuse(error, &format!("there is no pass '{owner}'"));
        };
        let why = match (pass.options.iter().find(|option| option.name == name), pass.functions.set_option) {
            (None, _) | (_, None) => "is unknown",
            (Some(option), _) if option.value_name.is_some() && value.is_none() => "needs a value",
            (Some(option), _) if option.value_name.is_none() && value.is_some() => "takes no value",
            (_, Some(set)) => {
                let value = value.as_ref().map_or(std::ptr::null(), |value| value.as_ptr());
                if set(pass.functions.payload, c_string(name.as_bytes()).as_ptr(), value) {
                    return Ok(());
                }
                "is refused"
            }
        };
        refuse(error, &format!("the option '{name}' of the pass '{owner}' {why}"))
    })
}

/// Lines with the name, version and options of each pass. The text lasts until the next call with `passes`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_passes_describe(
    passes: *mut PorticoPasses,
    text: *mut *const c_char,
) -> PorticoStatus {
    guarded(|| unsafe {
        let passes = passes.as_mut().ok_or(PorticoStatus::NullPointer)?;
        passes.description =
            c_string(passes.passes.iter().map(Pass::description).collect::<String>().as_bytes());
        answer(text, || Ok(passes.description.as_ptr()))
    })
}

/// Starts the passes in order. If one fails, those before it are finished, and the status is
/// `PORTICO_STATUS_PASS_FAILED`, with a message as for `portico_passes_load`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_passes_start(
    passes: *mut PorticoPasses,
    error: *mut *mut c_char,
) -> PorticoStatus {
    guarded(|| unsafe {
        let passes = gathering(passes)?;
        let fails = |pass: &Pass| pass.functions.start.is_some_and(|start| !start(pass.functions.payload));
        let failed = passes.passes.iter().position(fails);
        passes.stage = Stage::Started(failed.unwrap_or(passes.passes.len()));
        let Some(failed) = failed else { return Ok(()) };
        passes.finish();
        fail(error, &format!("the pass '{}' failed to start", passes.passes[failed].name))
    })
}

/// Runs each pass in turn over a unit without errors. One that fails or reports an error is the last: the status is
/// then `PORTICO_STATUS_PASS_FAILED`, and the unit's diagnostics say why.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_passes_run(
    passes: *mut PorticoPasses,
    unit: *mut PorticoUnit,
) -> PorticoStatus {
    // A pass calls back with `unit`, so no reference to it is held meanwhile.
    unsafe fn look<T: Default>(
        unit: *mut PorticoUnit,
        question: impl FnOnce(&PorticoUnit) -> T,
    ) -> Outcome<T> {
        let mut result = T::default();
        unsafe { ask(unit, &mut (), |unit| (result = question(unit), Ok(())).1) }.outcome().map(|()| result)
    }
    let has_errors = || unsafe { look(unit, |unit| unit.il().compilation.diagnostics.error_count() > 0) };
    guarded(|| unsafe {
        let passes = passes.as_ref().ok_or(PorticoStatus::NullPointer)?;
        if !matches!(passes.stage, Stage::Started(_)) {
            return Err(PorticoStatus::NotApplicable);
        } else if has_errors()? {
            return Err(PorticoStatus::SourceErrors);
        }
        for Pass { name, functions, .. } in &passes.passes {
            let mut failure =
                functions.run_on_unit.filter(|run| !run(functions.payload, unit)).map(|_| Pos::NONE);
            if let (Some(run), None) = (functions.run_on_routine, failure) {
                let routines = look(unit, |unit| {
                    let routine =
                        |&id| (unit.node(Node::Entity(portico_il::Entity::Function(id))), unit.il()[id].pos);
                    unit.index.routines.iter().map(routine).collect::<Vec<_>>()
                })?;
                failure = routines
                    .into_iter()
                    .find(|&(node, _)| !run(functions.payload, unit, node))
                    .map(|it| it.1);
            }
            if let Some(pos) = failure.filter(|_| has_errors() == Ok(false)) {
                let report = |unit: &mut PorticoUnit| {
                    (unit.parsed.unit.compilation.report(PASS_FAILED, pos, &[name]), Ok(())).1
                };
                update(unit, &mut (), report).outcome()?;
            }
            if has_errors()? {
                return Err(PorticoStatus::PassFailed);
            }
        }
        Ok(())
    })
}

/// Finishes all the passes, in reverse. If one fails, the status is as for `portico_passes_start`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_passes_finish(
    passes: *mut PorticoPasses,
    error: *mut *mut c_char,
) -> PorticoStatus {
    guarded(|| unsafe {
        let passes = passes.as_mut().ok_or(PorticoStatus::NullPointer)?;
        if !matches!(passes.stage, Stage::Started(_)) {
            return Err(PorticoStatus::NotApplicable);
        }
        passes
            .finish()
            .first()
            .map_or(Ok(()), |name| fail(error, &format!("the pass '{name}' failed to finish")))
    })
}

/// Frees a list, and first finishes the passes if they are still started. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_passes_free(passes: *mut PorticoPasses) {
    if !passes.is_null() {
        unsafe { Box::from_raw(passes) }.finish();
    }
}
