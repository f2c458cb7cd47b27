/* A pass that counts the calls of every function outside system headers. The program writes its counts as it ends.
 *
 *     cc -shared -fPIC count_calls_pass.c -o count_calls.so
 *     portico --pass=count_calls.so --pass-option=count-calls.output=calls.txt main.c
 *
 * Each function is annotated "counter" with its name and the address of its count. */
#define _POSIX_C_SOURCE 200809L
#include <portico.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TRY(call) \
    if ((call) != PORTICO_STATUS_OK) return false

struct counter {
    char *output;
    PorticoNode counts, report;
    size_t count_size, next;
};

/* Source text, as it is being written. */
struct text {
    FILE *stream;
    char *bytes;
    size_t length;
};

static FILE *begin(struct text *text) {
    text->stream = open_memstream(&text->bytes, &text->length);
    if (!text->stream) abort();
    return text->stream;
}

static void put_literal(FILE *stream, const char *string) {
    fputc('"', stream);
    for (; *string; string++) fprintf(stream, "\\%03o", (unsigned char)*string);
    fputc('"', stream);
}

/* Ends the text and inserts it. A refusal is reported at `anchor`. */
static bool insert(PorticoUnit *unit, PorticoNode anchor, PorticoInsertion place, struct text *text,
                   PorticoNode *added, PorticoSeverity severity) {
    const char *refusal = NULL;
    if (fclose(text->stream) != 0) abort();
    PorticoStatus status = portico_insert(unit, anchor, place, text->bytes, added, &refusal);
    free(text->bytes);
    if (refusal) portico_node_report(unit, anchor, severity, refusal);
    return status == PORTICO_STATUS_OK;
}

/* Inserts one declaration in the unit, and gives what it declares. */
static bool declare(PorticoUnit *unit, PorticoInsertion place, struct text *text, PorticoNode *entity) {
    PorticoNode root, declaration, declarator;
    TRY(portico_unit_root(unit, &root));
    if (!insert(unit, root, place, text, &declaration, PORTICO_SEVERITY_ERROR)) return false;
    TRY(portico_node_get(unit, declaration, PORTICO_ROLE_DECLARATOR, 0, &declarator));
    TRY(portico_node_get(unit, declarator, PORTICO_ROLE_ENTITY, 0, entity));
    return true;
}

static const char *print_counter(void *payload, const PorticoUnit *unit, const PorticoAnnotation *annotation) {
    static char text[32];
    const struct counter *counter = payload;
    PorticoAnnotationValue address;
    if (portico_annotation_value(unit, annotation->index, 1, &address) != PORTICO_STATUS_OK) return NULL;
    snprintf(text, sizeof text, "number %zu", (size_t)address.integer / counter->count_size);
    return text;
}

static bool prepare_unit(void *payload, PorticoUnit *unit) {
    struct counter *counter = payload;
    struct text text;
    PorticoNode routine, function;
    size_t count = 1, cursor = 0;
    while (portico_unit_next_routine(unit, &cursor, &routine) == PORTICO_STATUS_OK) count++;
    fprintf(begin(&text), "static unsigned long call_counts[%zu];", count);
    if (!declare(unit, PORTICO_INSERTION_AT_START, &text, &counter->counts)) return false;

    PorticoNodeInfo info;
    PorticoLayout layout;
    TRY(portico_node_info(unit, counter->counts, &info));
    TRY(portico_type_layout(unit, info.type, &layout));
    counter->count_size = layout.size / count;
    counter->next = 0;

    /* Under names of their own, these cannot clash with <stdio.h>. */
    fputs("void *call_counts_open(const char *, const char *) __asm__(\"fopen\");"
          "int call_counts_print(void *, const char *, ...) __asm__(\"fprintf\");"
          "int call_counts_close(void *) __asm__(\"fclose\");"
          "static void *call_counts_file;",
          begin(&text));
    if (!declare(unit, PORTICO_INSERTION_AT_END, &text, &function)) return false;
    fputs("static void write_call_counts(void) {}", begin(&text));
    if (!declare(unit, PORTICO_INSERTION_AT_END, &text, &counter->report)) return false;
    fputs("__attribute__((destructor)) static void save_call_counts(void) { call_counts_file = call_counts_open(",
          begin(&text));
    put_literal(text.stream, counter->output ? counter->output : "/dev/stderr");
    fputs(", \"a\"); if (call_counts_file) write_call_counts(), call_counts_close(call_counts_file); }", text.stream);
    if (!declare(unit, PORTICO_INSERTION_AT_END, &text, &function)) return false;
    TRY(portico_unit_set_annotation_printer(unit, "counter", print_counter, counter));
    return true;
}

static bool count_routine(void *payload, PorticoUnit *unit, PorticoNode routine) {
    struct counter *counter = payload;
    struct text text;
    PorticoNodeInfo info;
    PorticoLocation location;
    TRY(portico_node_info(unit, routine, &info));
    TRY(portico_pos_location(unit, info.pos, &location));
    if (location.is_in_system_header || strstr(info.name, "_call_counts")) return true;

    size_t index = counter->next;
    fprintf(begin(&text), "++call_counts[%zu];", index);
    if (!insert(unit, routine, PORTICO_INSERTION_AT_START, &text, NULL, PORTICO_SEVERITY_WARNING)) return true;
    counter->next++;
    fprintf(begin(&text), "if (call_counts[%zu]) call_counts_print(call_counts_file, \"%%s %%lu\\n\", ", index);
    put_literal(text.stream, info.name);
    fprintf(text.stream, ", call_counts[%zu]);", index);
    if (!insert(unit, counter->report, PORTICO_INSERTION_AT_END, &text, NULL, PORTICO_SEVERITY_ERROR)) return false;

    PorticoAnnotationValue values[] = {
        {.kind = PORTICO_ANNOTATION_KIND_STRING, .string = info.name},
        {.kind = PORTICO_ANNOTATION_KIND_SYMBOL, .node = counter->counts, .integer = (int64_t)(index * counter->count_size)},
    };
    TRY(portico_node_annotate(unit, routine, "counter", values, 2));
    return true;
}

static bool set_output(void *payload, const char *name, const char *value) {
    struct counter *counter = payload;
    (void)name;
    free(counter->output);
    counter->output = strdup(value);
    return counter->output != NULL;
}

void portico_register_passes(PorticoPasses *passes) {
    static struct counter counter;
    const PorticoPassOption output = {"output", "FILE", "Where the program adds its counts; by default, standard error"};
    const PorticoPass pass = {
        .name = "count-calls",
        .version = "1.0",
        .options = &output,
        .option_count = 1,
        .payload = &counter,
        .set_option = set_output,
        .run_on_unit = prepare_unit,
        .run_on_routine = count_routine,
    };
    portico_passes_add(passes, &pass);
}
