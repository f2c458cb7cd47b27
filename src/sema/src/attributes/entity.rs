//! Attributes that give the declared entity a property.

use super::Effect;
use super::names::Subject;
use crate::prelude::*;
use crate::scope::Namespace;

impl Sema {
    pub(crate) fn apply_decl_attributes(&mut self, decl: DeclId) {
        let Decl { entity, asm_label, specifiers, attributes, derivations, pos, .. } = self.unit[decl];
        self.apply_pragma_state(entity);
        if let Some(label) = asm_label
            && let ExprKind::String(string) = self.unit[label].kind
        {
            let label = self.string_symbol(string);
            self.set_asm_label(entity, label, pos);
        }
        let shared = specifiers.map_or(List::EMPTY, |specifiers| self.unit[specifiers].attributes);
        // What stands inside a declarator is for the type there, unless only a function can take it.
        let inner = if matches!(entity, Entity::Function(_)) { derivations.len() } else { 0 };
        for list in 0..inner + 2 {
            let list = match list {
                0 => shared,
                _ if list <= inner => self.unit[derivations][list - 1].attributes,
                _ => attributes,
            };
            for index in 0..list.len() {
                let attribute = self.unit[list][index];
                self.apply_attribute(entity, &attribute);
            }
        }
        let all = if self.is_cxx() && !attributes.is_empty() {
            let both = [&self.unit[shared], &self.unit[attributes]].concat();
            self.unit.attributes.add(both)
        } else {
            shared
        };
        self.apply_alignas(entity, all);
    }

    pub(crate) fn apply_attribute_list(&mut self, entity: Entity, attributes: List<Attribute>) {
        for index in 0..attributes.len() {
            let attribute = self.unit[attributes][index];
            self.apply_attribute(entity, &attribute);
        }
    }

    /// Keeps an alignment that waits for template arguments; false if it does not.
    fn defers_alignment(&mut self, entity: Entity, attribute: &Attribute) -> bool {
        let waits = self.unit[attribute.arguments].iter().any(|argument| match *argument {
            AttributeArgument::Expr(value) => self.checked(value) != Some(value),
            AttributeArgument::Type(name) => self.is_dependent(self.unit[name].ty),
            _ => false,
        });
        if waits {
            self.cxx.templates.alignments.entry(entity).or_default().push(*attribute);
        }
        waits
    }

    pub(crate) fn apply_substituted_alignment(&mut self, entity: Entity, attribute: Attribute) {
        let arguments: Vec<_> = match self.unit[attribute.arguments][0] {
            AttributeArgument::Expr(value) => {
                let operands = self.unit.expr_lists.add([value]);
                let values = self.substitute_operands(operands);
                values.into_iter().map(|value| AttributeArgument::Expr(self.value(value))).collect()
            }
            AttributeArgument::Type(name) => {
                let mut types = SmallVec::new();
                self.substitute_type_into(self.unit[name].ty, attribute.span.first, &mut types);
                types
                    .into_iter()
                    .map(|ty| {
                        AttributeArgument::Type(self.unit.type_names.push(TypeName { ty, ..self.unit[name] }))
                    })
                    .collect()
            }
            other => vec![other],
        };
        for argument in arguments {
            let arguments = self.unit.attribute_arguments.add([argument]);
            let align = self.requested_alignment(&Attribute { arguments, ..attribute });
            self.raise_alignment(entity, align);
        }
    }

    /// The operand of `alignas(operand...)`.
    pub fn expanded_alignment(&mut self, operand: Operand, pos: Pos) -> Operand {
        match operand {
            Operand::Expr(value) => Operand::Expr(self.build(Form::Expansion, &[value], Span::at(pos))),
            Operand::Type(name) => {
                if let TemplateArgument::Type(ty) =
                    self.expand_argument(self.type_argument(self.unit[name].ty), pos)
                {
                    self.unit[name].ty = ty;
                }
                operand
            }
        }
    }

    fn subject_fits(&self, entity: Entity, subject: Subject) -> bool {
        match (subject, entity) {
            (Subject::Any, _)
            | (Subject::Symbol, Entity::Namespace(_) | Entity::Record(_) | Entity::Enum(_))
            | (Subject::Function | Subject::Symbol | Subject::FunctionOrType, Entity::Function(_))
            | (Subject::FunctionOrType | Subject::Layout, Entity::Record(_) | Entity::Enum(_))
            | (Subject::Layout, Entity::Field(_)) => true,
            (Subject::Variable | Subject::Symbol, Entity::Variable(id)) => {
                self.unit[id].duration != Duration::Automatic
            }
            _ => false,
        }
    }

    /// The function type that `entity` has or points to.
    fn signature_of(&self, entity: Entity) -> Option<Signature> {
        let ty = match entity {
            Entity::Function(id) => self.unit[id].ty,
            Entity::Variable(id) => self.unit[id].ty,
            Entity::Field(id) => self.unit[id].ty,
            Entity::Typedef(id) => self.unit[id].ty,
            _ => return None,
        };
        self.unit.types.function_signature(self.unit.types.pointee(ty).unwrap_or(ty))
    }

    fn change_details(&mut self, entity: Entity, change: impl FnOnce(&mut Details)) {
        if let Some(properties) = self.unit.properties_mut(entity) {
            change(properties.details_mut());
        }
    }

    fn add_traits(&mut self, entity: Entity, traits: Traits) {
        if let Some(properties) = self.unit.properties_mut(entity) {
            properties.traits |= traits;
        }
    }

    fn apply_attribute(&mut self, entity: Entity, attribute: &Attribute) {
        let Some(effect) = self.effect_of(attribute).filter(|_| entity != Entity::Error) else { return };
        let pos = attribute.span.first;
        let subject = match effect {
            Effect::Trait(_, subject) => subject,
            Effect::Alias | Effect::Symver | Effect::Visibility | Effect::WeakRef => Subject::Symbol,
            Effect::CallDiagnostic { .. }
            | Effect::IFunc
            | Effect::Optimize
            | Effect::Priority { .. }
            | Effect::Target => Subject::Function,
            Effect::TlsModel => Subject::Variable,
            _ => Subject::Any,
        };
        if !self.subject_fits(entity, subject) {
            // On a pointer to a function these describe the function, and are only hints.
            if !(subject == Subject::Function
                && attribute.syntax == AttributeSyntax::Gnu
                && self.signature_of(entity).is_some())
            {
                self.report_misplaced(attribute);
            }
            return;
        }
        match effect {
            // With a deallocator, `malloc` says nothing of aliasing.
            Effect::Trait(Traits::MALLOC, _) if !attribute.arguments.is_empty() => {}
            Effect::Trait(Traits::NO_DISCARD, _) if let Some(reason) = self.string_argument(attribute, 0) => {
                self.add_traits(entity, Traits::NO_DISCARD);
                self.change_details(entity, |details| details.reason_to_use = Some(reason));
            }
            Effect::Trait(traits, _) => self.add_traits(entity, traits),
            Effect::Alias | Effect::IFunc | Effect::WeakRef => {
                self.apply_indirection(entity, effect, attribute)
            }
            Effect::AbiTag => {
                let mut tags: Vec<_> = (0..attribute.arguments.len())
                    .filter_map(|index| self.symbol_argument(attribute, index))
                    .collect();
                if tags.is_empty() {
                    tags.extend(self.unit.name_and_pos(entity).0);
                }
                self.change_details(entity, |details| {
                    tags.retain(|tag| !details.abi_tags.contains(tag));
                    details.abi_tags.extend(tags);
                });
            }
            Effect::Alignas if matches!(entity, Entity::Record(_)) => self.apply_aligned(entity, attribute),
            Effect::Aligned => self.apply_aligned(entity, attribute),
            // The numbers of a member's parameters count `this`, and a pattern's may not be known.
            Effect::AllocSize | Effect::Format | Effect::FormatArg | Effect::NonNull
                if self.is_marked(entity, Marks::HAS_THIS | Marks::TEMPLATED) => {}
            Effect::AllocSize | Effect::Format | Effect::FormatArg | Effect::NonNull => {
                self.apply_parameter_attribute(entity, effect, attribute)
            }
            Effect::CallDiagnostic { is_error } => {
                let message = self.string_argument(attribute, 0);
                self.change_details(entity, |details| {
                    *(if is_error { &mut details.call_error } else { &mut details.call_warning }) = message
                });
            }
            Effect::Cleanup => self.apply_cleanup(entity, attribute),
            Effect::Copy => self.apply_copy(entity, attribute),
            Effect::Deprecated(traits) => {
                self.add_traits(entity, traits);
                if let Some(message) = self.string_argument(attribute, 0) {
                    self.change_details(entity, |details| details.message = Some(message));
                }
            }
            Effect::Fallthrough => self.report_misplaced(attribute),
            Effect::MayAlias => self.add_traits(entity, Traits::MAY_ALIAS),
            Effect::TransparentUnion if matches!(entity, Entity::Record(_)) => {
                self.add_traits(entity, Traits::TRANSPARENT_UNION)
            }
            Effect::Optimize => self.apply_optimize(entity, attribute),
            Effect::NoSanitize => {
                for index in 0..attribute.arguments.len() {
                    if let Some(names) = self.symbol_argument(attribute, index)
                        && self.unit.text(names).split(',').any(|name| matches!(name, "address" | "all"))
                    {
                        self.add_traits(entity, Traits::NO_SANITIZE_ADDRESS);
                    }
                }
            }
            Effect::Priority { is_constructor } => {
                let priority = self.integer_argument(attribute, 0).unwrap_or(DEFAULT_PRIORITY.into());
                let Ok(priority) = u16::try_from(priority) else {
                    return self.report_argument(attribute, "a priority from 0 to 65535");
                };
                self.change_details(entity, |details| {
                    *(if is_constructor { &mut details.constructor } else { &mut details.destructor }) =
                        Some(priority)
                });
            }
            Effect::InitPriority => match self.integer_argument(attribute, 0).map(u16::try_from) {
                _ if !self.is_cxx()
                    || !matches!(entity, Entity::Variable(id) if self.unit[id].linkage != Linkage::None && self.unit[id].duration == Duration::Static) =>
                {
                    self.report_misplaced(attribute)
                }
                Some(Ok(priority @ 1..)) => {
                    self.change_details(entity, |details| details.constructor = Some(priority))
                }
                _ => self.report_argument(attribute, "a priority from 1 to 65535"),
            },
            Effect::Section => self.apply_section(entity, attribute),
            Effect::StorageOrder => self.apply_storage_order(entity, attribute),
            Effect::Symver => {
                let versions: Vec<_> = (0..attribute.arguments.len())
                    .filter_map(|index| self.symbol_argument(attribute, index))
                    .collect();
                self.change_details(entity, |details| details.versions.extend(versions));
            }
            Effect::Target => {
                let mut target =
                    self.unit.properties(entity).and_then(|properties| properties.details().target);
                for index in 0..attribute.arguments.len() {
                    if let Some(features) = self.symbol_argument(attribute, index) {
                        let features = self.unit.text(features).into_owned();
                        target = self.joined_target(target, &features, pos);
                    }
                }
                self.change_details(entity, |details| details.target = target);
            }
            Effect::TlsModel => self.apply_tls_model(entity, attribute),
            Effect::Visibility => {
                let Some(name) = self.symbol_argument(attribute, 0) else { return };
                let visibility = self.visibility_named(name, pos);
                self.change_details(entity, |details| details.visibility = Some(visibility));
            }
            Effect::Weak if matches!(entity, Entity::Variable(_) | Entity::Function(_)) => {
                self.make_weak(entity, pos)
            }
            Effect::Weak => self.report_misplaced(attribute),
            _ => {}
        }
    }

    pub(crate) fn set_asm_label(&mut self, entity: Entity, label: Symbol, pos: Pos) {
        if let Entity::Variable(id) = entity {
            let Variable { flags, duration, .. } = self.unit[id];
            let name = self.unit.text(label).into_owned();
            if flags.contains(VariableFlags::REGISTER) && self.unit.target.asm_register(&name).is_none() {
                return self.report(d::UNKNOWN_REGISTER, pos, &[&name]);
            } else if !flags.contains(VariableFlags::REGISTER) && duration == Duration::Automatic {
                return self.report(d::ASM_LABEL_ON_AUTOMATIC, pos, &[]);
            }
        }
        match self.unit.properties(entity).and_then(|properties| properties.details().asm_label) {
            Some(earlier) if earlier != label => {
                self.report(d::CONFLICTING_ASM_LABEL, pos, &[&earlier]);
            }
            _ => self.change_details(entity, |details| details.asm_label = Some(label)),
        }
    }

    pub(crate) fn make_weak(&mut self, entity: Entity, pos: Pos) {
        let (name, _) = self.unit.name_and_pos(entity);
        let is_reference = self
            .unit
            .properties(entity)
            .is_some_and(|p| matches!(p.details().indirection, Some(Indirection::WeakRef(_))));
        if self.linkage_of(entity) != Linkage::External && !is_reference {
            return self.report(d::WEAK_NOT_EXTERNAL, pos, &[&name]);
        }
        self.add_traits(entity, Traits::WEAK);
    }

    pub(crate) fn visibility_named(&mut self, name: Symbol, pos: Pos) -> Visibility {
        match self.unit.compilation.lexicon.bytes(name) {
            b"default" => {}
            b"hidden" => return Visibility::Hidden,
            b"protected" => return Visibility::Protected,
            b"internal" => return Visibility::Internal,
            _ => self.report(d::UNKNOWN_VISIBILITY, pos, &[&name]),
        }
        Visibility::Default
    }

    fn apply_indirection(&mut self, entity: Entity, effect: Effect, attribute: &Attribute) {
        let (pos, name) = (attribute.span.first, self.unit.name_and_pos(entity).0);
        let target = self.symbol_argument(attribute, 0);
        let earlier = self.unit.properties(entity).and_then(|properties| properties.details().indirection);
        let indirection = match (effect, target, earlier) {
            (Effect::WeakRef, ..) if self.linkage_of(entity) != Linkage::Internal => {
                return self.report(d::WEAKREF_NOT_STATIC, pos, &[&name]);
            }
            (Effect::WeakRef, Some(target), _)
            | (Effect::WeakRef, None, Some(Indirection::Alias(target)))
            | (Effect::Alias, Some(target), Some(Indirection::WeakRef(_))) => Indirection::WeakRef(target),
            // The target follows in an `alias` attribute; without one it is the name itself.
            (Effect::WeakRef, None, _) => Indirection::WeakRef(name.unwrap_or(Symbol::EMPTY)),
            (Effect::IFunc, Some(target), _) => Indirection::IFunc(target),
            (_, Some(target), _) => Indirection::Alias(target),
            (_, None, _) => return,
        };
        let is_defined = match entity {
            Entity::Function(id) => {
                self.unit[id].body.is_some()
                    || self.unit[id].latest.is_some_and(|decl| self.unit[decl].is_definition)
            }
            Entity::Variable(id) => {
                let variable = &mut self.unit[id];
                let is_static_alone =
                    variable.definition == Definition::Tentative && variable.linkage == Linkage::Internal;
                std::mem::replace(&mut variable.definition, Definition::Elsewhere) != Definition::Elsewhere
                    && !is_static_alone
            }
            _ => false,
        };
        if is_defined {
            return self.report(d::ALIAS_DEFINED, pos, &[&name, &attribute.name]);
        }
        self.change_details(entity, |details| details.indirection = Some(indirection));
    }

    fn raise_alignment(&mut self, entity: Entity, align: Option<u32>) {
        if let Some(properties) = self.unit.properties_mut(entity) {
            properties.align = properties.align.max(align);
        }
    }

    fn apply_aligned(&mut self, entity: Entity, attribute: &Attribute) {
        match entity {
            // It is part of the type.
            Entity::Typedef(_) => {}
            _ if self.defers_alignment(entity, attribute) => {}
            Entity::Variable(id) if self.unit[id].kind == VariableKind::Parameter => {
                self.report(d::MISPLACED_ALIGNAS, attribute.span.first, &[&"a parameter"]);
            }
            _ => {
                let align = self.requested_alignment(attribute);
                self.raise_alignment(entity, align);
            }
        }
    }

    /// C23 6.7.6.
    pub(crate) fn apply_alignas(&mut self, entity: Entity, attributes: List<Attribute>) {
        let (mut strictest, mut pos) = (None, None);
        for index in 0..attributes.len() {
            let attribute = self.unit[attributes][index];
            if attribute.syntax == AttributeSyntax::Alignas && !self.defers_alignment(entity, &attribute) {
                strictest = strictest.max(self.requested_alignment(&attribute));
                pos = Some(attribute.span.first);
            }
        }
        let Some(pos) = pos else { return };
        let subject = match entity {
            Entity::Variable(id) if self.unit[id].kind == VariableKind::Parameter => Err("a parameter"),
            Entity::Variable(id) if self.unit[id].flags.contains(VariableFlags::REGISTER) => {
                Err("a 'register' variable")
            }
            Entity::Variable(id) => Ok(self.unit[id].ty),
            Entity::Field(id) if self.unit[id].bit_width.is_some() => Err("a bit-field"),
            Entity::Field(id) => Ok(self.unit[id].ty),
            Entity::Function(_) => Err("a function"),
            Entity::Typedef(_) => Err("a typedef"),
            _ => return,
        };
        match subject {
            Err(what) => self.report(d::MISPLACED_ALIGNAS, pos, &[&what]),
            Ok(ty)
                if !self.is_dependent(ty)
                    && strictest.is_some_and(|align| align < portico_layout::align_of(&self.unit, ty)) =>
            {
                self.report(d::ALIGNAS_REDUCES, pos, &[&ty]);
            }
            Ok(_) => self.raise_alignment(entity, strictest),
        }
    }

    fn apply_section(&mut self, entity: Entity, attribute: &Attribute) {
        let Some(section) = self.symbol_argument(attribute, 0) else { return };
        let (pos, name) = (attribute.span.first, self.unit.name_and_pos(entity).0);
        if !self.subject_fits(entity, Subject::Symbol) {
            return self.report(d::MISPLACED_SECTION, pos, &[&name]);
        }
        if self
            .unit
            .properties(entity)
            .and_then(|properties| properties.details().section)
            .is_some_and(|earlier| earlier != section)
        {
            return self.report(d::CONFLICTING_SECTION, pos, &[&name]);
        }
        self.change_details(entity, |details| details.section = Some(section));
    }

    fn apply_tls_model(&mut self, entity: Entity, attribute: &Attribute) {
        let Some(name) = self.symbol_argument(attribute, 0) else { return };
        let model = match self.unit.compilation.lexicon.bytes(name) {
            b"global-dynamic" => TlsModel::GlobalDynamic,
            b"local-dynamic" => TlsModel::LocalDynamic,
            b"initial-exec" => TlsModel::InitialExec,
            b"local-exec" => TlsModel::LocalExec,
            _ => {
                return self.report_argument(
                    attribute,
                    "'global-dynamic', 'local-dynamic', 'initial-exec' or 'local-exec'",
                );
            }
        };
        match entity {
            Entity::Variable(id) if self.unit[id].duration == Duration::Thread => {
                self.change_details(entity, |details| details.tls_model = Some(model));
            }
            _ => self.report_misplaced(attribute),
        }
    }

    fn apply_cleanup(&mut self, entity: Entity, attribute: &Attribute) {
        let pos = attribute.span.first;
        let is_local = |variable: &Variable| {
            variable.duration == Duration::Automatic && variable.kind == VariableKind::Ordinary
        };
        let id = match entity {
            Entity::Variable(id) if is_local(&self.unit[id]) => id,
            _ => return self.report_misplaced(attribute),
        };
        let found = match self.unit[attribute.arguments][0] {
            AttributeArgument::Identifier(name) if self.is_cxx() => {
                return self.apply_cxx_cleanup(id, name, pos);
            }
            AttributeArgument::Identifier(name) => {
                self.scopes.find(Namespace::Ordinary, name).map(|binding| (name, binding.entity))
            }
            _ => None,
        };
        let Some((name, Entity::Function(function))) = found else {
            return self.report_argument(attribute, "the name of a function");
        };
        // The call is built only to be checked.
        let callee = self.name(name, pos, true);
        let pointer = self.unit.types.pointer(self.unit[id].ty);
        let address = self.rvalue(ExprKind::Zero, pointer, pos, pos);
        self.call(callee, &mut [address], pos);
        self.change_details(entity, |details| details.cleanup = Some(function));
    }

    fn apply_copy(&mut self, entity: Entity, attribute: &Attribute) {
        let AttributeArgument::Expr(mut source) = self.unit[attribute.arguments][0] else { return };
        while let ExprKind::Unary { operand, .. } = self.unit[self.unit.as_written(source)].kind {
            source = operand;
        }
        let ty = self.unit[source].ty;
        let source = match (
            self.unit[self.unit.as_written(source)].kind,
            self.kind(self.unit.types.pointee(ty).unwrap_or(ty)),
        ) {
            (ExprKind::Function(id), _) => Entity::Function(id),
            (ExprKind::Variable(id), _) if matches!(entity, Entity::Variable(_)) => Entity::Variable(id),
            (_, TypeKind::Record(id)) => Entity::Record(id),
            _ => return,
        };
        let Some(source) = self.unit.properties(source).cloned() else { return };
        // As in GCC, what concerns linkage, inlining and deprecation is not copied.
        let kept_back = Traits::ALWAYS_INLINE
            | Traits::ARTIFICIAL
            | Traits::GNU_INLINE
            | Traits::NO_INLINE
            | Traits::WEAK
            | Traits::DEPRECATED
            | Traits::UNAVAILABLE;
        self.add_traits(entity, source.traits - kept_back);
        self.raise_alignment(entity, source.align);
        if let Some(section) = source.details().section {
            self.change_details(entity, |details| details.section = Some(section));
        }
    }

    /// Attributes whose arguments count a function's parameters from 1.
    fn apply_parameter_attribute(&mut self, entity: Entity, effect: Effect, attribute: &Attribute) {
        let Some(signature) = self.signature_of(entity) else { return self.report_misplaced(attribute) };
        let arguments = if effect == Effect::Format { 1..2 } else { 0..attribute.arguments.len() };
        let mut indexes = SmallVec::<[u32; 4]>::new();
        for argument in arguments {
            let Some(number) = self.integer_argument(attribute, argument) else { return };
            let index = usize::try_from(number - 1).unwrap_or(usize::MAX);
            let fits = |&ty: &TypeId| match (effect, self.kind(ty)) {
                (_, TypeKind::Error) => true,
                (Effect::AllocSize, kind) => kind.is_integer(),
                (Effect::NonNull, kind) => kind.is_pointer() || self.transparent_union(ty).is_some(),
                (_, kind) => {
                    matches!(kind, TypeKind::Pointer(pointee) if matches!(self.kind(pointee), TypeKind::Int(kind) if kind.rank() == 1))
                }
            };
            if self.unit.types.parameters(signature).get(index).is_some_and(fits) {
                indexes.push(index as u32);
            } else if signature.form.has_prototype {
                let kind = if matches!(effect, Effect::Format | Effect::FormatArg) {
                    d::FORMAT_PARAMETER
                } else {
                    d::UNSUITABLE_PARAMETER
                };
                return self.report(kind, attribute.span.first, &[&attribute.name, &number]);
            }
        }
        if effect == Effect::Format {
            self.word_argument(attribute);
            let first_checked = self
                .integer_argument(attribute, 2)
                .filter(|&number| number != 0 && signature.form.has_prototype);
            if first_checked.is_some_and(|number| {
                !signature.form.is_variadic || number != signature.parameters.len() as i128 + 1
            }) {
                self.report_argument(attribute, "0, or the position of '...', as its last argument");
            }
        }
        let Entity::Function(id) = entity else { return };
        let properties = &mut self.unit[id].properties;
        match (effect, indexes.as_slice()) {
            (Effect::NonNull, _) if attribute.arguments.is_empty() => {
                properties.traits |= Traits::ALL_NONNULL
            }
            (Effect::NonNull, _) => {
                indexes.iter().for_each(|&index| properties.nonnull |= 1u32.checked_shl(index).unwrap_or(0))
            }
            (Effect::AllocSize, [first, rest @ ..]) => {
                properties.details_mut().alloc_size = Some((*first, rest.first().copied()))
            }
            _ => {}
        }
    }

    fn apply_optimize(&mut self, entity: Entity, attribute: &Attribute) {
        let Entity::Function(id) = entity else { return };
        for index in 0..attribute.arguments.len() {
            let options = match self.unit[attribute.arguments][index] {
                AttributeArgument::Expr(level) if self.unit.kind_of(level).is_integer() => {
                    self.folded(level).map(|level| level.to_string())
                }
                _ => {
                    self.symbol_argument(attribute, index).map(|options| self.unit.text(options).into_owned())
                }
            };
            let traits = self.unit[id].properties.traits;
            self.unit[id].properties.traits =
                self.optimize_traits(traits, &options.unwrap_or_default(), attribute.span.first);
        }
    }

    /// Honours the options that change what a function means; the others only tune its code.
    pub(crate) fn optimize_traits(&mut self, mut traits: Traits, options: &str, pos: Pos) -> Traits {
        for option in
            options.split(',').map(|option| option.trim().trim_start_matches("-f").trim_start_matches('-'))
        {
            match option {
                "0" | "O0" => traits |= Traits::NO_OPTIMIZE,
                "1" | "2" | "3" | "O" | "O1" | "O2" | "O3" | "Os" | "Og" | "Ofast" => {
                    traits -= Traits::NO_OPTIMIZE
                }
                "wrapv" | "no-strict-overflow" => traits |= Traits::WRAPPING_OVERFLOW,
                "no-strict-aliasing" => traits |= Traits::NO_STRICT_ALIASING,
                "no-stack-protector" => traits |= Traits::NO_STACK_PROTECTOR,
                "stack-protector" | "stack-protector-strong" | "stack-protector-all" => {
                    traits |= Traits::STACK_PROTECT
                }
                // Without optimisation no pass can break these promises.
                "no-tree-loop-distribute-patterns"
                | "no-delete-null-pointer-checks"
                | "no-optimize-sibling-calls"
                | "no-omit-frame-pointer" => {
                    traits |= Traits::NO_OPTIMIZE;
                }
                "trapv"
                | "rounding-math"
                | "signaling-nans"
                | "non-call-exceptions"
                | "exceptions"
                | "pack-struct"
                | "short-enums"
                | "single-precision-constant" => {
                    self.unsupported(pos, &format!("'{option}' as an option of one function"))
                }
                _ => {}
            }
        }
        traits
    }

    /// Adds the comma-separated `features` to those of `earlier`.
    pub(crate) fn joined_target(
        &mut self,
        earlier: Option<Symbol>,
        features: &str,
        pos: Pos,
    ) -> Option<Symbol> {
        if self.checked_target.as_deref() != Some(features) {
            if let Err(reason) = self.unit.target.with_attribute(features) {
                self.report(d::UNKNOWN_TARGET_OPTION, pos, &[&reason]);
                return earlier;
            }
            self.checked_target = Some(features.into());
        }
        let joined =
            earlier.map_or(features.to_owned(), |earlier| format!("{},{features}", self.unit.text(earlier)));
        Some(self.intern(&joined))
    }
}
