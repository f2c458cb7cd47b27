fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // Set by the back end's build script, if there is a back end.
    for argument in std::env::var("DEP_PORTICO_LLVM_STATIC").unwrap_or_default().split_whitespace() {
        println!("cargo::rustc-link-arg-bin=portico-codegen={argument}");
    }
    for name in ["VERSION", "LIBRARIES"] {
        let value = std::env::var(format!("DEP_PORTICO_LLVM_{name}")).unwrap_or_default();
        println!("cargo::rustc-env=PORTICO_LLVM_{name}={value}");
    }
}
