#include "options.h"

#include <clang/Basic/TargetOptions.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Lex/HeaderSearchOptions.h>
#include <llvm-c/TargetMachine.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Option/ArgList.h>
#include <llvm/Support/FileSystem.h>

#include "reporter.h"

namespace portico_clang {
namespace {

using llvm::StringRef;
using Words = std::vector<std::string>;

// The names below are those of `clang -cc1`. A `*` ends a prefix.

// Clang acts on these itself, in its code generator, its output or the look of its messages.
constexpr StringRef hostsOwn =
    "-cc1 -o -x -load -plugin-arg-* -emit-obj -emit-llvm* -S -E -Eonly -fsyntax-only -v -mllvm -disable-free "
    "-clear-ast-before-backend -disable-llvm-* -discard-value-names -main-file-name -dumpdir -save-temps* "
    "-dependency-file -MT -MP -MV -sys-header-deps -module-file-deps -resource-dir -mconstructor-aliases "
    "-fno-integrated-as -fno-dwarf-directory-asm -fbinutils-version= "
    "-faddrsig -fdwarf2-cfi-asm -fskip-odr-check-in-gmf -fcoverage-compilation-dir= -debugger-tuning= "
    "-gkey-instructions -gno-column-info -gstrict-dwarf -gdwarf64 -compress-debug-sections* -mrelax-* "
    "-mnoexecstack -massembler-* -enable-tlsdesc -ffunction-sections -fdata-sections -fno-unique-section-names "
    "-fno-zero-initialized-in-bss -vectorize-* -funroll-loops -fno-unroll-loops -flto* -fno-lto-unit "
    "-fpass-plugin= -fno-verbose-asm -ferror-limit -fcolor-diagnostics -fansi-escape-codes -fdiagnostics-* "
    "-fno-diagnostics-* -fno-caret-diagnostics -fno-show-* -fno-spell-checking -fmessage-length= -R* "
    "-serialize-diagnostic-file -ftime-report* -ftime-trace* -objc-isystem -objcxx-isystem";

// These reach Portico through the settings that Clang makes of them.
constexpr StringRef settled =
    "-triple -target-cpu -target-feature -mrelocation-model -pic-level -pic-is-pie -fmath-errno "
    "-fhalf-no-semantic-interposition -funwind-tables= -fno-signed-char -debug-info-kind= -dwarf-version= "
    "-fdebug-compilation-dir= -internal-isystem -internal-externc-isystem -nostdsysteminc -nobuiltininc "
    "-nostdinc++ -c-isystem -cxx-isystem -fcxx-exceptions -fdeprecated-macro -fno-deprecated-macro";

// These allow what Portico does not do, or ask for what it does anyway.
constexpr StringRef harmless =
    "-fgnuc-version=4.2.1 -complex-range=* -fcx-* -fapprox-func -ffp-exception-behavior=ignore -ffinite-loops "
    "-no-struct-path-tbaa -no-pointer-tbaa -fno-signed-wchar -fstrict-enums -fno-assume-* "
    "-menable-no-infs -menable-no-nans -fdenormal-fp-math=* -fno-rounding-math -fconst-strings "
    "-fno-implicit-modules -fno-modules-reduced-bmi";

// Portico has these, and the `-f` options, under the same names. It refuses those that it cannot honour.
constexpr StringRef shared = "-D -U -I -include -imacros -isystem -iquote -isysroot --embed-dir= -std= -O* -w "
                             "-pedantic -pedantic-errors -pthread -undef -P -C -dM -dD -f*";

// An option with its value, where that matters, and Portico's spelling.
constexpr std::pair<StringRef, StringRef> renamed[] = {
    {"-relaxed-aliasing", "-fno-strict-aliasing"},
    {"-ftrigraphs", "-trigraphs"},
    {"-fgnu-keywords", "-fasm"},
    {"-fno-gnu-keywords", "-fno-asm"},
    {"-fwchar-type=short", "-fshort-wchar"},
    {"-mreassociate", "-fassociative-math"},
    {"-ffp-contract=fast-honor-pragmas", "-ffp-contract=fast"},
    {"-mframe-pointer=none", "-fomit-frame-pointer"},
    {"-mframe-pointer=all", "-fno-omit-frame-pointer"},
    {"-mframe-pointer=non-leaf", "-fno-omit-frame-pointer"},
    {"-mframe-pointer=non-leaf-no-reserve", "-fno-omit-frame-pointer"},
    {"-stack-protector 1", "-fstack-protector"},
    {"-stack-protector 2", "-fstack-protector-strong"},
    {"-stack-protector 3", "-fstack-protector-all"},
    {"-disable-red-zone", "-mno-red-zone"},
    {"-inline-asm=intel", "-masm=intel"},
    {"-inline-asm=att", "-masm=att"},
    {"-fno-inline-functions", "-fno-inline"},
};

// An option, and what Portico wants before its value.
constexpr std::pair<StringRef, StringRef> prefixed[] = {
    {"-target-abi", "-mabi="},
    {"-mfloat-abi", "-mfloat-abi="},
    {"-mcmodel=", "-mcmodel="},
    {"-function-alignment", "-falign-functions="},
    {"-stack-protector-buffer-size", "--param=ssp-buffer-size="},
};

bool isListed(StringRef list, StringRef name) {
    return llvm::any_of(llvm::split(list, ' '), [&](StringRef entry) {
        return entry.consume_back("*") ? name.starts_with(entry) : name == entry;
    });
}

template <size_t count>
const StringRef *lookUp(const std::pair<StringRef, StringRef> (&table)[count], StringRef name) {
    auto *row = llvm::find_if(table, [&](auto &row) { return row.first == name; });
    return row == std::end(table) ? nullptr : &row->second;
}

class Translator {
  public:
    explicit Translator(clang::CompilerInstance &host) : host(host) {
        const clang::TargetOptions &options = host.getTargetOpts();
        LLVMTargetRef target;
        if (!LLVMGetTargetFromTriple(options.Triple.c_str(), &target, nullptr))
            machine = LLVMCreateTargetMachine(target, options.Triple.c_str(), options.CPU.c_str(),
                                              llvm::join(options.Features, ",").c_str(), LLVMCodeGenLevelNone,
                                              LLVMRelocDefault, LLVMCodeModelDefault);
    }
    Translator(const Translator &) = delete;
    ~Translator() { LLVMDisposeTargetMachine(machine); }

    Options translate(const llvm::opt::InputArgList &arguments) {
        addCodeSettings();
        addDebugSettings();
        for (const llvm::opt::Arg *argument : arguments) add(*argument, arguments);
        addSearchPath(arguments);
        if (host.getDiagnostics().hasErrorOccurred()) return Options(nullptr, portico_options_free);
        std::string refusal;
        Options options = create(words, refusal);
        if (!options) reportError(host, refusal);
        return options;
    }

  private:
    Options create(const Words &given, std::string &refusal) const {
        std::vector<const char *> pointers;
        for (const std::string &word : given) pointers.push_back(word.c_str());
        PorticoOptions *options = nullptr;
        char *message = nullptr;
        portico_llvm_options_create(machine, pointers.data(), pointers.size(), &options, &message);
        refusal = message ? message : "LLVM has no code generator for " + host.getTargetOpts().Triple;
        portico_message_free(message);
        return Options(options, portico_options_free);
    }

    // For warnings and tuning, of which Clang has more kinds. Neither changes what a program means.
    void addIfKnown(const std::string &word) {
        std::string refusal;
        if (create({word}, refusal)) words.push_back(word);
    }

    void add(const llvm::opt::Arg &argument, const llvm::opt::InputArgList &all) {
        if (argument.getOption().getKind() == llvm::opt::Option::InputClass) return;
        const StringRef name = argument.getOption().getPrefixedName();
        const std::string value = argument.getNumValues() ? argument.getValue() : "";
        llvm::opt::ArgStringList rendered;
        argument.render(all, rendered);
        const std::string whole = llvm::join(rendered, " ");

        if (name == "-idirafter" || isListed(hostsOwn, name) || isListed(settled, name)) return;
        if (isListed(harmless, whole) || (!isCxx() && name == "-fno-use-cxa-atexit")) return;
        // Without -fcxx-exceptions, it allows only cleanups, which is all that it does in C.
        if (isCxx() && name == "-fexceptions") return;
        if (name.starts_with("-W")) {
            addIfKnown(whole);
        } else if (name == "-tune-cpu") {
            addIfKnown("-mtune=" + value);
        } else if (name == "-MG") {
            words.insert(words.end(), {"-M", "-MG"});
        } else if (const StringRef *spelling = lookUp(renamed, whole)) {
            words.push_back(spelling->str());
        } else if (const StringRef *prefix = lookUp(prefixed, name)) {
            // The function alignment is a logarithm.
            const bool isPower = name == "-function-alignment";
            const unsigned alignment = host.getLangOpts().FunctionAlignment;
            const std::string word = prefix->str() + (isPower ? std::to_string(1u << alignment) : value);
            if (word != "-mabi=aapcs" || !llvm::Triple(host.getTargetOpts().Triple).isAArch64())
                words.push_back(word);
        } else if (isListed(shared, name) && !name.starts_with("-fsanitize")) {
            words.insert(words.end(), rendered.begin(), rendered.end());
        } else {
            reportError(host, "Portico does not support the option '" + whole + "'");
        }
    }

    bool isCxx() const { return host.getLangOpts().CPlusPlus; }

    // What Clang's driver says by leaving an option out.
    void addCodeSettings() {
        const clang::LangOptions &language = host.getLangOpts();
        const char *const levels[2][3] = {{"-fno-pic", "-fpic", "-fPIC"}, {"-fno-pie", "-fpie", "-fPIE"}};
        words.push_back(levels[language.PIE][std::min<unsigned>(language.PICLevel, 2)]);
        if (language.PICLevel && !language.PIE && !language.HalfNoSemanticInterposition)
            words.push_back("-fno-semantic-interposition");
        words.push_back(language.CharIsSigned ? "-fsigned-char" : "-funsigned-char");
        words.push_back(language.MathErrno ? "-fmath-errno" : "-fno-math-errno");
        if (language.NoHonorInfs && language.NoHonorNaNs) words.push_back("-ffinite-math-only");
        if (!host.getCodeGenOpts().UnwindTables) words.push_back("-fno-asynchronous-unwind-tables");
        words.push_back(isCxx() ? "-xc++" : "-xc");
        if (isCxx() && !language.CXXExceptions) words.push_back("-fno-exceptions");
        if (isCxx() && !language.Deprecated) words.push_back("-Wno-deprecated");
        if (host.getFrontendOpts().Inputs[0].isPreprocessed()) words.push_back("-fpreprocessed");
    }

    void addDebugSettings() {
        const clang::CodeGenOptions &code = host.getCodeGenOpts();
        if (code.getDebugInfo() <= llvm::codegenoptions::LocTrackingOnly) return;
        if (code.DwarfVersion) words.push_back("-gdwarf-" + std::to_string(code.DwarfVersion));
        words.push_back(code.hasReducedDebugInfo() ? "-g" : "-g1");
        if (code.DebugColumnInfo) words.push_back("-gcolumn-info");
        llvm::SmallString<256> here;
        if (!code.DebugCompilationDir.empty() && !llvm::sys::fs::real_path(".", here) &&
            !llvm::sys::fs::equivalent(here, code.DebugCompilationDir))
            words.push_back(("-fdebug-prefix-map=" + here + "=" + code.DebugCompilationDir).str());
    }

    // Portico's own headers take the place of Clang's, which go last for the sake of those that we lack.
    void addSearchPath(const llvm::opt::InputArgList &arguments) {
        const clang::HeaderSearchOptions &search = host.getHeaderSearchOpts();
        words.push_back(search.UseBuiltinIncludes ? "-nostdlibinc" : "-nostdinc");
        const std::string own = search.ResourceDir + "/include";
        Words system, after, clangs, environment, library;
        for (const llvm::opt::Arg *argument : arguments) {
            const StringRef name = argument->getOption().getPrefixedName();
            if (name == "-idirafter")
                after.push_back(argument->getValue());
            else if (name == (isCxx() ? "-cxx-isystem" : "-c-isystem"))
                environment.push_back(argument->getValue());
            else if (name == "-internal-isystem" && isCxx() && clangs.empty() && argument->getValue() != own)
                library.push_back(argument->getValue());
            else if (name == "-internal-isystem" || name == "-internal-externc-isystem")
                (argument->getValue() == own ? clangs : system).push_back(argument->getValue());
        }
        // The C++ library's headers, which Clang lists before its own, stand before ours and reach them by `#include_next`.
        for (const std::string &path : llvm::concat<std::string>(environment, library))
            words.insert(words.end(), {"-isystem", path});
        for (const std::string &path : llvm::concat<std::string>(system, after, clangs))
            words.insert(words.end(), {"-idirafter", path});
    }

    clang::CompilerInstance &host;
    LLVMTargetMachineRef machine = nullptr;
    Words words;
};

} // namespace

Options translateOptions(clang::CompilerInstance &host, const llvm::opt::InputArgList &arguments) {
    return Translator(host).translate(arguments);
}

} // namespace portico_clang
