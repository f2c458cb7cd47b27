//! `#pragma GCC target` changes the macros that name the processor's features. As in GCC, it does so only in C.

use std::sync::Arc;

use portico_base::{Cleaning, Compilation, Encoded, Pos, SourceText, Token};

use crate::directive::plain_string_value;
use crate::macros::{BodyToken, Role};
use crate::preprocessor::Event;
use crate::{Macro, MacroKind, Preprocessor};

#[derive(Debug, Default, Encoded)]
pub(crate) struct TargetOptions {
    current: Vec<String>,
    pushed: Vec<Vec<String>>,
}

impl Preprocessor {
    /// The parser reports what is wrong with these pragmas.
    pub(crate) fn change_target(
        &mut self,
        pragma: &str,
        operands: &[Token],
        pos: Pos,
        compilation: &mut Compilation,
    ) {
        if self.rules.cxx || self.options.is_preprocessed {
            return;
        }
        let before = self.machine_macros();
        let TargetOptions { current, pushed } = &mut self.target_options;
        match pragma {
            "GCC push_options" => return pushed.push(current.clone()),
            "GCC pop_options" => pushed.pop().into_iter().for_each(|saved| *current = saved),
            "GCC reset_options" => current.clear(),
            _ => {
                let texts = operands.iter().filter_map(|&token| plain_string_value(token, compilation));
                for text in texts.map(|text| String::from_utf8_lossy(&text).into_owned()) {
                    current.retain(|earlier| *earlier != text);
                    current.extend(self.target.with_attribute(&text).is_ok().then_some(text));
                }
            }
        }
        let after = self.machine_macros();
        for (name, _) in before.iter().filter(|&old| !after.contains(old)) {
            self.macros.bind(compilation.lexicon.intern_str(name), None, pos);
        }
        for (name, value) in after.iter().filter(|&new| !before.contains(new)) {
            let body = self.tokenize(value.clone().into_bytes(), pos, compilation);
            // An IL file keeps a macro as the place of its text.
            let text =
                Arc::new(SourceText::new(format!("{name} {value}\n").into_bytes(), Cleaning::LineEnds));
            let written = compilation.sources.enter_file(b"<built-in>", text, true, Pos::NONE).unwrap_or(pos);
            let name = compilation.lexicon.intern_str(name);
            let id = self.macros.definitions.push(Macro {
                name,
                pos: written,
                kind: MacroKind::Object,
                ended_at: None,
                parameters: self.macros.parameters.add([]),
                body: self
                    .macros
                    .bodies
                    .add(body.into_iter().map(|token| BodyToken { token, role: Role::Plain })),
                builtin: None,
                is_verbatim: true,
                source: None,
            });
            self.macros.bind(name, Some(id), pos);
            self.record(|| Event::Define(id));
        }
    }

    fn machine_macros(&self) -> Vec<(String, String)> {
        let changed = self.target.with_attribute(&self.target_options.current.join(","));
        changed.as_ref().unwrap_or(&self.target).machine_macros()
    }
}
