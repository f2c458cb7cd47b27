//! Answers to `--help`, `--version` and the like.

use std::os::unix::ffi::OsStrExt;

use portico_base::{Language, Version};
use portico_frontend::{CommandLine, ItemKind, Query, VERSION};
use portico_preprocess::DirectoryKind;

use crate::passes::Passes;
use crate::tools::Tools;
use crate::{Outcome, output, say};

pub fn answer(query: &Query, line: &CommandLine) -> Outcome {
    let dialect = line.options.dialect(Language::C);
    let Version { major, minor, patch } = dialect.clang_version.unwrap_or(dialect.gcc_version);
    let is_clang = dialect.clang_version.is_some();
    let passes = || Passes::load(line)?.map_or(Ok(String::new()), |passes| passes.description());
    let text = match query {
        Query::Help => include_str!("help.txt").to_owned() + &passes()?,
        Query::Explain(name) => portico_frontend::explain(name)
            .ok_or_else(|| format!("no diagnostic has the tag or number '{name}'"))?,
        // Meson takes the first number for Clang's release, and knows GCC by the name of its publisher.
        Query::Version if is_clang => {
            format!("clang version {major}.{minor}.{patch}, as emulated by portico {VERSION}\n{}", passes()?)
        }
        Query::Version => format!(
            "portico {VERSION} (compatible with GCC {major}.{minor}.{patch})\n\
             It takes the options of the Free Software Foundation's compiler, but is independent of it.\n{}",
            passes()?
        ),
        Query::GccMajorVersion if !is_clang => format!("{major}\n"),
        Query::GccMajorVersion | Query::GccFullVersion => format!("{major}.{minor}.{patch}\n"),
        Query::Machine => format!("{}\n", line.options.target.triple),
        Query::Target => line.options.target.to_json(),
        Query::Plugin(host) => return print_plugin(host),
        Query::Toolchain(option) => {
            let linker =
                line.items.iter().map(|item| &item.text).filter(|text| text.starts_with(b"-fuse-ld="));
            return Tools::new(line).run(linker.chain([option]).cloned().collect());
        }
    };
    output::write(output::STANDARD_OUTPUT, text.as_bytes())
}

/// A plugin is beside the executable in a build tree, and in `lib/portico` once installed.
fn print_plugin(host: &str) -> Outcome {
    let executable =
        std::env::current_exe().map_err(|error| format!("cannot find the executable: {error}"))?;
    let name = format!("portico_{host}.so");
    let places = [executable.with_file_name(&name), executable.with_file_name("../lib/portico").join(&name)];
    let path = places.iter().find_map(|place| place.canonicalize().ok()).ok_or_else(|| {
        format!(
            "{name} is neither beside {} nor installed with it; `make {host}-plugin` builds it",
            executable.display()
        )
    })?;
    output::write(output::STANDARD_OUTPUT, &[path.as_os_str().as_bytes(), b"\n"].concat())
}

/// What `-v` shows. Build tools read the search path from it, so that part has GCC's form.
pub fn describe(line: &CommandLine) {
    let dialect = line.options.dialect(Language::C);
    let Version { major, minor, patch } = dialect.clang_version.unwrap_or(dialect.gcc_version);
    let (name, triple) =
        (if dialect.clang_version.is_some() { "clang" } else { "gcc" }, &line.options.target.triple);
    let mut text = format!(
        "portico version {VERSION}\nTarget: {triple}\nThread model: posix\n\
         {name} version {major}.{minor}.{patch} (as emulated by Portico)\n"
    );
    let first_source = line
        .items
        .iter()
        .find_map(|item| if let ItemKind::Source(kind) = item.kind { Some(kind) } else { None });
    let language = first_source
        .map_or(if line.is_cxx_driver { Language::Cxx } else { Language::C }, |kind| kind.language());
    for (heading, is_quote) in [("\"...\"", true), ("<...>", false)] {
        text += &format!("#include {heading} search starts here:\n");
        for directory in line.options.directories(language) {
            if (directory.kind == DirectoryKind::Quote) == is_quote
                && crate::path_of(&directory.path).is_dir()
            {
                text += &format!(" {}\n", String::from_utf8_lossy(&directory.path));
            }
        }
    }
    say(&(text + "End of search list.\n"));
}
