//! What only one family of nodes has.

use std::ffi::c_char;

use portico_base::{Feature, Symbol};
use portico_il::*;
use strum::{FromRepr, IntoStaticStr};

use super::cxx::PorticoSymbol;
use super::types::PorticoType;
use super::{Node, PorticoNode};
use crate::boundary::{PorticoStatus, enumerator_name};
use crate::unit::{PorticoPos, PorticoUnit, ask};

/// The operator of a unary, binary or compound assignment expression, or what a conversion or cast does.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr, IntoStaticStr)]
#[strum(serialize_all = "snake_case", suffix = "\0")]
pub enum PorticoOperation {
    None = 0,
    Plus = 1,
    Negate = 2,
    Complement = 3,
    Not = 4,
    AddressOf = 5,
    Dereference = 6,
    Real = 7,
    Imag = 8,
    PreIncrement = 9,
    PreDecrement = 10,
    PostIncrement = 11,
    PostDecrement = 12,
    Multiply = 100,
    Divide = 101,
    Remainder = 102,
    Add = 103,
    Subtract = 104,
    ShiftLeft = 105,
    ShiftRight = 106,
    Less = 107,
    Greater = 108,
    LessEqual = 109,
    GreaterEqual = 110,
    Equal = 111,
    NotEqual = 112,
    BitAnd = 113,
    BitXor = 114,
    BitOr = 115,
    And = 116,
    Or = 117,
    Comma = 118,
    /// `<=>`, in a template. Elsewhere it is a call.
    ThreeWay = 119,
    /// Reads an lvalue.
    Load = 200,
    ArrayToPointer = 201,
    FunctionToPointer = 202,
    /// Between compatible types.
    Identity = 203,
    ToVoid = 204,
    ToBool = 205,
    /// Between integer, floating and complex types, but not to `bool`.
    Arithmetic = 206,
    IntegerToPointer = 207,
    PointerToInteger = 208,
    PointerToPointer = 209,
    /// From a null pointer constant or a `nullptr_t`.
    Null = 210,
    /// Between a vector and a vector or integer of its size.
    Reinterpret = 211,
    /// To a vector of copies.
    Splat = 212,
    ToUnion = 213,
    /// Of a glvalue or a pointer, to a direct base that is not virtual.
    ToBase = 214,
    /// Likewise, to a virtual base at any distance.
    ToVirtualBase = 215,
    /// Likewise, from a direct base that is not virtual.
    ToDerived = 216,
    /// A `dynamic_cast` that needs the dynamic type.
    Dynamic = 217,
    /// Of a pointer to member: from that of a direct base, and back.
    MemberToDerived = 218,
    MemberToBase = 219,
    MemberReinterpret = 220,
    /// A glvalue for the same address, with another type or category.
    Rebind = 221,
    /// From the bytes of a glvalue to a value of the same size.
    BitCast = 241,
}

/// The name of a `PorticoOperation` in lower case; null if there is no such one. The string is static.
#[unsafe(no_mangle)]
pub extern "C" fn portico_operation_name(operation: u32) -> *const c_char {
    enumerator_name(PorticoOperation::from_repr(operation as usize))
}

use PorticoOperation as O;

fn operation_of(il: &Unit, id: ExprId) -> O {
    // The operands do not matter here.
    let kind = match super::cxx::pattern(il, id).map(|pattern| pattern.form) {
        Some(Form::Unary(op)) => ExprKind::Unary { op, operand: id },
        Some(Form::Step { is_increment, is_postfix }) => {
            ExprKind::Step { target: id, is_increment, is_postfix }
        }
        Some(Form::Binary(op, _) | Form::Assign(Some(op), _) | Form::Fold { op, .. }) => {
            ExprKind::Binary { op, left: id, right: id }
        }
        _ => il[id].kind,
    };
    match kind {
        ExprKind::Unary { op, .. } => match op {
            UnaryOp::Plus => O::Plus,
            UnaryOp::Negate => O::Negate,
            UnaryOp::Complement => O::Complement,
            UnaryOp::Not => O::Not,
            UnaryOp::AddressOf => O::AddressOf,
            UnaryOp::Dereference => O::Dereference,
            UnaryOp::Real => O::Real,
            UnaryOp::Imag => O::Imag,
        },
        ExprKind::Step { is_increment: true, is_postfix: false, .. } => O::PreIncrement,
        ExprKind::Step { is_increment: false, is_postfix: false, .. } => O::PreDecrement,
        ExprKind::Step { is_increment: true, is_postfix: true, .. } => O::PostIncrement,
        ExprKind::Step { is_increment: false, is_postfix: true, .. } => O::PostDecrement,
        ExprKind::Binary { op, .. } | ExprKind::CompoundAssign { op, .. } => match op {
            BinaryOp::Multiply => O::Multiply,
            BinaryOp::Divide => O::Divide,
            BinaryOp::Remainder => O::Remainder,
            BinaryOp::Add => O::Add,
            BinaryOp::Subtract => O::Subtract,
            BinaryOp::ShiftLeft => O::ShiftLeft,
            BinaryOp::ShiftRight => O::ShiftRight,
            BinaryOp::Less => O::Less,
            BinaryOp::Greater => O::Greater,
            BinaryOp::LessEqual => O::LessEqual,
            BinaryOp::GreaterEqual => O::GreaterEqual,
            BinaryOp::Equal => O::Equal,
            BinaryOp::NotEqual => O::NotEqual,
            BinaryOp::BitAnd => O::BitAnd,
            BinaryOp::BitXor => O::BitXor,
            BinaryOp::BitOr => O::BitOr,
            BinaryOp::And => O::And,
            BinaryOp::Or => O::Or,
            BinaryOp::Comma => O::Comma,
            BinaryOp::ThreeWay => O::ThreeWay,
        },
        ExprKind::Convert { conversion, .. } | ExprKind::Cast { conversion, .. } => match conversion {
            Conversion::Load => O::Load,
            Conversion::ArrayToPointer => O::ArrayToPointer,
            Conversion::FunctionToPointer => O::FunctionToPointer,
            Conversion::Identity => O::Identity,
            Conversion::ToVoid => O::ToVoid,
            Conversion::ToBool => O::ToBool,
            Conversion::Arithmetic => O::Arithmetic,
            Conversion::IntegerToPointer => O::IntegerToPointer,
            Conversion::PointerToInteger => O::PointerToInteger,
            Conversion::PointerToPointer => O::PointerToPointer,
            Conversion::Null => O::Null,
            Conversion::Reinterpret => O::Reinterpret,
            Conversion::Splat => O::Splat,
            Conversion::ToUnion => O::ToUnion,
            Conversion::ToBase => O::ToBase,
            Conversion::ToVirtualBase => O::ToVirtualBase,
            Conversion::ToDerived => O::ToDerived,
            Conversion::Dynamic => O::Dynamic,
            Conversion::MemberToDerived => O::MemberToDerived,
            Conversion::MemberToBase => O::MemberToBase,
            Conversion::MemberReinterpret => O::MemberReinterpret,
            Conversion::Rebind => O::Rebind,
            Conversion::BitCast => O::BitCast,
        },
        _ => O::None,
    }
}

/// What an expression does.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PorticoExprInfo {
    pub operation: PorticoOperation,
    /// The type in which a compound assignment computes; for any other expression, its own.
    pub computation_type: PorticoType,
}

/// Describes an expression.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_expr_info(
    unit: *const PorticoUnit,
    expr: PorticoNode,
    info: *mut PorticoExprInfo,
) -> PorticoStatus {
    let describe = |unit: &PorticoUnit| {
        let Node::Expr(id) = unit.node_of(expr)? else { return Err(PorticoStatus::WrongKind) };
        let Expr { kind, ty, .. } = unit.il()[id];
        let ty = if let ExprKind::CompoundAssign { computation, .. } = kind { computation } else { ty };
        Ok(PorticoExprInfo { operation: operation_of(unit.il(), id), computation_type: unit.il_type(ty) })
    };
    unsafe { ask(unit, info, describe) }
}

/// C23 6.2.2.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum PorticoEntityLinkage {
    None = 0,
    Internal = 1,
    External = 2,
}

/// C23 6.2.4.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum PorticoEntityDuration {
    /// It is no variable.
    None = 0,
    Automatic = 1,
    Static = 2,
    Thread = 3,
}

/// What the declarations of an entity add up to, beyond its flags.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PorticoEntityInfo {
    pub linkage: PorticoEntityLinkage,
    pub duration: PorticoEntityDuration,
    /// The symbol that the linker sees, after `asm` labels, pragmas and mangling; null without linkage, and in a
    /// template.
    pub link_name: *const c_char,
    /// Of a variable or field, as attributes and packing leave it. Otherwise what attributes ask for, or 0.
    pub alignment: u64,
    /// The limit that `#pragma pack` puts on the alignment of a record's members, or 0.
    pub pack: u32,
    /// Bit `n` is set if a `nonnull` attribute names parameter `n`, counted from 0, of the first 32.
    pub nonnull: u32,
}

/// Describes an entity other than a label.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_entity_info(
    unit: *const PorticoUnit,
    entity: PorticoNode,
    info: *mut PorticoEntityInfo,
) -> PorticoStatus {
    let describe = |unit: &PorticoUnit| {
        let Node::Entity(entity) = unit.node_of(entity)? else { return Err(PorticoStatus::WrongKind) };
        let il = unit.il();
        let properties = il.properties(entity).ok_or(PorticoStatus::NotApplicable)?;
        let is_templated = properties.is(Marks::TEMPLATED);
        let asked = properties.align.unwrap_or(0);
        let (linkage, duration, alignment) = match entity {
            Entity::Variable(id) => (
                il[id].linkage,
                Some(il[id].duration),
                if is_templated { asked } else { portico_layout::variable_align(il, id) },
            ),
            Entity::Function(id) => (il[id].linkage, None, asked),
            Entity::Field(id) if !is_templated => (Linkage::None, None, portico_layout::field_align(il, id)),
            _ => (Linkage::None, None, asked),
        };
        let plain = |name| unit.string(il.compilation.lexicon.bytes(name));
        let link_name = match properties.details().indirection {
            Some(Indirection::WeakRef(target)) => Some(plain(target)),
            _ if linkage == Linkage::None => None,
            _ if il.compilation.dialect.has(Feature::Cxx) => {
                unit.mangled(entity, PorticoSymbol::Complete).ok()
            }
            _ => il.link_name(entity).map(plain),
        };
        Ok(PorticoEntityInfo {
            linkage: match linkage {
                Linkage::None => PorticoEntityLinkage::None,
                Linkage::Internal => PorticoEntityLinkage::Internal,
                Linkage::External => PorticoEntityLinkage::External,
            },
            duration: match duration {
                None => PorticoEntityDuration::None,
                Some(Duration::Automatic) => PorticoEntityDuration::Automatic,
                Some(Duration::Static) => PorticoEntityDuration::Static,
                Some(Duration::Thread) => PorticoEntityDuration::Thread,
            },
            link_name: link_name.unwrap_or(std::ptr::null()),
            alignment: alignment.into(),
            pack: if let Entity::Record(id) = entity { il[id].pack.unwrap_or(0) } else { 0 },
            nonnull: properties.nonnull,
        })
    };
    unsafe { ask(unit, info, describe) }
}

/// What an attribute or pragma of this name has set for an entity, as text.
#[repr(C)]
#[derive(Clone, Copy, Debug, FromRepr)]
pub enum PorticoSetting {
    /// For a `register` variable, the machine register.
    AsmLabel = 1,
    Section = 2,
    Alias = 3,
    Weakref = 4,
    Ifunc = 5,
    /// "default", "protected", "hidden" or "internal".
    Visibility = 6,
    /// As the attribute spells it, such as "initial-exec".
    TlsModel = 7,
    /// The features, with commas between them.
    Target = 8,
    /// The priority, in decimal.
    Constructor = 9,
    Destructor = 10,
    /// One or two parameters, counted from 1, with a comma between them.
    AllocSize = 11,
    /// Each "name@version", with commas between them.
    Symver = 12,
    /// Of `deprecated` or `unavailable`.
    Message = 13,
    Error = 14,
    Warning = 15,
}

fn setting_text(il: &Unit, details: &Details, setting: PorticoSetting) -> Option<Vec<u8>> {
    use PorticoSetting as S;
    let symbol = |symbol: Symbol| il.compilation.lexicon.bytes(symbol).to_vec();
    let string = |string| il.string_units(string).map(|unit| unit as u8).collect();
    let number = |number: u32| number.to_string().into_bytes();
    Some(match (setting, details.indirection) {
        (S::AsmLabel, _) => symbol(details.asm_label?),
        (S::Section, _) => symbol(details.section?),
        (S::Alias, Some(Indirection::Alias(name)))
        | (S::Weakref, Some(Indirection::WeakRef(name)))
        | (S::Ifunc, Some(Indirection::IFunc(name))) => symbol(name),
        (S::Alias | S::Weakref | S::Ifunc, _) => return None,
        (S::Visibility, _) => match details.visibility? {
            Visibility::Default => "default".into(),
            Visibility::Protected => "protected".into(),
            Visibility::Hidden => "hidden".into(),
            Visibility::Internal => "internal".into(),
        },
        (S::TlsModel, _) => match details.tls_model? {
            TlsModel::GlobalDynamic => "global-dynamic".into(),
            TlsModel::LocalDynamic => "local-dynamic".into(),
            TlsModel::InitialExec => "initial-exec".into(),
            TlsModel::LocalExec => "local-exec".into(),
        },
        (S::Target, _) => symbol(details.target?),
        (S::Constructor, _) => number(details.constructor?.into()),
        (S::Destructor, _) => number(details.destructor?.into()),
        (S::AllocSize, _) => {
            let (first, second) = details.alloc_size?;
            [first].into_iter().chain(second).map(|index| number(index + 1)).collect::<Vec<_>>().join(&b',')
        }
        (S::Symver, _) if details.versions.is_empty() => return None,
        (S::Symver, _) => details.versions.iter().copied().map(symbol).collect::<Vec<_>>().join(&b','),
        (S::Message, _) => string(details.message?),
        (S::Error, _) => string(details.call_error?),
        (S::Warning, _) => string(details.call_warning?),
    })
}

/// A `PorticoSetting` of an entity other than a label; null if nothing has set it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_entity_setting(
    unit: *const PorticoUnit,
    entity: PorticoNode,
    setting: u32,
    text: *mut *const c_char,
) -> PorticoStatus {
    let find = |unit: &PorticoUnit| {
        let Node::Entity(entity) = unit.node_of(entity)? else { return Err(PorticoStatus::WrongKind) };
        let setting = PorticoSetting::from_repr(setting as usize).ok_or(PorticoStatus::OutOfRange)?;
        let found =
            unit.il().properties(entity).and_then(|it| setting_text(unit.il(), it.details(), setting));
        Ok(found.map_or(std::ptr::null(), |text| unit.string(text)))
    };
    unsafe { ask(unit, text, find) }
}

/// Where a field lies in the record that holds it directly.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PorticoFieldLayout {
    /// The addressable unit that holds its first bit.
    pub offset: u64,
    /// How many bits of that unit come before it: from the least significant on a little-endian
    /// target, and from the most significant on a big-endian one.
    pub bit_offset: u32,
    /// 0 unless it is a bit-field.
    pub bit_width: u32,
    pub is_bit_field: bool,
}

/// The place of a field. `PORTICO_STATUS_NOT_APPLICABLE` in a template, after a member of variable length,
/// and if errors left its record incomplete.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_field_layout(
    unit: *const PorticoUnit,
    field: PorticoNode,
    layout: *mut PorticoFieldLayout,
) -> PorticoStatus {
    let measure = |unit: &PorticoUnit| {
        let Node::Entity(Entity::Field(id)) = unit.node_of(field)? else {
            return Err(PorticoStatus::WrongKind);
        };
        let field = &unit.il()[id];
        if !super::cxx::is_laid_out(unit.il(), field.record) || unit.il().has_variable_offset(id) {
            return Err(PorticoStatus::NotApplicable);
        }
        Ok(PorticoFieldLayout {
            offset: field.offset,
            bit_offset: field.bit_offset.into(),
            bit_width: field.bit_width.unwrap_or(0),
            is_bit_field: field.bit_width.is_some(),
        })
    };
    unsafe { ask(unit, layout, measure) }
}

/// From one number to another, both included. Each is 128 bits, the less significant word first,
/// extended as the signedness of its type says.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PorticoRange {
    pub first: [u64; 2],
    pub last: [u64; 2],
}

/// The values of a `CASE_STMT`, converted to the type of its switch; or the indices of an `ELEMENT`,
/// among the elements of an array, the lanes of a vector or the MEMBERs of a record. See also
/// `ARRAY_LOOP_EXPR` and `LOOP_INDEX_EXPR`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_node_range(
    unit: *const PorticoUnit,
    node: PorticoNode,
    range: *mut PorticoRange,
) -> PorticoStatus {
    let find = |unit: &PorticoUnit| {
        let il = unit.il();
        let (first, last) = match unit.node_of(node)? {
            Node::Element(at) => {
                let Element { index, count, .. } = il.elements.as_slice()[at];
                (index.into(), i128::from(index) + i128::from(count) - 1)
            }
            Node::Expr(id) if let ExprKind::ArrayLoop { count, .. } = il[id].kind => {
                (0, i128::from(count) - 1)
            }
            Node::Expr(id) if let ExprKind::LoopIndex(level) = il[id].kind => (level.into(), level.into()),
            Node::Stmt(id)
                if let StmtKind::Case { case, .. } = il[id].kind
                    && let Case::Values { low, high, .. } = il[case] =>
            {
                (low, high)
            }
            _ => return Err(PorticoStatus::WrongKind),
        };
        let words = |number: i128| [number as u64, (number >> 64) as u64];
        Ok(PorticoRange { first: words(first), last: words(last) })
    };
    unsafe { ask(unit, range, find) }
}

/// One definition of a macro.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PorticoMacroInfo {
    /// Its `#define` line, with the spacing made regular.
    pub definition: *const c_char,
    /// The directive that first ended it, or no place.
    pub end: PorticoPos,
}

/// Describes a macro.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_macro_info(
    unit: *const PorticoUnit,
    definition: PorticoNode,
    info: *mut PorticoMacroInfo,
) -> PorticoStatus {
    let describe = |unit: &PorticoUnit| {
        let Node::Macro(id) = unit.node_of(definition)? else { return Err(PorticoStatus::WrongKind) };
        let mut text = Vec::new();
        unit.macros().spell(id, &unit.il().compilation.lexicon, &mut text);
        let end = unit.macros().all()[id].ended_at.unwrap_or_default();
        Ok(PorticoMacroInfo { definition: unit.string(text), end: unit.pos(end) })
    };
    unsafe { ask(unit, info, describe) }
}

/// The innermost macro expansion that produced a token.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PorticoExpansion {
    /// The macro.
    pub definition: PorticoNode,
    /// Its name in the invocation, which may itself be in an expansion.
    pub site: PorticoPos,
    /// The token before this expansion: in the replacement list, or in an argument.
    pub origin: PorticoPos,
    pub is_argument: bool,
}

/// One step of the chain of expansions behind `pos`. `PORTICO_STATUS_NOT_APPLICABLE` outside macros.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_pos_expansion(
    unit: *const PorticoUnit,
    pos: PorticoPos,
    expansion: *mut PorticoExpansion,
) -> PorticoStatus {
    let find = |unit: &PorticoUnit| {
        let frame = unit
            .il()
            .compilation
            .sources
            .macro_frame(unit.pos_of(pos)?)
            .ok_or(PorticoStatus::NotApplicable)?;
        let definition = unit.index.macros.get(&frame.definition).ok_or(PorticoStatus::NotApplicable)?;
        Ok(PorticoExpansion {
            definition: unit.node(Node::Macro(*definition)),
            site: unit.pos(frame.site),
            origin: unit.pos(frame.origin),
            is_argument: frame.is_argument,
        })
    };
    unsafe { ask(unit, expansion, find) }
}

/// The directive that included the file of `pos`. `PORTICO_STATUS_NOT_APPLICABLE` if none did.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_pos_includer(
    unit: *const PorticoUnit,
    pos: PorticoPos,
    directive: *mut PorticoPos,
) -> PorticoStatus {
    let find = |unit: &PorticoUnit| {
        let includer = unit.il().compilation.sources.include_stack(unit.pos_of(pos)?).next();
        includer.map(|pos| unit.pos(pos)).ok_or(PorticoStatus::NotApplicable)
    };
    unsafe { ask(unit, directive, find) }
}
