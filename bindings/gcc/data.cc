// The contents of static variables.

#include "generator.h"

namespace portico {
namespace {

// Zeros up to this many are written out, so that GCC sees whole strings and numbers; more are left as a gap.
const uint64_t LONGEST_FILLED_GAP = 256;
// The length of a STRING_CST is an int.
const uint64_t LONGEST_RUN = 1 << 30;

struct Run {
    uint64_t offset;
    std::string bytes;
    tree relocation;
};

tree string_constant(const std::string &bytes, tree type) {
    tree constant = build_string(bytes.size(), bytes.data());
    TREE_TYPE(constant) = type;
    TREE_READONLY(constant) = TREE_STATIC(constant) = true;
    return constant;
}

bool is_byte_array(tree type) {
    return TREE_CODE(type) == ARRAY_TYPE && TREE_CODE(TREE_TYPE(type)) == INTEGER_TYPE &&
           TYPE_PRECISION(TREE_TYPE(type)) == BITS_PER_UNIT;
}

// Null unless a constant of the type has exactly these bytes.
tree as_number(const std::string &bytes, tree type) {
    auto *data = reinterpret_cast<const unsigned char *>(bytes.data());
    tree number = native_interpret_expr(type, data, bytes.size());
    std::vector<unsigned char> again(bytes.size());
    bool is_exact = number &&
                    size_t(native_encode_expr(number, again.data(), again.size())) == bytes.size() &&
                    std::equal(again.begin(), again.end(), data);
    return is_exact ? number : NULL_TREE;
}

// A value of a record made for the purpose. GCC writes and folds initial values by offset, not by their type.
tree as_record(const std::vector<Run> &runs, uint64_t size) {
    tree record = make_node(RECORD_TYPE);
    start_record(record, size, 1);
    Trees members;
    vec<constructor_elt, va_gc> *elements = nullptr;
    for (const Run &run : runs) {
        tree value = run.relocation
                         ? run.relocation
                         : string_constant(run.bytes, array_type(char_type_node, run.bytes.size()));
        members.push_back(make_field(UNKNOWN_LOCATION, nullptr, TREE_TYPE(value), {run.offset, false, 0, 0}));
        CONSTRUCTOR_APPEND_ELT(elements, members.back(), value);
    }
    finish_record(record, members);
    tree value = build_constructor(record, elements);
    TREE_CONSTANT(value) = TREE_STATIC(value) = true;
    return value;
}

} // namespace

// A literal that GCC can pool and see into, or null.
tree Generator::as_string(PorticoLowGlobal handle, const PorticoLowVariableInfo &variable) {
    if (!variable.is_mergeable || variable.align != 1 || variable.piece_count != 1 ||
        !is_byte_array(type(variable.type)))
        return NULL_TREE;
    PorticoLowPiece piece = ask(portico_low_variable_piece, module, handle, 0);
    if (piece.kind != PORTICO_LOW_PIECE_KIND_BYTES || piece.size != variable.size || piece.size > LONGEST_RUN)
        return NULL_TREE;
    return string_constant({piece.bytes, piece.bytes + piece.size}, array_type(char_type_node, piece.size));
}

tree Generator::relocation(const PorticoLowPiece &piece, tree variable) {
    auto label_address = [&](PorticoLowLabel handle) {
        tree target = label(handle);
        has_label_in_data[DECL_CONTEXT(target)] = true;
        DECL_CONTEXT(variable) = DECL_CONTEXT(target);
        return address(target);
    };
    if (piece.kind == PORTICO_LOW_PIECE_KIND_LABEL_DIFFERENCE) {
        tree result = integer_type(piece.size * BITS_PER_UNIT, true);
        // GCC 12 would write the constant with the wrong sign.
        if (piece.addend != 0)
            refuse("a difference of labels plus a constant, as static data");
        auto as_integer = [&](PorticoLowLabel handle) {
            return build1(NOP_EXPR, result, build1(NOP_EXPR, ssizetype, label_address(handle)));
        };
        return build2(MINUS_EXPR, result, as_integer(piece.label), as_integer(piece.subtracted));
    }
    tree base = exists(piece.global) ? address(global(piece.global)) : label_address(piece.label);
    return fold_build_pointer_plus_hwi(base, piece.addend);
}

tree Generator::initial_value(PorticoLowGlobal handle, tree decl) {
    PorticoLowVariableInfo variable = ask(portico_low_variable_info, module, handle);
    tree declared = TREE_TYPE(decl);
    std::vector<Run> runs;
    uint64_t end = 0;
    auto add_bytes = [&](uint64_t offset, const uint8_t *bytes, uint64_t count) {
        if (runs.empty() || runs.back().relocation || offset != end ||
            runs.back().bytes.size() + count > LONGEST_RUN)
            runs.push_back({offset, {}, NULL_TREE});
        runs.back().bytes.append(reinterpret_cast<const char *>(bytes), count);
        end = offset + count;
    };
    auto fill_to = [&](uint64_t offset) {
        static const uint8_t zeros[LONGEST_FILLED_GAP] = {};
        if (offset > end)
            add_bytes(end, zeros, std::min(offset - end, LONGEST_FILLED_GAP));
    };
    bool is_zero = true;
    for (size_t index = 0; index < variable.piece_count; ++index) {
        PorticoLowPiece piece = ask(portico_low_variable_piece, module, handle, index);
        fill_to(piece.offset);
        if (piece.kind == PORTICO_LOW_PIECE_KIND_BYTES) {
            is_zero = is_zero &&
                      std::all_of(piece.bytes, piece.bytes + piece.size, [](uint8_t byte) { return !byte; });
            for (uint64_t done = 0; done < piece.size; done += LONGEST_RUN)
                add_bytes(piece.offset + done, piece.bytes + done, std::min(piece.size - done, LONGEST_RUN));
        } else {
            is_zero = false;
            runs.push_back({piece.offset, {}, relocation(piece, decl)});
            end = piece.offset + piece.size;
        }
    }
    if (is_zero) {
        bool needs_value = TREE_READONLY(decl) || !flag_zero_initialized_in_bss;
        return needs_value && !DECL_COMMON(decl) ? build_zero_cst(declared) : NULL_TREE;
    }
    fill_to(variable.size);
    if (runs.size() == 1 && end == variable.size && tree_to_uhwi(TYPE_SIZE_UNIT(declared)) == end) {
        const Run &only = runs[0];
        if (only.relocation && (POINTER_TYPE_P(declared) || INTEGRAL_TYPE_P(declared)))
            return fold_convert(declared, only.relocation);
        if (!only.relocation && is_byte_array(declared))
            return string_constant(only.bytes, declared);
        if (tree number =
                only.relocation || AGGREGATE_TYPE_P(declared) ? NULL_TREE : as_number(only.bytes, declared))
            return number;
    }
    return as_record(runs, variable.size);
}

void Generator::define_variable(PorticoLowGlobal handle) {
    tree decl = global(handle);
    if (!VAR_P(decl))
        return;
    PorticoLowGlobalInfo info = ask(portico_low_global_info, module, handle);
    if (exists(info.debug_function))
        DECL_CONTEXT(decl) = global(info.debug_function);
    DECL_INITIAL(decl) = initial_value(handle, decl);
    bool is_top_level = DECL_CONTEXT(decl) == translation_unit;
    if (!is_top_level)
        static_locals[DECL_CONTEXT(decl)].push_back(decl);
    describe(is_top_level ? decl : DECL_CONTEXT(decl), decl, info.debug_type);
    if (is_top_level)
        describe_context(handle);
    rest_of_decl_compilation(decl, is_top_level, false);
}

} // namespace portico
