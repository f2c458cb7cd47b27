//! Cleanups and handlers.
//!
//! C cannot catch, so inside a region a call that may throw is made by a small function, which a few instructions
//! call in turn. Those have the exception tables, and return what lands there as a value. All else is `goto`.

use std::fmt::Write;

use portico_lowered::*;
use rustc_hash::FxHashMap;

use crate::Emitter;
use crate::call::Callee;
use crate::frame::Spot;
use crate::value::{Timing, Value};

pub struct Region {
    entry: Spot,
    /// The selectors that its handlers take. Empty for a cleanup.
    selectors: Vec<usize>,
}

/// A function that takes the arguments of a call from a structure, and leaves the result there.
#[derive(Clone)]
struct Thunk {
    name: String,
    structure: String,
}

#[derive(Default)]
pub struct Landings {
    /// The address of each type's information, or `None` for all types. A selector is a place here, counted from 1.
    pub types: Vec<Option<Value>>,
    selectors: FxHashMap<Option<GlobalId>, usize>,
    /// Each function that calls a thunk, and the selectors that it stops an exception for.
    pub invokers: Vec<(String, Vec<usize>)>,
    invoker_places: FxHashMap<Vec<usize>, usize>,
    thunks: FxHashMap<(Option<GlobalId>, SignatureId, Vec<TypeId>), Thunk>,
}

impl Emitter<'_> {
    fn landing_type(&mut self) -> String {
        self.structure("{ void *exception; long selector; }".into())
    }

    fn landing(&mut self) -> Value {
        if self.frame.landing.is_none() {
            let ty = self.landing_type();
            self.frame.landing = Some(self.lasting_variable("landing", |_, name| format!("{ty} {name}")));
        }
        Value::stable(self.frame.landing.clone().unwrap_or_default())
    }

    pub fn caught_exception(&mut self) -> Value {
        self.landing().suffixed(".exception").timed(Timing::Reads)
    }

    fn selector(&mut self, type_info: Option<GlobalId>) -> usize {
        if !self.landings.selectors.contains_key(&type_info) {
            let address = type_info.map(|id| self.global_address(id));
            self.landings.types.push(address);
            self.landings.selectors.insert(type_info, self.landings.types.len());
        }
        self.landings.selectors[&type_info]
    }

    /// The search for a handler ends at an invoker, so it lists those of every region that is open.
    fn invoker(&mut self) -> String {
        let mut selectors = Vec::new();
        for &selector in self.frame.regions.iter().rev().flat_map(|region| &region.selectors) {
            if !selectors.contains(&selector) {
                selectors.push(selector);
            }
        }
        if !self.landings.invoker_places.contains_key(&selectors) {
            let (name, landing) = (self.names.generated("invoke"), self.landing_type());
            _ = writeln!(
                self.file.declarations,
                "int {name}(void *, void (*)(void *), {landing} *) __attribute__((visibility(\"hidden\")));"
            );
            self.landings.invoker_places.insert(selectors.clone(), self.landings.invokers.len());
            self.landings.invokers.push((name, selectors.clone()));
        }
        self.landings.invokers[self.landings.invoker_places[&selectors]].0.clone()
    }

    fn new_thunk(&mut self, direct: Option<GlobalId>, signature: SignatureId, types: &[TypeId]) -> Thunk {
        let result = Some(self.module[signature].result).filter(|&ty| self.module[ty].kind != TypeKind::Void);
        let mut members: Vec<_> = direct.is_none().then(|| "void *callee".into()).into_iter().collect();
        members.extend(result.map(|ty| self.declare(ty, "result")));
        members.extend(types.iter().enumerate().map(|(index, &ty)| self.declare(ty, &format!("a{index}"))));
        let structure = self.structure(format!(
            "{{ {}}}",
            members.iter().map(|member| format!("{member}; ")).collect::<String>()
        ));

        let caller = std::mem::take(&mut self.frame);
        self.frame.depth = 1;
        let parameter = self.fresh_name("call");
        let call = Value::stable(&parameter).cast(&format!("{structure} *"));
        let member = |name: &str| call.suffixed(&format!("->{name}"));
        let arguments =
            types.iter().enumerate().map(|(index, &ty)| (member(&format!("a{index}")), ty)).collect();
        let value = self.plain_call(
            direct.map_or_else(|| Callee::Pointer(member("callee")), Callee::Direct),
            signature,
            arguments,
        );
        match result {
            Some(ty) => self.assign(&member("result"), &value, ty),
            None => self.run(value),
        }
        let name = self.names.generated("thunk");
        let definition = self.finish_frame(&format!("static void {name}(void *{parameter})"), None);
        self.file.support += &definition;
        self.frame = caller;
        Thunk { name, structure }
    }

    /// A call from which an exception goes to the innermost region.
    pub fn invoke(
        &mut self,
        callee: Callee,
        signature: SignatureId,
        arguments: Vec<(Value, TypeId)>,
    ) -> Value {
        self.require_gnu("catching an exception or cleaning up after one");
        let direct = if let Callee::Direct(id) = callee { Some(id) } else { None };
        let key = (direct, signature, arguments.iter().map(|argument| argument.1).collect::<Vec<_>>());
        let thunk = self
            .landings
            .thunks
            .get(&key)
            .cloned()
            .unwrap_or_else(|| self.new_thunk(direct, signature, &key.2));
        self.landings.thunks.insert(key, thunk.clone());

        let (invoker, landing, call, ty) =
            (self.invoker(), self.landing(), self.fresh_name("call"), self.module[signature].result);
        let jump = self.jump(self.frame.regions.last().expect("a region is open").entry);
        self.braces(format!("{{ {} {call};", thunk.structure), |this| {
            if let Callee::Pointer(pointer) = callee {
                this.line(format!("{call}.callee = {pointer};"));
            }
            for (index, (value, ty)) in arguments.iter().enumerate() {
                this.assign(&Value::stable(format!("{call}.a{index}")), value, *ty);
            }
            this.line(format!(
                "if (__builtin_expect({invoker}(&{call}, {}, &{landing}), 0)) {jump}",
                thunk.name
            ));
            if this.module[ty].kind == TypeKind::Void {
                Value::default()
            } else {
                this.copy(&Value::stable(format!("{call}.result")), ty)
            }
        })
    }

    /// Writes `body`, and then, if an exception can leave it, what `on_landing` does.
    fn region(&mut self, body: StmtId, selectors: Vec<usize>, on_landing: impl FnOnce(&mut Self)) {
        let entry = self.new_spot("unwind");
        self.frame.regions.push(Region { entry, selectors });
        self.stmt(body);
        self.frame.regions.pop();
        // Static data may hold the address of a label in a handler that nothing reaches.
        if self.is_reached(entry)
            || self.frame.function.is_some_and(|id| self.survey.of(id).takes_label_addresses)
        {
            self.braces("if (0) {", |this| {
                this.mark(entry);
                on_landing(this);
            });
        }
    }

    fn unwind_further(&mut self) {
        let text = match self.frame.regions.last() {
            Some(outer) => self.jump(outer.entry),
            None => format!("{}({});", self.resume_function(), self.caught_exception()),
        };
        self.line(text);
    }

    pub fn cleanup(&mut self, body: StmtId, on_unwind: StmtId) {
        self.region(body, Vec::new(), |this| {
            this.stmt(on_unwind);
            this.unwind_further();
        });
    }

    pub fn try_statement(&mut self, body: StmtId, handlers: &[Handler]) {
        let selectors: Vec<_> = handlers.iter().map(|handler| self.selector(handler.type_info)).collect();
        self.region(body, selectors.clone(), |this| {
            let (landing, end) = (this.landing(), this.new_spot("caught"));
            for (handler, selector) in handlers.iter().zip(selectors) {
                let opening = if handler.type_info.is_some() {
                    format!("if ({landing}.selector == {selector}) {{")
                } else {
                    "{".into()
                };
                this.braces(opening, |this| {
                    this.stmt(handler.body);
                    let jump = this.jump(end);
                    this.line(jump);
                });
            }
            if handlers.iter().all(|handler| handler.type_info.is_some()) {
                this.unwind_further();
            }
            this.mark(end);
        });
    }
}
