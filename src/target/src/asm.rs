//! The registers and constraints of GNU `asm`.

use crate::{Architecture, Target};

/// What a constraint allows, over all its alternatives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AsmConstraint {
    /// Starts with `=` or `+`.
    pub is_output: bool,
    /// Starts with `+`.
    pub is_read_write: bool,
    pub is_early_clobber: bool,
    pub allows_register: bool,
    pub allows_memory: bool,
    pub allows_immediate: bool,
    /// The output whose place a digit says that this input shares. One tied by `[name]` only allows a register.
    pub tied_to: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AsmClobber {
    Memory,
    Flags,
    /// By its canonical name.
    Register(String),
}

const X86_CONDITIONS: &str = "a ae b be c e g ge l le na nae nb nbe nc ne ng nge nl nle no np ns nz o p s z";

/// The number in `name` after `prefix`, if it is below `limit`.
fn numbered(name: &str, prefix: &str, limit: u32) -> Option<u32> {
    let digits = name.strip_prefix(prefix)?;
    digits.parse().ok().filter(|number: &u32| *number < limit && number.to_string() == digits)
}

fn x86_register(name: &str, is_64_bit: bool) -> Option<String> {
    const CLASSIC: [&str; 8] = ["ax", "dx", "cx", "bx", "si", "di", "bp", "sp"];
    if let Some(number) = numbered(name, "", 8) {
        return Some(CLASSIC[number as usize].into());
    }
    for register in CLASSIC {
        let is_part = |suffix| name.strip_suffix(suffix) == Some(register.trim_end_matches('x'));
        let is_whole = name.strip_prefix(['e', 'r']).unwrap_or(name) == register;
        if is_whole || is_part('l') || (register.ends_with('x') && is_part('h')) {
            return Some(register.into());
        }
    }
    let extended = numbered(name.trim_end_matches(['d', 'w', 'b']), "r", 16).filter(|&n| is_64_bit && n >= 8);
    let vector = ["xmm", "ymm", "zmm"].iter().find_map(|p| numbered(name, p, if is_64_bit { 32 } else { 8 }));
    let stack = name.strip_suffix(')').and_then(|name| numbered(name, "st(", 8));
    match (extended, vector, stack) {
        (Some(number), ..) => Some(format!("r{number}")),
        (_, Some(number), _) => Some(format!("xmm{number}")),
        (.., Some(0)) => Some("st".into()),
        (.., Some(_)) => Some(name.into()),
        _ => (matches!(name, "st" | "flags" | "fpsr" | "dirflag")
            || numbered(name, "mm", 8).or(numbered(name, "k", 8)).is_some())
        .then(|| name.into()),
    }
}

impl Target {
    pub fn is_stack_pointer(&self, name: &str) -> bool {
        let stack_pointer = if self.architecture == Architecture::SystemZ { "r15" } else { "sp" };
        self.asm_register(name).is_some_and(|register| register == stack_pointer)
    }

    /// The one name that stands for a register and all its parts: `ax` for `%eax` and `al`.
    pub fn asm_register(&self, name: &str) -> Option<String> {
        let name = name.strip_prefix(['%', '#']).unwrap_or(name);
        let (families, singles): (&[(&str, u32, &str)], &str) = match self.architecture {
            Architecture::X86_64 | Architecture::X86 => {
                return x86_register(name, self.architecture == Architecture::X86_64);
            }
            Architecture::AArch64 => (
                &[
                    ("x", 31, "x"),
                    ("w", 31, "x"),
                    ("r", 31, "x"),
                    ("v", 32, "v"),
                    ("q", 32, "v"),
                    ("d", 32, "v"),
                    ("s", 32, "v"),
                ],
                "sp fp lr",
            ),
            Architecture::Arm => {
                (&[("r", 16, "r"), ("s", 32, "s"), ("d", 32, "d"), ("q", 16, "q")], "sp fp ip lr pc")
            }
            Architecture::RiscV64 => (
                &[
                    ("x", 32, "x"),
                    ("f", 32, "f"),
                    ("a", 8, "a"),
                    ("s", 12, "s"),
                    ("t", 7, "t"),
                    ("fa", 8, "fa"),
                    ("fs", 12, "fs"),
                    ("ft", 12, "ft"),
                ],
                "zero ra sp gp tp fp",
            ),
            Architecture::SystemZ => (&[("r", 16, "r"), ("", 16, "r"), ("f", 16, "f"), ("a", 16, "a")], ""),
            // The back end knows the names, and checks them.
            Architecture::Other => return Some(name.into()),
        };
        let in_family = |&(prefix, limit, canonical): &(&str, u32, &str)| {
            numbered(name, prefix, limit).map(|number| format!("{canonical}{number}"))
        };
        let single = || singles.split_whitespace().find(|&single| single == name).map(String::from);
        families.iter().find_map(in_family).or_else(single)
    }

    pub fn asm_clobber(&self, name: &str) -> Option<AsmClobber> {
        match name {
            "memory" => Some(AsmClobber::Memory),
            "cc" => Some(AsmClobber::Flags),
            _ => self.asm_register(name).map(AsmClobber::Register),
        }
    }

    /// Splits the first code, which may have several letters, off one alternative of a constraint.
    pub fn split_constraint_code<'a>(&self, text: &'a str) -> (&'a str, &'a str) {
        let length = match text.as_bytes() {
            [] => 0,
            [b'@', ..] => text.len(),
            [b'[', ..] => text.find(']').map_or(text.len(), |end| end + 1),
            [b'0'..=b'9', ..] => text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()),
            [b'Y', second, ..] if self.architecture.is_x86() && second.is_ascii() => 2,
            _ => text.chars().next().map_or(0, char::len_utf8),
        };
        text.split_at(length)
    }

    /// The error is the code that the target does not have.
    pub fn asm_constraint<'a>(&self, text: &'a str) -> Result<AsmConstraint, &'a str> {
        let (registers, memories, immediates) = match self.architecture {
            Architecture::X86_64 | Architecture::X86 => ("abcdSDAqQRlUftuxvyk", "", "IJKLMNOeZGC"),
            Architecture::AArch64 => ("wxy", "Q", "IJKLMNSYZ"),
            Architecture::Arm => ("lhwtx", "Q", "IJKLM"),
            Architecture::RiscV64 => ("f", "A", "IJKS"),
            Architecture::SystemZ => ("adfv", "QRST", "IJKLM"),
            Architecture::Other => ("", "", ""),
        };
        let mut facts = AsmConstraint {
            is_output: text.starts_with(['=', '+']),
            is_read_write: text.starts_with('+'),
            ..AsmConstraint::default()
        };
        for alternative in text[usize::from(facts.is_output)..].split(',') {
            let mut rest = alternative.split('#').next().unwrap_or_default();
            while !rest.is_empty() {
                let code;
                (code, rest) = self.split_constraint_code(rest);
                let among = |letters: &str| code.len() == 1 && letters.contains(code);
                let is_condition = |name| X86_CONDITIONS.split(' ').any(|condition| condition == name);
                if among("%?!*^$ \t") || (among("=+") && facts.is_output) {
                } else if code == "&" && facts.is_output {
                    facts.is_early_clobber = true;
                } else if among("gX") {
                    (facts.allows_register, facts.allows_memory, facts.allows_immediate) = (true, true, true);
                } else if among("mVo<>") || among(memories) {
                    facts.allows_memory = true;
                } else if among("insEF") || among(immediates) {
                    facts.allows_immediate = true;
                } else if among("rp")
                    || among(registers)
                    || (!facts.is_output && code.starts_with('[') && code.ends_with(']'))
                    || (self.architecture.is_x86() && matches!(code, "Yz" | "Yk"))
                    || (self.architecture.is_x86()
                        && facts.is_output
                        && code.strip_prefix("@cc").is_some_and(is_condition))
                {
                    facts.allows_register = true;
                } else if let (Ok(output), false) = (code.parse(), facts.is_output) {
                    facts.tied_to = Some(output);
                    facts.allows_register = true;
                } else {
                    return Err(code);
                }
            }
        }
        Ok(facts)
    }
}

#[cfg(test)]
mod tests {
    use crate::Target;

    #[test]
    fn parts_of_a_register_have_one_name() {
        let target = Target::x86_64_linux();
        for (name, canonical) in
            [("%eax", "ax"), ("ah", "ax"), ("sil", "si"), ("r10d", "r10"), ("ymm3", "xmm3")]
        {
            assert_eq!(target.asm_register(name).as_deref(), Some(canonical));
        }
        for name in ["sih", "r7", "r16", "xmm03", ""] {
            assert_eq!(target.asm_register(name), None, "{name}");
        }
    }

    #[test]
    fn constraints_add_up_over_alternatives() {
        let target = Target::x86_64_linux();
        let facts = target.asm_constraint("+&r,m").unwrap();
        assert!(
            facts.is_read_write && facts.is_early_clobber && facts.allows_memory && !facts.allows_immediate
        );
        assert_eq!(target.asm_constraint("12").unwrap().tied_to, Some(12));
        assert_eq!(target.asm_constraint("=@ccq"), Err("@ccq"));
        assert_eq!(target.asm_constraint("rw"), Err("w"));
    }
}
