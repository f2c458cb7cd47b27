//! Structures and unions, and their members (C23 6.7.3.2).

use super::{Context, Declarator, TagHead};
use crate::prelude::*;

/// How deep anonymous members may nest; each level knows all the names below it.
const MAX_ANONYMOUS_DEPTH: usize = 256;

/// A record whose members are being read.
pub(crate) struct OpenRecord {
    id: RecordId,
    decl: DeclId,
    scope: ScopeId,
    repeated: Option<TypeId>,
    fields: Vec<FieldId>,
}

impl Sema {
    pub(crate) fn new_record(&mut self, kind: TagKind, name: Option<Symbol>, pos: Pos) -> RecordId {
        let ty = self.unit.types.intern(TypeKind::Record(self.unit.records.next_id()));
        let id = self.unit.records.push(Record {
            name,
            pos,
            kind,
            ty,
            completion: Completion::Declared,
            fields: List::EMPTY,
            members: List::EMPTY,
            pack: None,
            member_qualifiers: Qualifiers::empty(),
            is_flexible: false,
            class: None,
            size: 0,
            align: 1,
            latest: None,
            properties: Properties::default(),
        });
        if self.is_cxx() {
            self.make_class(id);
        }
        id
    }

    pub fn begin_record(&mut self, head: &TagHead) {
        let (decl, repeated) = self.begin_tag_definition(head);
        let Entity::Record(id) = self.unit[decl].entity else { return };
        (self.unit[id].completion, self.unit[id].pos) = (Completion::BeingDefined, head.pos);
        let parent = Some(self.current_scope());
        let scope = self.unit.scopes.push(Scope { kind: ScopeKind::Record(id), parent });
        self.records.push(OpenRecord { id, decl, scope, repeated, fields: Vec::new() });
    }

    pub fn declare_member(
        &mut self,
        specifiers: SpecifiersId,
        declarator: &Declarator,
        width: Option<ExprId>,
    ) -> DeclId {
        let Declarator { name, pos, .. } = *declarator;
        let mut ty = self.declarator_type(specifiers, declarator, Context::Member);
        if self.kind(ty).is_function() {
            ty = self.fail_type(d::FUNCTION_MEMBER, pos, &[&name]);
        } else if self.unit.types.is_variably_modified(ty) {
            if self.is_at_file_scope() {
                ty = self.fail_type(d::VARIABLY_MODIFIED_AT_FILE_SCOPE, pos, &[&name]);
            } else {
                self.extension(pos, "members of variably modified type");
            }
        }
        if !self.unit.is_complete(ty) && !self.kind(ty).is_array() {
            ty = self.fail_type(d::INCOMPLETE_MEMBER, pos, &[&name, &ty]);
        }
        let width = width.map(|width| self.value(width));
        let bit_width = width.and_then(|width| self.bit_field_width(ty, name, pos, width));
        if bit_width.is_some()
            && self.has(Feature::UnsignedBitFields)
            && !self.unit[specifiers].flags.contains(SpecifierFlags::WROTE_SIGNED)
            && !self.is_typedef_written_signed(ty)
            && let TypeKind::Int(kind) = self.kind(ty)
        {
            ty = TypeId::int(kind.to_unsigned()).with(self.qualifiers(ty));
        }
        let decl = self.new_decl(Some(specifiers), declarator, ty);
        self.unit[decl].value = width;
        self.add_member(decl, bit_width);
        decl
    }

    fn is_typedef_written_signed(&self, ty: TypeId) -> bool {
        std::iter::successors(self.unit.types.sugar(ty), |&(_, beneath)| self.unit.types.sugar(beneath)).any(|(sugar, _)| {
            matches!(sugar, Sugar::Typedef(id) if self.unit[id].latest.is_some_and(|decl| self.storage_of(decl).1.contains(SpecifierFlags::WROTE_SIGNED)))
        })
    }

    /// Handles member specifiers without a declarator, which may make an anonymous member.
    pub fn declare_anonymous_member(&mut self, specifiers: SpecifiersId) -> Option<DeclId> {
        let Specifiers { ty, tag, span, .. } = self.unit[specifiers];
        let is_anonymous = matches!(self.kind(ty), TypeKind::Record(_))
            && (tag.is_some_and(|tag| self.unit[tag].name.is_none())
                || self.has(Feature::MicrosoftAnonymousMembers));
        if !is_anonymous {
            if !self.kind(ty).is_error() {
                self.report(d::DECLARES_NOTHING, span.first, &[]);
            }
            return None;
        }
        if self.records.len() > MAX_ANONYMOUS_DEPTH {
            self.report(d::ANONYMOUS_TOO_DEEP, span.first, &[&MAX_ANONYMOUS_DEPTH]);
        }
        if self.unit.compilation.diagnostics.is_stopped() {
            return None;
        }
        self.needs(Feature::C11, span.first, "anonymous structures and unions");
        Some(self.declare_member(specifiers, &Declarator::bare(None, span.first), None))
    }

    pub(crate) fn bit_field_width(
        &mut self,
        ty: TypeId,
        name: Option<Symbol>,
        pos: Pos,
        width: ExprId,
    ) -> Option<u32> {
        let width = self.integer_constant(width, "the width of a bit-field")?;
        let kind = match self.unit.int_format(ty) {
            None if self.kind(ty).is_error() => return None,
            None => d::BIT_FIELD_TYPE,
            Some(_) if self.qualifiers(ty).contains(Qualifiers::ATOMIC) => d::BIT_FIELD_TYPE,
            Some(_) if width < 0 => d::NEGATIVE_WIDTH,
            Some(_) if width == 0 && name.is_some() => d::NAMED_ZERO_WIDTH,
            // In C++ the extra bits are padding ([class.bit]).
            Some(_) if self.is_cxx() && width <= u32::MAX.into() => return Some(width as u32),
            Some(format) if width > format.bits.into() => d::WIDTH_EXCEEDS_TYPE,
            Some(_) => {
                if !matches!(self.kind(ty), TypeKind::Int(IntKind::Int | IntKind::UnsignedInt)) {
                    self.needs(Feature::C99, pos, "bit-fields of types other than 'int'");
                }
                return Some(width as u32);
            }
        };
        self.report(kind, pos, &[&name, &ty]);
        None
    }

    fn add_member(&mut self, decl: DeclId, bit_width: Option<u32>) {
        let Some(open) = self.records.last() else { return };
        let (record, index) = (open.id, open.fields.len() as u32);
        self.unit[decl].scope = open.scope;
        self.unit[decl].is_definition = true;
        let Decl { name, pos, ty, .. } = self.unit[decl];
        let field = self.new_field(record, index, name, pos, ty);
        self.unit[field].bit_width = bit_width;
        if let Some(open) = self.records.last_mut() {
            open.fields.push(field);
        }
        self.attach(decl, Entity::Field(field));
        self.apply_decl_attributes(decl);
    }

    pub(crate) fn new_field(
        &mut self,
        record: RecordId,
        index: u32,
        name: Option<Symbol>,
        pos: Pos,
        ty: TypeId,
    ) -> FieldId {
        let properties = Properties::default();
        let field = self.unit.fields.push(Field {
            name,
            pos,
            ty,
            record,
            index,
            bit_width: None,
            init: None,
            offset: 0,
            bit_offset: 0,
            properties,
        });
        let mut reachable: SmallVec<[FieldId; 4]> = smallvec::smallvec![field];
        while let Some(member) = reachable.pop() {
            let Field { name, pos, ty, .. } = self.unit[member];
            match (name, self.kind(ty)) {
                (Some(name), _) if self.members.insert((record, name), field).is_some() => {
                    self.report(d::DUPLICATE_MEMBER, pos, &[&name]);
                }
                (None, TypeKind::Record(inner)) => {
                    reachable.extend(self.unit[self.unit[inner].fields].iter().rev().copied())
                }
                _ => {}
            }
        }
        field
    }

    /// The fields that lead to the member `name`: anonymous members, and last the member itself.
    pub(crate) fn member_path(&self, mut record: RecordId, name: Symbol) -> Option<SmallVec<[FieldId; 4]>> {
        let mut path = SmallVec::new();
        loop {
            let field = *self.members.get(&(record, name))?;
            path.push(field);
            match self.kind(self.unit[field].ty) {
                TypeKind::Record(inner) if self.unit[field].name.is_none() => record = inner,
                _ => return Some(path),
            }
        }
    }

    pub fn finish_record(
        &mut self,
        members: &[DeclarationId],
        trailing: &[Attribute],
        close: Pos,
    ) -> (TypeId, Option<DeclId>) {
        let Some(OpenRecord { id, decl, repeated, fields, .. }) = self.records.pop() else {
            return (TypeId::ERROR, None);
        };
        self.check_fields(id, &fields);
        self.unit[id].fields = self.unit.field_lists.add(fields);
        self.unit[id].members = self.unit.declaration_lists.add(members.iter().copied());
        self.unit[id].pack = self.pragmas.pack;
        self.add_trailing_attributes(decl, trailing);
        self.complete_record(id);
        self.note_variable_members(id);
        self.settle_storage_order(id);
        if self.unit[id].properties.has(Traits::TRANSPARENT_UNION)
            && !self.check_transparent(id, self.unit[id].pos)
        {
            self.unit[id].properties.traits -= Traits::TRANSPARENT_UNION;
        }
        (self.end_tag_definition(decl, repeated, close), Some(decl))
    }

    fn note_variable_members(&mut self, id: RecordId) {
        let unit = &self.unit;
        let types = || unit[unit[id].fields].iter().map(|&field| unit[field].ty);
        if types().any(|ty| unit.types.is_variably_modified(ty)) {
            let has_variable_size = types().any(|ty| unit.types.is_variable_length(ty));
            if has_variable_size && unit[id].properties.has(Traits::MS_STRUCT) {
                self.unsupported(self.unit[id].pos, "members of variable length in an 'ms_struct'");
            }
            self.unit.types.make_variably_modified(id, has_variable_size);
        }
    }

    pub(crate) fn complete_record(&mut self, id: RecordId) {
        if portico_layout::lay_out_record(&mut self.unit, id).is_err() {
            let Record { pos, ty, .. } = self.unit[id];
            self.report(d::RECORD_TOO_LARGE, pos, &[&ty]);
        }
        self.unit[id].completion = Completion::Complete;
    }

    /// Whether a union can be passed as its first member.
    pub(crate) fn check_transparent(&mut self, id: RecordId, pos: Pos) -> bool {
        let record = &self.unit[id];
        let fits = record.kind == TagKind::Union
            && self.unit[record.fields].first().is_some_and(|&first| {
                let ty = self.unit[first].ty;
                !matches!(
                    self.kind(ty),
                    TypeKind::Float(_)
                        | TypeKind::Complex(_)
                        | TypeKind::Vector { .. }
                        | TypeKind::Array { .. }
                ) && self.size_of(ty) == Some(record.size)
            });
        if !fits {
            self.report(d::CANNOT_BE_TRANSPARENT, pos, &[]);
        }
        fits
    }

    fn check_fields(&mut self, id: RecordId, fields: &[FieldId]) {
        let is_union = self.unit[id].kind == TagKind::Union;
        let mut has_named = false;
        for (index, &field) in fields.iter().enumerate() {
            let Field { name, pos, ty, bit_width, .. } = self.unit[field];
            let mut qualifiers = self.qualifiers(ty);
            if let TypeKind::Record(inner) = self.kind(self.unit.types.innermost_element(ty)) {
                qualifiers |= self.unit[inner].member_qualifiers;
                if self.unit[inner].is_flexible && is_union {
                    self.unit[id].is_flexible = true;
                } else if self.unit[inner].is_flexible {
                    self.extension(pos, "a structure with a flexible array member inside another");
                }
            }
            self.unit[id].member_qualifiers |= qualifiers;
            if matches!(self.kind(ty), TypeKind::Array { length: ArrayLength::Unknown, .. }) {
                let fault = match () {
                    () if is_union => Some("is in a union"),
                    () if index + 1 < fields.len() => Some("is not at the end of its structure"),
                    () if !has_named => Some("is in a structure with no other named member"),
                    () => None,
                };
                if let Some(fault) = fault {
                    self.unit[field].ty = self.fail_type(d::MISPLACED_FLEXIBLE_ARRAY, pos, &[&name, &fault]);
                } else {
                    self.needs(Feature::C99, pos, "flexible array members");
                    self.unit[id].is_flexible = true;
                }
            }
            has_named |= name.is_some() || bit_width.is_none();
        }
        if !has_named {
            self.extension(self.unit[id].pos, "a structure or union without named members");
        }
    }
}
