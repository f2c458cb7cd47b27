/* Runs calls, tables, strings and the collector of Lua. */
#include <lauxlib.h>
#include <lualib.h>

int main(void) {
    lua_State *lua = luaL_newstate();
    luaL_openlibs(lua);
    return luaL_dostring(lua, "local function fib(n) return n < 2 and n or fib(n - 1) + fib(n - 2) end\n"
                              "local function tree(n) return n == 0 and {} or {tree(n - 1), tree(n - 1)} end\n"
                              "local words, sum = {}, 0\n"
                              "for i = 1, 150000 do words[i] = ('%x'):format(i * 7919 % 100003) end\n"
                              "table.sort(words)\n"
                              "for i = 1, 40 do sum = sum + #tree(14) end\n"
                              "for i = 1, 10000000 do sum = (sum * 31 + i) % 1000003 end\n"
                              "print(fib(32), sum, select(2, table.concat(words):gsub('a%d+', '')))");
}
