//! What stands in for a builtin where the dialect, or GCC, has none.

use std::fmt::Write;

use portico_lowered::{Intrinsic, TypeId, TypeKind};
use portico_target::{ByteOrder, FloatFormat};

use crate::Emitter;
use crate::types::{int_name, joined};
use crate::value::{Timing, Value};

const MOVE: &str = "static void NAME(void *to, const void *from, SIZE count) {
  unsigned char *target = to;
  const unsigned char *source = from;
  if ((SIZE)to <= (SIZE)from) while (count--) *target++ = *source++;
  else while (count--) target[count] = source[count];
}
";

const FILL: &str = "static void NAME(void *to, int byte, SIZE count) {
  unsigned char *target = to;
  while (count--) *target++ = (unsigned char)byte;
}
";

/// Each block starts with the address of the one before it.
const ALLOCATE: &str = "static void *NAME(void **list, SIZE count) {
  void **block = count + sizeof(void *) < count ? 0 : MALLOC(count + sizeof(void *));
  if (!block) ABORT();
  *block = *list;
  *list = block;
  return block + 1;
}
";

const RELEASE: &str = "static void NAME(void **list, void *kept) {
  while (*list && *list != kept) {
    void **block = *list;
    *list = *block;
    FREE(block);
  }
}
";

impl Emitter<'_> {
    /// A function of the C library, which the program may declare too.
    pub fn library_function(&mut self, name: &'static str, result: &str, parameters: &str) -> Value {
        let module = self.module;
        let declared = module
            .names
            .find(name.as_bytes())
            .and_then(|name| module.globals.iter().find(|(_, global)| global.name == name));
        if let Some((id, global)) = declared {
            if module.function(id).is_none() || global.linkage == portico_lowered::Linkage::Internal {
                self.refuse(format!("a program that has its own meaning for '{name}'"));
            }
            return Value::stable(self.callee(id)).cast(&joined(result, &format!("(*)({parameters})")));
        }
        if self.support_name(name).1 {
            _ = writeln!(self.file.declarations, "{}({parameters});", joined(result, name));
        }
        Value::stable(name)
    }

    fn routine(&mut self, name: &'static str, template: &str) -> Value {
        let (name, is_new) = self.support_name(name);
        if is_new {
            let size = self.address_integer(false);
            let mut text = template.replace("SIZE", size);
            for (word, name, result, parameters) in [
                ("MALLOC", "malloc", "void *", size),
                ("FREE", "free", "void", "void *"),
                ("ABORT", "abort", "void", "void"),
            ] {
                if template.contains(word) {
                    text = text
                        .replace(word, &self.library_function(name, result, parameters).suffixed("").text);
                }
            }
            self.file.support += &text.replace("NAME", &name);
        }
        Value::stable(name)
    }

    pub fn move_bytes(&mut self, to: &Value, from: &Value, count: &Value) -> Value {
        let function =
            if self.is_c89() { self.routine("move", MOVE) } else { Value::stable("__builtin_memmove") };
        function.call(&[to.clone(), from.clone(), count.clone()])
    }

    pub fn fill_bytes(&mut self, to: &Value, byte: &Value, count: &Value) -> Value {
        let function =
            if self.is_c89() { self.routine("fill", FILL) } else { Value::stable("__builtin_memset") };
        function.call(&[to.clone(), byte.clone(), count.clone()])
    }

    fn allocation_list(&self) -> Value {
        Value::stable(self.frame.allocations.clone().expect("the survey has seen an allocation"))
            .prefixed("&")
    }

    pub fn allocate_on_heap(&mut self, size: Value) -> Value {
        self.routine("allocate", ALLOCATE).call(&[self.allocation_list(), size])
    }

    /// Frees the blocks that are newer than `kept`.
    pub fn release_allocations(&mut self, kept: &Value) -> Value {
        self.routine("release", RELEASE).call(&[self.allocation_list(), kept.clone()])
    }

    pub fn free_allocations(&mut self) {
        if self.frame.allocations.is_some() {
            let call = self.release_allocations(&Value::stable("0"));
            self.run(call);
        }
    }

    pub fn count_bits_in_a_loop(&mut self, which: Intrinsic, bits: &Value, ty: TypeId) -> Value {
        let kind = int_name(self.computing_kind(ty));
        let (rest, count) = (self.temporary_of(kind), self.temporary_of("int"));
        let (start, condition, step) = match which {
            Intrinsic::CountLeadingZeros => (self.integer(ty).bits, rest.text.clone(), format!("{count}--")),
            Intrinsic::CountTrailingZeros => (0, format!("{rest} && !({rest} & 1)"), format!("{count}++")),
            _ => (0, rest.text.clone(), format!("{count} += (int)({rest} & 1)")),
        };
        self.line(format!("for ({rest} = {bits}, {count} = {start}; {condition}; {rest} >>= 1) {step};"));
        count
    }

    /// Reverses the order of the groups of `group` bits.
    pub fn reverse_in_a_loop(&mut self, value: &Value, ty: TypeId, group: u32) -> Value {
        let (kind, integer, bits) =
            (int_name(self.computing_kind(ty)), self.integer(ty), self.bits_of(value, ty));
        let [rest, result, count] = [kind, kind, "int"].map(|ty| self.temporary_of(ty));
        let (rounds, mask) = (integer.bits / group, (1 << group) - 1);
        self.line(format!(
            "for ({rest} = {bits}, {result} = 0, {count} = {rounds}; {count}--; {rest} >>= {group})"
        ));
        self.indented(|this| this.line(format!("{result} = {result} << {group} | ({rest} & {mask});")));
        self.wrapped(&result, integer)
    }

    /// The byte of a float that is `place` bytes below its most significant one.
    fn byte_from_top(&self, number: &Value, format: FloatFormat, place: u32) -> Value {
        let index = if self.module.target.byte_order == ByteOrder::Little {
            format.bits() / 8 - 1 - place
        } else {
            place
        };
        number.prefixed("&").cast("unsigned char *").suffixed(&format!("[{index}]"))
    }

    pub fn classify_by_bits(&mut self, which: Intrinsic, value: &Value, ty: TypeId) -> Value {
        let TypeKind::Float(format) = self.module[ty].kind else { unreachable!("it is floating") };
        let number = self.copy(value, ty);
        let top = self
            .byte_from_top(&number, format, 0)
            .cast("unsigned")
            .with("<<", 8)
            .infix("|", &self.byte_from_top(&number, format, 1));
        let mask = match format {
            FloatFormat::Binary16 => "0x7c00",
            FloatFormat::Binary32 => "0x7f80",
            FloatFormat::Binary64 => "0x7ff0",
            FloatFormat::X87Extended | FloatFormat::Binary128 => "0x7fff",
        };
        let exponent = top.with("&", mask);
        match which {
            Intrinsic::SignBit => top.with(">>", 15).cast("int"),
            Intrinsic::IsNan => number.infix("!=", &number),
            Intrinsic::IsInfinite => exponent.with("==", mask).infix("&&", &number.infix("==", &number)),
            Intrinsic::IsFinite => exponent.with("!=", mask),
            Intrinsic::IsNormal => exponent.with("!=", mask).infix("&&", &exponent.with("!=", 0)),
            _ => exponent.with("==", 0).infix("&&", &number.with("!=", 0)),
        }
    }

    /// The program's source named a function of the library for each of these, or else a builtin for one.
    pub fn library_math(&mut self, name: &'static str, ty: TypeId, operands: &[Value]) -> Value {
        const NAMES: [[&str; 3]; 10] = [
            ["sqrt", "sqrtf", "sqrtl"],
            ["fma", "fmaf", "fmal"],
            ["fmin", "fminf", "fminl"],
            ["fmax", "fmaxf", "fmaxl"],
            ["floor", "floorf", "floorl"],
            ["ceil", "ceilf", "ceill"],
            ["trunc", "truncf", "truncl"],
            ["round", "roundf", "roundl"],
            ["rint", "rintf", "rintl"],
            ["nearbyint", "nearbyintf", "nearbyintl"],
        ];
        let (TypeKind::Float(format), type_name) = (self.module[ty].kind, self.type_name(ty)) else {
            unreachable!("it is floating")
        };
        let Some(names) = NAMES.iter().find(|names| names[0] == name) else {
            // `fabs` and `copysign` change one bit.
            let result = self.copy(&operands[0], ty);
            let top = self.byte_from_top(&result, format, 0);
            self.line(format!("{top} &= 0x7f;"));
            if let Some(source) = operands.get(1) {
                let source = self.copy(source, ty);
                self.line(format!("{top} |= {};", self.byte_from_top(&source, format, 0).with("&", "0x80")));
            }
            return result;
        };
        let name = names[["double", "float"].iter().position(|it| *it == type_name).unwrap_or(2)];
        let parameters = vec![type_name.as_str(); operands.len()].join(", ");
        self.library_function(name, &type_name, &parameters).call(operands).timed(Timing::Acts)
    }
}
