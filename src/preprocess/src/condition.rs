//! The expression of a `#if` (C23 6.10.2), in `intmax_t` and `uintmax_t`.

use portico_base::{Compilation, DiagnosticKind, Feature, Pos, Token, TokenKind, with_stack};

use crate::literal::{self, Encoding, IntegerValue, Number};
use crate::messages::*;
use crate::preprocessor::{fail, shown};
use crate::{Preprocessor, limits};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Value {
    bits: u64,
    is_unsigned: bool,
}

impl Value {
    fn truth(is_true: bool) -> Self {
        Self { bits: is_true.into(), is_unsigned: false }
    }

    pub fn is_true(self) -> bool {
        self.bits != 0
    }

    pub fn exact(self) -> i128 {
        if self.is_unsigned { self.bits.into() } else { self.bits.cast_signed().into() }
    }
}

const COMMA: u8 = 1;
const CHOICE: u8 = 2;
const UNARY: u8 = 13;

fn precedence(kind: TokenKind) -> Option<u8> {
    use TokenKind::*;
    Some(match kind {
        Comma => COMMA,
        Question => CHOICE,
        PipePipe => 3,
        AmpAmp => 4,
        Pipe => 5,
        Caret => 6,
        Amp => 7,
        EqualEqual | BangEqual => 8,
        Less | Greater | LessEqual | GreaterEqual => 9,
        LessLess | GreaterGreater => 10,
        Plus | Minus => 11,
        Star | Slash | Percent => 12,
        _ => return None,
    })
}

impl Preprocessor {
    /// Evaluates everything up to the end of the line or the next barrier. `None` after an error.
    pub(crate) fn condition(
        &mut self,
        directive: &str,
        pos: Pos,
        compilation: &mut Compilation,
    ) -> Option<Value> {
        let token = self.next(compilation);
        if token.kind == TokenKind::End {
            return fail(compilation, NO_EXPRESSION, pos, &[&directive]);
        }
        let mut evaluator = Evaluator { preprocessor: self, compilation, token, depth: 0 };
        let value = evaluator.expression(COMMA, true)?;
        if evaluator.token.kind == TokenKind::End {
            Some(value)
        } else {
            evaluator.unexpected("a binary operator")
        }
    }
}

struct Evaluator<'a> {
    preprocessor: &'a mut Preprocessor,
    compilation: &'a mut Compilation,
    token: Token,
    depth: u32,
}

impl Evaluator<'_> {
    fn advance(&mut self) -> Token {
        std::mem::replace(&mut self.token, self.preprocessor.next(self.compilation))
    }

    fn fail<T>(&mut self, kind: &'static DiagnosticKind, token: Token) -> Option<T> {
        fail(self.compilation, kind, token.pos, &[&shown(token, self.compilation)])
    }

    fn unexpected<T>(&mut self, wanted: &str) -> Option<T> {
        let found = match self.token.kind {
            TokenKind::End => "the end of the line".into(),
            _ => format!("\"{}\"", shown(self.token, self.compilation)),
        };
        fail(self.compilation, EXPECTED_IN_EXPRESSION, self.token.pos, &[&wanted, &found])
    }

    fn expect(&mut self, kind: TokenKind, wanted: &str) -> Option<Token> {
        if self.token.kind == kind { Some(self.advance()) } else { self.unexpected(wanted) }
    }

    /// An operand and the operators after it that bind at least as tightly as `lowest`.
    fn expression(&mut self, lowest: u8, is_evaluated: bool) -> Option<Value> {
        if self.depth == limits::NESTING {
            return fail(self.compilation, NESTED_TOO_DEEPLY, self.token.pos, &[&limits::NESTING]);
        }
        self.depth += 1;
        let mut left = with_stack(|| self.operand(is_evaluated))?;
        while let Some(level) = precedence(self.token.kind).filter(|&level| level >= lowest) {
            let operator = self.advance();
            left = with_stack(|| self.operation(left, operator, level, is_evaluated))?;
        }
        self.depth -= 1;
        Some(left)
    }

    fn operation(&mut self, left: Value, operator: Token, level: u8, is_evaluated: bool) -> Option<Value> {
        use TokenKind::*;
        if operator.kind == Question {
            let then = self.expression(COMMA, is_evaluated && left.is_true())?;
            self.expect(Colon, "':'")?;
            let otherwise = self.expression(CHOICE, is_evaluated && !left.is_true())?;
            let bits = if left.is_true() { then.bits } else { otherwise.bits };
            return Some(Value { bits, is_unsigned: then.is_unsigned || otherwise.is_unsigned });
        }
        let is_decided = operator.kind == if left.is_true() { PipePipe } else { AmpAmp };
        let right = self.expression(level + 1, is_evaluated && !is_decided)?;
        let mut is_unsigned = left.is_unsigned || right.is_unsigned;
        let [a, b] = [left, right].map(|value| Value { is_unsigned, ..value }.exact());
        let exact = match operator.kind {
            Comma => {
                if is_evaluated || !self.compilation.dialect.has(Feature::C99) {
                    self.compilation.report(COMMA_IN_CONDITION, operator.pos, &[]);
                }
                return Some(right);
            }
            PipePipe => return Some(Value::truth(a != 0 || b != 0)),
            AmpAmp => return Some(Value::truth(a != 0 && b != 0)),
            EqualEqual => return Some(Value::truth(a == b)),
            BangEqual => return Some(Value::truth(a != b)),
            Less => return Some(Value::truth(a < b)),
            Greater => return Some(Value::truth(a > b)),
            LessEqual => return Some(Value::truth(a <= b)),
            GreaterEqual => return Some(Value::truth(a >= b)),
            LessLess | GreaterGreater => {
                is_unsigned = left.is_unsigned;
                // As in GCC, a negative count shifts the other way.
                let count = right.exact().unsigned_abs().min(64);
                let goes_left = (operator.kind == LessLess) == (right.exact() >= 0);
                if goes_left { left.exact() << count } else { left.exact() >> count }
            }
            Pipe => a | b,
            Caret => a ^ b,
            Amp => a & b,
            Plus => a + b,
            Minus => a - b,
            Star => a.wrapping_mul(b),
            _ if b == 0 && is_evaluated => return self.fail(DIVISION_BY_ZERO, operator),
            _ if b == 0 => 0,
            Slash => a / b,
            _ => a % b,
        };
        Some(self.wrap(exact, is_unsigned, operator, is_evaluated))
    }

    fn wrap(&mut self, exact: i128, is_unsigned: bool, operator: Token, is_evaluated: bool) -> Value {
        if is_evaluated && !is_unsigned && i64::try_from(exact).is_err() {
            self.compilation.report(OVERFLOW_IN_CONDITION, operator.pos, &[]);
        }
        Value { bits: exact as u64, is_unsigned }
    }

    fn operand(&mut self, is_evaluated: bool) -> Option<Value> {
        use TokenKind::*;
        let token = self.token;
        let value = match token.kind {
            Plus | Minus | Tilde | Bang => {
                self.advance();
                let value = self.expression(UNARY, is_evaluated)?;
                return Some(match token.kind {
                    Plus => value,
                    Minus => self.wrap(-value.exact(), value.is_unsigned, token, is_evaluated),
                    Tilde => Value { bits: !value.bits, ..value },
                    _ => Value::truth(!value.is_true()),
                });
            }
            LeftParen => {
                self.advance();
                let value = self.expression(COMMA, is_evaluated)?;
                return self.expect(RightParen, "')'").map(|_| value);
            }
            Number | Character if literal::has_user_suffix(token, self.compilation) => {
                return self.fail(SUFFIX_IN_DIRECTIVE, token);
            }
            Number => self.integer(token)?,
            Character => {
                let target = &self.preprocessor.target;
                let (value, encoding) = literal::character(token, target, self.compilation);
                let is_unsigned = match encoding {
                    Encoding::Plain => !target.char_is_signed && value >> target.char_bits == 0,
                    Encoding::Utf8 if self.preprocessor.rules.cxx => !target.char_is_signed,
                    Encoding::Wide => !target.is_signed(target.wchar_type),
                    _ => true,
                };
                Value { bits: value.cast_unsigned(), is_unsigned }
            }
            Identifier if token.symbol == self.preprocessor.words.defined => self.defined(token)?,
            Identifier => match self.compilation.lexicon.bytes(token.symbol) {
                name @ (b"true" | b"false") if self.preprocessor.rules.c23 || self.preprocessor.rules.cxx => {
                    Value::truth(name == b"true")
                }
                _ => {
                    if is_evaluated && self.compilation.severity(UNDEFINED_IN_CONDITION, token.pos).is_some()
                    {
                        self.fail::<()>(UNDEFINED_IN_CONDITION, token);
                    }
                    Value::truth(false)
                }
            },
            Hash => Value::truth(self.preprocessor.test_assertion(token.pos, self.compilation)?),
            _ => return self.unexpected("a value"),
        };
        self.advance();
        Some(value)
    }

    fn integer(&mut self, token: Token) -> Option<Value> {
        let mut spelling = std::mem::take(&mut self.preprocessor.spelled);
        spelling.clear();
        spelling.extend_from_slice(self.compilation.lexicon.bytes(token.symbol));
        let number = literal::number(&spelling, token.pos, self.compilation);
        self.preprocessor.spelled = spelling;
        let Number::Integer { value, is_decimal, is_unsigned, is_imaginary: false, .. } = number? else {
            return self.fail(NOT_INTEGER_IN_CONDITION, token);
        };
        let bits = match value {
            IntegerValue::Small(bits) => {
                if is_decimal && !is_unsigned && i64::try_from(bits).is_err() {
                    self.compilation.report(SO_LARGE_IT_IS_UNSIGNED, token.pos, &[]);
                }
                bits
            }
            IntegerValue::Big(value) => {
                self.compilation.report(TOO_LARGE_IN_CONDITION, token.pos, &[]);
                return Some(Value { bits: value.iter_u64_digits().next().unwrap_or(0), is_unsigned });
            }
        };
        Some(Value { bits, is_unsigned: is_unsigned || i64::try_from(bits).is_err() })
    }

    fn defined(&mut self, operator: Token) -> Option<Value> {
        if operator.pos.is_in_macro() {
            self.compilation.report(EXPANSION_TO_DEFINED, operator.pos, &[]);
        }
        self.token = self.preprocessor.next_unexpanded(self.compilation);
        let is_parenthesized = self.token.kind == TokenKind::LeftParen;
        if is_parenthesized {
            self.token = self.preprocessor.next_unexpanded(self.compilation);
        }
        let name = self.token;
        if name.kind != TokenKind::Identifier {
            return self.unexpected("a name after \"defined\"");
        }
        if is_parenthesized {
            self.token = self.preprocessor.next_unexpanded(self.compilation);
            if self.token.kind != TokenKind::RightParen {
                return self.unexpected("')'");
            }
        }
        Some(Value::truth(self.preprocessor.macros.test(name)))
    }
}
