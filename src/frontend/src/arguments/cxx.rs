//! The options that only C++ takes, and its libraries.

use portico_base::{Feature, Language, Standard};

use super::flags::is_listed;
use super::{Action, ItemKind, Outcome, Parser, unknown};
use crate::SourceKind;

/// These ask for what Portico does anyway, allow what it does not do, or steer the look of GCC's messages.
const ALREADY_SO: &str = "\
    abi-version=0 no-check-new constexpr-backtrace-limit=* constexpr-cache-depth=* \
    constexpr-loop-limit=* diagnostics-show-template-tree elide-constructors elide-type no-elide-type \
    enforce-eh-specs no-enforce-eh-specs ext-numeric-literals no-ext-numeric-literals extern-tls-init \
    for-scope gnu-unique no-gnu-unique implement-inlines no-implement-inlines implicit-inline-templates \
    no-implicit-inline-templates implicit-templates no-implicit-templates no-lifetime-dse lifetime-dse* \
    no-modules-ts new-inheriting-ctors no-nothrow-opt nothrow-opt no-optional-diags \
    optional-diags no-pretty-templates pretty-templates no-strict-enums strict-enums strong-eval-order* \
    template-backtrace-limit=* use-cxa-atexit weak";

/// Rules that come with a standard, and cannot be had apart from it.
const SINCE: &[(&str, Standard)] = &[
    ("sized-deallocation", Standard::Cxx14),
    ("aligned-new", Standard::Cxx17),
    ("new-ttp-matching", Standard::Cxx17),
    ("concepts", Standard::Cxx20),
];

#[derive(Debug, Default)]
pub(super) struct CxxOptions {
    /// Each option of [`SINCE`] that was given, its standard, and whether it asks for the rule.
    tied: Vec<(String, Standard, bool)>,
    omits_library: bool,
}

fn limit<T: std::str::FromStr>(option: &str, value: &str) -> Outcome<T> {
    value.parse().map_err(|_| format!("the argument of '{option}' is not a number in range"))
}

impl Parser {
    pub(super) fn cxx_standard(&mut self, family: &str, year: &str) -> Outcome {
        let option = format!("-std={family}++{year}");
        self.line.options.is_gnu_cxx = family == "gnu";
        self.line.options.cxx_standard = match year {
            "98" | "03" => Standard::Cxx98,
            "11" | "0x" => Standard::Cxx11,
            "14" | "1y" => Standard::Cxx14,
            "17" | "1z" => Standard::Cxx17,
            "20" | "2a" => Standard::Cxx20,
            "23" | "2b" | "26" | "2c" => {
                return Err(format!("'{option}' is not supported: the latest standard is C++20"));
            }
            _ => return unknown(&option),
        };
        self.line.language_options.push((Language::Cxx, option));
        Ok(())
    }

    /// Returns whether `option` is one of these.
    pub(super) fn cxx_option(&mut self, option: &str) -> Outcome<bool> {
        let options = &mut self.line.options;
        let flag = option.strip_prefix("-f").unwrap_or_default();
        let (name, is_on) = flag.strip_prefix("no-").map_or((flag, true), |name| (name, false));
        match (option, option.split_once('=').or(option.rsplit_once('-')).unwrap_or_default()) {
            ("-nostdlib++", _) => {
                self.cxx.omits_library = true;
                return Ok(true);
            }
            ("-stdlib=libstdc++" | "-stdlib=libc++", _) => {
                options.uses_libcxx = option == "-stdlib=libc++";
                return Ok(true);
            }
            ("-nostdinc++", _) => self.search.omits_cxx_library = true,
            (_, ("-ftemplate-depth", value)) => options.sema.template_depth = Some(limit(option, value)?),
            (_, ("-fconstexpr-depth", value)) => options.sema.constexpr_limits.depth = limit(option, value)?,
            (_, ("-fconstexpr-ops-limit" | "-fconstexpr-steps", value)) => {
                options.sema.constexpr_limits.steps = limit(option, value)?;
            }
            _ if name == "char8_t" => options.features.push((Feature::Char8, is_on)),
            _ if name == "coroutines" => options.features.push((Feature::Coroutines, is_on)),
            _ if name == "access-control" => options.features.push((Feature::NoAccessControl, !is_on)),
            _ if name == "operator-names" => options.features.push((Feature::NoOperatorNames, !is_on)),
            _ if name == "rtti" => options.features.push((Feature::Rtti, is_on)),
            _ if name == "threadsafe-statics" => options.has_unlocked_statics = !is_on,
            _ if name == "visibility-inlines-hidden" => options.hides_inline_functions = is_on,
            _ if name == "defer-bodies" => {
                options.sema.parse_all_bodies = !is_on;
                return Ok(true);
            }
            _ if is_listed(ALREADY_SO, flag) => {}
            _ => match SINCE.iter().find(|row| row.0 == name) {
                Some(&(_, standard)) => self.cxx.tied.push((option.into(), standard, is_on)),
                None => return Ok(false),
            },
        }
        self.line.language_options.push((Language::Cxx, option.into()));
        Ok(true)
    }

    pub(super) fn finish_cxx(&mut self) -> Outcome {
        if let Some(ItemKind::Source(kind) | ItemKind::Header(kind)) = self.language {
            self.line.selected_language = Some(kind);
        }
        let chosen = self.line.options.cxx_standard;
        if let Some((option, ..)) =
            self.cxx.tied.iter().find(|&&(_, since, is_on)| is_on != (chosen >= since))
        {
            return Err(format!("'{option}' is not supported with this C++ standard"));
        }
        let items = &self.line.items;
        let has = |options: &[&str]| {
            let given = items.iter().filter(|item| item.kind == ItemKind::LinkerOption);
            given.into_iter().any(|item| options.iter().any(|option| item.text == option.as_bytes()))
        };
        let has_cxx = items.iter().any(|item| match item.kind {
            ItemKind::Source(kind) if kind != SourceKind::IlFile => kind.language() == Language::Cxx,
            ItemKind::LinkerOption => false,
            _ => self.line.is_cxx_driver,
        });
        let is_wanted = has_cxx || self.line.is_cxx_driver && has(&["-l"]);
        if self.line.action != Action::Link || has(&["-nostdlib", "-nodefaultlibs", "-r"]) {
            return Ok(());
        }
        let library: &[_] = match (self.line.options.uses_libcxx, has(&["-static-libstdc++"])) {
            _ if self.cxx.omits_library => &[],
            (false, false) => &["-lstdc++"],
            (false, true) => &["-l:libstdc++.a"],
            (true, false) => &["-lc++", "-lc++abi"],
            (true, true) => &["-l:libc++.a", "-l:libc++abi.a"],
        };
        // Exceptions cross shared objects only if they all use one unwinder.
        let unwinder = (!has(&["-static", "-static-pie", "-static-libgcc"])).then_some("-shared-libgcc");
        let libraries = library.iter().copied().chain(["-lm"]).chain(unwinder);
        if is_wanted {
            libraries.for_each(|option| self.for_linker(option));
        } else {
            self.line.cxx_libraries.extend(libraries);
        }
        Ok(())
    }
}
