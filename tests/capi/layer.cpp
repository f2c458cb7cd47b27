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

    portico::Unit edited = options.parse("edited.c", "#define TWO 2\nint one(void) { return 1; }\n");
    portico::Node one = edited.routines()[0], constant = one;
    edited.root().walk([&](portico::Node node, const PorticoVisit &visit) {
        if (visit.kind == PORTICO_NODE_KIND_INTEGER_EXPR) constant = node;
    });
    edited.rename(one, "two");
    CHECK(one.name() == "two" && edited.replace(constant, "TWO").name() == "2");
    GIVES(SOURCE_ERRORS, failure_of([&] { edited.insert(one, PORTICO_INSERTION_AT_START, "int x = absent;"); }, "absent"));
    portico::Node added = edited.insert(one, PORTICO_INSERTION_AT_START, "int x = 3;");
    edited.insert(added, PORTICO_INSERTION_AFTER, "x++;");
    GIVES(WRONG_KIND, failure_of([&] { edited.replace(one, "1"); }));
    GIVES(WRONG_KIND, failure_of([&] { edited.insert(constant, PORTICO_INSERTION_BEFORE, ";"); }));
    GIVES(OUT_OF_RANGE, failure_of([&] { edited.source(4); }));
    int steps = 0;
    edited.root().walk([&](portico::Node node, const PorticoVisit &) { steps += node.name() == "x"; });
    CHECK(steps == 2 && edited.error_count() == 0);
    CHECK(edited.generated_c().find("x = 3;") != std::string::npos);
    CHECK(edited.source() == "#line 2 \"edited.c\"\nint two(void) {\n"
                             "#line 1 \"<edit>\"\n    int x = 3; x++;\n"
                             "#line 2 \"edited.c\"\n    return\n"
                             "#line 1 \"<edit>\"\n        2;\n"
                             "#line 2 \"edited.c\"\n}\n");
}
