//! Virtual tables, their thunks, and the tables of them that constructors use (Itanium ABI 2.5, 2.6).

use std::cell::RefCell;
use std::rc::Rc;

use portico_base::{Symbol, with_stack};
use portico_il::{ClassFacts, FunctionId, FunctionKind, Marks, RecordId, TypeId, TypeKind, Unit};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Hierarchy, class_layout};

/// What is added to a pointer: a constant, and what its virtual table holds at an offset in units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Adjustment {
    pub fixed: i64,
    pub from_table: Option<i64>,
}

/// The constant is added to `this` first, and to the result last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Thunk {
    pub this: Adjustment,
    pub result: Adjustment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// For a virtual call, to a virtual base, or to the top.
    Offset(i64),
    TypeInfo(RecordId),
    /// It may be pure or deleted. `thunk` is the default if nothing needs adjusting.
    Function {
        function: FunctionId,
        is_deleting: bool,
        thunk: Thunk,
    },
    /// No call goes through this slot.
    Unused,
}

/// The primary table of an object, and its secondary ones.
#[derive(Clone, Debug, Default)]
pub struct TableGroup {
    pub entries: Vec<Entry>,
    /// For the offset of each table pointer in the complete object, the entry that it points to.
    pub address_points: FxHashMap<u64, usize>,
}

/// Subobjects are parts of the class's [`Hierarchy`].
#[derive(Clone, Debug, Default)]
pub struct Vtt {
    /// The subobject under construction, and the one whose table pointer the entry is for.
    pub entries: Vec<(usize, usize)>,
    /// Where the entries that are passed to the constructor of each base start.
    pub starts: FxHashMap<usize, usize>,
}

/// The function slots of a class's primary table: the last function in its chain of primary bases
/// to take each. A destructor has two.
type Slots = Rc<[FunctionId]>;

/// The places of a list's functions, by their names and parameters. Only ordinary functions have names here.
type Namesakes<'a> = FxHashMap<(Option<Symbol>, &'a [TypeId]), Vec<usize>>;

/// What lies before the offset to the top, from the nearest.
#[derive(Clone, Copy)]
enum Prefix {
    VirtualBase(usize),
    /// A function, and the subobject that declares it.
    VirtualCall(FunctionId, usize),
}

/// Works out tables on demand, and remembers what is asked for often.
pub struct VirtualTables<'a> {
    unit: &'a Unit,
    hierarchies: FxHashMap<RecordId, Rc<Hierarchy>>,
    slots: FxHashMap<RecordId, Slots>,
    namesakes: RefCell<FxHashMap<RecordId, Namesakes<'a>>>,
    prefixes: FxHashMap<RecordId, Rc<[Prefix]>>,
    groups: FxHashMap<(RecordId, usize), Rc<TableGroup>>,
}

impl<'a> VirtualTables<'a> {
    pub fn new(unit: &'a Unit) -> Self {
        Self {
            unit,
            hierarchies: FxHashMap::default(),
            slots: FxHashMap::default(),
            namesakes: RefCell::default(),
            prefixes: FxHashMap::default(),
            groups: FxHashMap::default(),
        }
    }

    pub fn hierarchy(&mut self, class: RecordId) -> Rc<Hierarchy> {
        self.hierarchies.entry(class).or_insert_with(|| Rc::new(Hierarchy::new(self.unit, class))).clone()
    }

    fn declared(&self, class: RecordId) -> &'a [FunctionId] {
        self.unit[class].class.as_ref().map_or(&[], |class| &class.virtual_functions)
    }

    fn has_virtual_bases(&self, class: RecordId) -> bool {
        self.unit[class].class.as_ref().is_some_and(|class| !class.virtual_bases.is_empty())
    }

    fn is_destructor(&self, function: FunctionId) -> bool {
        self.unit.function_kind(function) == FunctionKind::Destructor
    }

    fn owner(&self, function: FunctionId) -> RecordId {
        self.unit.owner_of(portico_il::Entity::Function(function)).expect("a virtual function is a member")
    }

    fn name_and_parameters(&self, function: FunctionId) -> (Option<Symbol>, &'a [TypeId]) {
        let (unit, types) = (self.unit, &self.unit.types);
        let name = (unit.function_kind(function) == FunctionKind::Ordinary).then(|| unit[function].name);
        (
            name,
            types
                .function_signature(types.canonical(unit[function].ty))
                .map_or(&[], |it| types.parameters(it)),
        )
    }

    fn namesakes_in(&self, functions: &[FunctionId]) -> Namesakes<'a> {
        let mut namesakes = Namesakes::default();
        for (index, &function) in functions.iter().enumerate() {
            namesakes.entry(self.name_and_parameters(function)).or_default().push(index);
        }
        namesakes
    }

    /// The virtual function that `class` declares with the signature of `function`.
    fn declared_like(&self, class: RecordId, function: FunctionId) -> Option<FunctionId> {
        let (declared, mut known) = (self.declared(class), self.namesakes.borrow_mut());
        let places = known
            .entry(class)
            .or_insert_with(|| self.namesakes_in(declared))
            .get(&self.name_and_parameters(function))?;
        places.iter().map(|&index| declared[index]).find(|&other| self.have_same_signature(other, function))
    }

    /// Whether one would override the other, if their classes were related.
    fn have_same_signature(&self, left: FunctionId, right: FunctionId) -> bool {
        let (unit, kind) = (self.unit, self.unit.function_kind(left));
        if kind != unit.function_kind(right)
            || kind == FunctionKind::Ordinary && unit[left].name != unit[right].name
        {
            return false;
        }
        let key = |function: FunctionId| {
            let signature = unit.types.function_signature(unit.types.canonical(unit[function].ty))?;
            let (form, result) =
                (signature.form, (kind == FunctionKind::Conversion).then_some(signature.result));
            Some((
                unit.types.parameters(signature),
                form.is_variadic,
                form.qualifiers,
                form.ref_qualifier,
                result,
            ))
        };
        key(left) == key(right)
    }

    fn slots(&mut self, class: RecordId) -> Slots {
        if let Some(known) = self.slots.get(&class) {
            return known.clone();
        }
        let primary = class_layout(self.unit, class).primary_base;
        let mut slots =
            primary.map_or(Vec::new(), |(primary, _)| with_stack(|| self.slots(primary)).to_vec());
        let inherited = self.namesakes_in(&slots);
        for &function in self.declared(class) {
            let count = if self.is_destructor(function) { 2 } else { 1 };
            let places = inherited.get(&self.name_and_parameters(function)).into_iter().flatten().copied();
            match places.rev().find(|&index| self.have_same_signature(function, slots[index])) {
                Some(last) if self.result_adjustment(function, slots[last]) == Adjustment::default() => {
                    slots[last + 1 - count..=last].fill(function);
                }
                _ => slots.extend(std::iter::repeat_n(function, count)),
            }
        }
        self.slots.entry(class).or_insert(slots.into()).clone()
    }

    /// The index of a virtual function from the address point of its class's table. The deleting
    /// destructor follows the complete one.
    pub fn slot(&mut self, function: FunctionId) -> Option<usize> {
        self.slots(self.owner(function)).iter().position(|&it| it == function)
    }

    /// What turns the result of `overrider` into that of `overridden`.
    fn result_adjustment(&mut self, overrider: FunctionId, overridden: FunctionId) -> Adjustment {
        let unit = self.unit;
        let class_of = |function: FunctionId| {
            let result = unit.types.function_signature(unit[function].ty)?.result;
            let (TypeKind::Pointer(to) | TypeKind::Reference { referee: to, .. }) = unit.types.kind(result)
            else {
                return None;
            };
            if let TypeKind::Record(id) = unit.types.kind(to) { Some(id) } else { None }
        };
        let Some((derived, base)) = class_of(overrider).zip(class_of(overridden)).filter(|(a, b)| a != b)
        else {
            return Adjustment::default();
        };
        let hierarchy = self.hierarchy(derived);
        let Some(part) = hierarchy.parts.iter().find(|part| part.class == base) else {
            return Adjustment::default();
        };
        let root = part.virtual_root.map(|root| &hierarchy.parts[root]);
        Adjustment {
            fixed: (part.offset - root.map_or(0, |root| root.offset)) as i64,
            from_table: root.and_then(|root| self.virtual_base_entry(derived, root.class)),
        }
    }

    fn prefix(&self, hierarchy: &Hierarchy, part: usize, is_virtual: bool) -> Vec<Prefix> {
        let chain: Vec<_> =
            std::iter::successors(Some(part), |&link| hierarchy.parts[link].primary).collect();
        let (mut prefix, mut listed) = (Vec::new(), FxHashSet::default());
        for &link in chain.iter().rev() {
            if self.has_virtual_bases(hierarchy.parts[link].class) {
                let bases = hierarchy.within(link).into_iter().skip(1);
                let bases = bases.filter(|&base| hierarchy.parts[base].is_virtual && listed.insert(base));
                prefix.extend(bases.map(Prefix::VirtualBase));
            }
            if if link == part { is_virtual } else { hierarchy.parts[link].is_virtual } {
                self.add_virtual_calls(hierarchy, link, &mut prefix);
            }
        }
        prefix
    }

    fn add_virtual_calls(&self, hierarchy: &Hierarchy, part: usize, prefix: &mut Vec<Prefix>) {
        let own = &hierarchy.parts[part];
        let bases = own.bases.iter().copied().filter(|&base| !hierarchy.parts[base].is_virtual);
        if let Some(primary) = bases.clone().find(|&base| own.primary == Some(base)) {
            with_stack(|| self.add_virtual_calls(hierarchy, primary, prefix));
        }
        for &function in self.declared(own.class) {
            if self.find_virtual_call(prefix, function).is_none() {
                prefix.push(Prefix::VirtualCall(function, part));
            }
        }
        for base in bases.filter(|&base| own.primary != Some(base)) {
            with_stack(|| self.add_virtual_calls(hierarchy, base, prefix));
        }
    }

    fn find_virtual_call(&self, prefix: &[Prefix], function: FunctionId) -> Option<usize> {
        prefix.iter().position(
            |&it| matches!(it, Prefix::VirtualCall(other, _) if self.have_same_signature(other, function)),
        )
    }

    /// That of a class as a virtual base, of which its own is the start.
    fn full_prefix(&mut self, class: RecordId) -> Rc<[Prefix]> {
        if !self.prefixes.contains_key(&class) {
            let hierarchy = self.hierarchy(class);
            self.prefixes.insert(class, self.prefix(&hierarchy, 0, true).into());
        }
        self.prefixes[&class].clone()
    }

    fn prefix_offset(&self, index: usize) -> i64 {
        -(index as i64 + 3) * i64::from(self.unit.target.pointer.size)
    }

    /// Where, in units from the address point, the table of `class` holds the offset of a virtual base.
    pub fn virtual_base_entry(&mut self, class: RecordId, base: RecordId) -> Option<i64> {
        let part = self.hierarchy(class).virtual_part(base)?;
        let index = self
            .full_prefix(class)
            .iter()
            .position(|&it| matches!(it, Prefix::VirtualBase(it) if it == part));
        Some(self.prefix_offset(index?))
    }

    /// The final overrider of a function of `part` among the parts that are `inside`, and its part.
    fn final_overrider(
        &self,
        hierarchy: &Hierarchy,
        inside: &FxHashSet<usize>,
        function: FunctionId,
        part: usize,
    ) -> (FunctionId, usize) {
        // Whatever overrides it above the best so far is better; what lies beside that is dominated too.
        let mut best = (function, part);
        let (mut pending, mut seen) = (vec![part], FxHashSet::default());
        while let Some(next) = pending.pop() {
            if let Some(overrider) = self.declared_like(hierarchy.parts[next].class, function) {
                best = (overrider, next);
                pending.clear();
                seen.clear();
            }
            let derived = hierarchy.parts[next].derived.iter();
            pending.extend(derived.filter(|&&derived| inside.contains(&derived) && seen.insert(derived)));
        }
        best
    }

    fn thunk(&mut self, hierarchy: &Hierarchy, from: (FunctionId, usize), to: (FunctionId, usize)) -> Thunk {
        let offset = |part: usize| hierarchy.parts[part].offset as i64;
        let this = match hierarchy.parts[from.1].virtual_root {
            Some(root) if hierarchy.is_virtually_within(from.1, to.1) => {
                let prefix = self.full_prefix(hierarchy.parts[root].class);
                let entry = self.find_virtual_call(&prefix, from.0).map(|index| self.prefix_offset(index));
                Adjustment { fixed: offset(root) - offset(from.1), from_table: entry }
            }
            _ => Adjustment { fixed: offset(to.1) - offset(from.1), from_table: None },
        };
        Thunk { this, result: self.result_adjustment(to.0, from.0) }
    }

    /// Every thunk through which the tables of any class may call `function`.
    pub fn thunks(&mut self, function: FunctionId) -> Vec<Thunk> {
        let hierarchy = self.hierarchy(self.owner(function));
        let mut thunks = Vec::new();
        for (index, part) in hierarchy.parts.iter().enumerate().skip(1) {
            if let Some(overridden) = self.declared_like(part.class, function) {
                let thunk = self.thunk(&hierarchy, (overridden, index), (function, 0));
                if thunk != Thunk::default() && !thunks.contains(&thunk) {
                    thunks.push(thunk);
                }
            }
        }
        thunks
    }

    /// The tables of a complete object (for part 0), or those that hold while one of its bases is constructed.
    pub fn group(&mut self, class: RecordId, top: usize) -> Rc<TableGroup> {
        if let Some(known) = self.groups.get(&(class, top)) {
            return known.clone();
        }
        let hierarchy = self.hierarchy(class);
        let (parts, order) = (&hierarchy.parts, hierarchy.within(top));
        let inside: FxHashSet<_> = order.iter().copied().collect();
        let shares_pointer =
            |part: usize| parts[part].primary.filter(|&it| parts[it].offset == parts[part].offset);
        let primaries: FxHashSet<_> = order.iter().filter_map(|&part| shares_pointer(part)).collect();
        let roots = order.iter().copied().filter(|&part| part == top || parts[part].is_virtual);
        let mut group = TableGroup::default();
        for root in roots {
            for &part in order.iter().filter(|&&part| parts[part].virtual_root == parts[root].virtual_root) {
                let own = parts[part].class;
                let is_needed = top == 0 || root != top || self.has_virtual_bases(own);
                if is_needed && class_layout(self.unit, own).is_dynamic && !primaries.contains(&part) {
                    self.add_table(&hierarchy, &inside, top, part, &mut group);
                }
            }
        }
        self.groups.entry((class, top)).or_insert(Rc::new(group)).clone()
    }

    fn add_table(
        &mut self,
        hierarchy: &Hierarchy,
        inside: &FxHashSet<usize>,
        top: usize,
        part: usize,
        group: &mut TableGroup,
    ) {
        let (unit, parts) = (self.unit, &hierarchy.parts);
        let offset_to = |other: usize| Entry::Offset(parts[other].offset as i64 - parts[part].offset as i64);
        for entry in self.prefix(hierarchy, part, part != top && parts[part].is_virtual).into_iter().rev() {
            group.entries.push(offset_to(match entry {
                Prefix::VirtualBase(base) => base,
                Prefix::VirtualCall(function, at) => self.final_overrider(hierarchy, inside, function, at).1,
            }));
        }
        group.entries.extend([offset_to(top), Entry::TypeInfo(parts[top].class)]);
        group.address_points.insert(parts[part].offset, group.entries.len());

        let is_abstract =
            unit[parts[0].class].class.as_ref().is_some_and(|it| it.facts.contains(ClassFacts::ABSTRACT));
        // A lost slot is judged in the class being constructed, whose own tables have it unused too.
        let own_hierarchy = self.hierarchy(parts[top].class);
        let own_part = hierarchy.within(top).iter().position(|&it| it == part).unwrap_or(0);
        let slots = self.slots(parts[part].class);
        for (index, &declared) in slots.iter().enumerate() {
            let owner = self.owner(declared);
            let declarer = |hierarchy: &Hierarchy, from: usize| {
                let mut chain = std::iter::successors(Some(from), |&link| hierarchy.parts[link].primary);
                chain.find(|&link| hierarchy.parts[link].class == owner).unwrap_or(from)
            };
            let is_lost = own_hierarchy.parts[declarer(&own_hierarchy, own_part)].offset
                != own_hierarchy.parts[own_part].offset;
            let declarer = declarer(hierarchy, part);
            let (function, at) = self.final_overrider(hierarchy, inside, declared, declarer);
            let is_callable = !unit[function].properties.is(Marks::PURE_VIRTUAL | Marks::DELETED);
            // No complete object ever has such a table, so nothing is destroyed through it.
            let is_never_destroyed = is_callable && self.is_destructor(function) && (top != 0 || is_abstract);
            group.entries.push(if is_lost || is_never_destroyed {
                Entry::Unused
            } else {
                let thunk = if is_callable {
                    self.thunk(hierarchy, (declared, declarer), (function, at))
                } else {
                    Thunk::default()
                };
                Entry::Function { function, is_deleting: index > 0 && slots[index - 1] == declared, thunk }
            });
        }
    }

    /// Empty unless the class has virtual bases.
    pub fn vtt(&mut self, class: RecordId) -> Vtt {
        let (hierarchy, mut vtt) = (self.hierarchy(class), Vtt::default());
        for part in (0..hierarchy.parts.len()).filter(|&part| part == 0 || hierarchy.parts[part].is_virtual) {
            self.add_to_vtt(&hierarchy, part, &mut vtt);
        }
        vtt
    }

    fn add_to_vtt(&self, hierarchy: &Hierarchy, top: usize, vtt: &mut Vtt) {
        let parts = &hierarchy.parts;
        if !self.has_virtual_bases(parts[top].class) {
            return;
        }
        vtt.starts.insert(top, vtt.entries.len());
        vtt.entries.push((top, top));
        for &base in parts[top].bases.iter().filter(|&&base| !parts[base].is_virtual) {
            with_stack(|| self.add_to_vtt(hierarchy, base, vtt));
        }
        for part in hierarchy.within(top).into_iter().skip(1) {
            if class_layout(self.unit, parts[part].class).is_dynamic
                && !hierarchy.is_nonvirtual_primary(part)
                && (self.has_virtual_bases(parts[part].class) || hierarchy.is_virtually_within(part, top))
            {
                vtt.entries.push((top, part));
            }
        }
    }
}
