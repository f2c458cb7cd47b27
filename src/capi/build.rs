mod soname;

fn main() {
    soname::set("libportico.so");
    // The tests tell the `cc` crate which machine to build their C host for.
    println!("cargo::rustc-env=PORTICO_HOST={}", std::env::var("TARGET").unwrap_or_default());
    println!("cargo::rerun-if-changed=build.rs");
}
