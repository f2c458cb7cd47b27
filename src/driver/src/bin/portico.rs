//! The driver. It holds no LLVM, whose start-up takes longer than checking most files does, and
//! hands over to `portico-codegen` when code is to be made.

fn main() -> std::process::ExitCode {
    portico_driver::main(None)
}
