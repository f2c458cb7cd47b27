fn main() {
    // The other crates find their compiler as this one does.
    cc::Build::new().file("src/compiler.c").compile("compiler");
    lua_src::Build::new().build(lua_src::Lua54).print_cargo_metadata();
}
