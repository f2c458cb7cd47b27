//! The text of an expression, with what is needed to put it in another.

/// How tightly the text holds together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Binding {
    #[default]
    Postfix,
    Prefix,
    Infix,
}

/// When the text may be evaluated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Timing {
    /// It keeps its value whatever runs later.
    #[default]
    Stable,
    /// It reads memory.
    Reads,
    /// It has effects, so it must go into the very next statement, once.
    Acts,
}

/// The text is empty for no value.
#[derive(Clone, Debug, Default)]
pub struct Value {
    pub text: String,
    pub binding: Binding,
    pub timing: Timing,
}

impl std::fmt::Display for Value {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&self.text)
    }
}

impl Value {
    pub fn stable(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub fn is_nothing(&self) -> bool {
        self.text.is_empty()
    }

    pub fn timed(self, timing: Timing) -> Self {
        Self { timing, ..self }
    }

    fn at_least(&self, binding: Binding) -> String {
        if self.binding > binding { format!("({self})") } else { self.text.clone() }
    }

    pub fn prefixed(&self, operator: &str) -> Self {
        // `- -x` must not become `--x`.
        let is_sign = operator == "-" && self.text.starts_with('-');
        let operand = self.at_least(if is_sign { Binding::Postfix } else { Binding::Prefix });
        Self { text: format!("{operator}{operand}"), binding: Binding::Prefix, timing: self.timing }
    }

    pub fn suffixed(&self, suffix: &str) -> Self {
        Self {
            text: self.at_least(Binding::Postfix) + suffix,
            binding: Binding::Postfix,
            timing: self.timing,
        }
    }

    pub fn cast(&self, ty: &str) -> Self {
        self.prefixed(&format!("({ty})"))
    }

    pub fn infix(&self, operator: &str, right: &Self) -> Self {
        let text =
            format!("{} {operator} {}", self.at_least(Binding::Prefix), right.at_least(Binding::Prefix));
        Self { text, binding: Binding::Infix, timing: self.timing.max(right.timing) }
    }

    /// With a small number on the right.
    pub fn with(&self, operator: &str, number: impl ToString) -> Self {
        self.infix(operator, &Self::stable(number.to_string()))
    }

    pub fn indexed(&self, index: &Self) -> Self {
        self.suffixed(&format!("[{index}]")).timed(self.timing.max(index.timing))
    }

    pub fn choose(&self, then: &Self, otherwise: &Self) -> Self {
        let [condition, first, second] = [self, then, otherwise].map(|it| it.at_least(Binding::Prefix));
        let timing = self.timing.max(then.timing).max(otherwise.timing);
        Self { text: format!("{condition} ? {first} : {second}"), binding: Binding::Infix, timing }
    }

    pub fn call(&self, arguments: &[Self]) -> Self {
        self.suffixed(&format!("({})", list(arguments))).timed(Timing::Acts)
    }

    /// A call that has no effects.
    pub fn function(name: &str, arguments: &[Self]) -> Self {
        Self::stable(name).call(arguments).timed(latest(arguments))
    }
}

pub fn list(values: &[Value]) -> String {
    values.iter().map(|value| value.text.as_str()).collect::<Vec<_>>().join(", ")
}

pub fn latest(values: &[Value]) -> Timing {
    values.iter().map(|value| value.timing).max().unwrap_or_default()
}
