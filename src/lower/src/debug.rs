//! Locations, and descriptions for a debugger.

use portico_base::{FileId, List, Pos, Symbol, with_stack};
use portico_il::{self as il, Entity, Sugar};
use portico_layout::size_of;
use portico_lowered::*;
use rustc_hash::FxHashMap;

use crate::Lowerer;

#[derive(Default)]
pub(crate) struct DebugCache {
    files: FxHashMap<FileId, Symbol>,
    last_location: Option<(Pos, LocationId)>,
    types: FxHashMap<il::TypeId, Option<DebugTypeId>>,
    pub namespaces: FxHashMap<il::NamespaceId, DebugTypeId>,
    /// The member functions of each class that a debugger is told of, in order. Found when first needed.
    pub methods: Option<FxHashMap<il::RecordId, Vec<il::FunctionId>>>,
}

impl Lowerer<'_> {
    /// `None` unless a debugger is to be told.
    #[inline]
    pub fn location(&mut self, pos: Pos) -> Option<LocationId> {
        if self.options.debug == DebugLevel::None { None } else { self.exact_location(pos) }
    }

    pub fn exact_location(&mut self, pos: Pos) -> Option<LocationId> {
        if let Some((_, location)) = self.debug.last_location.filter(|&(last, _)| last == pos) {
            return Some(location);
        }
        let sources = &self.unit.compilation.sources;
        let place = sources.locate(pos)?;
        let name = || self.out.names.intern(sources.file_name(place.file));
        let file = *self.debug.files.entry(place.file).or_insert_with(name);
        let location = self.out.locations.push(Location { file, line: place.line, column: place.column });
        self.debug.last_location = Some((pos, location));
        Some(location)
    }

    /// Gives a node a location, unless it has one.
    #[inline]
    pub fn located(&mut self, expr: ExprId, pos: Pos) -> ExprId {
        if self.options.debug != DebugLevel::None && self.out[expr].location.is_none() {
            self.out[expr].location = self.exact_location(pos);
        }
        expr
    }

    pub fn describe_local(&mut self, id: il::VariableId, is_indirect: bool) -> Option<DebugVariable> {
        let variable = &self.unit[id];
        variable.name.filter(|_| self.options.debug == DebugLevel::Full)?;
        Some(DebugVariable {
            ty: self.describe(variable.ty)?,
            location: self.location(variable.pos),
            is_indirect,
        })
    }

    pub fn describe_global(&mut self, entity: Entity) -> Option<DebugGlobal> {
        let unit = self.unit;
        let (ty, function) = match (entity, self.options.debug) {
            (_, DebugLevel::None) => return None,
            (Entity::Function(_), DebugLevel::Lines) => {
                let bare = DebugType::Function {
                    result: None,
                    parameters: List::EMPTY,
                    is_variadic: false,
                    is_prototyped: false,
                };
                (self.out.debug_types.push(bare), None)
            }
            (Entity::Function(id), _) if let Some(ty) = self.describe_method(id) => (ty, None),
            (Entity::Function(id), _) => {
                // The bounds in its type are no locals of its own.
                let bounds = std::mem::take(&mut self.frame.bounds.locals);
                let ty = self.describe(unit[id].body.map_or(unit[id].ty, |body| body.passed_as));
                self.frame.bounds.locals = bounds;
                (ty?, None)
            }
            (Entity::Variable(id), DebugLevel::Full) => {
                (self.describe(unit[id].ty)?, unit[id].owner.and(self.frame.global))
            }
            _ => return None,
        };
        let name = Some(self.shown_name(entity)).filter(|&name| name != Symbol::EMPTY)?;
        let scope = self.describe_scope(entity);
        let (method, template_arguments) =
            (scope.and_then(|_| self.method_index(entity)), self.describe_arguments(entity));
        Some(DebugGlobal { name, ty, scope, function, method, template_arguments })
    }

    /// `None` for void.
    pub fn describe(&mut self, ty: il::TypeId) -> Option<DebugTypeId> {
        if let Some(&known) = self.debug.types.get(&ty) {
            return known;
        }
        let described = with_stack(|| self.new_description(ty));
        // A variable bound is a local of whichever function is being lowered.
        if !self.unit.types.is_variably_modified(ty) {
            self.debug.types.insert(ty, described);
        }
        described
    }

    fn new_description(&mut self, ty: il::TypeId) -> Option<DebugTypeId> {
        let unit = self.unit;
        if !ty.written_qualifiers().is_empty() {
            if let (None, il::TypeKind::Array { element, length }) =
                (unit.types.sugar(ty), unit.types.kind(ty))
            {
                return self.describe_array(ty, element.with(ty.written_qualifiers()), length);
            }
            let qualifiers = [
                (il::Qualifiers::ATOMIC, Qualifier::Atomic),
                (il::Qualifiers::RESTRICT, Qualifier::Restrict),
                (il::Qualifiers::VOLATILE, Qualifier::Volatile),
                (il::Qualifiers::CONST, Qualifier::Const),
            ];
            let inner = self.describe(ty.without_written_qualifiers());
            let written = qualifiers.into_iter().filter(|&(flag, _)| ty.written_qualifiers().contains(flag));
            return written.fold(inner, |inner, (_, qualifier)| {
                Some(self.out.debug_types.push(DebugType::Qualified(qualifier, inner)))
            });
        }
        let size = size_of(unit, ty).unwrap_or(0);
        let description = match (unit.types.sugar(ty), unit.types.kind(ty)) {
            (Some((Sugar::Typedef(id), beneath)), _) => {
                let (beneath, scope) = (self.describe(beneath), self.describe_scope(Entity::Typedef(id)));
                // Describing a record that refers to this name has described the name.
                if let Some(&known) = self.debug.types.get(&ty) {
                    return known;
                }
                DebugType::Typedef {
                    name: self.shown_name(Entity::Typedef(id)),
                    scope,
                    ty: beneath,
                    location: self.location(unit[id].pos),
                }
            }
            (Some((_, beneath)), _) => return self.describe(beneath),
            (_, il::TypeKind::Error | il::TypeKind::Void) => return None,
            (_, il::TypeKind::Dependent(_)) => return None,
            (_, il::TypeKind::Reference { referee, is_rvalue }) => {
                DebugType::Reference { to: self.describe(referee), is_rvalue }
            }
            (_, il::TypeKind::MemberPointer { class, member }) => DebugType::MemberPointer {
                class: self.describe(class)?,
                member: self.describe_with_this(member, class),
                size,
            },
            (_, il::TypeKind::NullPtr) if self.is_cxx => DebugType::Null,
            (_, il::TypeKind::NullPtr) => DebugType::Pointer(None),
            (_, il::TypeKind::Pointer(pointee)) => DebugType::Pointer(self.describe(pointee)),
            (_, il::TypeKind::Array { element, length }) => return self.describe_array(ty, element, length),
            (_, il::TypeKind::Vector { element, lanes }) => {
                DebugType::Vector { element: self.describe(element)?, count: lanes, size }
            }
            (_, il::TypeKind::Record(id)) => return Some(self.describe_record(id, ty)),
            (_, il::TypeKind::Enum(id)) => self.describe_enum(id, size),
            (_, il::TypeKind::Function(id)) => {
                let signature = unit.types.signature(id);
                let parameters: Vec<_> =
                    unit.types.parameters(signature).iter().filter_map(|&ty| self.describe(ty)).collect();
                DebugType::Function {
                    result: self.describe(signature.result),
                    parameters: self.out.debug_type_lists.add(parameters),
                    is_variadic: signature.form.is_variadic,
                    is_prototyped: signature.form.has_prototype,
                }
            }
            (_, kind) => {
                let is_signed = unit.int_format(ty).is_some_and(|format| format.signed);
                let encoding = match kind {
                    il::TypeKind::Bool => Encoding::Bool,
                    il::TypeKind::Character(
                        il::CharKind::Utf8 | il::CharKind::Utf16 | il::CharKind::Utf32,
                    ) => Encoding::Unicode,
                    il::TypeKind::Float(_) => Encoding::Float,
                    il::TypeKind::Complex(part) if unit.types.kind(part).is_integer() => Encoding::ComplexInt,
                    il::TypeKind::Complex(_) => Encoding::ComplexFloat,
                    il::TypeKind::Int(kind) if kind.rank() == 1 && is_signed => Encoding::SignedChar,
                    il::TypeKind::Int(kind) if kind.rank() == 1 => Encoding::UnsignedChar,
                    _ if is_signed => Encoding::Signed,
                    _ => Encoding::Unsigned,
                };
                DebugType::Base { name: self.out.names.intern_str(&unit.type_text(ty)), encoding, size }
            }
        };
        Some(self.out.debug_types.push(description))
    }

    fn describe_array(
        &mut self,
        ty: il::TypeId,
        element: il::TypeId,
        length: il::ArrayLength,
    ) -> Option<DebugTypeId> {
        let count = match length {
            il::ArrayLength::Fixed(count) => DebugCount::Fixed(count),
            il::ArrayLength::Variable(bound) => self
                .frame
                .bounds
                .locals
                .get(&crate::bounds::Measured::Bound(bound))
                .filter(|&&local| self.is_own_local(local))
                .map_or(DebugCount::Unknown, |&local| DebugCount::Variable(local)),
            _ => DebugCount::Unknown,
        };
        let array = DebugType::Array {
            element: self.describe(element)?,
            count,
            size: size_of(self.unit, ty).unwrap_or(0),
        };
        Some(self.out.debug_types.push(array))
    }

    fn describe_enum(&mut self, id: il::EnumId, size: u64) -> DebugType {
        let unit = self.unit;
        let describe =
            |&id: &il::EnumeratorId| Enumerator { name: self.name(unit[id].name), value: unit[id].value };
        let enumerators: Vec<_> = unit[unit[id].enumerators].iter().map(describe).collect();
        DebugType::Enum {
            name: self.name(unit[id].name),
            scope: self.describe_scope(Entity::Enum(id)),
            underlying: if unit.is_complete(unit[id].ty) { self.describe(unit[id].underlying) } else { None },
            size,
            enumerators: self.out.enumerators.add(enumerators),
            location: self.location(unit[id].pos),
        }
    }

    fn describe_record(&mut self, id: il::RecordId, ty: il::TypeId) -> DebugTypeId {
        let unit = self.unit;
        let record = &unit[id];
        let empty = DebugType::Record {
            name: self.shown_name(Entity::Record(id)),
            scope: None,
            is_union: record.kind == il::TagKind::Union,
            size: record.size,
            members: None,
            methods: List::EMPTY,
            template_arguments: List::EMPTY,
            location: self.location(record.pos),
        };
        let described = self.out.debug_types.push(empty);
        self.debug.types.insert(ty, Some(described));
        let outer = self.describe_scope(Entity::Record(id));
        if let DebugType::Record { scope, .. } = &mut self.out[described] {
            *scope = outer;
        }
        if !unit.is_complete(ty) {
            return described;
        }
        let mut list = self.describe_bases(id);
        // The description outlasts the function that holds the bounds of its members.
        let bounds = std::mem::take(&mut self.frame.bounds.locals);
        let member = |&id: &il::FieldId| {
            let field = Some(&unit[id]).filter(|field| field.name.is_some() || field.bit_width.is_none())?;
            if unit.has_variable_offset(id) {
                return None;
            }
            Some(DebugMember {
                kind: MemberKind::Field,
                name: self.name(field.name),
                ty: self.describe(field.ty)?,
                offset: field.offset,
                bits: field.bit_width.map(|width| BitField { start: field.bit_offset.into(), width }),
                location: self.location(field.pos),
            })
        };
        list.extend(unit[record.fields].iter().filter_map(member));
        self.frame.bounds.locals = bounds;
        let list = self.out.debug_members.add(list);
        let (functions, arguments) = (self.describe_methods(id), self.describe_arguments(Entity::Record(id)));
        if let DebugType::Record { members, methods, template_arguments, .. } = &mut self.out[described] {
            (*members, *methods, *template_arguments) = (Some(list), functions, arguments);
        }
        described
    }
}
