//! Declaration specifiers (C23 6.7.1 to 6.7.6).

use crate::prelude::*;
use crate::scope::Namespace;
use crate::spelling::Among;

/// The widest `_BitInt`.
pub(crate) const BIT_INT_MAX_WIDTH: u32 = 65535;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeSpecifier {
    Void,
    Bool,
    Char,
    Int,
    Int128,
    BitInt(u32),
    DependentBitInt(ExprId),
    Float(FloatKind),
    /// A typedef name, a tag, `typeof` or `_Atomic(T)`.
    Named(TypeId),
    AutoType,
    Short,
    Long,
    Signed,
    Unsigned,
    Complex,
}

/// Specifiers as they are gathered.
#[derive(Default)]
pub struct SpecifierList {
    pub attributes: SmallVec<[Attribute; 2]>,
    pub tag: Option<DeclId>,
    pub qualifiers: Qualifiers,
    pub flags: SpecifierFlags,
    pub written: Option<WrittenType>,
    pub explicit_condition: Option<ExprId>,
    storage: StorageClass,
    has_auto: bool,
    words: TypeWords,
}

#[derive(Clone, Copy, Default)]
struct TypeWords {
    base: Option<TypeSpecifier>,
    longs: u8,
    is_short: bool,
    is_signed: Option<bool>,
    is_complex: bool,
}

impl TypeWords {
    fn with(mut self, word: TypeSpecifier) -> Option<Self> {
        use TypeSpecifier::*;
        let is_repeated = match word {
            Short => std::mem::replace(&mut self.is_short, true),
            Complex => std::mem::replace(&mut self.is_complex, true),
            Signed | Unsigned => self.is_signed.replace(word == Signed).is_some(),
            Long => {
                self.longs += 1;
                self.longs > 2
            }
            _ => self.base.replace(word).is_some(),
        };
        let (has_size, has_sign) = (self.is_short || self.longs > 0, self.is_signed.is_some());
        let fits = match self.base {
            None | Some(Int) => !(self.is_short && self.longs > 0),
            Some(Char | Int128) => !has_size,
            Some(BitInt(_) | DependentBitInt(_)) => !has_size && !self.is_complex,
            Some(Float(FloatKind::Double)) => !has_sign && !self.is_short && self.longs < 2,
            Some(Float(_)) => !has_sign && !has_size,
            Some(_) => !has_sign && !has_size && !self.is_complex,
        };
        (fits && !is_repeated).then_some(self)
    }
}

impl SpecifierList {
    pub fn has_type(&self) -> bool {
        let words = self.words;
        words.base.is_some()
            || words.longs > 0
            || words.is_short
            || words.is_signed.is_some()
            || words.is_complex
    }

    pub fn has_storage(&self) -> bool {
        self.storage != StorageClass::None
    }

    pub fn default_to(&mut self, storage: StorageClass) {
        if !self.has_storage() {
            self.storage = storage;
        }
    }

    /// Whether nothing but attributes has been seen.
    pub fn is_empty(&self) -> bool {
        !self.has_type()
            && !self.has_auto
            && self.storage == StorageClass::None
            && self.qualifiers.is_empty()
            && (self.flags - SpecifierFlags::EXTENSION).is_empty()
    }
}

impl Sema {
    pub fn add_type_specifier(&mut self, list: &mut SpecifierList, word: TypeSpecifier, pos: Pos) {
        let error = TypeSpecifier::Named(TypeId::ERROR);
        match list.words.with(word) {
            Some(words) => list.words = words,
            None => {
                if word != error && list.words.base != Some(error) {
                    self.report(d::CONFLICTING_TYPE_SPECIFIERS, pos, &[]);
                }
                list.words = TypeWords { base: Some(error), ..TypeWords::default() };
            }
        }
    }

    pub fn add_storage_class(&mut self, list: &mut SpecifierList, storage: StorageClass, pos: Pos) {
        // In C23 `auto` may stand beside another class, to deduce the type.
        let is_repeated = if storage == StorageClass::Auto && self.has(Feature::C23) {
            std::mem::replace(&mut list.has_auto, true)
        } else if list.storage == StorageClass::None {
            list.storage = storage;
            false
        } else {
            true
        };
        if is_repeated {
            self.report(d::MULTIPLE_STORAGE_CLASSES, pos, &[]);
        }
    }

    pub fn add_specifier_flag(&mut self, list: &mut SpecifierList, flag: SpecifierFlags, pos: Pos) {
        if list.flags.intersects(flag & (SpecifierFlags::THREAD_LOCAL | SpecifierFlags::CONSTEXPR)) {
            self.report(d::MULTIPLE_STORAGE_CLASSES, pos, &[]);
        } else if [flag, list.flags].iter().all(|flags| flags.intersects(SpecifierFlags::CONSTANT)) {
            return self.report(d::CONFLICTING_CONSTANT_SPECIFIERS, pos, &[]);
        }
        list.flags |= flag;
    }

    pub fn add_qualifier(&mut self, qualifiers: &mut Qualifiers, added: Qualifiers, pos: Pos) {
        if qualifiers.contains(added) {
            self.needs(Feature::C99, pos, "a repeated qualifier");
        } else if added == Qualifiers::ATOMIC {
            self.needs(Feature::C11, pos, "'_Atomic'");
        }
        *qualifiers |= added;
    }

    pub fn finish_specifiers(&mut self, list: SpecifierList, span: Span) -> SpecifiersId {
        let SpecifierList { mut storage, mut flags, words, .. } = list;
        let pos = span.first;
        if list.has_auto && !list.has_type() && storage != StorageClass::Typedef
            || words.base == Some(TypeSpecifier::AutoType)
        {
            flags |= SpecifierFlags::DEDUCED;
        } else if list.has_auto && storage == StorageClass::None {
            storage = StorageClass::Auto;
        } else if list.has_auto {
            self.report(d::MULTIPLE_STORAGE_CLASSES, pos, &[]);
        } else if !list.has_type() {
            flags |= SpecifierFlags::IMPLICIT_INT;
        }
        flags.set(SpecifierFlags::WROTE_SIGNED, words.is_signed == Some(true));
        if words.base == Some(TypeSpecifier::AutoType) {
            flags |= SpecifierFlags::GNU_SPELLING;
        }
        let is_thread_local = flags.contains(SpecifierFlags::THREAD_LOCAL);
        if is_thread_local
            && matches!(storage, StorageClass::Auto | StorageClass::Register | StorageClass::Typedef)
            || flags.contains(SpecifierFlags::CONSTEXPR)
                && !self.is_cxx()
                && (is_thread_local || matches!(storage, StorageClass::Extern | StorageClass::Typedef))
        {
            self.report(d::MULTIPLE_STORAGE_CLASSES, pos, &[]);
            flags -= SpecifierFlags::THREAD_LOCAL | SpecifierFlags::CONSTEXPR;
        }
        let base = self.base_type(words, pos);
        let ty = if flags.contains(SpecifierFlags::DEDUCED) {
            base.with(list.qualifiers)
        } else {
            self.qualify(base, list.qualifiers, pos)
        };
        let attributes = self.unit.attributes.add(list.attributes.iter().copied());
        let id =
            self.unit.specifiers.push(Specifiers { span, storage, flags, ty, tag: list.tag, attributes });
        if let Some(condition) = list.explicit_condition {
            self.unit.written.explicit_conditions.insert(id, condition);
        }
        if let Some(written) = list.written {
            self.unit.written.types.insert(id, (written, list.qualifiers));
        }
        id
    }

    fn base_type(&mut self, words: TypeWords, pos: Pos) -> TypeId {
        let integer = |kind: IntKind| {
            TypeId::int(if words.is_signed == Some(false) { kind.to_unsigned() } else { kind })
        };
        let real = match words.base {
            Some(TypeSpecifier::Named(ty)) => ty,
            Some(TypeSpecifier::Void) => TypeId::VOID,
            Some(TypeSpecifier::Bool) => {
                self.needs(Feature::C99, pos, "'_Bool'");
                TypeId::BOOL
            }
            Some(TypeSpecifier::Char) if words.is_signed.is_none() => TypeId::CHAR,
            Some(TypeSpecifier::Char) => integer(IntKind::SignedChar),
            Some(TypeSpecifier::Int128) if self.unit.target.int128.is_none() => {
                return self.fail_type(d::TYPE_NOT_ON_TARGET, pos, &[&"__int128"]);
            }
            Some(TypeSpecifier::Int128) => {
                self.extension(pos, "'__int128'");
                integer(IntKind::Int128)
            }
            Some(TypeSpecifier::BitInt(bits)) => {
                self.bit_int_of_width(bits, words.is_signed != Some(false), pos)
            }
            Some(TypeSpecifier::DependentBitInt(width)) => {
                let name =
                    self.intern(if words.is_signed == Some(false) { "unsigned _BitInt" } else { "_BitInt" });
                let width = self.expr_argument(width);
                let arguments = self.unit.types.intern_arguments(&[width]);
                self.transformed_type(name, arguments, pos)
            }
            Some(TypeSpecifier::Float(_)) if words.longs > 0 => TypeId::float(FloatKind::LongDouble),
            Some(TypeSpecifier::Float(kind)) => self.float_type(kind, pos),
            _ if words.is_short => integer(IntKind::Short),
            _ if words.longs == 1 => integer(IntKind::Long),
            _ if words.longs == 2 => {
                self.note_long_long(pos);
                integer(IntKind::LongLong)
            }
            None if words.is_complex && words.is_signed.is_none() => {
                self.extension(pos, "'_Complex' without a floating type");
                TypeId::DOUBLE
            }
            _ => integer(IntKind::Int),
        };
        if !words.is_complex || real == TypeId::ERROR {
            return real;
        }
        self.needs(Feature::C99, pos, "complex types");
        if self.kind(real).is_integer() {
            self.extension(pos, "complex integer types");
        }
        self.unit.types.intern(TypeKind::Complex(real))
    }

    fn note_long_long(&mut self, pos: Pos) {
        if !self.has(Feature::C99) {
            self.report(d::LONG_LONG, pos, &[]);
        }
    }

    pub(crate) fn float_type(&mut self, kind: FloatKind, pos: Pos) -> TypeId {
        if self.unit.target.float_type(kind).is_none() {
            return self.fail_type(d::TYPE_NOT_ON_TARGET, pos, &[&kind.spelling()]);
        }
        if !matches!(kind, FloatKind::Float | FloatKind::Double | FloatKind::LongDouble) {
            self.needs(Feature::C23, pos, "the '_FloatN' types");
        }
        TypeId::float(kind)
    }

    /// Adds the qualifiers that `ty` can take, and reports the others (C23 6.7.4.1).
    pub(crate) fn qualify(&mut self, ty: TypeId, mut qualifiers: Qualifiers, pos: Pos) -> TypeId {
        let kind = self.kind(ty);
        if qualifiers.is_empty() || kind.is_error() {
            return ty;
        }
        if self.is_cxx() {
            return self.with_qualifiers(ty, qualifiers);
        }
        if qualifiers.contains(Qualifiers::RESTRICT) {
            let pointee = self.unit.types.pointee(self.unit.types.innermost_element(ty));
            if pointee.is_none_or(|pointee| self.kind(pointee).is_function()) {
                self.report(d::RESTRICT_NON_POINTER, pos, &[&ty]);
                qualifiers -= Qualifiers::RESTRICT;
            }
        }
        if qualifiers.contains(Qualifiers::ATOMIC) && (kind.is_array() || kind.is_function()) {
            return self.fail_type(d::INVALID_ATOMIC_TYPE, pos, &[&ty]);
        }
        if kind.is_function() {
            self.extension(pos, "qualified function types");
            return ty;
        }
        ty.with(qualifiers)
    }

    /// The type that a typedef name stands for.
    pub fn named_type(&mut self, name: Symbol, pos: Pos) -> TypeId {
        match self.scopes.find(Namespace::Ordinary, name) {
            Some(binding) if matches!(binding.entity, Entity::Typedef(_)) => {
                self.check_availability(binding.entity, pos);
                self.unit.note_use(binding.entity, pos);
                binding.ty
            }
            _ => match self.scopes.find(Namespace::Tag, name) {
                Some(tag) => self.fail_type(d::MISSING_TAG_KEYWORD, pos, &[&name, &tag.ty]),
                None => {
                    self.report(d::UNKNOWN_TYPE_NAME, pos, &[&name]);
                    self.suggest(name, pos, Among::Types);
                    TypeId::ERROR
                }
            },
        }
    }

    pub fn bit_int_specifier(&mut self, width: ExprId, pos: Pos) -> TypeSpecifier {
        self.needs(Feature::C23, pos, "'_BitInt'");
        let Some(width) = self.checked(width) else { return TypeSpecifier::DependentBitInt(width) };
        self.bit_int_width(width, pos).map_or(TypeSpecifier::Named(TypeId::ERROR), TypeSpecifier::BitInt)
    }

    pub(crate) fn bit_int_type(&mut self, width: ExprId, signed: bool, pos: Pos) -> TypeId {
        self.bit_int_width(width, pos).map_or(TypeId::ERROR, |bits| self.bit_int_of_width(bits, signed, pos))
    }

    fn bit_int_width(&mut self, width: ExprId, pos: Pos) -> Option<u32> {
        let width = self.value(width);
        let bits = self.integer_constant(width, "the width of a '_BitInt'")?;
        let fitting = u32::try_from(bits).ok().filter(|bits| (1..=BIT_INT_MAX_WIDTH).contains(bits));
        if fitting.is_none() {
            self.report(d::BIT_INT_WIDTH, pos, &[&bits, &BIT_INT_MAX_WIDTH]);
        }
        fitting
    }

    fn bit_int_of_width(&mut self, bits: u32, signed: bool, pos: Pos) -> TypeId {
        if bits == 1 && signed {
            return self.fail_type(d::SIGNED_BIT_INT_TOO_NARROW, pos, &[]);
        }
        self.unit.types.intern(TypeKind::BitInt { bits, signed })
    }

    pub fn typeof_type(&mut self, operand: Operand, unqualified: bool, pos: Pos) -> TypeId {
        let sugar = match operand {
            Operand::Expr(operand) if self.unit.bit_field(operand).is_some() => {
                return self.fail_type(d::APPLIED_TO_BIT_FIELD, pos, &[&"typeof"]);
            }
            Operand::Expr(operand) => Sugar::TypeofExpr { operand, unqualified },
            Operand::Type(operand) => Sugar::TypeofType { operand, unqualified },
        };
        let ty = self.unit.operand_type(operand);
        let ty = if unqualified { self.unit.types.unqualified(ty) } else { ty };
        self.unit.types.sugared(sugar, ty)
    }

    /// `_Atomic(T)`.
    pub fn atomic_type(&mut self, name: TypeNameId, pos: Pos) -> TypeId {
        self.needs(Feature::C11, pos, "'_Atomic'");
        let ty = self.unit[name].ty;
        if !self.qualifiers(ty).is_empty() {
            return self.fail_type(d::INVALID_ATOMIC_TYPE, pos, &[&ty]);
        }
        let atomic = self.qualify(ty, Qualifiers::ATOMIC, pos);
        self.unit.types.sugared(Sugar::Atomic(name), atomic)
    }
}
