// portico.hpp: owners, ranges, exceptions and callbacks.
#include <portico.hpp>

#include <algorithm>

#include "check.h"

template <class Work> static PorticoStatus failure_of(Work work, std::string_view message = "") {
    try {
        work();
    } catch (const portico::Error &error) {
        CHECK(std::string_view(error.what()).find(message) != std::string_view::npos);
        return error.status();
    }
    return PORTICO_STATUS_OK;
}

int main() {
    portico::Options options({"-std=c11", "-Imemory"});
    options.add_file("memory/limit.h", "#define LIMIT (sizeof(struct pair) * SCALE)\n").predefine("SCALE", "3");
    portico::Unit parsed = options.parse("pair.c", "#include <limit.h>\n"
                                                   "struct pair { char first, second : 2; };\n"
                                                   "int one(void) { return 1; }\n"
                                                   "int add(int a, char b) { return a + b + one(); }\n"
                                                   "#warning last\n");
    portico::Node root = parsed.root();
    portico::Unit unit = std::move(parsed);
    CHECK(unit.error_count() == 0 && unit.diagnostics().size() == 1 && unit.diagnostics()[0].location.line == 5);

    std::string names;
    for (portico::Node routine : unit.routines()) names += std::string(routine.name()) + ' ';
    CHECK(names == "one add ");
    portico::Node add = unit.routines()[1];
    CHECK(add.type().parameters()[1].spelling() == "char" && add.type().inner() == unit.parse_type("signed").canonical());
    CHECK(add.type().passing()[1].kind != PORTICO_PASSING_KIND_IGNORED && add.location().line == 4);
    CHECK(add.has(PORTICO_FLAG_DEFINITION) && !add.find(PORTICO_ROLE_OWNER) && root.children().size() == 3);

    auto fields = unit.parse_type("struct pair").node()[PORTICO_ROLE_MEMBER];
    auto second = std::find_if(fields.begin(), fields.end(), [](auto field) { return field.name() == "second"; });
    CHECK((*second).field_layout().bit_width == 2 && *second == fields[1]);
    CHECK(unit.parse_expression("LIMIT").value()->integer == 6 && !unit.parse_expression("one()").value());

    int calls = 0;
    root.walk([&](portico::Node, const PorticoVisit &visit) { calls += visit.kind == PORTICO_NODE_KIND_CALL_EXPR; });
    root.walk([&](portico::Node, const PorticoVisit &) { return calls += 10, PORTICO_WALK_STOP; });
    CHECK(calls == 11);

    GIVES(WRONG_KIND, failure_of([&] { root.walk([](portico::Node node, const PorticoVisit &) { node.expr(); }); }));
    GIVES(SOURCE_ERRORS, failure_of([&] { unit.parse_expression("absent"); }, "absent"));
    GIVES(INVALID_OPTIONS, failure_of([] { portico::Options({"-fno-such"}); }, "-fno-such"));
    GIVES(OUT_OF_RANGE, failure_of([&] { fields[2]; }));
}
