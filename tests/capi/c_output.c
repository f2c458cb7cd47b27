/* Generated C, through the API. */
#include "check.h"

static PorticoUnit *parse(const char *name, const char *source) {
    PorticoOptions *options;
    PorticoUnit *unit;
    OK(portico_options_create(NULL, 0, &options, NULL));
    OK(portico_parse_buffer(options, name, source, strlen(source), &unit));
    portico_options_free(options);
    return unit;
}

int main(void) {
    const char *gnu, *old, *text;
    size_t length;
    PorticoUnit *unit = parse("a.cpp", "inline bool odd(int n) { return n & 1; }\nbool f(int n) { return odd(n); }");
    OK(portico_emit_c(unit, 0, &gnu, &length));
    CHECK(strlen(gnu) == length && strstr(gnu, "_Bool _Z1fi(int n)") && strstr(gnu, "_Z3oddi(n)"));
    OK(portico_emit_c(unit, PORTICO_C_FLAG_C89 | PORTICO_C_FLAG_INLINE, &old, &length));
    CHECK(strstr(old, "unsigned char _Z1fi(int n)") && !strstr(old, "_Z3oddi") && strstr(gnu, "_Z3oddi"));
    GIVES(OUT_OF_RANGE, portico_emit_c(unit, 4, &text, &length));
    GIVES(NULL_POINTER, portico_emit_c(unit, 0, &text, NULL));
    portico_unit_free(unit);

    unit = parse("a.c", "_Thread_local int x;");
    GIVES(GENERATION_FAILED, portico_emit_c(unit, PORTICO_C_FLAG_C89, &text, &length));
    OK(portico_unit_diagnostics_text(unit, &text));
    CHECK(strstr(text, "a.c:1:19: error: a thread-local variable cannot be written in C89"));
    GIVES(SOURCE_ERRORS, portico_emit_c(unit, 0, &text, &length));
    portico_unit_free(unit);
    puts("done");
    return 0;
}
