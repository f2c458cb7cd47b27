fn main() {
    // The other crates find their compiler as this one does.
    let expanded = cc::Build::new().file("src/compiler.c").expand();
    assert!(
        String::from_utf8_lossy(&expanded).contains("built by Portico"),
        "set CC to portico, or run `make test-real`"
    );
    lua_src::Build::new().build(lua_src::Lua54).print_cargo_metadata();
}
