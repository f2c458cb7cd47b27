// Portico for C++17: owners that free themselves, ranges, and exceptions in place of statuses.
// portico.h says what each call means, and its rules for threads hold here. Nodes, types and ranges
// are valid for as long as their unit. `get()` gives the C object, for the calls that are not wrapped.
#ifndef PORTICO_HPP
#define PORTICO_HPP

#include <portico.h>

#include <cstring>
#include <exception>
#include <iterator>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace portico {

class Error : public std::runtime_error {
public:
    explicit Error(PorticoStatus status, const char *message = nullptr)
        : std::runtime_error(message ? message : portico_status_text(status)), status_(status) {}
    PorticoStatus status() const noexcept { return status_; }

private:
    PorticoStatus status_;
};

inline void check(PorticoStatus status) {
    if (status != PORTICO_STATUS_OK) throw Error(status);
}

/// Calls a C function whose last parameter receives a `Result`.
template <class Result, class Function, class... Arguments> Result ask(Function function, Arguments... arguments) {
    Result result{};
    check(function(arguments..., &result));
    return result;
}

/// Items that are fetched as they are needed. Its iterators may outlive it.
template <class Fetch> class Range {
public:
    using value_type = std::invoke_result_t<const Fetch &, size_t>;

    class iterator {
    public:
        using iterator_category = std::input_iterator_tag;
        using value_type = typename Range::value_type;
        using difference_type = std::ptrdiff_t;
        using pointer = void;
        using reference = value_type;

        iterator() = default;
        iterator(Fetch fetch, size_t index) : fetch_(fetch), index_(index) {}
        value_type operator*() const { return fetch_(index_); }
        iterator &operator++() { return ++index_, *this; }
        iterator operator++(int) { return iterator(fetch_, index_++); }
        bool operator==(const iterator &other) const { return index_ == other.index_; }
        bool operator!=(const iterator &other) const { return index_ != other.index_; }

    private:
        Fetch fetch_{};
        size_t index_ = 0;
    };

    Range(size_t size, Fetch fetch) : size_(size), fetch_(fetch) {}
    iterator begin() const { return iterator(fetch_, 0); }
    iterator end() const { return iterator(fetch_, size_); }
    size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    value_type operator[](size_t index) const { return fetch_(index); }

private:
    size_t size_;
    Fetch fetch_;
};

class Node;
class Type;

namespace detail {

struct Parameter {
    const PorticoUnit *unit;
    PorticoType function;
    Type operator()(size_t index) const;
};

struct Relative {
    const PorticoUnit *unit;
    PorticoNode node;
    PorticoRole role;
    Node operator()(size_t index) const;
};

template <class Item, PorticoStatus (*function)(const PorticoUnit *, size_t, Item *)> struct Listed {
    const PorticoUnit *unit;
    Item operator()(size_t index) const { return ask<Item>(function, unit, index); }
};

template <auto release> struct Deleter {
    template <class Owned> void operator()(Owned *owned) const { release(owned); }
};

template <class Handle> bool same(const Handle &left, const Handle &right) {
    return std::memcmp(&left, &right, sizeof left) == 0;
}

} // namespace detail

class Type {
public:
    Type(const PorticoUnit *unit, PorticoType handle) : unit_(unit), handle_(handle) {}
    PorticoType get() const { return handle_; }

    PorticoTypeInfo info() const { return ask<PorticoTypeInfo>(portico_type_info, unit_, handle_); }
    PorticoTypeKind kind() const { return info().kind; }
    bool has(PorticoTypeFlag flag) const { return (info().flags & flag) != 0; }
    Type canonical() const { return {unit_, info().canonical}; }
    Type inner() const { return {unit_, info().inner}; }
    Node node() const;
    std::string_view spelling() const { return ask<const char *>(portico_type_spelling, unit_, handle_); }

    PorticoDependence dependence() const { return ask<PorticoDependence>(portico_type_dependence, unit_, handle_); }
    Node template_argument(size_t index) const;

    /// Nothing for a type without a constant size.
    std::optional<PorticoLayout> layout() const {
        PorticoLayout layout;
        PorticoStatus status = portico_type_layout(unit_, handle_, &layout);
        if (status == PORTICO_STATUS_NOT_APPLICABLE) return std::nullopt;
        check(status);
        return layout;
    }

    Range<detail::Parameter> parameters() const {
        PorticoTypeInfo function = canonical().info();
        if (function.kind != PORTICO_TYPE_KIND_FUNCTION) throw Error(PORTICO_STATUS_WRONG_KIND);
        return {static_cast<size_t>(function.count), {unit_, handle_}};
    }

    /// How the result travels, and then each argument.
    std::vector<PorticoPassing> passing(const std::vector<Type> &extra = {}) const {
        std::vector<PorticoType> handles;
        for (Type type : extra) handles.push_back(type.handle_);
        std::vector<PorticoPassing> ways(1 + parameters().size() + extra.size());
        check(portico_type_passing(unit_, handle_, handles.data(), handles.size(), ways.data(), ways.size()));
        return ways;
    }

    /// Whether they are written alike. Compare `canonical()` types for sameness.
    bool operator==(Type other) const { return detail::same(handle_, other.handle_); }
    bool operator!=(Type other) const { return !(*this == other); }

private:
    const PorticoUnit *unit_;
    PorticoType handle_;
};

class Node {
public:
    Node(const PorticoUnit *unit, PorticoNode handle) : unit_(unit), handle_(handle) {}
    PorticoNode get() const { return handle_; }

    PorticoNodeInfo info() const { return describe<PorticoNodeInfo>(portico_node_info); }
    PorticoNodeKind kind() const { return info().kind; }
    std::string_view name() const { return info().name; }
    PorticoLocation location() const { return ask<PorticoLocation>(portico_pos_location, unit_, info().pos); }
    bool has(PorticoFlag flag) const { return ask<bool>(portico_node_has, unit_, handle_, flag); }

    Type type() const {
        PorticoNodeInfo found = info();
        if (!found.has_type) throw Error(PORTICO_STATUS_WRONG_KIND);
        return {unit_, found.type};
    }

    Range<detail::Relative> operator[](PorticoRole role) const {
        return {ask<size_t>(portico_node_count, unit_, handle_, role), {unit_, handle_, role}};
    }
    Range<detail::Relative> children() const { return (*this)[PORTICO_ROLE_CHILD]; }

    /// The first node in a role.
    std::optional<Node> find(PorticoRole role) const {
        auto nodes = (*this)[role];
        return nodes.empty() ? std::nullopt : std::optional<Node>(nodes[0]);
    }

    PorticoExprInfo expr() const { return describe<PorticoExprInfo>(portico_expr_info); }
    PorticoEntityInfo entity() const { return describe<PorticoEntityInfo>(portico_entity_info); }
    PorticoFieldLayout field_layout() const { return describe<PorticoFieldLayout>(portico_field_layout); }
    PorticoMacroInfo macro() const { return describe<PorticoMacroInfo>(portico_macro_info); }
    PorticoRange range() const { return describe<PorticoRange>(portico_node_range); }

    std::string_view qualified_name() const { return describe<const char *>(portico_entity_qualified_name); }
    PorticoFunctionInfo function() const { return describe<PorticoFunctionInfo>(portico_function_info); }
    PorticoClassLayout class_layout() const { return describe<PorticoClassLayout>(portico_class_layout); }
    PorticoDependence dependence() const { return describe<PorticoDependence>(portico_node_dependence); }
    Type named_type() const { return {unit_, describe<PorticoType>(portico_node_named_type)}; }

    std::string_view symbol(PorticoSymbol which = PORTICO_SYMBOL_COMPLETE) const {
        return ask<const char *>(portico_entity_symbol, unit_, handle_, which);
    }
    uint64_t base_offset(Node base) const {
        return ask<uint64_t>(portico_class_base_offset, unit_, handle_, base.handle_);
    }

    std::vector<PorticoTableEntry> virtual_table() const {
        std::vector<PorticoTableEntry> entries(class_layout().table_entry_count);
        for (size_t index = 0; index < entries.size(); index++)
            check(portico_class_table_entry(unit_, handle_, index, &entries[index]));
        return entries;
    }

    /// How a function's result travels, then any `this`, and then each argument.
    std::vector<PorticoPassing> passing() const {
        PorticoFunctionKind kind = function().kind;
        bool takes_this = has(PORTICO_FLAG_HAS_THIS) || kind == PORTICO_FUNCTION_KIND_CONSTRUCTOR ||
                          kind == PORTICO_FUNCTION_KIND_DESTRUCTOR;
        std::vector<PorticoPassing> ways(1 + takes_this + type().parameters().size());
        check(portico_function_passing(unit_, handle_, nullptr, 0, ways.data(), ways.size()));
        return ways;
    }

    std::optional<std::string_view> setting(PorticoSetting setting) const {
        const char *text = ask<const char *>(portico_entity_setting, unit_, handle_, setting);
        return text ? std::optional<std::string_view>(text) : std::nullopt;
    }

    /// Nothing if it is not constant.
    std::optional<PorticoValue> value() const {
        PorticoValue value;
        PorticoStatus status = portico_evaluate(unit_, handle_, &value);
        if (status == PORTICO_STATUS_NOT_CONSTANT) return std::nullopt;
        check(status);
        return value;
    }

    /// Calls `enter(Node, const PorticoVisit &)` for this node and all beneath it. It may return a
    /// `PorticoWalk`, or throw.
    template <class Enter> void walk(Enter enter, PorticoView view = PORTICO_VIEW_WRITTEN) const {
        struct State {
            Enter &enter;
            std::exception_ptr thrown;
        } state{enter, nullptr};
        auto call = [](void *payload, const PorticoUnit *unit, const PorticoVisit *visit) -> uint32_t {
            State &own = *static_cast<State *>(payload);
            try {
                if constexpr (std::is_void_v<std::invoke_result_t<Enter &, Node, const PorticoVisit &>>)
                    return own.enter(Node(unit, visit->node), *visit), PORTICO_WALK_CONTINUE;
                else
                    return own.enter(Node(unit, visit->node), *visit);
            } catch (...) {
                // It may not unwind through the library.
                own.thrown = std::current_exception();
                return PORTICO_WALK_STOP;
            }
        };
        check(portico_node_walk(unit_, handle_, view, call, nullptr, &state));
        if (state.thrown) std::rethrow_exception(state.thrown);
    }

    bool operator==(Node other) const { return detail::same(handle_, other.handle_); }
    bool operator!=(Node other) const { return !(*this == other); }

private:
    template <class Result, class Function> Result describe(Function function) const {
        return ask<Result>(function, unit_, handle_);
    }

    const PorticoUnit *unit_;
    PorticoNode handle_;
};

inline Node Type::node() const { return {unit_, info().node}; }

inline Node Type::template_argument(size_t index) const {
    return {unit_, ask<PorticoNode>(portico_type_template_argument, unit_, handle_, index)};
}

inline Type detail::Parameter::operator()(size_t index) const {
    return {unit, ask<PorticoType>(portico_type_parameter, unit, function, index)};
}

inline Node detail::Relative::operator()(size_t index) const {
    return {unit, ask<PorticoNode>(portico_node_get, unit, node, role, index)};
}

class Unit {
public:
    /// Takes ownership.
    explicit Unit(PorticoUnit *unit) : unit_(unit) {}
    PorticoUnit *get() { return unit_.get(); }
    const PorticoUnit *get() const { return unit_.get(); }

    Node root() const { return {get(), ask<PorticoNode>(portico_unit_root, get())}; }
    size_t error_count() const { return ask<size_t>(portico_unit_error_count, get()); }
    std::string_view diagnostics_text() const { return ask<const char *>(portico_unit_diagnostics_text, get()); }

    Range<detail::Listed<PorticoDiagnostic, portico_unit_diagnostic>> diagnostics() const {
        return {ask<size_t>(portico_unit_diagnostic_count, get()), {get()}};
    }

    Range<detail::Listed<PorticoDependency, portico_unit_dependency>> dependencies() const {
        return {ask<size_t>(portico_unit_dependency_count, get()), {get()}};
    }

    std::vector<Node> routines() const {
        std::vector<Node> found;
        for (size_t cursor = 0;;) {
            PorticoNode function;
            PorticoStatus status = portico_unit_next_routine(get(), &cursor, &function);
            if (status == PORTICO_STATUS_OUT_OF_RANGE) return found;
            check(status);
            found.emplace_back(get(), function);
        }
    }

    Node parse_expression(const std::string &text) { return read(portico_parse_expression, text.c_str()); }
    Type parse_type(const std::string &text) { return read(portico_parse_type_name, text.c_str()).type(); }
    Node parse_macro(Node definition) { return read(portico_parse_macro, definition.get()); }
    Node define(Node entity) { return check(portico_entity_define(get(), entity.get())), entity; }

void rename(Node entity, const std::string &name) {
        auto call = [&](PorticoUnit *unit, const char *text, PorticoNode *, const char **message) {
            return portico_rename(unit, entity.get(), text, message);
        };
        read(call, name.c_str());
    }
    Node replace(Node expr, const std::string &text) {
        return read([&](PorticoUnit *unit, auto... rest) { return portico_replace_expression(unit, expr.get(), rest...); },
                    text.c_str());
    }
    Node insert(Node anchor, PorticoInsertion place, const std::string &text) {
        return read([&](PorticoUnit *unit, auto... rest) { return portico_insert(unit, anchor.get(), place, rest...); },
                    text.c_str());
    }
    /// `flags` are `PorticoSourceFlag`s.
    std::string source(uint32_t flags = 0) {
        const char *text;
        size_t length;
        check(portico_emit_source(get(), flags, &text, &length));
        return {text, length};
    }

    /// `flags` are `PorticoCFlag`s.
    std::string generated_c(uint32_t flags = 0) {
        const char *text;
        size_t length;
        check(portico_emit_c(get(), flags, &text, &length));
        return {text, length};
    }

private:
    template <class Function, class Source> Node read(Function function, Source source) {
        PorticoNode node{};
        const char *message = nullptr;
        PorticoStatus status = function(get(), source, &node, &message);
        if (status != PORTICO_STATUS_OK) throw Error(status, message);
        return {get(), node};
    }

    std::unique_ptr<PorticoUnit, detail::Deleter<portico_unit_free>> unit_;
};

class Options {
public:
    /// From a GCC-style command line, without the program's name.
    explicit Options(const std::vector<std::string> &arguments = {}) {
        std::vector<const char *> pointers;
        for (const std::string &argument : arguments) pointers.push_back(argument.c_str());
        PorticoOptions *options = nullptr;
        char *message = nullptr;
        PorticoStatus status = portico_options_create(pointers.data(), pointers.size(), &options, &message);
        options_.reset(options);
        std::unique_ptr<char, detail::Deleter<portico_message_free>> owned(message);
        if (status != PORTICO_STATUS_OK) throw Error(status, message);
    }
    /// Without this, a list of two literals would be taken for the two ends of one string.
    Options(std::initializer_list<std::string> arguments) : Options(std::vector<std::string>(arguments)) {}
    PorticoOptions *get() { return options_.get(); }
    const PorticoOptions *get() const { return options_.get(); }

    Options &add_file(const std::string &path, std::string_view bytes) {
        return check(portico_options_add_file(get(), path.c_str(), bytes.data(), bytes.size())), *this;
    }
    Options &predefine(const std::string &name, const std::string &replacement) {
        return check(portico_options_predefine(get(), name.c_str(), replacement.c_str())), *this;
    }
    Options &add_builtin(const std::string &name, const std::string &type) {
        return check(portico_options_add_builtin(get(), name.c_str(), type.c_str())), *this;
    }

    Unit parse_file(const std::string &path) const {
        return Unit(ask<PorticoUnit *>(portico_parse_file, get(), path.c_str()));
    }
    Unit parse(const std::string &name, std::string_view source) const {
        return Unit(ask<PorticoUnit *>(portico_parse_buffer, get(), name.c_str(), source.data(), source.size()));
    }

private:
    std::unique_ptr<PorticoOptions, detail::Deleter<portico_options_free>> options_;
};

} // namespace portico

#endif
