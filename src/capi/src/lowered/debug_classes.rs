//! What a debugger is told of C++ alone: scopes, bases, member functions and template arguments.

use std::ffi::c_char;

use portico_base::List;
use portico_lowered::*;

use super::handles::*;
use super::{PorticoModule, ask, item};
use crate::boundary::{Outcome, PorticoStatus};

/// What C++ adds to the description of a type, a namespace or a global.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoLowDebugContext {
    /// The namespace or class that declares it, if any.
    pub scope: PorticoLowDebugType,
    pub template_argument_count: usize,
    /// Of a class.
    pub method_count: usize,
    /// Of a function: whether it defines a method of `scope`, and the index of that.
    pub is_method: bool,
    pub method: usize,
}

impl PorticoModule {
    fn class_lists(&self, handle: PorticoLowDebugType) -> Outcome<(List<DebugMethod>, List<DebugArgument>)> {
        Ok(match self.il[self.node(handle)?] {
            DebugType::Record { methods, template_arguments, .. } => (methods, template_arguments),
            _ => (List::EMPTY, List::EMPTY),
        })
    }

    fn debug_argument(
        &self,
        arguments: List<DebugArgument>,
        index: usize,
    ) -> Outcome<PorticoLowDebugArgument> {
        let DebugArgument { name, ty, is_type, value } = item(&self.il[arguments], index)?;
        let number = value.unwrap_or(0);
        Ok(PorticoLowDebugArgument {
            name: self.name(name),
            r#type: self.optional(ty),
            is_type,
            is_integer: value.is_some(),
            low: number as u64,
            high: (number >> 64) as i64,
        })
    }
}

/// The context of any debug type. All of it is zero in C.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_low_debug_type_context(
    module: *const PorticoModule,
    handle: PorticoLowDebugType,
    context: *mut PorticoLowDebugContext,
) -> PorticoStatus {
    let describe = |module: &PorticoModule| {
        let scope = match module.il[module.node(handle)?] {
            DebugType::Namespace { scope, .. }
            | DebugType::Typedef { scope, .. }
            | DebugType::Record { scope, .. }
            | DebugType::Enum { scope, .. } => scope,
            DebugType::MemberPointer { class, .. } => Some(class),
            _ => None,
        };
        let (methods, arguments) = module.class_lists(handle)?;
        Ok(PorticoLowDebugContext {
            scope: module.optional(scope),
            template_argument_count: arguments.len(),
            method_count: methods.len(),
            ..Default::default()
        })
    };
    unsafe { ask(module, context, describe) }
}

/// The context of any global. All of it is zero unless a debugger is to see the global.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_low_global_debug_context(
    module: *const PorticoModule,
    handle: PorticoLowGlobal,
    context: *mut PorticoLowDebugContext,
) -> PorticoStatus {
    let describe = |module: &PorticoModule| {
        let Some(debug) = module.il[module.node(handle)?].debug else { return Ok(Default::default()) };
        Ok(PorticoLowDebugContext {
            scope: module.optional(debug.scope),
            template_argument_count: debug.template_arguments.len(),
            method_count: 0,
            is_method: debug.method.is_some(),
            method: debug.method.unwrap_or(0) as usize,
        })
    };
    unsafe { ask(module, context, describe) }
}

/// What a member of a debug type is.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum PorticoLowMemberKind {
    Field = 0,
    /// One that the source does not show: the pointer to a virtual table.
    Hidden = 1,
    Base = 2,
    /// Its offset says how far before the address point the object's table holds the real one.
    VirtualBase = 3,
}

mirror!(MemberKind => PorticoLowMemberKind: Field Hidden Base VirtualBase);

/// The kind of the member at `index` of a struct or union.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_low_debug_type_member_kind(
    module: *const PorticoModule,
    handle: PorticoLowDebugType,
    index: usize,
    kind: *mut PorticoLowMemberKind,
) -> PorticoStatus {
    let describe = |module: &PorticoModule| match module.il[module.node(handle)?] {
        DebugType::Record { members: Some(members), .. } => Ok(item(&module.il[members], index)?.kind.into()),
        _ => Err(PorticoStatus::NotApplicable),
    };
    unsafe { ask(module, kind, describe) }
}

/// The declaration of a member function.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PorticoLowDebugMethod {
    pub name: *const c_char,
    /// Empty for a constructor or destructor, which has several.
    pub link_name: *const c_char,
    /// A function type. With `has_this`, that is its first parameter.
    pub r#type: PorticoLowDebugType,
    pub location: PorticoLowLocation,
    pub has_this: bool,
    /// The source does not show it.
    pub is_implicit: bool,
    pub is_virtual: bool,
    /// The place of a virtual function in the class's table, in pointers from the address point.
    pub slot: u32,
}

/// The method at `index` of a class.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_low_debug_type_method(
    module: *const PorticoModule,
    handle: PorticoLowDebugType,
    index: usize,
    method: *mut PorticoLowDebugMethod,
) -> PorticoStatus {
    let describe = |module: &PorticoModule| {
        let found = item(&module.il[module.class_lists(handle)?.0], index)?;
        Ok(PorticoLowDebugMethod {
            name: module.name(found.name),
            link_name: module.name(found.link_name),
            r#type: module.handle(found.ty),
            location: module.optional(found.location),
            has_this: found.has_this,
            is_implicit: found.is_implicit,
            is_virtual: found.slot.is_some(),
            slot: found.slot.unwrap_or(0),
        })
    };
    unsafe { ask(module, method, describe) }
}

/// An argument of the template that a class or function was made from. A pack is its elements, without names.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PorticoLowDebugArgument {
    pub name: *const c_char,
    /// With `is_type` the argument, and otherwise its type. Absent for void and for a template.
    pub r#type: PorticoLowDebugType,
    pub is_type: bool,
    /// Its value is `high * 2^64 + low`.
    pub is_integer: bool,
    pub low: u64,
    pub high: i64,
}

/// The template argument at `index` of a class.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_low_debug_type_template_argument(
    module: *const PorticoModule,
    handle: PorticoLowDebugType,
    index: usize,
    argument: *mut PorticoLowDebugArgument,
) -> PorticoStatus {
    let describe = |module: &PorticoModule| module.debug_argument(module.class_lists(handle)?.1, index);
    unsafe { ask(module, argument, describe) }
}

/// The template argument at `index` of a function or variable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_low_global_template_argument(
    module: *const PorticoModule,
    handle: PorticoLowGlobal,
    index: usize,
    argument: *mut PorticoLowDebugArgument,
) -> PorticoStatus {
    let describe = |module: &PorticoModule| {
        let debug = module.il[module.node(handle)?].debug;
        module.debug_argument(debug.map_or(List::EMPTY, |debug| debug.template_arguments), index)
    };
    unsafe { ask(module, argument, describe) }
}
