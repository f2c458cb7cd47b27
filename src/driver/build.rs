fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // Set by the back end's build script, if there is a back end.
    for argument in std::env::var("DEP_PORTICO_LLVM_STATIC").unwrap_or_default().split_whitespace() {
        println!("cargo::rustc-link-arg-bin=portico-codegen={argument}");
    }
    // At a fixed address, LLVM's tables need no relocation at each start.
    if std::env::var_os("CARGO_FEATURE_LLVM").is_some() {
        println!("cargo::rustc-link-arg-bin=portico-codegen=-no-pie");
    }
    for name in ["VERSION", "LIBRARIES"] {
        let value = std::env::var(format!("DEP_PORTICO_LLVM_{name}")).unwrap_or_default();
        println!("cargo::rustc-env=PORTICO_LLVM_{name}={value}");
    }
}
