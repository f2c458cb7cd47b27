#[path = "../../src/capi/soname.rs"]
mod soname;

fn main() {
    soname::set("libportico_llvm.so");
    println!("cargo::rerun-if-changed=build.rs");
    let arguments = std::env::var("DEP_PORTICO_LLVM_SHARED").expect("this library needs a shared libLLVM");
    for argument in arguments.split_whitespace() {
        println!("cargo::rustc-link-arg={argument}");
    }
    // The tests ask it how to build their hosts.
    println!("cargo::rustc-env=LLVM_CONFIG={}", std::env::var("DEP_PORTICO_LLVM_CONFIG").unwrap_or_default());
}
