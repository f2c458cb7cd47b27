//! Conversions, arithmetic and comparisons. Each result has the value of its IL type, though C may have promoted it.

use portico_lowered::*;
use portico_target::{FloatFormat, IntKind};

use crate::Emitter;
use crate::types::{Integer, int_name};
use crate::value::{self, Value};

impl Emitter<'_> {
    /// The unsigned type in which an integer can be computed with no overflow, and no promotion.
    pub fn computing_kind(&mut self, ty: TypeId) -> IntKind {
        let kind = self.integer(ty).kind.to_unsigned();
        if kind.rank() < IntKind::Int.rank() { IntKind::UnsignedInt } else { kind }
    }

    /// The low bits of any integer, as a value of the type.
    pub fn wrapped(&mut self, value: &Value, integer: Integer) -> Value {
        let Integer { kind, bits, is_signed, spare } = integer;
        if spare == 0 {
            return value.cast(int_name(kind));
        }
        let unsigned = Integer { kind: kind.to_unsigned(), bits: bits + spare, is_signed: false, spare: 0 };
        let [mask, sign] = [(1 << bits) - 1, 1 << (bits - 1)].map(|raw| self.integer_constant(unsigned, raw));
        let low = value.cast(int_name(unsigned.kind)).infix("&", &mask);
        if is_signed { low.infix("^", &sign).infix("-", &sign) } else { low }.cast(int_name(kind))
    }

    pub fn vector(&mut self, ty: TypeId, lanes: &[Value]) -> Value {
        Value::stable(format!("({}){{{}}}", self.type_name(ty), value::list(lanes)))
            .timed(value::latest(lanes))
    }

    pub fn lane_by_lane(&mut self, ty: TypeId, mut lane: impl FnMut(&mut Self, u32) -> Value) -> Value {
        let TypeKind::Vector { count, .. } = self.module[ty].kind else { unreachable!("it has lanes") };
        let lanes: Vec<_> = (0..count).map(|index| lane(self, index)).collect();
        self.vector(ty, &lanes)
    }

    /// Applies `scalar` to the operands, or to each of their lanes. A scalar among vectors stands for itself.
    pub fn each_lane(
        &mut self,
        ty: TypeId,
        operands: Vec<(Value, TypeId)>,
        scalar: impl Fn(&mut Self, TypeId, Vec<Value>) -> Value,
    ) -> Value {
        let module = self.module;
        let TypeKind::Vector { element, .. } = module[ty].kind else {
            return scalar(self, ty, operands.into_iter().map(|it| it.0).collect());
        };
        let operands: Vec<_> = operands.into_iter().map(|(value, ty)| (self.pin(value, ty), ty)).collect();
        self.lane_by_lane(ty, |this, index| {
            let lane = |(value, ty): &(Value, TypeId)| match module[*ty].kind {
                TypeKind::Vector { .. } => value.suffixed(&format!("[{index}]")),
                _ => value.clone(),
            };
            scalar(this, element, operands.iter().map(lane).collect())
        })
    }

    pub fn complex_part(&self, whole: &Value, index: usize) -> Value {
        if self.is_c89() {
            whole.suffixed(&format!(".parts[{index}]"))
        } else {
            whole.prefixed(["__real__ ", "__imag__ "][index])
        }
    }

    /// `pointer + index * size`.
    pub fn offset(&mut self, pointer: &Value, index: &Value, size: u64, is_in_bounds: bool) -> Value {
        let (start, counter) = if is_in_bounds {
            ("char *", self.address_integer(true))
        } else {
            (self.address_integer(false), self.address_integer(false))
        };
        let distance = match index
            .text
            .parse::<i32>()
            .ok()
            .and_then(|count| i32::try_from(i128::from(count) * i128::from(size)).ok())
        {
            Some(0) => return pointer.clone(),
            Some(distance @ 1..) => Value::stable(distance.to_string()),
            _ if size == 1 => index.cast(counter),
            _ => index.cast(counter).with("*", size),
        };
        pointer.cast(start).infix("+", &distance).cast("void *")
    }

    pub fn convert(&mut self, value: Value, from: TypeId, to: TypeId) -> Value {
        let module = self.module;
        match (module[from].kind, module[to].kind) {
            _ if from == to => value,
            (_, TypeKind::Vector { .. }) => {
                let name = Value::stable(self.type_name(to));
                Value::function("__builtin_convertvector", &[value, name])
            }
            (_, TypeKind::Bool) => value.with("!=", 0),
            (TypeKind::Pointer, _) => {
                let integer = self.integer(to);
                let number = value.cast(self.address_integer(integer.is_signed));
                self.wrapped(&number, integer)
            }
            (_, TypeKind::Pointer) => value.cast(self.address_integer(false)).cast("void *"),
            (TypeKind::Int { .. } | TypeKind::Bool, TypeKind::Int { .. }) => {
                let integer = self.integer(to);
                self.wrapped(&value, integer)
            }
            _ => value.cast(&self.type_name(to)),
        }
    }

    pub fn reinterpret(&mut self, value: &Value, from: TypeId, to: TypeId) -> Value {
        let module = self.module;
        if let (TypeKind::Vector { .. }, TypeKind::Vector { .. }) = (module[from].kind, module[to].kind) {
            return value.cast(&self.type_name(to));
        }
        let members = [self.declare(from, "from"), self.declare(to, "to")];
        let both = self.temporary_of(&format!("union {{ {}; }}", members.join("; ")));
        self.line(format!("{both}.from = {value};"));
        let bits = both.suffixed(".to");
        match module[to].kind {
            TypeKind::Int { .. } if let integer @ Integer { spare: 1.., .. } = self.integer(to) => {
                self.wrapped(&bits, integer)
            }
            _ => bits,
        }
    }

    /// What `compute` gives, wrapped: it is given the operands as unsigned numbers.
    fn wrapping(&mut self, ty: TypeId, operands: &[&Value], compute: impl Fn(&[Value]) -> Value) -> Value {
        let module = self.module;
        let unsigned = match module[ty].kind {
            TypeKind::Vector { element, .. }
                if matches!(module[element].kind, TypeKind::Int { signed: true, .. }) =>
            {
                format!(
                    "{} __attribute__((vector_size({})))",
                    int_name(self.integer(element).kind.to_unsigned()),
                    module[ty].size
                )
            }
            TypeKind::Int { .. } if self.computing_kind(ty) != self.integer(ty).kind => {
                int_name(self.computing_kind(ty)).into()
            }
            _ => {
                let result = compute(&operands.iter().copied().cloned().collect::<Vec<_>>());
                return self.narrowed(result, ty);
            }
        };
        let result = compute(&operands.iter().map(|operand| operand.cast(&unsigned)).collect::<Vec<_>>());
        if matches!(module[ty].kind, TypeKind::Int { .. }) {
            let integer = self.integer(ty);
            self.wrapped(&result, integer)
        } else {
            result.cast(&self.type_name(ty))
        }
    }

    /// A result that C has computed in the type, or in a wider one.
    fn narrowed(&mut self, result: Value, ty: TypeId) -> Value {
        match self.module[ty].kind {
            TypeKind::Int { .. } => match self.integer(ty) {
                integer if integer.spare > 0 || integer.kind.rank() < IntKind::Int.rank() => {
                    self.wrapped(&result, integer)
                }
                _ => result,
            },
            TypeKind::Float(FloatFormat::Binary16) => result.cast("_Float16"),
            _ => result,
        }
    }

    pub fn negate(&mut self, value: &Value, ty: TypeId) -> Value {
        self.wrapping(ty, &[value], |it| it[0].prefixed("-"))
    }

    pub fn unary(&mut self, op: UnaryOp, operand: ExprId, ty: TypeId) -> Value {
        let is_part = matches!(op, UnaryOp::RealPart | UnaryOp::ImaginaryPart);
        let value = if is_part { self.value(operand) } else { self.last_value(operand) };
        match op {
            UnaryOp::Negate => self.negate(&value, ty),
            UnaryOp::NegateNoWrap => value.prefixed("-"),
            UnaryOp::Not if self.module[ty].kind == TypeKind::Bool => value.prefixed("!"),
            UnaryOp::Not => self.narrowed(value.prefixed("~"), ty),
            UnaryOp::RealPart => self.complex_part(&value, 0),
            UnaryOp::ImaginaryPart => self.complex_part(&value, 1),
        }
    }

    fn rotate(&mut self, value: Value, count: Value, ty: TypeId, is_left: bool) -> Value {
        let integer = self.integer(ty);
        let bits =
            self.wrapped(&value, Integer { kind: integer.kind.to_unsigned(), is_signed: false, ..integer });
        let (bits, width) = (bits.cast(int_name(self.computing_kind(ty))), integer.bits);
        let count = count.cast("unsigned").with("%", width);
        let rest = Value::stable(width.to_string()).infix("-", &count).with("%", width);
        let (up, down) = if is_left { (count, rest) } else { (rest, count) };
        self.wrapped(&bits.infix("<<", &up).infix("|", &bits.infix(">>", &down)), integer)
    }

    pub fn binary(&mut self, op: BinaryOp, left_id: ExprId, right_id: ExprId) -> Value {
        use BinaryOp::*;
        let module = self.module;
        let ([left, mut right], ty, right_type) =
            (self.pair(left_id, right_id), module[left_id].ty, module[right_id].ty);
        if matches!(op, ShiftLeft | ShiftRight) && matches!(module[ty].kind, TypeKind::Vector { .. }) {
            right = if module.scalar_bits(right_type).is_some() {
                right.cast("int")
            } else {
                self.convert(right, right_type, ty)
            };
        }
        let symbol = match op {
            Add | AddNoWrap => "+",
            Subtract | SubtractNoWrap => "-",
            Multiply | MultiplyNoWrap => "*",
            Divide | DivideExact => "/",
            Remainder => "%",
            And => "&",
            Or => "|",
            Xor => "^",
            ShiftRight => ">>",
            ShiftLeft if matches!(module[ty].kind, TypeKind::Vector { .. }) => "<<",
            ShiftLeft => return self.wrapping(ty, &[&left], |it| it[0].infix("<<", &right)),
            RotateLeft | RotateRight => {
                let operands = vec![(self.pin(left, ty), ty), (self.pin(right, right_type), right_type)];
                return self.each_lane(ty, operands, |this, ty, it| {
                    this.rotate(it[0].clone(), it[1].clone(), ty, op == RotateLeft)
                });
            }
        };
        if matches!(op, Add | Subtract | Multiply) {
            return self.wrapping(ty, &[&left, &right], |it| it[0].infix(symbol, &it[1]));
        }
        self.narrowed(left.infix(symbol, &right), ty)
    }

    pub fn compare(&mut self, comparison: Comparison, left: ExprId, right: ExprId, ty: TypeId) -> Value {
        let (module, operand_type) = (self.module, self.module[left].ty);
        let mut operands = self.pair(left, right);
        let symbol = match comparison {
            Comparison::Equal => "==",
            Comparison::NotEqual => "!=",
            Comparison::Less => "<",
            Comparison::LessEqual => "<=",
            Comparison::Greater => ">",
            Comparison::GreaterEqual => ">=",
            Comparison::LessOrGreater | Comparison::Unordered => "",
        };
        // C orders only pointers into one object.
        if module[operand_type].kind == TypeKind::Pointer && !matches!(symbol, "==" | "!=") {
            operands = operands.map(|pointer| pointer.cast(self.address_integer(false)));
        }
        let result = if symbol.is_empty() {
            // These use only the comparisons that a NaN does not trap.
            let [left, right] = operands.map(|operand| self.pin(operand, operand_type));
            match comparison {
                Comparison::Unordered => left.infix("!=", &left).infix("|", &right.infix("!=", &right)),
                _ => left
                    .infix("!=", &right)
                    .infix("&", &left.infix("==", &left))
                    .infix("&", &right.infix("==", &right)),
            }
        } else {
            operands[0].infix(symbol, &operands[1])
        };
        if module[ty].kind == TypeKind::Bool { result } else { result.cast(&self.type_name(ty)) }
    }

    pub fn overflow(&mut self, op: BinaryOp, operands: [ExprId; 2], place: PlaceId, ty: TypeId) -> Value {
        self.require_gnu("arithmetic that checks for overflow");
        let (module, mut all) = (self.module, operands.to_vec());
        self.add_place_operands(place, &mut all);
        let mut values = self.values(&all).into_iter();
        let numbers = operands.map(|id| {
            values.next().expect("it was evaluated").cast(int_name(self.integer(module[id].ty).kind))
        });
        let (object, integer) = (self.object(place, &mut values), self.integer(module[place].ty));
        let name = match op {
            BinaryOp::Add => "__builtin_add_overflow",
            BinaryOp::Subtract => "__builtin_sub_overflow",
            _ => "__builtin_mul_overflow",
        };
        let whole = self.temporary_of(int_name(integer.kind));
        let [left, right] = numbers;
        let is_lost = self.copy(&Value::stable(name).call(&[left, right, whole.prefixed("&")]), ty);
        let result = self.wrapped(&whole, integer);
        self.write(&object, &result, module[place].ty);
        if integer.spare == 0 { is_lost } else { is_lost.infix("||", &result.infix("!=", &whole)) }
    }
}
