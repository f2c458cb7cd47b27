use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::ptr::{null, null_mut};

unsafe extern "C" {
    fn luaL_newstate() -> *mut c_void;
    fn luaL_openlibs(state: *mut c_void);
    fn luaL_loadstring(state: *mut c_void, source: *const c_char) -> c_int;
    fn lua_pcallk(
        state: *mut c_void,
        arguments: c_int,
        results: c_int,
        handler: c_int,
        context: isize,
        resume: *const c_void,
    ) -> c_int;
    fn luaL_tolstring(state: *mut c_void, index: c_int, length: *mut usize) -> *const c_char;
    fn lua_close(state: *mut c_void);
}

fn run(source: &str) -> String {
    let source = CString::new(source).unwrap();
    unsafe {
        let state = luaL_newstate();
        luaL_openlibs(state);
        let failed =
            luaL_loadstring(state, source.as_ptr()) != 0 || lua_pcallk(state, 0, 1, 0, 0, null()) != 0;
        let text = CStr::from_ptr(luaL_tolstring(state, -1, null_mut())).to_str().unwrap().to_owned();
        lua_close(state);
        assert!(!failed, "{text}");
        text
    }
}

#[test]
fn coroutines_tables_and_sorting() {
    let script = "
        local numbers = coroutine.wrap(function() for i = 1, 50000 do coroutine.yield(i * 7919 % 100003) end end)
        local all, hash = {}, 0
        for n in numbers do all[#all + 1] = n end
        table.sort(all, function(a, b) return a > b end)
        for _, n in ipairs(all) do hash = hash * 31 ~ n end
        return hash";
    let mut all: Vec<i64> = (1..=50000).map(|i| i * 7919 % 100003).collect();
    all.sort();
    assert_eq!(run(script), all.iter().rfold(0i64, |hash, n| hash.wrapping_mul(31) ^ n).to_string());
}

#[test]
fn strings_floats_and_bytecode() {
    let script = r#"
        local swap = load(string.dump(function(text) return (text:gsub("(%a+) (%a+)", "%2 %1")) end))
        local packed = string.pack("<i3d", -2, math.pi)
        return ("%s|%d %.10f|%d|%s"):format(swap("one two"), ("<i3"):unpack(packed), ("<d"):unpack(packed, 4), -7 // 2, utf8.char(955))"#;
    assert_eq!(run(script), "two one|-2 3.1415926536|-4|λ");
}

#[test]
fn errors_unwind_and_garbage_is_collected() {
    let script = "
        local collected = 0
        for i = 1, 1000 do setmetatable({}, { __gc = function() collected = collected + 1 end }) end
        collectgarbage()
        local function forever() return 1 + forever() end
        local _, overflow = pcall(forever)
        local _, thrown = pcall(error, { code = 42 })
        return collected .. ' ' .. overflow:match('stack overflow') .. ' ' .. thrown.code";
    assert_eq!(run(script), "1000 stack overflow 42");
}
