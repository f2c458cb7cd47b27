use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // Set by the back end's build script, if there is a back end.
    for argument in var("DEP_PORTICO_LLVM_STATIC").unwrap_or_default().split_whitespace() {
        println!("cargo::rustc-link-arg-bin=portico-codegen={argument}");
    }
    // At a fixed address, tables need no relocation at each start.
    println!("cargo::rustc-link-arg-bins=-no-pie");

    for name in ["VERSION", "LIBRARIES"] {
        let value = var(format!("DEP_PORTICO_LLVM_{name}")).unwrap_or_default();
        println!("cargo::rustc-env=PORTICO_LLVM_{name}={value}");
    }
}
