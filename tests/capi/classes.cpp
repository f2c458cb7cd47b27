// What a binding generator asks about C++. The expected layouts and names are those that g++ gives.
#include <portico.hpp>

#include "check.h"

using portico::Node;

namespace {

const char SOURCE[] = R"(
#include <system.h>
namespace zoo {
struct Named { virtual const char *name() const = 0; virtual ~Named(); char tag; };
struct Counted { long count = 3; virtual void step(); };
class Cat : public Counted, protected virtual Named {
  int lives;
public:
  explicit Cat(int given = 9) : lives(given) {}
  const char *name() const override;
  void step() final;
  operator bool() const &;
  static Cat make(Named &, float);
};
struct Pair { float a, b; };
struct Empty {};
struct Wide : Empty, Pair { Wide turn(Wide, int Pair::*); };
template <class T, int N = 2> struct Row { T items[N]; T sum() const { return items[0] + items[1]; } T unused() { return {}; } };
template <class T> struct Row<T *, 1> {};
template <> struct Row<void> {};
constexpr int square(int n) { return n * n; }
}
long use(zoo::Row<long> row, int factor) {
  try { return [factor](long sum) { return sum * factor; }(row.sum()); } catch (const zoo::Named &named) { return 0; } catch (...) { throw; }
}
)";

const char SYSTEM[] = "inline int lazy() { return 1; }\ntemplate <class T> struct Box { int open() { return T::value; } };\n";

Node owned(Node owner, std::string_view name) {
    for (Node member : owner[PORTICO_ROLE_OWNED])
        if (member.name() == name) return member;
    fprintf(stderr, "no %s in %s\n", std::string(name).c_str(), std::string(owner.name()).c_str());
    exit(1);
}

std::vector<Node> beneath(Node start, PorticoNodeKind kind) {
    std::vector<Node> found;
    start.walk([&](Node node, const PorticoVisit &visit) { if (visit.kind == kind) found.push_back(node); }, PORTICO_VIEW_RESOLVED);
    return found;
}

void classes(portico::Unit &unit, Node zoo) {
    Node cat = owned(zoo, "Cat"), named = owned(zoo, "Named");
    auto bases = cat[PORTICO_ROLE_BASE];
    CHECK(cat.qualified_name() == "zoo::Cat" && cat[PORTICO_ROLE_OWNER][0] == zoo && cat.has(PORTICO_FLAG_CLASS_KEY));
    CHECK(bases.size() == 2 && bases[0].has(PORTICO_FLAG_PUBLIC) && !bases[0].has(PORTICO_FLAG_VIRTUAL));
    CHECK(bases[1].has(PORTICO_FLAG_PROTECTED) && bases[1].has(PORTICO_FLAG_VIRTUAL) && bases[1][PORTICO_ROLE_ENTITY][0] == named);
    CHECK(cat.base_offset(bases[0]) == 0 && cat.base_offset(bases[1]) == 24 && cat.base_offset(named) == 24);
    CHECK(cat[PORTICO_ROLE_PRIMARY_BASE][0].name() == "Counted" && cat[PORTICO_ROLE_VIRTUAL_BASE][0] == named);
    CHECK(cat.type().layout()->size == 40 && cat.class_layout().base_size == 20);
    CHECK(owned(cat, "lives").has(PORTICO_FLAG_PRIVATE) && owned(cat, "lives").field_layout().offset == 16);
    CHECK(named.has(PORTICO_FLAG_ABSTRACT) && !cat.has(PORTICO_FLAG_ABSTRACT) && cat.has(PORTICO_FLAG_POLYMORPHIC));

    Node name = owned(cat, "name"), step = owned(cat, "step");
    CHECK(step.function().slot == 0 && name.function().has_slot && name.function().slot == 1 && step.has(PORTICO_FLAG_FINAL));
    CHECK(name[PORTICO_ROLE_OVERRIDDEN][0] == owned(named, "name") && owned(named, "name").has(PORTICO_FLAG_PURE_VIRTUAL));
    CHECK(name.symbol() == "_ZNK3zoo3Cat4nameEv" && name.symbol() == name.entity().link_name);
    CHECK(cat.symbol(PORTICO_SYMBOL_VIRTUAL_TABLE) == "_ZTVN3zoo3CatE" && cat.symbol(PORTICO_SYMBOL_VTT) == "_ZTTN3zoo3CatE");
    CHECK(owned(named, "~Named").symbol(PORTICO_SYMBOL_DELETING) == "_ZN3zoo5NamedD0Ev");
    std::vector<PorticoTableEntry> table = cat.virtual_table();
    PorticoNode handle = name.get();
    CHECK(table.size() == 14 && table[0].kind == PORTICO_TABLE_ENTRY_KIND_OFFSET && table[0].offset == 24);
    CHECK(table[2].kind == PORTICO_TABLE_ENTRY_KIND_TYPE_INFO && table[2].offset == 0 && table[10].offset == 24);
    CHECK(EQUAL(table[4].entity, handle) && EQUAL(table[11].entity, handle) && table[11].this_adjustment.table_offset == -24);

    Node conversion = owned(cat, "operator bool");
    CHECK(conversion.function().kind == PORTICO_FUNCTION_KIND_CONVERSION);
    CHECK(conversion.type().has(PORTICO_TYPE_FLAG_CONST_OBJECT) && conversion.type().has(PORTICO_TYPE_FLAG_LVALUE_OBJECT));

    Node constructor = owned(cat, "Cat");
    auto initializers = constructor[PORTICO_ROLE_MEMBER_INITIALIZER];
    CHECK(constructor.has(PORTICO_FLAG_EXPLICIT) && constructor.symbol(PORTICO_SYMBOL_BASE) == "_ZN3zoo3CatC2Ei");
    CHECK(initializers.size() == 3 && initializers[0].name() == "Named" && initializers[0].has(PORTICO_FLAG_IMPLICIT));
    CHECK(initializers[2].name() == "lives" && !initializers[2].has(PORTICO_FLAG_IMPLICIT));
    CHECK(constructor[PORTICO_ROLE_ARGUMENT][0][PORTICO_ROLE_RESOLVED][0].value()->integer == 9);

    size_t implicit = 0;
    for (Node member : unit.define(owned(zoo, "Pair"))[PORTICO_ROLE_OWNED])
        implicit += member.has(PORTICO_FLAG_IMPLICIT) && member.has(PORTICO_FLAG_TRIVIAL) && member.has(PORTICO_FLAG_PUBLIC);
    CHECK(implicit == 6);
}

void passing(Node zoo) {
    Node cat = owned(zoo, "Cat"), wide = owned(zoo, "Wide");
    CHECK(cat.has(PORTICO_FLAG_PASSED_BY_ADDRESS) && !wide.has(PORTICO_FLAG_PASSED_BY_ADDRESS));
    std::vector<PorticoPassing> ways = owned(cat, "make").passing();
    CHECK(ways.size() == 3 && ways[0].kind == PORTICO_PASSING_KIND_IN_PLACE && ways[1].kind == PORTICO_PASSING_KIND_DIRECT);
    ways = owned(wide, "turn").passing();
    CHECK(ways.size() == 4 && ways[1].kind == PORTICO_PASSING_KIND_DIRECT && ways[3].kind == PORTICO_PASSING_KIND_DIRECT);
    CHECK(ways[2].kind == PORTICO_PASSING_KIND_PIECES && ways[2].piece_count == 1 && ways[2].pieces[0].lanes == 2);
}

void templates(portico::Unit &unit, Node zoo) {
    Node row = owned(zoo, "Row"), pattern = row[PORTICO_ROLE_PATTERN][0];
    auto parameters = row[PORTICO_ROLE_TEMPLATE_PARAMETER];
    CHECK(row.kind() == PORTICO_NODE_KIND_TEMPLATE && pattern.has(PORTICO_FLAG_TEMPLATED) && !pattern.type().layout());
    CHECK(parameters.size() == 2 && parameters[0].kind() == PORTICO_NODE_KIND_TYPE_PARAMETER);
    CHECK(parameters[1].dependence().index == 1 && parameters[1][PORTICO_ROLE_DEFAULT].size() == 1);
    portico::Type items = owned(pattern, "items").type();
    CHECK(items.kind() == PORTICO_TYPE_KIND_DEPENDENT_ARRAY && items.inner().canonical().dependence().is_parameter);

    std::string names;
    for (Node made : row[PORTICO_ROLE_SPECIALIZATION])
        names += made.has(PORTICO_FLAG_TEMPLATED) ? "partial;" : std::string(made.qualified_name()) + ";";
    CHECK(names == "partial;zoo::Row<void, 2>;zoo::Row<long, 2>;");
    Node instance = row[PORTICO_ROLE_SPECIALIZATION][2], sum = owned(instance, "sum"), unused = owned(instance, "unused");
    auto arguments = instance[PORTICO_ROLE_TEMPLATE_ARGUMENT];
    CHECK(instance[PORTICO_ROLE_TEMPLATE_OF][0] == row && arguments[0].type().spelling() == "long" && arguments[1].value()->integer == 2);
    CHECK(sum[PORTICO_ROLE_PATTERN][0] == owned(pattern, "sum") && sum.symbol() == "_ZNK3zoo3RowIlLi2EE3sumEv");
    Node made = beneath(sum[PORTICO_ROLE_CODE][0], PORTICO_NODE_KIND_BINARY_EXPR).at(0);
    Node written = beneath(owned(pattern, "sum")[PORTICO_ROLE_CODE][0], PORTICO_NODE_KIND_BINARY_EXPR).at(0);
    CHECK(made.type().spelling() == "long" && written.has(PORTICO_FLAG_TEMPLATED) && written.expr().operation == PORTICO_OPERATION_ADD);

    CHECK(unused.has(PORTICO_FLAG_DEFERRED) && !unused.find(PORTICO_ROLE_CODE));
    CHECK(unit.define(unused).find(PORTICO_ROLE_CODE) && !unused.has(PORTICO_FLAG_DEFERRED) && unit.routines().back() == unused);
    CHECK(unit.parse_type("zoo::Row<short, 5>").layout()->size == 10 && row[PORTICO_ROLE_SPECIALIZATION].size() == 4);
    CHECK(unit.parse_expression("zoo::square(sizeof(zoo::Pair))").value()->integer == 64);
}

void statements(Node use) {
    Node code = use[PORTICO_ROLE_CODE][0];
    std::vector<Node> handlers = beneath(code, PORTICO_NODE_KIND_HANDLER);
    CHECK(handlers.size() == 2 && handlers[0].type().spelling() == "zoo::Named" && !handlers[1].info().has_type);
    CHECK(handlers[0][PORTICO_ROLE_ENTITY][0].type().kind() == PORTICO_TYPE_KIND_LVALUE_REFERENCE);
    Node lambda = beneath(code, PORTICO_NODE_KIND_LAMBDA_EXPR).at(0), closure = lambda[PORTICO_ROLE_ENTITY][0];
    CHECK(closure.has(PORTICO_FLAG_CLOSURE) && closure[PORTICO_ROLE_MEMBER][0].name() == "factor" && closure[PORTICO_ROLE_OWNER][0] == use);
    CHECK(lambda[PORTICO_ROLE_CALL_OPERATOR][0][PORTICO_ROLE_CODE][0] == lambda[PORTICO_ROLE_BODY][0]);
}

void deferred(portico::Unit &unit) {
    Node lazy = owned(unit.root(), "lazy");
    CHECK(lazy.has(PORTICO_FLAG_DEFERRED) && unit.define(lazy).find(PORTICO_ROLE_CODE));
    Node open = owned(unit.parse_type("Box<int>").canonical().node(), "open");
    CHECK(unit.error_count() == 0 && portico_entity_define(unit.get(), open.get()) == PORTICO_STATUS_SOURCE_ERRORS);
    CHECK(unit.diagnostics_text().find("system.h:2") != std::string_view::npos);
}

} // namespace

int main() {
    portico::Options options({"--target=x86_64-linux-gnu", "-xc++", "-isystem", "system"});
    portico::Unit unit = options.add_file("system/system.h", SYSTEM).parse("zoo.h", SOURCE);
    CHECK(unit.diagnostics_text() == "");
    Node zoo = owned(unit.root(), "zoo");
    classes(unit, zoo);
    passing(zoo);
    templates(unit, zoo);
    statements(owned(unit.root(), "use"));
    deferred(unit);
}
