//! The initial values of static variables.

use std::fmt::Write;
use std::ops::Range;

use portico_base::with_stack;
use portico_lowered::{GlobalKind, Module, Piece, PieceKind, TypeId, TypeKind, Variable};
use portico_target::ByteOrder;

use crate::Emitter;
use crate::names::string_literal;
use crate::types::int_name;
use crate::value::Value;

/// The least that a C89 compiler must take in one literal is 509 characters.
const LONGEST_C89_STRING: usize = 500;

/// A typed initialiser writes out the zeros between values. Past this many for each byte of data, it is not used.
const MOST_ITEMS_PER_BYTE: u64 = 64;

/// How a variable is declared and defined.
pub struct Contents {
    /// If its initial value cannot be written in its own type: a union of an image of it, and that `object`.
    pub image: Option<String>,
    pub initializer: Option<String>,
}

struct Data<'a> {
    module: &'a Module,
    pieces: &'a [Piece],
    items_left: u64,
}

impl<'a> Data<'a> {
    fn within(&self, range: &Range<u64>) -> &'a [Piece] {
        let first = self
            .pieces
            .partition_point(|piece| piece.offset + self.module.piece_size(piece.kind) <= range.start);
        let rest = &self.pieces[first..];
        &rest[..if range.is_empty() { 0 } else { rest.partition_point(|piece| piece.offset < range.end) }]
    }

    /// The part of a piece of bytes that is in the range, and where that starts.
    fn clipped(&self, piece: &Piece, range: &Range<u64>) -> Option<(u64, &'a [u8])> {
        let PieceKind::Bytes(bytes) = piece.kind else { return None };
        let (start, end) = (range.start.max(piece.offset), range.end.min(piece.offset + bytes.len() as u64));
        Some((start, &self.module[bytes][(start - piece.offset) as usize..(end - piece.offset) as usize]))
    }

    /// Where the zeros start that the range ends with.
    fn end_of_values(&self, range: Range<u64>) -> u64 {
        let end = |piece: &Piece| match self.clipped(piece, &range) {
            Some((start, bytes)) => {
                bytes.iter().rposition(|&byte| byte != 0).map(|last| start + last as u64 + 1)
            }
            None => Some(range.end.min(piece.offset + self.module.piece_size(piece.kind))),
        };
        self.within(&range).iter().rev().find_map(end).unwrap_or(range.start)
    }

    /// `None` if there is an address among them.
    fn bytes(&self, range: Range<u64>) -> Option<Vec<u8>> {
        let mut all = vec![0; (range.end - range.start) as usize];
        for piece in self.within(&range) {
            let (start, bytes) = self.clipped(piece, &range)?;
            all[(start - range.start) as usize..][..bytes.len()].copy_from_slice(bytes);
        }
        Some(all)
    }

    fn number(&self, range: Range<u64>) -> Option<u128> {
        let mut bytes = self.bytes(range)?;
        if self.module.target.byte_order == ByteOrder::Little {
            bytes.reverse();
        }
        Some(bytes.into_iter().fold(0, |number, byte| number << 8 | u128::from(byte)))
    }
}

fn braced(items: &[String]) -> String {
    const WIDTH: usize = 100;
    let (mut text, mut column) = (String::from("{"), 0);
    for (index, item) in items.iter().enumerate() {
        if column + item.len() > WIDTH && index > 0 {
            (text, column) = (text + ",\n    ", 0);
        } else if index > 0 {
            text += ", ";
        }
        text += item;
        column += item.len() + 2;
    }
    text + "}"
}

impl Emitter<'_> {
    fn is_code(&self, piece: PieceKind) -> bool {
        matches!(piece, PieceKind::Address { global, .. } if !matches!(self.aliased(global).kind, GlobalKind::Variable(_)))
    }

    /// The declaration of a member that can hold a piece that is not bytes, and its value.
    fn relocation(&mut self, piece: PieceKind, member: &str) -> (String, String) {
        let (base, addend) = match piece {
            PieceKind::Address { global, addend: 0 } if self.is_c89() && self.is_code(piece) => {
                return (
                    format!("void (*{member})(void)"),
                    format!("(void (*)(void)){}", self.symbol(global)),
                );
            }
            PieceKind::Address { global, addend } => (self.global_address(global), addend),
            PieceKind::LabelAddress { label, addend } => (self.label_address(label), addend),
            PieceKind::LabelDifference { left, right, addend, size } => {
                // GCC 12 would write the constant with the wrong sign.
                if addend != 0 {
                    self.refuse("a difference of labels plus a constant, as static data");
                }
                let ([left, right], ty) = (
                    [left, right].map(|label| self.label_address(label)),
                    self.int_of_size(size.into(), true),
                );
                return (format!("{} {member}", int_name(ty)), left.infix("-", &right).text);
            }
            PieceKind::Bytes(_) => unreachable!("bytes need no relocation"),
        };
        let address = if addend == 0 { base } else { base.cast("char *").with("+", addend) };
        (format!("void *{member}"), address.text)
    }

    /// `None` where the data is not values of the type.
    fn typed_initializer(&mut self, data: &mut Data, ty: TypeId, offset: u64) -> Option<String> {
        let module = self.module;
        let (kind, range) = (module[ty].kind, offset..offset + module[ty].size);
        let end = data.end_of_values(range.clone());
        data.items_left = data.items_left.checked_sub(1)?;
        if end == offset {
            return Some(if module.scalar_bits(ty).is_some() { "0" } else { "{0}" }.into());
        }
        match (kind, data.within(&range)) {
            (TypeKind::Pointer, &[Piece { offset: at, kind }])
                if at == offset
                    && !matches!(kind, PieceKind::Bytes(_) | PieceKind::LabelDifference { .. }) =>
            {
                (!(self.is_c89() && self.is_code(kind))).then(|| self.relocation(kind, "").1)
            }
            (TypeKind::Float(format), _) => Some(self.float_literal(ty, format, data.number(range)?)?.text),
            (TypeKind::Bool | TypeKind::Int { .. } | TypeKind::Pointer, _) => {
                let (raw, integer) = (data.number(range)?, self.integer(ty));
                let whole = crate::types::Integer { bits: integer.bits + integer.spare, spare: 0, ..integer };
                let number = self.integer_constant(whole, raw);
                match kind {
                    TypeKind::Bool if raw > 1 => None,
                    TypeKind::Pointer => Some(Value::cast(&number, "void *").text),
                    _ => Some(number.text),
                }
            }
            (TypeKind::Array { element, .. }, _) => {
                let size = module[element].size;
                let count = (end - offset).div_ceil(size);
                let is_text = matches!(module[element].kind, TypeKind::Int { bits: 8, .. });
                if is_text && !(self.is_c89() && count > LONGEST_C89_STRING as u64) {
                    data.items_left = data.items_left.checked_sub(count)?;
                    return Some(string_literal(&data.bytes(offset..end)?));
                }
                let items = (0..count)
                    .map(|index| with_stack(|| self.typed_initializer(data, element, offset + index * size)));
                Some(braced(&items.collect::<Option<Vec<_>>>()?))
            }
            (TypeKind::Record(_), _) if self.layout(ty).is_plain => {
                let (mut items, mut next) = (Vec::new(), offset);
                for field in module.fields_of(ty).iter().take_while(|field| offset + field.offset < end) {
                    let start = offset + field.offset;
                    (data.end_of_values(next..start) == next).then_some(())?;
                    items.push(with_stack(|| self.typed_initializer(data, field.ty, start))?);
                    next = start + module[field.ty].size;
                }
                (next >= end).then(|| braced(&items))
            }
            _ => None,
        }
    }

    /// A structure of arrays of bytes and of addresses.
    fn image(&mut self, variable: &Variable, pieces: &[Piece]) -> Contents {
        let module = self.module;
        let (mut members, mut items) = (String::new(), Vec::new());
        let mut add = |declaration: String, item: String| {
            _ = writeln!(members, "        {};", declaration.replace('@', &format!("part{}", items.len())));
            items.push(item);
        };
        let longest = if self.is_c89() { LONGEST_C89_STRING } else { usize::MAX };
        let (mut next, mut is_packed) = (0, false);
        for piece in pieces {
            if piece.offset > next {
                add(format!("unsigned char @[{}]", piece.offset - next), "\"\"".into());
            }
            let size = module.piece_size(piece.kind);
            if let PieceKind::Bytes(bytes) = piece.kind {
                module[bytes]
                    .chunks(longest)
                    .for_each(|run| add(format!("unsigned char @[{}]", run.len()), string_literal(run)));
            } else {
                let align = size.min(module.target.pointer.align.into());
                is_packed |= !piece.offset.is_multiple_of(align) || u64::from(variable.align) < align;
                let (declaration, item) = self.relocation(piece.kind, "@");
                add(declaration, item);
            }
            next = piece.offset + size;
        }
        if variable.size > next {
            add(format!("unsigned char @[{}]", variable.size - next), "\"\"".into());
        }
        if is_packed {
            self.require_gnu("an address at a misaligned place in static data");
        }
        let (name, packing) =
            (self.names.generated("image"), if is_packed { " __attribute__((packed))" } else { "" });
        let object = if module[variable.ty].kind == TypeKind::Void {
            "char object".into()
        } else {
            self.declare(variable.ty, "object")
        };
        _ = writeln!(
            self.file.types,
            "\nunion {name} {{\n    struct{packing} {{\n{members}    }} image;\n    {object};\n}};"
        );
        Contents {
            image: Some(format!("union {name}")),
            initializer: Some(format!("{{{}}}", braced(&items))),
        }
    }

    pub fn new_contents(&mut self, variable: &Variable) -> Contents {
        let module = self.module;
        let Some(pieces) = variable.data.as_ref().filter(|_| variable.size > 0) else {
            return Contents { image: None, initializer: None };
        };
        let size: u64 = pieces.iter().map(|piece| module.piece_size(piece.kind)).sum();
        let mut data = Data { module, pieces, items_left: (size + 1) * MOST_ITEMS_PER_BYTE };
        let is_whole = variable.size == module[variable.ty].size;
        match is_whole.then(|| self.typed_initializer(&mut data, variable.ty, 0)).flatten() {
            None => self.image(variable, pieces),
            initializer => Contents { image: None, initializer },
        }
    }
}
