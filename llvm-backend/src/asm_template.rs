//! Translates the template of an `asm` statement from GCC's notation to LLVM's.

/// What a template can refer to, in the order of their numbers.
pub struct TemplateOperand<'a> {
    pub name: &'a [u8],
    pub size: u64,
    pub is_floating: bool,
}

pub fn translate_basic(template: &[u8]) -> Vec<u8> {
    template.split(|&byte| byte == b'$').collect::<Vec<_>>().join(&b"$$"[..])
}

/// On x86, braces hold alternatives for the two dialects, and some modifiers print a suffix that LLVM does not.
pub fn translate(template: &[u8], operands: &[TemplateOperand], is_x86: bool) -> Result<Vec<u8>, String> {
    let mut text = Vec::with_capacity(template.len());
    let mut rest = template;
    let mut in_alternatives = false;
    while let Some((&byte, after)) = rest.split_first() {
        rest = after;
        match (byte, rest.first()) {
            (b'$', _) => text.extend(b"$$"),
            (b'{', _) if is_x86 && in_alternatives => {
                return Err("nested dialect alternatives in 'asm'".into());
            }
            (b'{', _) if is_x86 => {
                in_alternatives = true;
                text.extend(b"$(");
            }
            (b'|', _) if in_alternatives => text.extend(b"$|"),
            (b'}', _) if in_alternatives => {
                in_alternatives = false;
                text.extend(b"$)");
            }
            (b'%', Some(&escaped @ (b'%' | b'{' | b'|' | b'}' | b'=' | b'*' | b';'))) => {
                rest = &rest[1..];
                match escaped {
                    b'=' => text.extend(b"${:uid}"),
                    b';' => {}
                    _ => text.push(escaped),
                }
            }
            (b'%', modifier) => {
                let modifier = modifier.copied().filter(u8::is_ascii_alphabetic).map(char::from);
                let number;
                (number, rest) = operand_number(&rest[usize::from(modifier.is_some())..], operands)?;
                let printed = match modifier {
                    None => format!("${{{number}}}"),
                    Some('z') if is_x86 => size_suffix(&operands[number])?.into(),
                    Some(suffix @ ('B' | 'W' | 'L' | 'Q' | 'S' | 'T')) if is_x86 => {
                        suffix.to_ascii_lowercase().into()
                    }
                    Some('p') if is_x86 => format!("${{{number}:P}}"),
                    Some(modifier) => format!("${{{number}:{modifier}}}"),
                };
                text.extend(printed.bytes());
            }
            _ => text.push(byte),
        }
    }
    if in_alternatives { Err("unterminated dialect alternative in 'asm'".into()) } else { Ok(text) }
}

fn operand_number<'a>(text: &'a [u8], operands: &[TemplateOperand]) -> Result<(usize, &'a [u8]), String> {
    if let Some(text) = text.strip_prefix(b"[") {
        let end = text
            .iter()
            .position(|&byte| byte == b']')
            .ok_or("missing ']' after an operand's name in 'asm'")?;
        let number =
            operands.iter().position(|operand| !operand.name.is_empty() && operand.name == &text[..end]);
        let unknown =
            || format!("undefined named operand '{}' in 'asm'", String::from_utf8_lossy(&text[..end]));
        return Ok((number.ok_or_else(unknown)?, &text[end + 1..]));
    }
    let (digits, rest) = text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count());
    if digits.is_empty() {
        return Err("operand number missing after '%' in 'asm'".into());
    }
    let number = String::from_utf8_lossy(digits).parse().ok().filter(|&number| number < operands.len());
    Ok((number.ok_or("operand number out of range in 'asm'")?, rest))
}

fn size_suffix(operand: &TemplateOperand) -> Result<&'static str, String> {
    match (operand.is_floating, operand.size) {
        (false, 1) => Ok("b"),
        (false, 2) => Ok("w"),
        (false, 4) | (true, 8) => Ok("l"),
        (false, 8) => Ok("q"),
        (true, 4) => Ok("s"),
        (true, 12 | 16) => Ok("t"),
        _ => Err("invalid operand size for '%z' in 'asm'".into()),
    }
}

#[cfg(test)]
mod tests {
    use super::{TemplateOperand, translate};

    fn x86(template: &str) -> Result<String, String> {
        let operands = [(&b""[..], 4), (b"in", 2)].map(|(name, size)| TemplateOperand {
            name,
            size,
            is_floating: false,
        });
        translate(template.as_bytes(), &operands, true).map(|text| String::from_utf8(text).unwrap())
    }

    #[test]
    fn operands_and_escapes() {
        assert_eq!(
            x86("add%z0 $1, %k0; mov %[in], %%ax; %=:").unwrap(),
            "addl $$1, ${0:k}; mov ${1}, %ax; ${:uid}:"
        );
        assert_eq!(x86("mov{l|} 1|2, %{%0%}").unwrap(), "mov$(l$|$) 1|2, {${0}}");
    }

    #[test]
    fn bad_templates_are_refused() {
        assert_eq!(x86("%2").unwrap_err(), "operand number out of range in 'asm'");
        assert_eq!(x86("%[out]").unwrap_err(), "undefined named operand 'out' in 'asm'");
        assert_eq!(x86("mov %eax").unwrap_err(), "operand number missing after '%' in 'asm'");
        assert_eq!(x86("{a").unwrap_err(), "unterminated dialect alternative in 'asm'");
    }
}
