// graph [--define] FILE...   follows every role from the root of each unit, asks everything of each node and type that
// it reaches, and prints how many there are. With --define, it first has every deferred pattern and inline function read.
#include <portico.hpp>

#include <fstream>
#include <string>
#include <unordered_set>

#include "check.h"

namespace {

#define ANSWERS(call) CHECK((call) != PORTICO_STATUS_INTERNAL_ERROR)

template <class Handle> struct Set {
    struct Bytes {
        size_t operator()(const Handle &handle) const {
            return std::hash<std::string_view>()({reinterpret_cast<const char *>(&handle), sizeof handle});
        }
        bool operator()(const Handle &left, const Handle &right) const { return EQUAL(left, right); }
    };
    std::unordered_set<Handle, Bytes, Bytes> seen;
    std::vector<Handle> pending;

    void add(Handle handle) {
        const Handle absent{};
        if (!EQUAL(handle, absent) && seen.insert(handle).second) pending.push_back(handle);
    }
    Handle take() {
        Handle next = pending.back();
        pending.pop_back();
        return next;
    }
};

struct Graph {
    PorticoUnit *unit;
    std::vector<uint32_t> roles;
    Set<PorticoNode> nodes;
    Set<PorticoType> types;

    explicit Graph(PorticoUnit *unit) : unit(unit) {
        for (uint32_t role = 0; role < 200; role++)
            if (portico_role_name(role) && (role == PORTICO_ROLE_CHILD || role >= 100) && role != PORTICO_ROLE_MACRO)
                roles.push_back(role);
        nodes.add(root_of(unit));
        while (!nodes.pending.empty() || !types.pending.empty())
            nodes.pending.empty() ? inspect(types.take()) : inspect(nodes.take());
    }

    void inspect(PorticoType type) {
        PorticoTypeInfo info = step_of(unit, type);
        PorticoLayout layout;
        PorticoPassing ways[16];
        PorticoDependence dependence;
        PorticoType parameter;
        PorticoNode argument;
        CHECK(portico_type_kind_name(info.kind) && spelling_of(unit, type));
        ANSWERS(portico_type_layout(unit, type, &layout));
        ANSWERS(portico_type_passing(unit, type, nullptr, 0, ways, LENGTH(ways)));
        ANSWERS(portico_type_dependence(unit, type, &dependence));
        for (PorticoType next : {info.canonical, info.inner, info.original}) types.add(next);
        nodes.add(info.node);
        for (size_t index = 0; portico_type_parameter(unit, type, index, &parameter) == PORTICO_STATUS_OK; index++)
            types.add(parameter);
        for (size_t index = 0; portico_type_template_argument(unit, type, index, &argument) == PORTICO_STATUS_OK; index++)
            nodes.add(argument);
    }

    void inspect_entity(PorticoNode node) {
        PorticoEntityInfo entity;
        PorticoFieldLayout field;
        PorticoFunctionInfo function;
        PorticoClassLayout layout;
        PorticoTableEntry entry;
        PorticoPassing ways[16];
        const char *text;
        ANSWERS(portico_entity_info(unit, node, &entity));
        ANSWERS(portico_entity_qualified_name(unit, node, &text));
        ANSWERS(portico_field_layout(unit, node, &field));
        ANSWERS(portico_function_info(unit, node, &function));
        ANSWERS(portico_function_passing(unit, node, nullptr, 0, ways, LENGTH(ways)));
        ANSWERS(portico_class_layout(unit, node, &layout));
        for (uint32_t symbol = PORTICO_SYMBOL_BASE; symbol <= PORTICO_SYMBOL_TYPE_INFO; symbol++)
            ANSWERS(portico_entity_symbol(unit, node, symbol, &text));
        for (size_t index = 0; portico_class_table_entry(unit, node, index, &entry) == PORTICO_STATUS_OK; index++)
            nodes.add(entry.entity);
        has(unit, node, PORTICO_FLAG_DEFERRED);
    }

    void inspect(PorticoNode node) {
        PorticoNodeInfo info = info_of(unit, node);
        PorticoValue value;
        PorticoExprInfo expr;
        PorticoDependence dependence;
        PorticoType named;
        CHECK(portico_node_kind_name(info.kind) && info.name);
        if (info.has_type) types.add(info.type);
        if (info.kind / 100 == 2) inspect_entity(node);
        ANSWERS(portico_evaluate(unit, node, &value));
        ANSWERS(portico_expr_info(unit, node, &expr));
        ANSWERS(portico_node_dependence(unit, node, &dependence));
        if (portico_node_named_type(unit, node, &named) == PORTICO_STATUS_OK) types.add(named);
        for (uint32_t role : roles)
            for (size_t index = 0, count = count_of(unit, node, role); index < count; index++)
                nodes.add(get(unit, node, role, index));
    }
};

void define_written_functions(PorticoUnit *unit) {
    for (PorticoNode node : Graph(unit).nodes.seen)
        if (info_of(unit, node).kind == PORTICO_NODE_KIND_FUNCTION && has(unit, node, PORTICO_FLAG_DEFERRED) &&
            !has(unit, node, PORTICO_FLAG_INSTANTIATED) && !has(unit, node, PORTICO_FLAG_DEFAULTED))
            OK(portico_entity_define(unit, node));
}

/// A case that needs C++20 says so on its first line.
const char *standard_of(const char *path) {
    std::string first;
    std::getline(std::ifstream(path), first);
    return first.find("++20") == std::string::npos ? "-std=gnu++17" : "-std=gnu++20";
}

} // namespace

int main(int count, char **arguments) {
    bool defines = strcmp(arguments[1], "--define") == 0;
    size_t nodes = 0, types = 0;
    for (int index = 1 + defines; index < count; index++) {
        portico::Unit unit = portico::Options({"-w", standard_of(arguments[index])}).parse_file(arguments[index]);
        if (defines) define_written_functions(unit.get());
        Graph graph(unit.get());
        size_t walked = 0;
        unit.root().walk([&](portico::Node, const PorticoVisit &) { walked++; }, PORTICO_VIEW_RESOLVED);
        CHECK(walked > 0);
        for (portico::Node routine : unit.routines())
            CHECK(unit.error_count() > 0 || graph.nodes.seen.count(routine[PORTICO_ROLE_CODE][0].get()));
        nodes += graph.nodes.seen.size(), types += graph.types.seen.size();
    }
    printf("%zu nodes, %zu types\n", nodes, types);
}
