//! `--emit=il`: an indented tree, one node a line.

mod annotations;
mod code;
mod cxx;
mod declarations;
mod symbols;

use std::fmt::Write;

use portico_base::{FileId, List, Pos, Token};
use portico_il::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// Deeper lines say their depth instead, so that a long chain takes linear space.
const DEEPEST_INDENT: usize = 40;

#[derive(Clone, Copy)]
enum Node {
    Declaration(DeclarationId),
    Decl(DeclId),
    Derivation(Derivation),
    TypeName(TypeNameId),
    Attribute(Attribute),
    Stmt(StmtId),
    Expr(ExprId),
    TemplateParameter(TemplateParameterId),
    Base(RecordId, usize),
    Handler(Handler),
    /// These have no declaration in the source.
    Variable(VariableId),
    Function(FunctionId),
    Class(RecordId),
    Field(FieldId),
    Annotation {
        index: usize,
        names_subject: bool,
    },
    /// A symbol table, and its entries.
    Scope(ScopeId),
    Symbol(DeclId),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DisplayOptions {
    pub omits_types: bool,
    pub omits_symbols: bool,
    /// Shows only the declarations of this plain or qualified name.
    pub entity: Option<String>,
}

struct Child {
    /// What it is to its parent, where its place does not say.
    role: String,
    node: Node,
}

struct Printer<'a> {
    unit: &'a Unit,
    text: String,
    /// Of the node whose line is being written.
    children: Vec<Child>,
    file: Option<FileId>,
    type_texts: FxHashMap<TypeId, String>,
    shown: FxHashSet<ExprId>,
    bodies: FxHashSet<FunctionId>,
    omits_types: bool,
    /// Those not shown yet.
    annotations: FxHashMap<Subject, Vec<usize>>,
    print_annotation: &'a dyn Fn(&Annotation) -> Option<String>,
    /// The entries of the symbol table to be shown next.
    table: Vec<DeclId>,
}

/// A line gives a node's kind, its type in quotes and its `<line:column>`, with the file where that changes.
/// `implicit` marks what was not written. What C++ instantiates or defines implicitly comes next, and
/// the symbol tables last. `print_annotation` may give the text for an annotation's values.
///
/// Fails if the entity that is asked for does not exist.
pub fn display(
    unit: &Unit,
    options: &DisplayOptions,
    print_annotation: &dyn Fn(&Annotation) -> Option<String>,
) -> Result<String, String> {
    let mut printer = Printer {
        unit,
        text: String::new(),
        children: Vec::new(),
        file: None,
        type_texts: FxHashMap::default(),
        shown: FxHashSet::default(),
        bodies: FxHashSet::default(),
        omits_types: options.omits_types,
        annotations: FxHashMap::default(),
        print_annotation,
        table: Vec::new(),
    };
    for (index, annotation) in unit.annotations.iter().enumerate() {
        printer.annotations.entry(annotation.subject).or_default().push(index);
    }
    let is_wanted = |entity| options.entity.as_deref().is_none_or(|name| is_called(unit, entity, name));
    if options.entity.is_some() {
        let wanted = unit.decls.iter().filter(|(_, decl)| is_wanted(decl.entity));
        wanted.for_each(|(id, _)| printer.tree(Node::Decl(id)));
        for (id, declaration) in unit.declarations.iter() {
            if matches!(declaration.kind, DeclarationKind::Namespace { namespace, .. } if is_wanted(Entity::Namespace(namespace)))
            {
                printer.tree(Node::Declaration(id));
            }
        }
    } else {
        unit.top_level.iter().for_each(|&id| printer.tree(Node::Declaration(id)));
    }
    let is_instance =
        |properties: &Properties| properties.is(Marks::INSTANTIATED) && !properties.is(Marks::TEMPLATED);
    for (id, record) in unit.records.iter() {
        if is_instance(&record.properties)
            && record.completion == Completion::Complete
            && is_wanted(Entity::Record(id))
        {
            printer.tree(Node::Class(id));
        }
    }
    for (id, variable) in unit.variables.iter() {
        if is_instance(&variable.properties)
            && variable.init.is_some()
            && variable.owner.is_none()
            && is_wanted(Entity::Variable(id))
        {
            printer.tree(Node::Variable(id));
        }
    }
    for (id, function) in unit.functions.iter() {
        let is_defined = function.body.is_some() && function.method.is_some();
        if is_defined
            && !function.properties.is(Marks::TEMPLATED)
            && !printer.bodies.contains(&id)
            && is_wanted(Entity::Function(id))
        {
            printer.tree(Node::Function(id));
        }
    }
    match &options.entity {
        Some(name) if printer.text.is_empty() => {
            return Err(format!("nothing is called '{}'", name.escape_debug()));
        }
        Some(_) => return Ok(printer.text),
        None => printer.remaining_annotations(),
    }
    if !options.omits_symbols {
        printer.symbol_tables();
    }
    Ok(printer.text)
}

/// A qualified name without template arguments stands for each specialisation too.
fn is_called(unit: &Unit, entity: Entity, name: &str) -> bool {
    let is_qualified = || {
        let whole = unit.qualified_name(entity);
        let is_specialized = unit.properties(entity).is_some_and(|it| it.specialization.is_some());
        let rest = whole.strip_prefix(name.strip_prefix("::").unwrap_or(name));
        rest.is_some_and(|rest| {
            rest.is_empty() || is_specialized && rest.starts_with('<') && !rest.contains(">::")
        })
    };
    unit.name_and_pos(entity).0.is_some_and(|own| unit.text(own) == name)
        || name.contains([':', '<']) && is_qualified()
}

impl Printer<'_> {
    fn tree(&mut self, node: Node) {
        let mut pending = vec![(0, Child { role: String::new(), node })];
        while let Some((depth, Child { role, node })) = pending.pop() {
            self.text.extend(std::iter::repeat_n("  ", depth.min(DEEPEST_INDENT)));
            if depth > DEEPEST_INDENT {
                self.word(format_args!("[{depth}]"));
            }
            if !role.is_empty() {
                self.word(format_args!("{role}:"));
            }
            self.annotate(node);
            match node {
                Node::Declaration(id) => self.declaration(id),
                Node::Decl(id) => self.decl(id),
                Node::Derivation(derivation) => self.derivation(derivation),
                Node::TypeName(id) => self.type_name(id),
                Node::Attribute(attribute) => self.attribute(attribute),
                Node::Stmt(id) => self.stmt(id),
                Node::Expr(id) => self.expr(id),
                Node::TemplateParameter(id) => self.template_parameter(id),
                Node::Base(derived, index) => self.base(derived, index),
                Node::Handler(handler) => self.handler(handler),
                Node::Variable(id) => self.made_variable(id),
                Node::Function(id) => self.made_function(id),
                Node::Class(id) => self.made_class(id),
                Node::Field(id) => self.made_field(id),
                Node::Annotation { index, names_subject } => self.annotation(index, names_subject),
                Node::Scope(id) => self.scope(id),
                Node::Symbol(id) => self.symbol(id),
            }
            self.text.push('\n');
            pending.extend(self.children.drain(..).rev().map(|child| (depth + 1, child)));
        }
    }

    fn word(&mut self, word: impl std::fmt::Display) {
        if !self.text.is_empty() && !self.text.ends_with([' ', '\n']) {
            self.text.push(' ');
        }
        // Writing to a string cannot fail.
        let _ = write!(self.text, "{word}");
    }

    fn word_if(&mut self, holds: bool, word: &str) {
        if holds {
            self.word(word);
        }
    }

    /// The name of a variant or flag, in lower case with hyphens.
    fn keyword(&mut self, name: impl std::fmt::Debug) {
        let name = format!("{name:?}");
        let mut words = String::new();
        let mut after_lower = false;
        for letter in name.chars().filter(|&letter| letter != '"') {
            if letter == '_' || after_lower && letter.is_ascii_uppercase() {
                words.push('-');
            }
            words.extend((letter != '_').then(|| letter.to_ascii_lowercase()));
            after_lower = letter.is_ascii_lowercase();
        }
        self.word(words);
    }

    fn name(&mut self, name: impl Into<Option<portico_base::Symbol>>) {
        if let Some(name) = name.into() {
            self.word(self.unit.text(name));
        }
    }

    fn ty(&mut self, ty: TypeId) {
        if self.omits_types {
            return;
        }
        let text = self.type_texts.remove(&ty).unwrap_or_else(|| format!("'{}'", self.unit.type_text(ty)));
        self.word(&text);
        self.type_texts.insert(ty, text);
    }

    fn pos(&mut self, pos: Pos) {
        let sources = &self.unit.compilation.sources;
        let Some(place) = sources.locate(pos) else { return };
        if self.file.replace(place.file) == Some(place.file) {
            self.word(format_args!("<{}:{}>", place.line, place.column));
        } else {
            let file = String::from_utf8_lossy(sources.file_name(place.file));
            self.word(format_args!("<{}:{}:{}>", file.escape_debug(), place.line, place.column));
        }
    }

    fn token(&mut self, token: Token) {
        match token.kind.spelling() {
            Some(spelling) => self.word(spelling),
            None => self.name(token.symbol),
        }
    }

    fn string(&mut self, string: StringId) {
        let mut text = String::from('"');
        for code in self.unit.string_units(string) {
            match u8::try_from(code) {
                Ok(byte) => text.extend(byte.escape_ascii().map(char::from)),
                Err(_) => text.push_str(&format!("\\x{{{code:x}}}")),
            }
        }
        self.word(text + "\"");
    }

    fn child(&mut self, role: impl Into<String>, node: impl Into<Option<Node>>) {
        self.children.extend(node.into().map(|node| Child { role: role.into(), node }));
    }

    fn all<T: Copy>(&mut self, role: &str, list: List<T>, node: fn(T) -> Node)
    where
        Unit: std::ops::Index<List<T>, Output = [T]>,
    {
        let unit = self.unit;
        unit[list].iter().for_each(|&item| self.child(role, node(item)));
    }
}
