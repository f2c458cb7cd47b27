//! What is computed while compiling, though it stands in running code.

use portico_eval::{Content, Piece, StaticObject};
use portico_il::{self as il, Qualifiers, VariableFlags};
use portico_layout::align_of;
use portico_lowered::*;

use crate::{Lowerer, messages};

impl Lowerer<'_> {
    fn constant_object(&mut self, object: &StaticObject, pos: portico_base::Pos) -> PlaceId {
        let (image, ty) = (self.image_of(&object.pieces, pos), self.ty(object.ty));
        let pieces = self.pieces(image);
        let global =
            self.private_constant(ty, self.out[ty].align.max(align_of(self.unit, object.ty)), pieces);
        self.plain_place(PlaceKind::Global(global), ty)
    }

    /// The value of a scalar or reference, or a read of any other object.
    pub(super) fn constant_value(&mut self, object: &StaticObject, pos: portico_base::Pos) -> ExprId {
        let ty = self.ty(object.ty);
        match &object.pieces[..] {
            [] => self.zero(ty),
            [Piece { content: Content::Value { value, .. }, .. }]
                if !self.is_object_type(object.ty)
                    && let Some(constant) = self.constant(value, ty) =>
            {
                constant
            }
            _ => {
                let place = self.constant_object(object, pos);
                self.load(place)
            }
        }
    }

    /// The result of a call of a `consteval` function; for a glvalue, a reference.
    pub(super) fn immediate_result(&mut self, call: il::ExprId) -> StaticObject {
        portico_eval::immediate_data(self.unit, call).unwrap_or_else(|| {
            let what = "a call of a 'consteval' function that is not constant within the default limits";
            self.error(messages::UNSUPPORTED, self.unit[call].pos, what);
            portico_eval::zero_data(self.unit, self.unit[call].ty)
        })
    }

    pub(super) fn immediate_value(&mut self, call: il::ExprId) -> ExprId {
        let result = self.immediate_result(call);
        self.constant_value(&result, self.unit[call].pos)
    }

    pub(super) fn immediate_object(&mut self, call: il::ExprId) -> PlaceId {
        let result = self.immediate_result(call);
        self.constant_object(&result, self.unit[call].pos)
    }

    /// The value of a local whose initialiser is manifestly constant-evaluated ([expr.const]/14). Running
    /// a call in it instead could give another value, or allocate.
    pub(super) fn local_constant(&mut self, id: il::VariableId) -> Option<ExprId> {
        let (unit, variable) = (self.unit, &self.unit[id]);
        let is_usable = variable.flags.contains(VariableFlags::CONSTEXPR)
            || self.is_reference(variable.ty)
            || unit.types.kind(variable.ty).is_integer()
                && unit.types.qualifiers(variable.ty) == Qualifiers::CONST;
        let is_call = |kind| {
            use il::ExprKind::*;
            matches!(
                kind,
                Call { .. } | MemberCall { .. } | MemberPointerCall { .. } | Construct { .. } | New(_)
            )
        };
        variable.init.filter(|&init| is_usable && self.contains(init, is_call))?;
        portico_eval::constant_initializer(unit, id, portico_eval::Limits::default()).ok()?;
        let [object] = &portico_eval::static_data(unit, id)?[..] else { return None };
        Some(self.constant_value(object, variable.pos))
    }

    /// The operand of `__builtin_bit_cast`, as an object of type `ty`.
    pub(super) fn reinterpreted(&mut self, operand: il::ExprId, ty: il::TypeId) -> PlaceId {
        let source = self.place(operand);
        let (address, ty) = (self.address(source), self.ty(ty));
        let Place { align, is_volatile, .. } = self.out[source];
        self.raw_place(PlaceKind::Deref(address), ty, align, is_volatile)
    }
}
