//! Emits virtual tables, VTTs and thunks, and points objects at their tables.

use portico_base::Feature;
use portico_il::{self as il, Entity, Marks, SpecifierFlags};
use portico_layout::{Adjustment, Entry, Thunk, class_layout};
use portico_lowered::*;
use portico_mangle::{Named, Variant};
use portico_target::ByteOrder;

use crate::build::Steps;
use crate::{Lowerer, messages};

/// The contents of a table, written in order.
#[derive(Default)]
pub(super) struct Words {
    pieces: Vec<Piece>,
    size: u64,
}

/// Which units define the tables of a class (Itanium ABI 5.2.3).
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Home {
    Here,
    Elsewhere,
    WhereUsed,
}

impl Lowerer<'_> {
    pub(super) fn add_number(&mut self, words: &mut Words, value: i64, size: u64) {
        words.size = words.size.next_multiple_of(size);
        if value != 0 {
            let bytes = self.number_bytes(value, size);
            words
                .pieces
                .push(Piece { offset: words.size, kind: PieceKind::Bytes(self.out.bytes.add(bytes)) });
        }
        words.size += size;
    }

    pub(super) fn number_bytes(&self, value: i64, size: u64) -> Vec<u8> {
        let mut bytes = value.to_le_bytes()[..size as usize].to_vec();
        if self.unit.target.byte_order == ByteOrder::Big {
            bytes.reverse();
        }
        bytes
    }

    pub(super) fn add_address(&self, words: &mut Words, global: GlobalId, addend: i64) {
        let offset = words.size.next_multiple_of(self.word_size() as u64);
        words.pieces.push(Piece { offset, kind: PieceKind::Address { global, addend } });
        words.size = offset + self.word_size() as u64;
    }

    pub(super) fn set_contents(&mut self, global: GlobalId, words: Words) {
        let ty = self.array_type(self.types.pointer, words.size.div_ceil(self.word_size() as u64));
        let variable = Variable::new(ty, self.out[ty].size, self.out[ty].align);
        self.out[global].kind =
            GlobalKind::Variable(Variable { data: Some(words.pieces), is_constant: true, ..variable });
    }

    /// A later `inline` does not count, as other units may not see it; on ARM it does.
    fn was_inline_in_class(&self, id: il::FunctionId) -> bool {
        let (unit, function) = (self.unit, &self.unit[id]);
        let first = std::iter::successors(function.latest, |&decl| unit[decl].previous).last();
        let is_redeclared = first != function.latest;
        function.properties.is(Marks::IMPLICIT | Marks::DELETED)
            || function.is_inline
                && first.filter(|_| is_redeclared && !self.is_arm()).is_none_or(|first| {
                    unit[first].is_definition
                        || unit[first]
                            .specifiers
                            .is_some_and(|it| unit[it].flags.contains(SpecifierFlags::INLINE))
                })
    }

    pub(super) fn home(&self, id: il::RecordId) -> Home {
        let (unit, properties) = (self.unit, &self.unit[id].properties);
        let mut virtual_functions = unit[id].class.iter().flat_map(|class| &class.virtual_functions);
        let is_key = |&&id: &&il::FunctionId| {
            !unit[id].properties.is(Marks::PURE_VIRTUAL) && !self.was_inline_in_class(id)
        };
        match virtual_functions.find(is_key) {
            _ if !class_layout(unit, id).is_dynamic || properties.is(Marks::TEMPLATED) => Home::WhereUsed,
            _ if properties.is(Marks::INSTANTIATED_HERE) => Home::Here,
            _ if properties.is(Marks::INSTANTIATED_ELSEWHERE) => Home::Elsewhere,
            _ if properties.is(Marks::INSTANTIATED) => Home::WhereUsed,
            None => Home::WhereUsed,
            Some(&key) if unit[key].body.is_some() => Home::Here,
            Some(_) => Home::Elsewhere,
        }
    }

    pub(super) fn require_tables(&mut self, id: il::RecordId) {
        if self.home(id) != Home::Here || self.mangled(Named::VirtualTable(id)).1 {
            return;
        }
        let mut globals = vec![self.table_global(Named::VirtualTable(id), id)];
        if !self.virtual_bases(id).is_empty() {
            globals.push(self.table_global(Named::Vtt(id), id));
        }
        if self.has(Feature::Rtti) {
            globals.push(self.type_info(self.unit[id].ty));
        }
        globals.into_iter().for_each(|global| self.require(global));
    }

    /// Data that the compiler makes for `subject`, if any. Its contents follow later.
    pub(super) fn data_global(
        &mut self,
        named: Named,
        subject: Option<Entity>,
        linkage: Linkage,
    ) -> GlobalId {
        if let Some(&known) = self.cxx.globals.get(&named) {
            return known;
        }
        let (mut name, is_internal) = self.mangled(named);
        let linkage = if is_internal && linkage != Linkage::External { Linkage::Internal } else { linkage };
        let global = match self.symbols.by_name.get(&name) {
            Some(&known) if linkage == Linkage::External => known,
            known => {
                let declared = known.copied().filter(|&known| {
                    linkage != Linkage::Internal && self.out[known].linkage == Linkage::External
                });
                if known.is_some() && declared.is_none() {
                    let text = self.out.names.text(name).into_owned();
                    name = self.unique_name(&text);
                }
                let variable = Variable {
                    is_constant: true,
                    ..Variable::new(self.types.void, 0, self.unit.target.pointer.align)
                };
                let stated = subject.and_then(|subject| self.stated_visibility(subject));
                let visibility = self.visibility(stated, linkage, linkage != Linkage::External);
                let made =
                    Global { linkage, visibility, ..Global::new(name, GlobalKind::Variable(variable)) };
                let global = declared.unwrap_or_else(|| self.add_global(made.clone()));
                self.out[global] = made;
                if linkage != Linkage::External {
                    self.cxx.unfinished.push((named, global));
                }
                global
            }
        };
        self.cxx.globals.insert(named, global);
        global
    }

    fn table_global(&mut self, named: Named, class: il::RecordId) -> GlobalId {
        let linkage = if self.home(class) == Home::Elsewhere { Linkage::External } else { Linkage::LinkOnce };
        self.data_global(named, Some(Entity::Record(class)), linkage)
    }

    /// What the table pointer of `part` holds while `top` is the object under construction in a `class`.
    pub(super) fn address_point(&mut self, class: il::RecordId, top: usize, part: usize) -> (GlobalId, i64) {
        let hierarchy = self.cxx.tables.hierarchy(class);
        let named = match &hierarchy.parts[top] {
            _ if top == 0 => Named::VirtualTable(class),
            base => Named::ConstructionTable { class, offset: base.offset, base: base.class },
        };
        let index = self.cxx.tables.group(class, top).address_points[&hierarchy.parts[part].offset];
        (self.table_global(named, class), index as i64 * self.word_size())
    }

    pub(super) fn define_table(&mut self, global: GlobalId, named: Named) {
        let mut words = Words::default();
        let (class, top) = match named {
            Named::Vtt(class) => {
                for (top, part) in self.cxx.tables.vtt(class).entries {
                    let (table, offset) = self.address_point(class, top, part);
                    self.add_address(&mut words, table, offset);
                }
                return self.set_contents(global, words);
            }
            Named::VirtualTable(class) => {
                // The ABI puts the VTT wherever the table is (2.6.2).
                if !self.virtual_bases(class).is_empty() {
                    let vtt = self.table_global(Named::Vtt(class), class);
                    self.require(vtt);
                }
                (class, 0)
            }
            Named::ConstructionTable { class, offset, base } => {
                let hierarchy = self.cxx.tables.hierarchy(class);
                (
                    class,
                    hierarchy
                        .parts
                        .iter()
                        .position(|part| (part.offset, part.class) == (offset, base))
                        .expect("it is a base"),
                )
            }
            _ => return self.define_type_name(global, named),
        };
        let size = self.word_size() as u64;
        for &entry in &self.cxx.tables.group(class, top).entries {
            let target = match entry {
                Entry::TypeInfo(class) if self.has(Feature::Rtti) => self.type_info(self.unit[class].ty),
                Entry::Function { function, is_deleting, thunk } => self.slot_global(
                    function,
                    if is_deleting { Variant::Deleting } else { Variant::Complete },
                    thunk,
                ),
                _ => {
                    self.add_number(
                        &mut words,
                        if let Entry::Offset(offset) = entry { offset } else { 0 },
                        size,
                    );
                    continue;
                }
            };
            self.add_address(&mut words, target, 0);
        }
        self.set_contents(global, words);
    }

    fn slot_global(&mut self, id: il::FunctionId, variant: Variant, thunk: Thunk) -> GlobalId {
        let properties = &self.unit[id].properties;
        // As in GCC, a `consteval` function keeps its slot.
        if properties.is(Marks::PURE_VIRTUAL | Marks::DELETED | Marks::CONSTEVAL) {
            let signature = self.intern_signature(
                self.types.void,
                Default::default(),
                Arity::Fixed,
                CallingConvention::C,
            );
            let name =
                if properties.is(Marks::DELETED) { "__cxa_deleted_virtual" } else { "__cxa_pure_virtual" };
            return self.runtime_global(name, signature);
        }
        if thunk == Thunk::default() {
            self.variant_global(id, variant)
        } else {
            self.thunk_global(id, variant, thunk)
        }
    }

    pub(super) fn thunk_global(&mut self, id: il::FunctionId, variant: Variant, thunk: Thunk) -> GlobalId {
        let named = Named::Thunk(id, variant, thunk);
        if let Some(&known) = self.cxx.globals.get(&named) {
            return known;
        }
        let (target, signature) = (self.variant_global(id, variant), self.variant_signature(id, variant));
        let Global { linkage, visibility, location, .. } = self.out[target];
        let is_defined = self.is_defined(Entity::Function(id));
        // Compilers differ in which thunks for covariant results they emit with a function.
        let is_ours =
            is_defined || thunk.result != Adjustment::default() && self.out[signature].arity == Arity::Fixed;
        let linkage = match (is_defined, is_ours) {
            (true, _) => linkage,
            (false, true) => Linkage::LinkOnce,
            (false, false) => Linkage::External,
        };
        let function = Function { flags: self.exception_flags(self.unit[id].ty), ..Function::new(signature) };
        let (name, _) = self.mangled(named);
        let global = self.add_global(Global {
            linkage,
            visibility,
            location,
            ..Global::new(name, GlobalKind::Function(function))
        });
        self.cxx.globals.insert(named, global);
        self.cxx.unfinished.extend(is_ours.then_some((named, global)));
        global
    }

    pub(super) fn adjust_this(&mut self, this: ExprId, adjustment: Adjustment) -> ExprId {
        let moved = self.moved_by(this, adjustment.fixed);
        adjustment.from_table.map_or(moved, |entry| self.moved_by_entry(moved, entry))
    }

    pub(super) fn define_thunk(
        &mut self,
        global: GlobalId,
        id: il::FunctionId,
        variant: Variant,
        thunk: Thunk,
    ) {
        let unit = self.unit;
        let signature = self.variant_signature(id, variant);
        let Signature { arity, result_object, result, .. } = self.out[signature];
        // Variable arguments cannot be passed on, so such a thunk repeats the body.
        if arity == Arity::Variadic {
            if thunk.result != Adjustment::default() {
                self.error(
                    messages::UNSUPPORTED,
                    unit[id].pos,
                    "a variadic function with a covariant result",
                );
            }
            self.cxx.adjusting_copies.insert(global, thunk.this);
            return self.define_function(id, global, Vec::new());
        }
        self.synthesize(global, |this, parameters| {
            let mut arguments = parameters.to_vec();
            let object = &mut arguments[usize::from(result_object.is_some())];
            *object = this.adjust_this(*object, thunk.this);
            let mut value = this.call_variant(id, variant, &arguments);
            if thunk.result != Adjustment::default() {
                value = this.unless_null(value, |this, pointer| {
                    let base =
                        thunk.result.from_table.map_or(pointer, |entry| this.moved_by_entry(pointer, entry));
                    this.moved_by(base, thunk.result.fixed)
                });
            }
            this.emit(if result == this.types.void {
                StmtKind::Expr(value)
            } else {
                StmtKind::Return(Some(value))
            });
        });
    }

    fn table_pointer_place(&mut self, object: ExprId) -> PlaceId {
        let place = self.plain_place(PlaceKind::Deref(object), self.types.pointer);
        if self.types.has_alias_classes {
            self.out[place].alias = Some(self.named_alias_class("table pointer".into()));
        }
        place
    }

    pub(super) fn table_pointer(&mut self, object: ExprId) -> ExprId {
        let place = self.table_pointer_place(object);
        self.load(place)
    }

    /// What the constructor or destructor of a base that has virtual bases is passed.
    pub(super) fn sub_vtt(&mut self, class: il::RecordId, base: il::RecordId, is_virtual: bool) -> ExprId {
        let hierarchy = self.cxx.tables.hierarchy(class);
        let part = if is_virtual { hierarchy.virtual_part(base) } else { hierarchy.direct_base(0, base) };
        let index = self.cxx.tables.vtt(class).starts[&part.expect("it is a base")];
        let vtt = self.frame.cxx.vtt.unwrap_or_else(|| {
            let global = self.table_global(Named::Vtt(class), class);
            self.global_address(global)
        });
        self.moved_by(vtt, index as i64 * self.word_size())
    }

    /// Makes the object that a constructor or destructor works on one of its own class.
    pub(super) fn set_table_pointers(&mut self, class: il::RecordId, this: ExprId) {
        if !class_layout(self.unit, class).is_dynamic {
            return;
        }
        let (hierarchy, vtt) = (self.cxx.tables.hierarchy(class), self.frame.cxx.vtt);
        let entries = if vtt.is_some() { self.cxx.tables.vtt(class).entries } else { Vec::new() };
        let mut steps = Steps::default();
        for (index, part) in hierarchy.parts.iter().enumerate() {
            if !class_layout(self.unit, part.class).is_dynamic || hierarchy.is_nonvirtual_primary(index) {
                continue;
            }
            let table = match vtt.zip(entries.iter().position(|&entry| entry == (0, index))) {
                Some((vtt, entry)) => self.load_at(vtt, entry as i64 * self.word_size(), self.types.pointer),
                None => {
                    let (table, offset) = self.address_point(class, 0, index);
                    let table = self.global_address(table);
                    self.moved_by(table, offset)
                }
            };
            // In a base subobject only the table, whose pointer was set first, knows where virtual bases lie.
            let address = match part.virtual_root.filter(|_| vtt.is_some()).map(|root| &hierarchy.parts[root])
            {
                Some(root) => {
                    let entry =
                        self.cxx.tables.virtual_base_entry(class, root.class).expect("it is a virtual base");
                    let base = self.moved_by_entry(this, entry);
                    self.moved_by(base, (part.offset - root.offset) as i64)
                }
                None => self.moved_by(this, part.offset as i64),
            };
            let place = self.table_pointer_place(address);
            steps.run(self.initialize(place, table));
        }
        let effect = self.finish(steps);
        self.emit_expr(effect);
    }
}
