/* A back end in small: it runs functions from their lowered IL. */
#include <portico.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) \
    ((condition) ? (void)0 : (fprintf(stderr, "lowered.c:%d: %s\n", __LINE__, #condition), exit(1)))
#define OK(call) CHECK((call) == PORTICO_STATUS_OK)

static PorticoModule *module;
static int32_t locals[16];

static PorticoStatus lower(const char *text, PorticoModule **result) {
    const char *arguments[] = {"-g"};
    PorticoOptions *options;
    PorticoUnit *unit;
    OK(portico_options_create(arguments, 1, &options, NULL));
    OK(portico_parse_buffer(options, "buffer.c", text, strlen(text), &unit));
    PorticoStatus status = portico_unit_lower(unit, result);
    portico_unit_free(unit);
    portico_options_free(options);
    return status;
}

static PorticoLowGlobal find(const char *name, PorticoLowGlobalInfo *info) {
    for (size_t index = 0;; index++) {
        PorticoLowGlobal global;
        OK(portico_module_global(module, index, &global));
        OK(portico_low_global_info(module, global, info));
        if (strcmp(info->name, name) == 0) return global;
    }
}

static int32_t *local_at(PorticoLowPlace place) {
    PorticoLowPlaceInfo info;
    OK(portico_low_place_info(module, place, &info));
    CHECK(info.kind == PORTICO_LOW_PLACE_KIND_LOCAL && info.local.id.index < 16);
    return &locals[info.local.id.index];
}

static int32_t evaluate(PorticoLowExpr expr) {
    PorticoLowExprInfo info;
    PorticoLowExpr operand;
    int32_t values[2] = {0, 0};
    OK(portico_low_expr_info(module, expr, &info));
    CHECK(info.operand_count <= 2);
    for (size_t index = 0; index < info.operand_count; index++) {
        OK(portico_low_expr_operand(module, expr, index, &operand));
        values[index] = evaluate(operand);
    }
    CHECK(portico_low_expr_operand(module, expr, info.operand_count, &operand) == PORTICO_STATUS_OUT_OF_RANGE);
    switch (info.kind) {
    case PORTICO_LOW_EXPR_KIND_CONSTANT: return (int32_t)info.words[0];
    case PORTICO_LOW_EXPR_KIND_LOAD: return *local_at(info.place);
    case PORTICO_LOW_EXPR_KIND_INITIALIZE:
    case PORTICO_LOW_EXPR_KIND_STORE: return *local_at(info.place) = values[0];
    case PORTICO_LOW_EXPR_KIND_COMPARE:
        CHECK(info.comparison == PORTICO_LOW_COMPARISON_GREATER);
        return values[0] > values[1];
    default:
        CHECK(info.kind == PORTICO_LOW_EXPR_KIND_BINARY);
        if (info.binary_op == PORTICO_LOW_BINARY_OP_MULTIPLY_NO_WRAP) return values[0] * values[1];
        CHECK(info.binary_op == PORTICO_LOW_BINARY_OP_SUBTRACT_NO_WRAP);
        return values[0] - values[1];
    }
}

static void execute(PorticoLowStmt stmt, int32_t *result) {
    PorticoLowStmtInfo info;
    OK(portico_low_stmt_info(module, stmt, &info));
    if (info.kind == PORTICO_LOW_STMT_KIND_BLOCK) {
        for (size_t index = 0; index < info.child_count; index++) {
            PorticoLowStmt child;
            OK(portico_low_block_child(module, stmt, index, &child));
            execute(child, result);
        }
    } else if (info.kind == PORTICO_LOW_STMT_KIND_LOOP) {
        while (evaluate(info.value)) execute(info.body, result);
    } else if (info.kind == PORTICO_LOW_STMT_KIND_RETURN) {
        *result = evaluate(info.value);
    } else {
        CHECK(info.kind == PORTICO_LOW_STMT_KIND_EXPR);
        evaluate(info.value);
    }
}

static void runs_a_function(void) {
    PorticoLowGlobalInfo info;
    PorticoLowGlobal global = find("factorial", &info);
    PorticoLowFunctionInfo function;
    PorticoLowLocal parameter;
    PorticoLowLocationInfo location;
    int32_t result = 0;
    OK(portico_low_function_info(module, global, &function));
    OK(portico_low_function_parameter(module, global, 0, &parameter));
    locals[parameter.id.index] = 5;
    execute(function.body, &result);
    CHECK(result == 120 && function.flags & PORTICO_LOW_FUNCTION_COLD && function.constructor_priority == -1);
    OK(portico_low_location_info(module, info.location, &location));
    CHECK(strcmp(location.file, "buffer.c") == 0 && location.line == 2);
}

static void reads_data_and_types(void) {
    PorticoLowGlobalInfo info;
    PorticoLowGlobal global = find("self", &info);
    PorticoLowVariableInfo variable;
    PorticoLowField field;
    PorticoLowPiece piece;
    PorticoLowDebugMember member;
    OK(portico_low_variable_info(module, global, &variable));
    OK(portico_low_type_field(module, variable.type, 1, &field));
    CHECK(field.position.is_bit_field && field.position.bit_start == 3 && field.position.bit_width == 5);
    OK(portico_low_variable_piece(module, global, 0, &piece));
    CHECK(piece.kind == PORTICO_LOW_PIECE_KIND_BYTES && piece.bytes[0] == (1 | 2 << 3));
    OK(portico_low_variable_piece(module, global, variable.piece_count - 1, &piece));
    CHECK(piece.kind == PORTICO_LOW_PIECE_KIND_ADDRESS && piece.global.id.index == global.id.index);
    OK(portico_low_debug_type_member(module, info.debug_type, 2, &member));
    CHECK(strcmp(member.name, "next") == 0 && member.position.offset == piece.offset);
}

static void refuses_misuse(void) {
    PorticoLowGlobalInfo info;
    PorticoLowGlobal global = find("self", &info), stray = global;
    PorticoLowFunctionInfo function;
    PorticoModule *other;
    CHECK(portico_low_function_info(module, global, &function) == PORTICO_STATUS_NOT_APPLICABLE);
    CHECK(portico_low_global_info(module, info.target, &info) == PORTICO_STATUS_INVALID_HANDLE);
    stray.id.index = 1000;
    CHECK(portico_low_global_info(module, stray, &info) == PORTICO_STATUS_INVALID_HANDLE);
    CHECK(portico_module_global(module, 2, &stray) == PORTICO_STATUS_OUT_OF_RANGE);
    CHECK(portico_low_global_info(NULL, global, &info) == PORTICO_STATUS_NULL_POINTER);
    CHECK(portico_low_global_info(module, global, NULL) == PORTICO_STATUS_NULL_POINTER);
    CHECK(portico_unit_lower(NULL, &other) == PORTICO_STATUS_NULL_POINTER);
    CHECK(lower("int broken = ;", &other) == PORTICO_STATUS_NOT_APPLICABLE);
    OK(lower("int a, b;", &other));
    CHECK(portico_low_global_info(other, global, &info) == PORTICO_STATUS_INVALID_HANDLE);
    portico_module_free(other);
}

int main(void) {
    OK(lower("struct node { unsigned low : 3, high : 5; void *next; } self = {1, 2, &self};\n"
             "__attribute__((cold)) int factorial(int n) {\n"
             "    int product = 1;\n"
             "    while (n > 1) { product = product * n; n = n - 1; }\n"
             "    return product;\n"
             "}\n",
             &module));
    runs_a_function();
    reads_data_and_types();
    refuses_misuse();
    portico_module_free(module);
    puts("done");
    return 0;
}
