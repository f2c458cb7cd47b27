/* Units share the texts of files, and see every change. */
#define _POSIX_C_SOURCE 200809L
#include <unistd.h>

#include "check.h"

static void save(const char *text) {
    FILE *file = fopen("shared.h", "w");
    CHECK(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static size_t errors_with(PorticoOptions *options, const char *text) {
    PorticoUnit *unit;
    OK(portico_parse_buffer(options, "a.c", text, strlen(text), &unit));
    size_t count = error_count(unit);
    portico_unit_free(unit);
    return count;
}

static size_t size_of(const PorticoFileCache *cache) {
    size_t bytes;
    OK(portico_file_cache_size(cache, &bytes));
    return bytes;
}

int main(void) {
    const char *first = "int first;\n", *uses_first = "#include \"shared.h\"\nint *p = &first;\n";
    PorticoFileCache *cache;
    PorticoOptions *options;
    OK(portico_file_cache_create(&cache));
    OK(portico_options_create(NULL, 0, &options, NULL));
    OK(portico_options_set_file_cache(options, cache));

    /* A file is kept only once it is old enough for a change to show in its times. */
    save(first);
    CHECK(errors_with(options, uses_first) == 0);
    size_t before = size_of(cache);
    sleep(4);
    CHECK(errors_with(options, uses_first) == 0 && size_of(cache) == before + strlen(first));
    CHECK(errors_with(options, uses_first) == 0 && size_of(cache) == before + strlen(first));

    save("int other;\n");
    CHECK(errors_with(options, uses_first) == 1);
    OK(portico_options_add_file(options, "shared.h", first, strlen(first)));
    portico_file_cache_free(cache);
    CHECK(errors_with(options, uses_first) == 0);
    GIVES(NULL_POINTER, portico_file_cache_size(NULL, &before));
    portico_options_free(options);
    return 0;
}
