// From GCC's command line to Portico's. Portico refuses what would change a program's meaning in a way that
// it does not know.

#include "plugin.h"

namespace portico {
namespace {

enum class Need {
    // Only GCC's back end cares.
    None,
    // A warning or an instruction set, which GCC can honour alone if Portico has not heard of it.
    IfKnown,
    Always,
};

// The options of all languages that a front end has to act on.
const char *const COMMON_OPTIONS[] = {
    "-O",
    "-w",
    "-pedantic",
    "--sysroot",
    "-fassociative-math",
    "-fcf-protection",
    "-fcommon",
    "-fdelete-null-pointer-checks",
    "-fexceptions",
    "-fexcess-precision",
    "-ffast-math",
    "-ffile-prefix-map",
    "-ffinite-math-only",
    "-finline",
    "-fkeep-inline-functions",
    "-fmath-errno",
    "-fmax-errors",
    "-fnon-call-exceptions",
    "-fpack-struct",
    "-freciprocal-math",
    "-frounding-math",
    "-fsanitize",
    "-fshort-enums",
    "-fshort-wchar",
    "-fsignaling-nans",
    "-fsigned-zeros",
    "-fsingle-precision-constant",
    "-fstack-protector",
    "-fstack-protector-all",
    "-fstack-protector-strong",
    "-fstrict-aliasing",
    "-fstrict-overflow",
    "-ftoplevel-reorder",
    "-ftrapv",
    "-ftrivial-auto-var-init",
    "-funsafe-math-optimizations",
    "-fvisibility",
    "-fwrapv",
    "-fwrapv-pointer",
    "-fleading-underscore",
    "-Ofast",
    "-Og",
    "-Os",
    "-Oz",
    "-pedantic-errors",
};

// The options of C and C++ that GCC's own driver or output takes care of.
const char *const HOST_OPTIONS[] = {
    "-M",
    "-MD",
    "-MF",
    "-MG",
    "-MM",
    "-MMD",
    "-MP",
    "-MQ",
    "-MT",
    "-o",
    "-v",
    "-d",
    "-quiet",
    "-imultiarch",
    "-imultilib",
    "-iprefix",
    "-fpch-preprocess",
    "-fworking-directory",
    "-P",
    "-C",
};

// The machine options that change types, layout or arithmetic.
const char *const LAYOUT_OPTIONS[] = {
    "-m16",
    "-m31",
    "-m32",
    "-m64",
    "-mx32",
    "-miamcu",
    "-mabi",
    "-malign-double",
    "-mms-bitfields",
    "-m96bit-long-double",
    "-m128bit-long-double",
    "-mlong-double-64",
    "-mlong-double-80",
    "-mlong-double-128",
    "-mbig-endian",
    "-mfp16-format",
    "-mstructure-size-boundary",
};

template <size_t count> bool is_among(const char *const (&names)[count], const cl_option &option) {
    std::string name(option.opt_text, strcspn(option.opt_text, "="));
    return std::find(names, names + count, name) != names + count;
}

Need need_of(const cl_decoded_option &given) {
    if (given.opt_index >= cl_options_count)
        return Need::None;
    const cl_option &option = cl_options[given.opt_index];
    if (is_among(HOST_OPTIONS, option))
        return Need::None;
    if (option.opt_text[1] == 'W')
        return Need::IfKnown;
    if (option.flags & CL_TARGET) {
        bool has_excess_precision = startswith(option.opt_text, "-mfpmath=") && strcmp(given.arg, "sse") != 0;
        return is_among(LAYOUT_OPTIONS, option) || has_excess_precision ? Need::Always : Need::IfKnown;
    }
    return option.flags & (lang_GNU_CXX() ? CL_CXX : CL_C) || is_among(COMMON_OPTIONS, option) ? Need::Always
                                                                                               : Need::None;
}

using Arguments = std::vector<const char *>;

// Null if they are refused, and then `reason` says why.
PorticoOptions *try_options(const Arguments &arguments, std::string &reason) {
    PorticoOptions *options;
    char *message;
    PorticoStatus status = portico_options_create(arguments.data(), arguments.size(), &options, &message);
    if (status == PORTICO_STATUS_INVALID_OPTIONS) {
        reason = message;
        portico_message_free(message);
        return nullptr;
    }
    check(status);
    return options;
}

const char *relocation_option() {
    if (flag_pie)
        return flag_pie == 1 ? "-fpie" : "-fPIE";
    return flag_pic == 0 ? "-fno-pic" : flag_pic == 1 ? "-fpic" : "-fPIC";
}

const char *debug_option() {
    return debug_info_level == DINFO_LEVEL_NONE    ? "-g0"
           : debug_info_level == DINFO_LEVEL_TERSE ? "-g1"
                                                   : "-g";
}

// The compiler proper has been chosen by now, whatever the file is called.
const char *language_option() { return lang_GNU_CXX() ? "-xc++" : "-xc"; }

Arguments translate(bool drops_unknown) {
    const Arguments host = {"--target=" PORTICO_GCC_TRIPLE, "-fgnuc-version=" PORTICO_GCC_VERSION,
                            relocation_option(), debug_option(), language_option()};
    Arguments arguments = host;
    for (unsigned index = 0; index < save_decoded_options_count; ++index) {
        const cl_decoded_option &given = save_decoded_options[index];
        Need need = need_of(given);
        if (need == Need::None)
            continue;
        const char *const *first = given.canonical_option;
        const char *const *last = first + given.canonical_option_num_elements;
        if (need == Need::IfKnown && drops_unknown) {
            Arguments alone = host;
            alone.insert(alone.end(), first, last);
            std::string reason;
            PorticoOptions *options = try_options(alone, reason);
            if (!options)
                continue;
            portico_options_free(options);
        }
        arguments.insert(arguments.end(), first, last);
    }
    return arguments;
}

} // namespace

PorticoOptions *host_options() {
    // The trees lack the marks that GCC's own front end adds for it.
    if (flag_sanitize & SANITIZE_ADDRESS)
        fatal_error(UNKNOWN_LOCATION, "Portico: the plugin does not support %<-fsanitize=address%>");
    std::string reason;
    for (bool drops_unknown : {false, true})
        if (PorticoOptions *options = try_options(translate(drops_unknown), reason))
            return options;
    fatal_error(UNKNOWN_LOCATION, "Portico: %s", reason.c_str());
}

} // namespace portico
