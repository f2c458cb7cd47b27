//! The formats of `printf` and `scanf` (C23 7.23.6.1 and 7.23.6.2), with the additions of POSIX and glibc.

use std::collections::BTreeSet;

use portico_target::{FloatKind, IntKind};

use crate::is_named;
use crate::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Family {
    Print,
    Scan,
}

/// Which arguments are the format and the first value, counted from 1. With a `va_list` the second is 0.
type Places = (Family, usize, usize);

const LIBRARY: &[(&str, Places)] = &[
    ("printf", (Family::Print, 1, 2)),
    ("fprintf", (Family::Print, 2, 3)),
    ("sprintf", (Family::Print, 2, 3)),
    ("snprintf", (Family::Print, 3, 4)),
    ("vprintf", (Family::Print, 1, 0)),
    ("vfprintf", (Family::Print, 2, 0)),
    ("vsprintf", (Family::Print, 2, 0)),
    ("vsnprintf", (Family::Print, 3, 0)),
    ("__printf_chk", (Family::Print, 2, 3)),
    ("__fprintf_chk", (Family::Print, 3, 4)),
    ("__sprintf_chk", (Family::Print, 4, 5)),
    ("__snprintf_chk", (Family::Print, 5, 6)),
    ("scanf", (Family::Scan, 1, 2)),
    ("fscanf", (Family::Scan, 2, 3)),
    ("sscanf", (Family::Scan, 2, 3)),
    ("vscanf", (Family::Scan, 1, 0)),
    ("vfscanf", (Family::Scan, 2, 0)),
    ("vsscanf", (Family::Scan, 2, 0)),
];

#[derive(Clone, Copy)]
enum Scalar {
    /// Of either sign.
    Integer(IntKind),
    Float(FloatKind),
    AnyPointer,
}

#[derive(Clone, Copy)]
enum Wanted {
    Value(Scalar),
    ReadFrom(IntKind),
    WrittenTo(Scalar),
}

enum Step {
    Takes(Wanted),
    TakesNothing,
    Invalid,
    /// Of types that are not checked, so the rest is not either.
    Unknown,
}

struct Reader<'a> {
    rest: &'a [u8],
    next_argument: usize,
    /// What the conversion that is being read needs, by argument.
    needs: Vec<(usize, Wanted)>,
}

impl Reader<'_> {
    fn eat(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text.as_bytes()).map(|rest| self.rest = rest).is_some()
    }

    fn skip(&mut self, set: &[u8]) {
        self.rest = &self.rest[self.rest.iter().take_while(|byte| set.contains(byte)).count()..];
    }

    /// Reads any `N$`.
    fn position(&mut self) -> Option<usize> {
        let digits = self.rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let rest = self.rest[digits..].strip_prefix(b"$")?;
        let number = str::from_utf8(&self.rest[..digits]).ok()?.parse::<usize>().ok()?.checked_sub(1)?;
        self.rest = rest;
        Some(number)
    }

    fn need(&mut self, position: Option<usize>, wanted: Wanted) {
        self.needs.push((position.unwrap_or(self.next_argument), wanted));
        self.next_argument += usize::from(position.is_none());
    }

    fn width(&mut self) {
        if self.eat("*") {
            let position = self.position();
            self.need(position, Wanted::Value(Scalar::Integer(IntKind::Int)));
        }
        self.skip(b"0123456789");
    }

    /// Reads what follows a `%`.
    fn conversion(&mut self, unit: &Unit, family: Family) -> Step {
        let position = self.position();
        let (mut is_suppressed, mut allocates) = (false, false);
        if family == Family::Print {
            self.skip(b"-+ #0'I");
            self.width();
            if self.eat(".") {
                self.width();
            }
        } else {
            self.skip(b"'I");
            is_suppressed = self.eat("*");
            self.skip(b"'I0123456789");
            allocates = self.eat("m");
        }
        let length =
            ["hh", "h", "ll", "l", "q", "L", "j", "z", "Z", "t"].into_iter().find(|length| self.eat(length));
        let Some((&letter, rest)) = self.rest.split_first() else { return Step::Invalid };
        self.rest = rest;
        if letter == b'[' && family == Family::Scan {
            self.eat("^");
            self.eat("]");
            let Some(end) = self.rest.iter().position(|&byte| byte == b']') else { return Step::Invalid };
            self.rest = &self.rest[end + 1..];
        }
        let step = match meaning(unit, family, length.unwrap_or_default(), letter) {
            Step::Takes(_) if is_suppressed => Step::TakesNothing,
            Step::Takes(_) if allocates => Step::Takes(Wanted::WrittenTo(Scalar::AnyPointer)),
            step => step,
        };
        if let Step::Takes(wanted) = step {
            self.need(position, wanted);
        }
        step
    }
}

fn meaning(unit: &Unit, family: Family, length: &str, letter: u8) -> Step {
    use {IntKind::*, Scalar::*, Wanted::*};
    let (target, prints) = (&unit.target, family == Family::Print);
    let integer = match length {
        "hh" => SignedChar,
        "h" => Short,
        "l" => Long,
        "ll" | "q" | "L" => LongLong,
        "j" => target.intmax_type,
        "z" | "Z" => target.size_type,
        "t" => target.ptrdiff_type,
        _ => Int,
    };
    let passed = |scalar| if prints { Value(scalar) } else { WrittenTo(scalar) };
    Step::Takes(match (letter, length) {
        (b'%', "") => return Step::TakesNothing,
        (b'm', "") if prints => return Step::TakesNothing,
        (b'H' | b'D' | b'w', "") => return Step::Unknown,
        (b'n', _) => WrittenTo(Integer(integer)),
        (b'd' | b'i' | b'o' | b'u' | b'x' | b'X' | b'b' | b'B', "hh" | "h") if prints => Value(Integer(Int)),
        (b'd' | b'i' | b'o' | b'u' | b'x' | b'X' | b'b' | b'B', _) => passed(Integer(integer)),
        (b'a' | b'A' | b'e' | b'E' | b'f' | b'F' | b'g' | b'G', _) => passed(Float(match length {
            "" if !prints => FloatKind::Float,
            "" | "l" => FloatKind::Double,
            "L" | "ll" | "q" => FloatKind::LongDouble,
            _ => return Step::Invalid,
        })),
        (b'p', "") => passed(AnyPointer),
        (b'c', "") if prints => Value(Integer(Int)),
        (b'c', "l") | (b'C', "") if prints => Value(Integer(target.wint_type)),
        (b's', "") if prints => ReadFrom(Char),
        (b's', "l") | (b'S', "") if prints => ReadFrom(target.wchar_type),
        (b'c' | b's' | b'[', "") if !prints => WrittenTo(Integer(Char)),
        (b'c' | b's' | b'[', "l") | (b'C' | b'S', "") if !prints => WrittenTo(Integer(target.wchar_type)),
        _ => return Step::Invalid,
    })
}

fn fits(unit: &Unit, ty: TypeId, scalar: Scalar) -> bool {
    match (unit.types.kind(ty), scalar) {
        (TypeKind::Enum(id), _) => fits(unit, unit[id].underlying, scalar),
        (TypeKind::Character(kind), _) => fits(unit, TypeId::int(unit.character_underlying(kind)), scalar),
        (TypeKind::Int(kind), Scalar::Integer(wanted)) => kind.rank() == wanted.rank(),
        (TypeKind::Float(kind), Scalar::Float(wanted)) => kind == wanted,
        (TypeKind::Pointer(_) | TypeKind::NullPtr, Scalar::AnyPointer) => true,
        _ => false,
    }
}

fn is_suitable(unit: &Unit, ty: TypeId, wanted: Wanted) -> bool {
    let pointee = unit.types.pointee(ty);
    let points_to =
        |scalar| pointee.is_some_and(|it| unit.types.kind(it).is_void() || fits(unit, it, scalar));
    match wanted {
        Wanted::Value(scalar) => fits(unit, ty, scalar),
        Wanted::ReadFrom(kind) => points_to(Scalar::Integer(kind)),
        Wanted::WrittenTo(scalar) => {
            points_to(scalar)
                && !pointee.is_some_and(|it| unit.types.qualifiers(it).contains(Qualifiers::CONST))
        }
    }
}

fn description(unit: &Unit, wanted: Wanted) -> String {
    let name = |scalar| match scalar {
        Scalar::Integer(kind) => unit.type_text(TypeId::int(kind)) + " ",
        Scalar::Float(kind) => unit.type_text(TypeId::float(kind)) + " ",
        Scalar::AnyPointer => "void *".into(),
    };
    match wanted {
        Wanted::Value(scalar) => format!("'{}'", name(scalar).trim_end()),
        Wanted::ReadFrom(kind) => format!("'const {}*'", name(Scalar::Integer(kind))),
        Wanted::WrittenTo(scalar) => format!("'{}*'", name(scalar)),
    }
}

impl<'a> Linter<'a> {
    fn attributes_of(&self, function: FunctionId, name: &str) -> impl Iterator<Item = &[AttributeArgument]> {
        let unit = self.unit;
        std::iter::successors(unit[function].latest, |&decl| unit[decl].previous)
            .flat_map(|decl| {
                [Some(unit[decl].attributes), unit[decl].specifiers.map(|id| unit[id].attributes)]
            })
            .flat_map(|list| list.map_or(&[][..], |list| &unit[list]))
            .filter(move |attribute| is_named(unit, attribute, name))
            .map(|attribute| &unit[attribute.arguments])
    }

    fn number(&self, argument: &AttributeArgument) -> Option<usize> {
        let AttributeArgument::Expr(expr) = *argument else { return None };
        crate::values::constant(self.unit, expr)?.try_into().ok()
    }

    fn places(&self, id: FunctionId) -> Option<Places> {
        let (unit, function) = (self.unit, &self.unit[id]);
        if let Some([AttributeArgument::Identifier(family), format, first]) =
            self.attributes_of(id, "format").next()
        {
            let family = match unit.text(*family).trim_matches('_') {
                "printf" | "gnu_printf" => Family::Print,
                "scanf" | "gnu_scanf" => Family::Scan,
                _ => return None,
            };
            return Some((family, self.number(format)?, self.number(first)?));
        }
        let is_library = function.linkage == Linkage::External
            && (!self.is_cxx || function.method.is_none() || function.properties.is(Marks::EXTERN_C))
            && unit.compilation.dialect.has(portico_base::Feature::LibraryBuiltins);
        let name = unit.text(function.name);
        let plain = name.strip_prefix("__builtin_").or(is_library.then_some(&name))?;
        LIBRARY.iter().find(|row| row.0 == plain).map(|row| row.1)
    }

    /// The literals that `format` may be; false if it may be something else.
    fn literals(&self, format: ExprId, found: &mut Vec<ExprId>) -> bool {
        let (unit, mut pending, mut is_whole) = (self.unit, vec![format], true);
        while let Some(expr) = pending.pop().map(|expr| unit.as_written(expr)) {
            match unit[expr].kind {
                ExprKind::String(_) => found.push(expr),
                ExprKind::Conditional { then, otherwise, .. } => pending.extend([then, otherwise]),
                ExprKind::Variable(id)
                    if unit.types.qualifiers(unit[id].ty).contains(Qualifiers::CONST)
                        && unit[id].kind == VariableKind::Ordinary
                        && unit[id].init.is_some_and(|init| unit.narrow_string(init).is_some()) =>
                {
                    pending.extend(unit[id].init);
                }
                ExprKind::Call { callee, arguments }
                    if let Some(id) = unit.called_function(callee)
                        && self.attributes_of(id, "format_arg").next().is_some() =>
                {
                    // `ngettext` has two.
                    let places = self.attributes_of(id, "format_arg").flatten();
                    let places: BTreeSet<_> =
                        places.filter_map(|place| self.number(place)?.checked_sub(1)).collect();
                    pending.extend(places.into_iter().filter_map(|place| unit[arguments].get(place)));
                }
                _ => is_whole = false,
            }
        }
        is_whole
    }

    /// `first_place` is the number that attributes give the first of `arguments`.
    pub(crate) fn check_format(&mut self, function: FunctionId, arguments: &[ExprId], first_place: usize) {
        let Some((family, format, first)) = self.places(function) else { return };
        let Some(&format) = format.checked_sub(first_place).and_then(|index| arguments.get(index)) else {
            return;
        };
        let values = first.checked_sub(first_place).and_then(|index| arguments.get(index..));
        let (pos, mut literals) = (self.unit.start_of(format), Vec::new());
        let is_whole = self.literals(format, &mut literals);
        if !is_whole && values.is_some_and(<[_]>::is_empty) {
            self.warn(d::FORMAT_FROM_DATA, pos, &[]);
        }
        let used = literals.iter().map(|&literal| self.check_literal(literal, pos, family, values)).max();
        if let Some(&extra) =
            values.zip(used).and_then(|(values, used)| values.get(used)).filter(|_| is_whole)
        {
            self.warn(d::FORMAT_EXTRA_ARGUMENT, self.unit.start_of(extra), &[]);
        }
    }

    /// Gives how many arguments it may use.
    fn check_literal(
        &mut self,
        literal: ExprId,
        pos: Pos,
        family: Family,
        values: Option<&[ExprId]>,
    ) -> usize {
        let unit = self.unit;
        let Some(mut text) = unit.narrow_string(literal) else { return usize::MAX };
        if let Some(end) = text.iter().position(|&byte| byte == 0) {
            self.warn(d::FORMAT_WITH_NUL, pos, &[]);
            text = &text[..end];
        }
        let (mut reader, mut used) = (Reader { rest: text, next_argument: 0, needs: Vec::new() }, 0);
        while let Some(start) = reader.rest.iter().position(|&byte| byte == b'%') {
            let from = &reader.rest[start..];
            reader.rest = &from[1..];
            let step = reader.conversion(unit, family);
            let spelling = from[..from.len() - reader.rest.len()].escape_ascii().to_string();
            if let Step::Invalid = step {
                self.warn(d::FORMAT_INVALID, pos, std::slice::from_ref(&spelling));
            }
            if let Step::Invalid | Step::Unknown = step {
                return usize::MAX;
            }
            for (index, wanted) in reader.needs.drain(..) {
                used = used.max(index + 1);
                match values.map(|values| values.get(index)) {
                    Some(None) => self.warn(d::FORMAT_ARGUMENT_MISSING, pos, std::slice::from_ref(&spelling)),
                    Some(Some(&value)) if !is_suitable(unit, unit[value].ty, wanted) => {
                        let arguments =
                            [spelling.clone(), description(unit, wanted), self.type_name(unit[value].ty)];
                        self.warn(d::FORMAT_TYPE, unit.start_of(value), &arguments);
                    }
                    _ => {}
                }
            }
        }
        used
    }
}
