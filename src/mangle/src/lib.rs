//! The link names of C++ entities (Itanium ABI 5.1). Where GCC 12 and the ABI differ, this follows GCC.

mod expression;
mod name;
mod types;

use std::cell::OnceCell;

use portico_base::Symbol;
use portico_il::{Entity, FunctionId, RecordId, TemplateName, TypeId, Unit, VariableId};
use portico_layout::{Adjustment, Thunk};
use rustc_hash::FxHashMap;

/// Which of the functions that a constructor or destructor becomes. Any other function is `Complete`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Variant {
    #[default]
    Complete,
    /// Leaves out the virtual bases.
    Base,
    /// Destroys a complete object, and frees it.
    Deleting,
}

/// Something that has a link name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Named {
    Function(FunctionId, Variant),
    Variable(VariableId),
    Thunk(FunctionId, Variant, Thunk),
    VirtualTable(RecordId),
    Vtt(RecordId),
    /// The tables that hold while `base`, at `offset` in a `class`, is constructed.
    ConstructionTable {
        class: RecordId,
        offset: u64,
        base: RecordId,
    },
    TypeInfo(TypeId),
    TypeName(TypeId),
    Guard(VariableId),
    /// A temporary whose life the variable extends, counted from 0.
    Temporary(VariableId, u32),
    /// Initialises a thread's copy of a variable.
    ThreadInitializer(VariableId),
}

#[derive(Clone, Debug)]
pub struct Mangled {
    pub text: String,
    /// No other unit can name it, and another may use this text for something else.
    pub is_internal: bool,
    /// A construct in it that has no encoding, which makes `text` unfit for use.
    pub unsupported: Option<&'static str>,
}

pub struct Mangler<'a> {
    unit: &'a Unit,
    /// The function of each parameter, and its position in the list.
    parameter_positions: OnceCell<FxHashMap<VariableId, (FunctionId, usize)>>,
}

impl<'a> Mangler<'a> {
    pub fn new(unit: &'a Unit) -> Self {
        Self { unit, parameter_positions: OnceCell::new() }
    }

    fn parameter_position(&self, id: VariableId) -> Option<(FunctionId, usize)> {
        let unit = self.unit;
        let positions = self.parameter_positions.get_or_init(|| {
            let methods =
                unit.functions.iter().filter_map(|(id, function)| Some((id, function.method.as_ref()?)));
            methods
                .flat_map(|(id, method)| {
                    unit[method.parameters].iter().copied().zip((0..).map(move |index| (id, index)))
                })
                .collect()
        });
        positions.get(&id).copied()
    }

    pub fn mangle(&self, named: Named) -> Mangled {
        let mut writer = Writer::new(self);
        writer.symbol(named);
        Mangled { text: writer.text, is_internal: writer.is_internal, unsupported: writer.unsupported }
    }
}

/// What a substitution may stand for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Component {
    Entity(Entity),
    Template(TemplateName),
    Type(TypeId),
    /// The type of a member function, which is never that of another class's or of a plain function.
    Method {
        class: TypeId,
        ty: TypeId,
    },
}

struct Writer<'a> {
    mangler: &'a Mangler<'a>,
    unit: &'a Unit,
    text: String,
    substitutions: FxHashMap<Component, usize>,
    /// The ABI tags of all that has been written.
    tags: Vec<Symbol>,
    is_internal: bool,
    unsupported: Option<&'static str>,
    /// Only `tags` is wanted, without implicit ones.
    is_trial: bool,
    /// How many parameter lists are being written.
    open_lists: u32,
}

impl<'a> Writer<'a> {
    fn new(mangler: &'a Mangler<'a>) -> Self {
        Self {
            mangler,
            unit: mangler.unit,
            text: String::new(),
            substitutions: FxHashMap::default(),
            tags: Vec::new(),
            is_internal: false,
            unsupported: None,
            is_trial: false,
            open_lists: 0,
        }
    }

    fn put(&mut self, text: &str) {
        self.text += text;
    }

    fn number(&mut self, value: impl Into<i128>) {
        let value = value.into();
        if value < 0 {
            self.put("n");
        }
        self.put(&value.unsigned_abs().to_string());
    }

    /// Nothing for the first, and then 0, 1 and so on, before an underscore.
    fn ordinal(&mut self, index: usize) {
        if index > 0 {
            self.number(index as u64 - 1);
        }
        self.put("_");
    }

    /// The same in base 36.
    fn sequence_id(&mut self, index: usize) {
        let (start, mut rest) = (self.text.len(), index.checked_sub(1));
        while let Some(value) = rest {
            let digit = char::from_digit((value % 36) as u32, 36).expect("a digit is below its base");
            self.text.insert(start, digit.to_ascii_uppercase());
            rest = Some(value / 36).filter(|&rest| rest > 0);
        }
        self.put("_");
    }

    /// Writes the substitution for a component, if it has one.
    fn substitute(&mut self, component: Component) -> bool {
        if let Some(abbreviation) = self.abbreviation(component) {
            self.put(abbreviation);
        } else if let Some(&index) = self.substitutions.get(&component) {
            self.put("S");
            self.sequence_id(index);
        } else {
            return false;
        }
        true
    }

    fn remember(&mut self, component: Component) {
        let next = self.substitutions.len();
        self.substitutions.entry(component).or_insert(next);
    }

    fn call_offset(&mut self, adjustment: Adjustment) {
        self.put(if adjustment.from_table.is_some() { "v" } else { "h" });
        for part in [adjustment.fixed].into_iter().chain(adjustment.from_table) {
            self.number(part);
            self.put("_");
        }
    }

    fn symbol(&mut self, named: Named) {
        let unit = self.unit;
        let (prefix, subject) = match named {
            Named::Function(id, variant) => return self.link_name(Entity::Function(id), variant),
            Named::Variable(id) => return self.link_name(Entity::Variable(id), Variant::Complete),
            Named::Thunk(id, variant, thunk) => {
                let is_covariant = thunk.result != Adjustment::default();
                self.put(if is_covariant { "_ZTc" } else { "_ZT" });
                self.call_offset(thunk.this);
                if is_covariant {
                    self.call_offset(thunk.result);
                }
                return self.encoding(Entity::Function(id), Some(variant));
            }
            Named::VirtualTable(class) => ("_ZTV", Ok(unit[class].ty)),
            Named::Vtt(class) => ("_ZTT", Ok(unit[class].ty)),
            Named::ConstructionTable { class, .. } => ("_ZTC", Ok(unit[class].ty)),
            Named::TypeInfo(ty) => ("_ZTI", Ok(ty)),
            Named::TypeName(ty) => ("_ZTS", Ok(ty)),
            Named::Guard(id) => ("_ZGV", Err(id)),
            Named::Temporary(id, _) => ("_ZGR", Err(id)),
            Named::ThreadInitializer(id) => ("_ZTH", Err(id)),
        };
        self.put(prefix);
        match subject {
            Ok(ty) => self.ty(ty),
            Err(variable) => self.name(Entity::Variable(variable), None),
        }
        match named {
            Named::ConstructionTable { offset, base, .. } => {
                self.number(offset);
                self.put("_");
                self.ty(unit[base].ty);
            }
            Named::Temporary(_, index) => self.sequence_id(index as usize),
            _ => {}
        }
    }
}
