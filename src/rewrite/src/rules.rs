//! The file of rules. Each line is scanned as C++, in which `$name` is an identifier.

use std::ops::Range;
use std::path::{Path, PathBuf};

use portico_base::{Cleaning, Dialect, Keyword, Language, SourceText, TokenKind as T};
use portico_frontend::CommandLine;
use portico_patch::{Outcome, SourceFile};
use portico_preprocess::to_utf8;

use crate::failure;
use crate::replacement::Replacement;

pub struct Rules {
    path: PathBuf,
    pub all: Vec<Rule>,
}

pub struct Rule {
    pub line: usize,
    /// What stands before `=>`.
    subject: String,
    pub kind: RuleKind,
}

pub enum RuleKind {
    Rename {
        target: Target,
        name: String,
    },
    Type {
        old: TypeText,
        new: TypeText,
    },
    /// The first operand of a method is its object.
    Call {
        function: QualifiedName,
        is_method: bool,
        types: Vec<Option<String>>,
        replacement: Replacement,
    },
}

pub enum Target {
    Named { name: QualifiedName, parameters: Option<Vec<String>>, is_const: bool },
    Place { path: PathBuf, offset: u32, word: String },
}

pub struct QualifiedName {
    /// `struct`, `class`, `union` or `enum` stands before it.
    pub is_tag: bool,
    pub scopes: Vec<String>,
    pub last: String,
}

/// A type specifier, and the `*`, `&` and `&&` after it.
pub struct TypeText {
    pub base: String,
    /// The last name of `base` outside its template arguments.
    pub word: String,
    pub operators: Vec<T>,
}

impl Target {
    pub fn word(&self) -> &str {
        match self {
            Self::Named { name, .. } => &name.last,
            Self::Place { word, .. } => word,
        }
    }
}

impl Rule {
    /// The name that the rule makes go away.
    pub fn old_word(&self) -> Option<&str> {
        match &self.kind {
            RuleKind::Rename { target, .. } => Some(target.word()),
            RuleKind::Call { function, .. } => Some(&function.last),
            RuleKind::Type { .. } => None,
        }
    }

    pub fn names_nothing(&self) -> String {
        let what = match self.kind {
            RuleKind::Rename { .. } => "nothing",
            RuleKind::Type { .. } => "no type",
            RuleKind::Call { is_method: false, .. } => "no function with such parameters",
            RuleKind::Call { is_method: true, .. } => "no member function with such parameters",
        };
        format!("'{}' names {what} in these sources", self.subject)
    }
}

impl Rules {
    pub fn read(path: &Path) -> Outcome<Self> {
        let text = read_text(path).map_err(failure)?;
        let dialect = CommandLine::parse_for(None, []).map_err(failure)?.options.dialect(Language::Cxx);
        let (mut rules, mut errors) = (Self { path: path.into(), all: Vec::new() }, Vec::new());
        for (bytes, line) in
            SourceText::new(text, Cleaning::LineEnds).bytes().split(|&byte| byte == b'\n').zip(1..)
        {
            match Line::new(bytes, &dialect).and_then(|it| it.rule(line)) {
                Ok(rule) => rules.all.extend(rule),
                Err(message) => errors.push(rules.error(line, &message)),
            }
        }
        match () {
            () if !errors.is_empty() => Err(errors.join("\n")),
            () if rules.all.is_empty() => Err(failure(format_args!("{}: no rules", path.display()))),
            () => Ok(rules),
        }
    }

    pub fn place(&self, line: usize) -> String {
        format!("{}:{line}", self.path.display())
    }

    pub fn error(&self, line: usize, message: &str) -> String {
        format!("{}: error: {message}", self.place(line))
    }

    /// The line, target and new name of each.
    pub fn renames(&self) -> impl Iterator<Item = (usize, &Target, &str)> {
        self.all.iter().filter_map(|rule| match &rule.kind {
            RuleKind::Rename { target, name } => Some((rule.line, target, name.as_str())),
            _ => None,
        })
    }
}

fn read_text(path: &Path) -> Outcome<Vec<u8>> {
    std::fs::read(path)
        .and_then(|bytes| to_utf8(bytes, None))
        .map_err(|error| format!("{}: {error}", path.display()))
}

struct Line<'a> {
    file: SourceFile,
    /// How many tokens come before any comment.
    count: usize,
    dialect: &'a Dialect,
}

impl<'a> Line<'a> {
    fn new(bytes: &[u8], dialect: &'a Dialect) -> Outcome<Self> {
        // A path may hold `//`.
        let mut dialect_of_rules = *dialect;
        dialect_of_rules.set(portico_base::Feature::LineComments, false);
        let file = SourceFile::of_text(SourceText::new(bytes.into(), Cleaning::LineEnds), &dialect_of_rules);
        let count = (0..file.tokens.len())
            .take_while(|&token| !matches!(file.kind(token), T::Hash | T::HashHash))
            .count();
        let end = count.checked_sub(1).map_or(0, |last| file.tokens[last].end as usize);
        str::from_utf8(&file.text.bytes()[..end]).map_err(|_| "the rule is not valid UTF-8")?;
        Ok(Self { file, count, dialect })
    }

    fn text(&self, tokens: Range<usize>) -> String {
        let range = if tokens.is_empty() { 0..0 } else { self.file.range(tokens.start, tokens.end - 1) };
        String::from_utf8_lossy(&self.file.text.bytes()[range]).into_owned()
    }

    fn word(&self, token: usize) -> String {
        self.text(token..token + 1)
    }

    fn rule(&self, line: usize) -> Outcome<Option<Rule>> {
        if self.count == 0 {
            return Ok(None);
        }
        let kind = self.word(0);
        if !["rename", "type", "call", "method"].contains(&kind.as_str()) {
            return Err(format!("a rule starts with 'rename', 'type', 'call' or 'method', not '{kind}'"));
        }
        let is_arrow = |&token: &usize| self.text(token..token + 2) == "=>";
        let arrow = (1..self.count - 1).find(is_arrow).ok_or("the rule has no '=>'")?;
        let (left, right) = (1..arrow, arrow + 2..self.count);
        if left.is_empty() || right.is_empty() {
            return Err(format!(
                "something must stand {} '=>'",
                if left.is_empty() { "before" } else { "after" }
            ));
        }
        for side in [&left, &right] {
            self.file.outer_tokens(side.start, side.end - 1).ok_or("the brackets do not match")?;
        }
        let subject = self.text(left.clone());
        let kind = match kind.as_str() {
            "rename" => RuleKind::Rename { target: self.target(left)?, name: self.new_name(right)? },
            "type" => RuleKind::Type { old: self.type_text(left)?, new: self.type_text(right)? },
            _ => self.call(left, right, kind == "method")?,
        };
        Ok(Some(Rule { line, subject, kind }))
    }

    fn new_name(&self, tokens: Range<usize>) -> Outcome<String> {
        let name = self.text(tokens.clone());
        if tokens.len() != 1 || self.file.kind(tokens.start) != T::Identifier || name.starts_with('$') {
            return Err(format!("the new name '{name}' is not one identifier"));
        }
        Ok(name)
    }

    /// Gives the token after it too.
    fn qualified_name(&self, tokens: Range<usize>) -> Outcome<(QualifiedName, usize)> {
        let is_tag = ["struct", "class", "union", "enum"].contains(&self.word(tokens.start).as_str());
        let mut next = tokens.start + usize::from(is_tag);
        next += usize::from(self.file.kind(next) == T::ColonColon);
        let mut scopes = Vec::new();
        loop {
            if next >= tokens.end || self.file.kind(next) != T::Identifier || self.word(next) == "operator" {
                return Err(format!("expected a name such as 'space::name' in '{}'", self.text(tokens)));
            } else if self.file.kind(next + 1) != T::ColonColon {
                return Ok((QualifiedName { is_tag, scopes, last: self.word(next) }, next + 1));
            }
            scopes.push(self.word(next));
            next += 2;
        }
    }

    /// The items in parentheses, which must be all of `tokens`.
    fn list(&self, tokens: Range<usize>) -> Outcome<Vec<Range<usize>>> {
        if self.file.kind(tokens.start) != T::LeftParen
            || self.file.group_end(tokens.start) != Some(tokens.end - 1)
        {
            return Err(format!("expected a list in parentheses after '{}'", self.text(1..tokens.start)));
        }
        let items = self.file.list_items(tokens.start, tokens.end - 1, true);
        if items.iter().any(Range::is_empty) { Err("an item of the list is empty".into()) } else { Ok(items) }
    }

    fn target(&self, tokens: Range<usize>) -> Outcome<Target> {
        let text = self.text(tokens.clone());
        if let [column, line, path] = text.rsplitn(3, ':').collect::<Vec<_>>()[..]
            && let (Ok(line), Ok(column)) = (line.parse(), column.parse())
        {
            return self.place(Path::new(path), line, column);
        }
        let (name, next) = self.qualified_name(tokens.clone())?;
        let is_const = next < tokens.end && self.word(tokens.end - 1) == "const";
        let list =
            (next < tokens.end).then(|| self.list(next..tokens.end - usize::from(is_const))).transpose()?;
        let types =
            |items: Vec<_>| items.into_iter().map(|item| self.text(item)).filter(|it| it != "void").collect();
        Ok(Target::Named { name, parameters: list.map(types), is_const })
    }

    fn place(&self, path: &Path, line: u32, column: u32) -> Outcome<Target> {
        let file = SourceFile::of_text(SourceText::new(read_text(path)?, Cleaning::Splices), self.dialect);
        let token =
            file.tokens.partition_point(|token| file.text.line_and_column(token.end) <= (line, column));
        if file.kind(token) != T::Identifier
            || file.text.line_and_column(file.tokens[token].start) > (line, column)
        {
            return Err(format!("there is no name at {}:{line}:{column}", path.display()));
        }
        let word = String::from_utf8_lossy(file.spelling(token)).into_owned();
        let path = path.canonicalize().map_err(|error| format!("{}: {error}", path.display()))?;
        Ok(Target::Place { path, offset: file.tokens[token].start, word })
    }

    fn type_text(&self, tokens: Range<usize>) -> Outcome<TypeText> {
        let is_operator = |token: &usize| matches!(self.file.kind(*token), T::Star | T::Amp | T::AmpAmp);
        let end = tokens.end - tokens.clone().rev().take_while(is_operator).count();
        let (mut next, mut word) = (tokens.start, None);
        while next < end {
            let is_qualifier = Keyword::all_in(self.dialect).any(|(spelling, keyword)| {
                matches!(keyword, Keyword::Const | Keyword::Volatile) && spelling == self.word(next)
            });
            next = 1 + match self.file.kind(next) {
                T::Identifier if !is_qualifier => *word.insert(next),
                T::ColonColon => next,
                T::Less if let Some(close) = self.file.closing_angle(next).filter(|&close| close < end) => {
                    close
                }
                _ => break,
            };
        }
        let Some(word) = word.filter(|_| next == end) else {
            return Err(format!(
                "'{}' is not an unqualified type's name with any '*' and '&' after it",
                self.text(tokens)
            ));
        };
        let operators = (end..tokens.end).map(|token| self.file.kind(token)).collect();
        Ok(TypeText { base: self.text(tokens.start..end), word: self.word(word), operators })
    }

    fn call(&self, left: Range<usize>, right: Range<usize>, is_method: bool) -> Outcome<RuleKind> {
        let (function, next) = self.qualified_name(left.clone())?;
        let (mut operands, mut types) = (Vec::new(), Vec::new());
        for item in self.list(next..left.end)? {
            let operand = self.word(item.end - 1);
            if !operand.starts_with('$') {
                return Err(format!("expected an operand such as '$name', not '{}'", self.text(item)));
            } else if operands.contains(&operand) {
                return Err(format!("the operand '{operand}' stands twice before '=>'"));
            }
            operands.push(operand);
            types.push((item.len() > 1).then(|| self.text(item.start..item.end - 1)));
        }
        if is_method && (types.is_empty() || types.remove(0).is_some()) {
            return Err("the first operand of a method is its object, and has no type".into());
        }
        Ok(RuleKind::Call {
            function,
            is_method,
            types,
            replacement: Replacement::parse(&self.file, right, &operands)?,
        })
    }
}
