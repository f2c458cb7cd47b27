//! Structures and unions, declared so that a C compiler puts each member where the IL has it.
//!
//! They are written as the source had them where that gives the layout, so that they are also passed alike.

use std::fmt::Write;
use std::rc::Rc;

use portico_base::{Symbol, with_stack};
use portico_lowered::{BitField, Field, Record, Type, TypeId, TypeKind};
use portico_target::{Architecture, IntKind};

use crate::Emitter;
use crate::names::{Scope, attributes};
use crate::types::int_name;

pub struct Layout {
    /// Such as `struct point`.
    pub specifier: String,
    /// For each field, its member. One that has none is reached by its offset.
    pub members: Vec<Option<String>>,
    /// It has members, at some depth, that the IL's record lacks. A calling convention may then treat it differently.
    pub is_padded: bool,
    /// An initialiser is a list of its fields.
    pub is_plain: bool,
}

struct Member {
    declaration: String,
    is_packed: bool,
    align: Option<u32>,
}

struct Builder {
    record: Record,
    members: Vec<Member>,
    names: Scope,
    /// In bits: where the next member could start, and where the longest ends.
    next: u64,
    end: u64,
    align: u32,
    is_padded: bool,
    /// Bit-fields are not members, but bits of the padding.
    hides_bit_fields: bool,
}

impl Builder {
    fn add(&mut self, member: Member, align: u32, end: u64) {
        self.members.push(member);
        (self.align, self.end) = (self.align.max(align), self.end.max(end));
        self.next = if self.record.is_union { 0 } else { end };
    }
}

fn start_of(field: &Field) -> u64 {
    field.offset * 8 + field.bits.map_or(0, |bits| bits.start.into())
}

impl Emitter<'_> {
    pub fn layout(&mut self, ty: TypeId) -> Rc<Layout> {
        if let Some(known) = self.types.layouts.get(&ty) {
            return known.clone();
        }
        let layout = Rc::new(with_stack(|| self.define_record(ty)));
        self.types.layouts.insert(ty, layout.clone());
        layout
    }

    pub fn is_padded(&mut self, mut ty: TypeId) -> bool {
        while let TypeKind::Array { element, .. } = self.module[ty].kind {
            ty = element;
        }
        matches!(self.module[ty].kind, TypeKind::Record(_)) && self.layout(ty).is_padded
    }

    fn pad_to(&mut self, builder: &mut Builder, offset: u64) {
        let (name, size) =
            (builder.names.fresh("padding", &self.names.reserved), offset - builder.next.div_ceil(8));
        // RISC-V would count an array's bytes as members that take registers, but never looks into a union.
        let declaration = match self.module.target.architecture {
            Architecture::RiscV64 => format!("union {{ unsigned char bytes[{size}]; }} {name}"),
            _ => format!("unsigned char {name}[{size}]"),
        };
        builder.add(Member { declaration, is_packed: false, align: None }, 1, offset * 8);
        builder.is_padded = true;
    }

    fn member_name(&mut self, builder: &mut Builder, field: &Field) -> String {
        let stem = self.names.stem(self.module.names.bytes(field.name), "base");
        builder.names.fresh(&stem, &self.names.reserved)
    }

    fn add_whole_field(&mut self, builder: &mut Builder, field: &Field, is_flexible: bool) -> String {
        let (own, most, offset) = (self.c_align(field.ty), builder.record.natural_align, field.offset);
        let reaches =
            |builder: &Builder, align: u32| builder.next.div_ceil(8).next_multiple_of(align.into()) == offset;
        let is_packed = own > most || !offset.is_multiple_of(own.into());
        let least = if is_packed { 1 } else { own };
        let widest = if self.is_c89() { least } else { most };
        let mut aligns = std::iter::successors(Some(least), |align| align.checked_mul(2))
            .take_while(|&align| align <= widest);
        let found = aligns.find(|&align| reaches(builder, align));
        if found.is_none() || builder.hides_bit_fields && !reaches(builder, 1) {
            self.pad_to(builder, offset);
        }
        if is_packed {
            self.require_gnu("a packed structure");
        }
        let (name, align) = (self.member_name(builder, field), found.unwrap_or(least));
        let declaration = match self.module[field.ty].kind {
            TypeKind::Array { element, .. } if is_flexible && !builder.members.is_empty() => {
                self.declare(element, &format!("{name}[]"))
            }
            _ => self.declare(field.ty, &name),
        };
        builder.is_padded |= self.is_padded(field.ty);
        let member = Member { declaration, is_packed, align: (align > least).then_some(align) };
        builder.add(member, align, (offset + self.module[field.ty].size) * 8);
        name
    }

    /// Where a C compiler puts a bit-field that could start at `next`.
    fn natural_start(&mut self, next: u64, field: &Field, width: u32) -> u64 {
        let (unit, size) = (u64::from(self.c_align(field.ty)) * 8, self.module[field.ty].size * 8);
        let straddles = self.module.target.bit_fields.type_matters && next % unit + u64::from(width) > size;
        if width == 0 || straddles { next.next_multiple_of(unit) } else { next }
    }

    fn add_bit_field(
        &mut self,
        builder: &mut Builder,
        field: &Field,
        BitField { width, .. }: BitField,
    ) -> Option<String> {
        let (start, own, is_named) = (start_of(field), self.c_align(field.ty), field.name != Symbol::EMPTY);
        let rules = self.module.target.bit_fields;
        let align = if rules.type_matters && (is_named || rules.unnamed_affects_align) { own } else { 1 };
        let is_packed =
            self.natural_start(builder.next, field, width) != start || align > builder.record.natural_align;
        if is_packed && width == 0 {
            return None;
        }
        while is_packed && builder.next < start {
            let gap = (start - builder.next).min(8 - builder.next % 8);
            let filler = Member { declaration: format!("unsigned char : {gap}"), is_packed, align: None };
            builder.add(filler, 1, builder.next + gap);
            builder.is_padded = true;
        }
        let name = is_named.then(|| self.member_name(builder, field));
        let declared = self.declare(field.ty, name.as_deref().unwrap_or_default());
        // A plain `int` bit-field may be unsigned.
        let sign =
            if self.integer(field.ty).is_signed && !declared.starts_with("signed") { "signed " } else { "" };
        let member = Member { declaration: format!("{sign}{declared} : {width}"), is_packed, align: None };
        builder.add(member, if is_packed { 1 } else { align }, start + u64::from(width));
        name
    }

    /// C89 has bit-fields only of `int`, and no way to move one.
    fn has_foreign_bit_fields(&mut self, record: Record) -> bool {
        let (module, mut next) = (self.module, 0);
        module[record.fields].iter().any(|field| {
            let from = if record.is_union { 0 } else { next };
            next = start_of(field) + field.bits.map_or(module[field.ty].size * 8, |bits| bits.width.into());
            field.bits.is_some_and(|bits| {
                module.scalar_bits(field.ty) != Some(module.target.int_bits(IntKind::Int))
                    || module[field.ty].align > record.natural_align
                    || self.natural_start(from, field, bits.width) != start_of(field)
            })
        })
    }

    fn add_fields(&mut self, builder: &mut Builder) -> Vec<Option<String>> {
        let (module, record) = (self.module, builder.record);
        let fields = &module[record.fields];
        let add = |(index, field): (usize, &Field)| {
            let size = module[field.ty].size;
            if let Some(bits) = field.bits {
                return if builder.hides_bit_fields {
                    None
                } else {
                    self.add_bit_field(builder, field, bits)
                };
            }
            if module.is_absent(*field) || size == 0 && self.is_c89() || start_of(field) < builder.next {
                return None;
            }
            // C++ puts members in the tail padding of others.
            let next =
                fields[index + 1..].iter().find(|next| !module.is_absent(**next)).map(|next| next.offset);
            match next.filter(|&next| !record.is_union && (field.offset..field.offset + size).contains(&next))
            {
                Some(next) if next == field.offset => None,
                Some(next) => {
                    self.pad_to(builder, next);
                    None
                }
                None => Some(self.add_whole_field(
                    builder,
                    field,
                    record.has_flexible_array && index + 1 == fields.len(),
                )),
            }
        };
        fields.iter().enumerate().map(add).collect()
    }

    /// A member of a union that gives it an alignment, for want of an attribute.
    fn aligning_member(&mut self, builder: &mut Builder, size: u64, align: u32) -> String {
        let target = &self.module.target;
        let integers = [IntKind::Short, IntKind::Int, IntKind::Long, IntKind::LongLong]
            .map(|kind| (int_name(kind), target.int_storage(kind)));
        let mut scalars = integers.into_iter().chain([("long double", target.long_double.storage)]);
        let found = scalars.find(|(_, storage)| storage.align == align && u64::from(storage.size) <= size);
        if found.is_none() {
            self.refuse(format!("a structure that is aligned to {align} bytes"));
        }
        builder.is_padded = true;
        format!(
            "    {} {};\n",
            found.map_or("int", |found| found.0),
            builder.names.fresh("alignment", &self.names.reserved)
        )
    }

    fn define_record(&mut self, ty: TypeId) -> Layout {
        let module = self.module;
        let Type { kind: TypeKind::Record(id), size, align } = module[ty] else {
            unreachable!("it is a record")
        };
        let (record, fields) = (module[id], module.fields_of(ty));
        let mut builder = Builder {
            record,
            members: Vec::new(),
            names: Scope::default(),
            next: 0,
            end: 0,
            align: 1,
            is_padded: false,
            hides_bit_fields: self.is_c89() && self.has_foreign_bit_fields(record),
        };
        let mut members = self.add_fields(&mut builder);
        let (filled, rounding) = (builder.end.div_ceil(8), if builder.hides_bit_fields { 1 } else { align });
        if filled.next_multiple_of(rounding.into()) < size {
            self.pad_to(&mut builder, size);
        }
        if self.is_c89() && members.iter().all(Option::is_none) && !builder.is_padded {
            builder.members.clear();
            builder.next = 0;
            self.pad_to(&mut builder, size.max(1));
        }
        // Some conventions go by the alignment that the members have.
        if builder.align < record.natural_align
            && !self.is_c89()
            && let Some(first) = builder.members.first_mut().filter(|it| !it.declaration.contains(':'))
        {
            (first.align, builder.align) = (Some(record.natural_align), record.natural_align);
        }

        let mut body = String::new();
        for Member { declaration, is_packed, align } in &builder.members {
            let asked: Vec<_> = is_packed
                .then(|| "packed".into())
                .into_iter()
                .chain(align.map(|it| format!("aligned({it})")))
                .collect();
            _ = writeln!(body, "    {declaration}{};", attributes(&asked));
        }
        let (mut is_union, mut own_attributes) = (record.is_union, Vec::new());
        if builder.align < align && !self.is_c89() {
            own_attributes.push(format!("aligned({align})"));
        } else if builder.align < align && size > 0 {
            if !is_union {
                let holder = builder.names.fresh("fields", &self.names.reserved);
                body = format!("    struct {{\n    {}}} {holder};\n", body.replace('\n', "\n    "));
                members.iter_mut().flatten().for_each(|name| *name = format!("{holder}.{name}"));
            }
            (body, is_union) = (body + &self.aligning_member(&mut builder, size, align), true);
        }
        let stem = self.names.stem(module.names.bytes(record.name), "unnamed");
        let specifier = format!(
            "{} {}",
            if is_union { "union" } else { "struct" },
            self.names.tags.fresh(&stem, &self.names.reserved)
        );
        _ = writeln!(self.file.types, "\n{specifier} {{\n{body}}}{};", attributes(&own_attributes));
        self.assert_record(ty, &specifier, &members);
        let is_plain = !is_union
            && builder.members.len() == fields.len()
            && fields
                .iter()
                .zip(&members)
                .all(|(field, name)| field.bits.is_none() && name.is_some() && module[field.ty].size > 0);
        Layout { specifier, members, is_padded: builder.is_padded, is_plain }
    }

    fn assert_record(&mut self, ty: TypeId, specifier: &str, members: &[Option<String>]) {
        let Type { size, align, .. } = self.module[ty];
        let mut conditions = vec![format!("sizeof({specifier}) == {}", size.max(self.is_c89().into()))];
        if !self.is_c89() {
            conditions.push(format!("__alignof__({specifier}) == {align}"));
        }
        let offset_of = if self.is_c89() { "offsetof" } else { "__builtin_offsetof" };
        for (field, name) in self.module.fields_of(ty).iter().zip(members) {
            if let Some(name) = name.as_ref().filter(|_| field.bits.is_none() && field.offset > 0) {
                self.file.headers.extend(self.is_c89().then_some("stddef.h"));
                conditions.push(format!("{offset_of}({specifier}, {name}) == {}", field.offset));
            }
        }
        self.assert_layout(&conditions, specifier);
    }
}
