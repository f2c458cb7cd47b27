//! Make rules that list what a unit was made from (`-M`).

use portico_preprocess::Dependency;

#[derive(Clone, Debug, Default)]
pub struct RuleOptions {
    /// `-MM` and `-MMD`.
    pub omits_system_headers: bool,
    /// `-MP`.
    pub has_phony_targets: bool,
    /// `-MF`.
    pub file: Option<Vec<u8>>,
    /// From `-MT` and `-MQ`, already in make's syntax.
    pub targets: Vec<Vec<u8>>,
}

const LINE_WIDTH: usize = 76;

/// A file name as make must be given it.
pub(crate) fn escape(name: &[u8]) -> Result<Vec<u8>, String> {
    let mut text = Vec::new();
    for (index, &byte) in name.iter().enumerate() {
        match byte {
            b'\n' | b'\r' => {
                return Err(format!("a make rule cannot name the file \"{}\"", name.escape_ascii()));
            }
            b' ' | b'\t' | b'#' | b':' => {
                // Backslashes are literal to make, except in a run before a special character.
                let run = name[..index].iter().rev().take_while(|&&byte| byte == b'\\').count();
                text.extend(std::iter::repeat_n(b'\\', run + 1));
            }
            b'$' => text.push(b'$'),
            _ => {}
        }
        text.push(byte);
    }
    Ok(text)
}

impl RuleOptions {
    /// `main` is the source file, which gets no phony target.
    pub fn rule(
        &self,
        default_target: &[u8],
        main: &[u8],
        dependencies: &[Dependency],
    ) -> Result<Vec<u8>, String> {
        let mut text =
            if self.targets.is_empty() { escape(default_target)? } else { self.targets.join(&b' ') };
        text.push(b':');
        let (mut line_start, mut phony) = (0, Vec::new());
        for dependency in
            dependencies.iter().filter(|dependency| !(dependency.is_system && self.omits_system_headers))
        {
            let name = escape(dependency.path.strip_prefix(b"./").unwrap_or(&dependency.path))?;
            if text.len() - line_start + name.len() >= LINE_WIDTH {
                text.extend(b" \\\n");
                line_start = text.len();
            }
            text.push(b' ');
            text.extend(&name);
            if self.has_phony_targets && dependency.path != main {
                phony.extend(name.into_iter().chain(*b":\n"));
            }
        }
        text.push(b'\n');
        text.append(&mut phony);
        Ok(text)
    }
}
