// Builds GENERIC from the lowered IL.
//
// Effects become statements, in the order that the IL gives, and an expression's tree is only the part that
// is left to compute. That keeps the order of evaluation out of the gimplifier's hands.
//
// GCC collects no garbage before the parser returns, so the trees here need no roots.
#ifndef PORTICO_GCC_GENERATOR_H
#define PORTICO_GCC_GENERATOR_H

#include "plugin.h"

namespace portico {

using Trees = std::vector<tree>;
using Exprs = std::vector<PorticoLowExpr>;

template <class Handle> bool exists(Handle handle) { return handle.id.owner != 0; }
template <class Handle> bool same(Handle a, Handle b) {
    return exists(a) && exists(b) && a.id.index == b.id.index;
}

inline tree identifier(const char *name) { return name && *name ? get_identifier(name) : NULL_TREE; }
inline tree string_literal(const char *text) { return build_string(strlen(text) + 1, text); }
inline tree integer(HOST_WIDE_INT value) { return build_int_cst(integer_type_node, value); }

// types.cc
tree integer_type(unsigned bits, bool is_signed);
tree array_type(tree element, uint64_t count);
tree make_field(location_t location, const char *name, tree type, const PorticoLowPosition &position);
void start_record(tree record, uint64_t size, unsigned align);
void finish_record(tree record, const Trees &fields);

// debug.cc
// GCC is to see `value` in `*slot`, a field of a tree, while it describes `owner`.
void show_instead(tree owner, tree holder, tree *slot, tree value);
void keep_from_collection(tree node);

class Generator {
public:
    explicit Generator(const PorticoModule *module);
    void run();

private:
    // module.cc
    void check_machine();
    void enter_locations();
    location_t location(PorticoLowLocation handle) const;
    [[noreturn]] void refuse(const std::string &what) const;

    // types.cc
    tree type(PorticoLowType handle);
    tree scalar_type(const PorticoLowTypeInfo &info);
    tree record_type(PorticoLowType handle, const PorticoLowTypeInfo &info);
    tree result_object_type(PorticoLowType handle);
    tree function_type(PorticoLowSignature handle);
    PorticoLowType result_object(PorticoLowSignature handle) const;

    // globals.cc
    tree global(PorticoLowGlobal handle);
    tree declare_function(const PorticoLowGlobalInfo &info, PorticoLowSignature signature);
    tree declare_variable(const PorticoLowGlobalInfo &info, PorticoLowGlobal storage);
    tree library_function(const PorticoLowGlobalInfo &info, const PorticoLowFunctionInfo &function);
    void set_symbol(tree decl, PorticoLowGlobal handle, const PorticoLowGlobalInfo &info);
    void set_function_properties(tree decl, const PorticoLowFunctionInfo &function);
    void define_alias(PorticoLowGlobal handle, const PorticoLowGlobalInfo &info);
    tree global_register(const char *name, tree type);

    // data.cc
    tree as_string(PorticoLowGlobal handle, const PorticoLowVariableInfo &variable);
    tree relocation(const PorticoLowPiece &piece, tree variable);
    tree initial_value(PorticoLowGlobal handle, tree decl);
    void define_variable(PorticoLowGlobal handle);

    // function.cc
    struct Scope {
        Trees variables;
        Trees blocks;
    };
    void define_function(PorticoLowGlobal handle);
    tree declare_parameter(PorticoLowLocal handle);
    tree declare_local(PorticoLowLocal handle, Scope &owner);
    tree local(PorticoLowLocal handle);
    tree label(PorticoLowLabel handle);
    tree new_label();
    tree temporary(tree type);
    tree bind(const Scope &contents, tree body, tree block);
    void emit(tree statement);
    void assign(tree target, tree value);
    tree take(size_t mark);

    // stmt.cc
    void statement(PorticoLowStmt handle);
    tree nested(PorticoLowStmt handle);
    tree block(PorticoLowStmt handle, const PorticoLowExpr *result);
    void expression_statement(PorticoLowExpr handle);
    void loop(const PorticoLowStmtInfo &info);
    void switch_statement(PorticoLowStmt handle, const PorticoLowStmtInfo &info);
    void return_statement(PorticoLowExpr value);
    tree jump(tree target);
    void mark(tree target);

    // exceptions.cc
    void cleanup(const PorticoLowStmtInfo &info);
    void try_statement(PorticoLowStmt handle, const PorticoLowStmtInfo &info);
    tree caught_exception();

    // asm.cc
    void asm_statement(PorticoLowStmt handle);
    tree hard_register(const char *name, tree type);

    // place.cc
    void add_place_operands(PorticoLowPlace handle, Exprs &operands);
    tree reference(PorticoLowPlace handle, const tree *operands);
    tree root_reference(const PorticoLowPlaceInfo &root, const PorticoLowPlaceInfo &access, tree pointer);
    tree element_reference(tree base, tree index);
    tree memory(tree pointer, tree type, unsigned align, bool overlaps_all);
    tree place(PorticoLowPlace handle);
    tree pinned_place(PorticoLowPlace handle);
    tree address(tree object);
    tree store(const PorticoLowExprInfo &info, PorticoLowExpr source, bool is_used);
    tree update(const PorticoLowExprInfo &info, PorticoLowExpr source, bool is_used);

    // expr.cc
    // The tree may have effects, so it must go into the very next statement. It is null for type void.
    tree last_value(PorticoLowExpr handle, bool is_used = true);
    // The tree has no effects, but reads memory only when the statement that holds it runs.
    tree value(PorticoLowExpr handle);
    // Likewise, but no operand sees the effects of a later one.
    Trees values(const Exprs &handles);
    // A tree that keeps its value whatever runs later.
    tree pin(tree value);
    void discard(PorticoLowExpr handle);
    tree compute(PorticoLowExpr handle, const PorticoLowExprInfo &info, bool is_used);
    tree constant(const PorticoLowExprInfo &info);
    tree logical(tree_code code, const Exprs &operands);
    tree conditional(tree result, const Exprs &operands, bool is_used);
    tree call(const PorticoLowExprInfo &info, const Exprs &operands);
    tree variable_argument(tree result, tree list);

    // operators.cc
    tree cast(tree to, tree value);
    tree convert(tree to, tree value);
    tree reinterpret(tree to, tree value);
    tree wrapping(tree_code code, tree left, tree right);
    tree unary(PorticoLowUnaryOp op, tree result, tree operand);
    tree binary(PorticoLowBinaryOp op, tree left, tree right);
    tree rotate(tree_code code, tree value, tree count);
    tree compare(PorticoLowComparison comparison, tree result, tree left, tree right);
    tree offset(const PorticoLowExprInfo &info, tree pointer, tree index);
    tree overflow(const PorticoLowExprInfo &info, const Exprs &operands);

    // vectors.cc
    tree make_vector(tree result, const Trees &lanes);
    tree lane(tree vector, tree index);
    tree shuffle(const PorticoLowExprInfo &info, tree left, tree right);
    tree select(tree_code code, tree left, tree right, tree then, tree otherwise);

    // intrinsics.cc
    tree builtin(const std::string &name, Trees arguments);
    tree intrinsic(PorticoLowIntrinsic which, tree result, Trees operands);
    tree count_bits(PorticoLowIntrinsic which, tree operand);
    tree reverse_bits(tree operand, unsigned group);
    tree math(const char *name, Trees operands);
    tree allocate(tree size, uint64_t align);

    // atomics.cc
    tree atomic(const PorticoLowExprInfo &info, const Exprs &operands);

    // debug.cc
    void start_debug_information();
    tree debug_type(PorticoLowDebugType handle);
    tree new_debug_type(PorticoLowDebugType handle, const PorticoLowDebugTypeInfo &info);
    tree debug_record(PorticoLowDebugType handle, const PorticoLowDebugTypeInfo &info);
    tree debug_enum(PorticoLowDebugType handle, const PorticoLowDebugTypeInfo &info);
    void describe(tree owner, tree decl, PorticoLowDebugType handle);

    // debug_classes.cc
    void start_class_descriptions();
    tree debug_scope(PorticoLowDebugType handle);
    tree debug_namespace(const PorticoLowDebugTypeInfo &info);
    tree debug_member_pointer(PorticoLowDebugType handle, const PorticoLowDebugTypeInfo &info);
    tree method_type(PorticoLowDebugType handle);
    void add_base(tree record, const PorticoLowDebugMember &base, bool is_virtual, size_t most);
    tree declare_method(PorticoLowDebugType owner, size_t index);
    void set_template_arguments(tree owner, const std::vector<PorticoLowDebugArgument> &arguments);
    void describe_class(PorticoLowDebugType handle, Trees &members);
    void describe_context(PorticoLowGlobal handle);

    const PorticoModule *module;
    const PorticoModuleInfo summary;
    const bool is_cxx;
    tree translation_unit = NULL_TREE;
    // These go by the index of a handle.
    Trees types, function_types, globals, locals, labels, debug_types;
    std::vector<Trees> fields;
    std::vector<location_t> locations;
    std::map<std::string, tree> global_registers;
    // By the index of a result's type, and of a handler's type information.
    std::unordered_map<uint32_t, tree> result_object_types, handled_types;
    // By the index of a class, and that of the method in it.
    std::map<std::pair<uint32_t, size_t>, PorticoLowGlobal> method_definitions;
    // By function.
    std::unordered_map<tree, Trees> static_locals;
    std::unordered_map<tree, bool> has_label_in_data;

    // The function that is being built.
    location_t here = UNKNOWN_LOCATION;
    Trees code;
    Scope *function_scope = nullptr, *scope = nullptr;
    // These live until their statement ends, so that they can share stack space.
    Trees aggregate_temporaries;
    std::vector<std::pair<tree, PorticoLowDebugType>> described_locals;
    tree break_label = NULL_TREE, continue_label = NULL_TREE;
    // By the index of a let's value, and of an update's place.
    std::unordered_map<uint32_t, tree> bound_values, current_values;
};

} // namespace portico

#endif
