//! The assembly that C++ needs and C cannot say: frames where exceptions land, with tables that the system's
//! personality routine reads, and the passing of a result's address.

use std::fmt::Write;

use portico_lowered::Language;
use portico_target::Architecture;

use crate::Emitter;
use crate::names::string_literal;

/// `int (void *call, void (*thunk)(void *), struct landing *)`, in two parts: to the return of 0 once the thunk is
/// done, and from the landing pad, where it stores the exception and the selector and returns 1.
fn invoker_code(architecture: Architecture) -> Option<[&'static str; 2]> {
    Some(match architecture {
        Architecture::X86_64 => [
            "push %rdx; .cfi_adjust_cfa_offset 8; call *%rsi; xor %eax, %eax; jmp 1f",
            "endbr64; mov (%rsp), %rcx; mov %rax, (%rcx); movslq %edx, %rdx; mov %rdx, 8(%rcx); mov $1, %eax; \
             1: pop %rcx; .cfi_adjust_cfa_offset -8; ret",
        ],
        Architecture::X86 => [
            "sub $8, %esp; .cfi_adjust_cfa_offset 8; push 12(%esp); .cfi_adjust_cfa_offset 4; call *20(%esp); \
             xor %eax, %eax; jmp 1f",
            "endbr32; mov 24(%esp), %ecx; mov %eax, (%ecx); mov %edx, 4(%ecx); mov $1, %eax; \
             1: add $12, %esp; .cfi_adjust_cfa_offset -12; ret",
        ],
        Architecture::AArch64 => [
            "stp x2, x30, [sp, -16]!; .cfi_def_cfa_offset 16; .cfi_offset 30, -8; blr x1; mov w0, 0; b 1f",
            "hint 36; ldr x2, [sp]; stp x0, x1, [x2]; mov w0, 1; \
             1: ldp x2, x30, [sp], 16; .cfi_restore 30; .cfi_def_cfa_offset 0; ret",
        ],
        Architecture::RiscV64 => [
            "addi sp, sp, -16; .cfi_def_cfa_offset 16; sd ra, 8(sp); .cfi_offset 1, -8; sd a2, 0(sp); jalr a1; \
             li a0, 0; j 1f",
            "ld a2, 0(sp); sd a0, 0(a2); sd a1, 8(a2); li a0, 1; \
             1: ld ra, 8(sp); .cfi_restore 1; addi sp, sp, 16; .cfi_def_cfa_offset 0; ret",
        ],
        // The exception comes in two registers that a callee must preserve.
        Architecture::SystemZ => [
            "stmg %r6, %r15, 48(%r15); .cfi_offset 6, -112; .cfi_offset 7, -104; .cfi_offset 14, -48; \
             .cfi_offset 15, -40; aghi %r15, -168; .cfi_def_cfa_offset 328; stg %r4, 160(%r15); basr %r14, %r3; \
             lghi %r2, 0; j 1f",
            "lg %r1, 160(%r15); stmg %r6, %r7, 0(%r1); lghi %r2, 1; \
             1: lmg %r6, %r15, 216(%r15); .cfi_def_cfa_offset 160; br %r14",
        ],
        Architecture::Arm => [
            "push {r4, lr}; .save {r4, lr}; mov r4, r2; blx r1; movs r0, #0; pop {r4, pc}",
            "strd r0, r1, [r4]; movs r0, #1; pop {r4, pc}",
        ],
        Architecture::Other => return None,
    })
}

impl Emitter<'_> {
    fn is_arm(&self) -> bool {
        self.module.target.architecture == Architecture::Arm
    }

    /// `code` has its statements between semicolons.
    fn add_assembly(&mut self, code: &str) {
        let is_intel = self.codegen.intel_asm && self.module.target.architecture.is_x86();
        let code =
            if is_intel { format!(".att_syntax; {code}; .intel_syntax noprefix") } else { code.into() };
        let lines: Vec<_> =
            code.split("; ").map(|line| string_literal(format!("{line}\n").as_bytes())).collect();
        _ = writeln!(self.file.assembly, "__asm__({});", lines.join("\n        "));
    }

    fn add_routine(&mut self, name: &str, code: &str) {
        let mode = if self.is_arm() { ".syntax unified; .thumb; .thumb_func; " } else { "" };
        self.add_assembly(&format!(".pushsection .text; .balign 4; {mode}.type {name}, %function; {name}:; {code}; .size {name}, . - {name}; .popsection"));
    }

    /// A pointer to code that takes a callee and the address of its result from the static chain. GCC would drop the
    /// chain from a call of a function that it knows.
    pub fn result_bridge(&mut self) -> String {
        let (name, is_new) = self.support_name("bridge");
        if is_new {
            let code = match self.module.target.architecture {
                Architecture::AArch64 => "hint 34; ldp x16, x8, [x18]; br x16",
                _ => "endbr32; mov 4(%ecx), %eax; mov %eax, 4(%esp); jmp *(%ecx)",
            };
            self.add_routine(&format!("{name}_code"), &format!(".cfi_startproc; {code}; .cfi_endproc"));
            _ = writeln!(
                self.file.support,
                "void {name}_code(void) __attribute__((visibility(\"hidden\")));"
            );
            _ = writeln!(self.file.support, "static void (*volatile const {name})(void) = {name}_code;");
        }
        name
    }

    /// The function that goes on unwinding after a cleanup.
    pub fn resume_function(&mut self) -> String {
        let (name, is_new) = self.support_name("resume");
        if is_new && self.is_arm() {
            // ARM's unwinder goes on with the instructions for the invoker's frame, so this one has the same.
            let finish =
                if self.module.language == Language::Cxx { "__cxa_end_cleanup" } else { "_Unwind_Resume" };
            self.add_routine(
                &name,
                &format!(".fnstart; push {{r4, lr}}; .save {{r4, lr}}; bl {finish}; .fnend"),
            );
            _ = writeln!(
                self.file.declarations,
                "void {name}(void *) __attribute__((noreturn, visibility(\"hidden\")));"
            );
        } else if is_new {
            _ = writeln!(
                self.file.declarations,
                "void {name}(void *) __asm__(\"_Unwind_Resume\") __attribute__((noreturn));"
            );
        }
        name
    }

    /// The table of one invoker: a single call site, whose actions are its selectors and then a cleanup.
    fn action_table(&self, name: &str, selectors: &[usize]) -> String {
        // RISC-V's assembler takes only constants in `.uleb128`, so the distance has four bytes of seven bits.
        let group = |shift| format!("((.L{}types - 1f) >> {shift})", self.names.prefix);
        let distance =
            [0, 7, 14].map(|shift| format!("({} & 127) | 128, ", group(shift))).concat() + &group(21);
        let actions: String =
            selectors.iter().map(|selector| format!(".sleb128 {selector}; .sleb128 1; ")).collect();
        let (header, pad) = (
            format!(".byte 0xff, 0x9b, {distance}; 1: .byte 0x03, 13"),
            format!(".L{name}_pad - .L{name}_start"),
        );
        format!(".L{name}_table: {header}; .4byte 0, {pad}, {pad}; .byte 1; {actions}.byte 0, 0")
    }

    pub fn write_landing_code(&mut self) {
        let (target, invokers) = (&self.module.target, std::mem::take(&mut self.landings.invokers));
        if invokers.is_empty() {
            return;
        }
        let Some([call, pad]) = invoker_code(target.architecture) else {
            return self.refuse("catching an exception on this machine");
        };
        let (prefix, personality) =
            (self.names.prefix.clone(), self.module.language.personality().to_string_lossy());
        // The tables reach each address through one of these, so they need no relocation at run time.
        let types = std::mem::take(&mut self.landings.types);
        let addresses = types.iter().map(|address| address.as_ref().map_or("0", |address| &address.text));
        let slots: Vec<_> = [format!("(void *){prefix}personality").as_str()]
            .into_iter()
            .chain(addresses)
            .map(String::from)
            .collect();
        _ = writeln!(self.file.support, "void {prefix}personality(void) __asm__(\"{personality}\");");
        _ = writeln!(
            self.file.support,
            "static void *const {prefix}slots[] __attribute__((used)) = {{{}}};",
            slots.join(", ")
        );

        let mut tables = String::new();
        for (name, selectors) in &invokers {
            let (body, table) = (
                format!(".L{name}_start:; {call}; .L{name}_pad:; {pad}"),
                self.action_table(name, selectors),
            );
            if self.is_arm() {
                self.add_routine(name, &format!(".fnstart; {body}; .personality {personality}; .handlerdata; {table}; .balign 4; .text; .fnend"));
            } else {
                self.add_routine(name, &format!(".cfi_startproc; .cfi_personality 0x9b, {prefix}slots; .cfi_lsda 0x1b, .L{name}_table; {body}; .cfi_endproc"));
                _ = write!(tables, "{table}; ");
            }
        }
        // Selectors count backwards from the end.
        let entry = |(index, address): (usize, &Option<_>)| match address {
            Some(_) => format!(".4byte {prefix}slots + {} - .; ", (index + 1) * target.pointer.size as usize),
            None => ".4byte 0; ".into(),
        };
        let entries: String = types.iter().enumerate().rev().map(entry).collect();
        let section = if self.is_arm() { ".ARM.extab" } else { ".gcc_except_table" };
        self.add_assembly(&format!(".pushsection {section}, \"a\", %progbits; {tables}.balign 4; {entries}.L{prefix}types:; .popsection"));
    }
}
