//! Rewrites source by rules.

fn main() -> std::process::ExitCode {
    portico_rewrite::main(std::env::args_os().skip(1))
}
