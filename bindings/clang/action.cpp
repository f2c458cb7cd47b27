// The action that takes the place of Clang's own: Portico reads the source, and Clang generates the code.

#include <clang/Basic/SourceManager.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/CodeGen/BackendUtil.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendPluginRegistry.h>
#include <clang/Frontend/Utils.h>
#include <clang/FrontendTool/Utils.h>
#include <clang/Options/Options.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/Option/ArgList.h>

#include "options.h"
#include "reporter.h"

namespace portico_clang {
namespace {

namespace frontend = clang::frontend;
namespace option = clang::options;
using clang::CompilerInstance;
using Unit = std::unique_ptr<PorticoUnit, decltype(&portico_unit_free)>;

struct Job {
    option::ID option;
    frontend::ActionKind action;
    // For a job that generates code.
    const char *extension = nullptr;
    clang::BackendAction output = clang::Backend_EmitNothing;
};

constexpr Job jobs[] = {
    {option::OPT_emit_obj, frontend::EmitObj, "o", clang::Backend_EmitObj},
    {option::OPT_S, frontend::EmitAssembly, "s", clang::Backend_EmitAssembly},
    {option::OPT_emit_llvm, frontend::EmitLLVM, "ll", clang::Backend_EmitLL},
    {option::OPT_emit_llvm_bc, frontend::EmitBC, "bc", clang::Backend_EmitBC},
    {option::OPT_fsyntax_only, frontend::ParseSyntaxOnly},
    {option::OPT_E, frontend::PrintPreprocessedInput},
    {option::OPT_Eonly, frontend::RunPreprocessorOnly},
};

// Hands what LLVM says to the unit, which knows where in the source each `asm` and call is.
struct BackendListener : llvm::DiagnosticHandler {
    BackendListener(CompilerInstance &host, PorticoUnit *unit) : host(host), unit(unit) {}

    bool handleDiagnostics(const llvm::DiagnosticInfo &info) override {
        auto *call = llvm::dyn_cast<llvm::DiagnosticInfoDontCall>(&info);
        auto *handle = reinterpret_cast<LLVMDiagnosticInfoRef>(const_cast<llvm::DiagnosticInfo *>(&info));
        const PorticoStatus status = portico_llvm_report(unit, handle, call ? call->getLocCookie() : 0);
        if (status != PORTICO_STATUS_OK) reportError(host, portico_status_text(status));
        return true;
    }

    CompilerInstance &host;
    PorticoUnit *unit;
};

class PorticoAction : public clang::PluginASTAction {
    ActionType getActionType() override { return ReplaceAction; }
    bool usesPreprocessorOnly() const override { return true; }
    std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(CompilerInstance &, llvm::StringRef) override {
        return nullptr;
    }

    bool ParseArgs(const CompilerInstance &host, const std::vector<std::string> &own) override {
        if (!own.empty()) reportError(const_cast<CompilerInstance &>(host), "Portico's plugin takes no arguments");
        return own.empty();
    }

    bool PrepareToExecuteAction(CompilerInstance &host) override {
        // Clang has overwritten the kind of job with "run a plugin", so its command line is read again.
        for (const std::string &word : host.getCodeGenOpts().CommandLineArgs) words.push_back(word.c_str());
        unsigned missingIndex, missingCount;
        arguments = clang::getDriverOptTable().ParseArgs(words, missingIndex, missingCount,
                                                         llvm::opt::Visibility(option::CC1Option));
        const llvm::opt::Arg *asked = arguments.getLastArg(option::OPT_Action_Group);
        const option::ID id = asked ? option::ID(asked->getOption().getID()) : option::OPT_fsyntax_only;
        job = llvm::find_if(jobs, [&](const Job &job) { return job.option == id; });
        if (job == std::end(jobs))
            return refuse(host, "Portico does not support the option '" + asked->getAsString(arguments) + "'");

        if (host.getFrontendOpts().Inputs.size() != 1) return refuse(host, "Portico takes one input for each job");
        switch (const clang::Language language = host.getFrontendOpts().Inputs[0].getKind().getLanguage()) {
        case clang::Language::C:
        case clang::Language::CXX: break;
        case clang::Language::Asm:
        case clang::Language::LLVM_IR: return leaveToHost(host);
        default: return refuse(host, "Portico's plugin does not compile " + clang::languageToString(language).str());
        }
        // Or Clang would write the file too, from a preprocessor that has read nothing.
        ruleOptions = host.getDependencyOutputOpts();
        host.getDependencyOutputOpts().OutputFile.clear();
        return true;
    }

    static bool refuse(CompilerInstance &host, const std::string &reason) {
        reportError(host, reason);
        return false;
    }

    // Runs the action that this one replaced, and leaves no input for this one.
    bool leaveToHost(CompilerInstance &host) {
        host.getFrontendOpts().ProgramAction = job->action;
        const std::unique_ptr<clang::FrontendAction> own = clang::CreateFrontendAction(host);
        if (!own || !host.ExecuteAction(*own)) return false;
        host.getFrontendOpts().Inputs.clear();
        host.getDiagnosticClient().clear();
        return true;
    }

    void ExecuteAction() override {
        CompilerInstance &host = getCompilerInstance();
        const Options options = translateOptions(host, arguments);
        if (!options) return;
        rule.emplace(ruleOptions);
        // Clang has already drained standard input, or a pipe.
        const std::string path = getCurrentFile().str();
        name = path == "-" ? "<stdin>" : path;
        if (path == "-" || !llvm::sys::fs::is_regular_file(path))
            text = host.getSourceManager().getBufferData(host.getSourceManager().getMainFileID());

        const bool onlyPreprocesses = job->option == option::OPT_E || job->option == option::OPT_Eonly;
        const PorticoStatus status = onlyPreprocesses ? preprocess(options.get()) : compile(options.get());
        if (host.getDiagnostics().hasErrorOccurred()) return;
        if (status != PORTICO_STATUS_OK)
            reportError(host, std::string("Portico: ") + portico_status_text(status));
        else if (!ruleOptions.OutputFile.empty())
            rule->finishedMainFile(host.getDiagnostics());
    }

    static PorticoAction &self(void *payload) { return *static_cast<PorticoAction *>(payload); }

    void addDependency(const PorticoDependency &file) {
        rule->maybeAddDependency(file.path, false, file.is_system, false, false);
    }

    PorticoStatus preprocess(const PorticoOptions *options) {
        CompilerInstance &host = getCompilerInstance();
        if (job->option == option::OPT_E && !(output = host.createDefaultOutputFile(true, getCurrentFile())))
            return PORTICO_STATUS_OK;
        const PorticoPreprocessorSink sink = {
            this,
            [](void *payload, const char *bytes, size_t length) {
                if (self(payload).output) self(payload).output->write(bytes, length);
            },
            [](void *payload, const PorticoDiagnostic *found) { report(self(payload).getCompilerInstance(), *found); },
            [](void *payload, const PorticoDependency *file) { self(payload).addDependency(*file); },
        };
        const PorticoStatus status =
            portico_preprocess(options, name.c_str(), text ? text->data() : nullptr, text ? text->size() : 0, &sink);
        output.reset();
        return status;
    }

    PorticoStatus compile(PorticoOptions *options) {
        const auto handler = [](void *payload, const PorticoUnit *, const PorticoDiagnostic *found) {
            report(self(payload).getCompilerInstance(), *found);
        };
        portico_options_set_diagnostic_handler(options, handler, this);
        PorticoUnit *parsed = nullptr;
        const PorticoStatus status =
            text ? portico_parse_buffer(options, name.c_str(), text->data(), text->size(), &parsed)
                 : portico_parse_file(options, name.c_str(), &parsed);
        const Unit unit(parsed, portico_unit_free);
        if (status != PORTICO_STATUS_OK) return status;
        PorticoDependency file;
        for (size_t index = 0; portico_unit_dependency(parsed, index, &file) == PORTICO_STATUS_OK; index++)
            addDependency(file);
        return job->extension ? generate(parsed) : status;
    }

    PorticoStatus generate(PorticoUnit *unit) {
        CompilerInstance &host = getCompilerInstance();
        llvm::LLVMContext context;
        context.setDiscardValueNames(host.getCodeGenOpts().DiscardValueNames);
        context.setDiagnosticHandler(std::make_unique<BackendListener>(host, unit));
        LLVMModuleRef made = nullptr;
        const PorticoStatus status = portico_llvm_create_module(unit, llvm::wrap(&context), &made);
        const std::unique_ptr<llvm::Module> module(llvm::unwrap(made));
        if (status != PORTICO_STATUS_OK || host.getDiagnostics().hasErrorOccurred()) return status;
        if (auto file = host.createDefaultOutputFile(true, getCurrentFile(), job->extension))
            clang::emitBackendOutput(host, host.getCodeGenOpts(), host.getTarget().getDataLayoutString(),
                                     module.get(), job->output, host.getVirtualFileSystemPtr(), std::move(file));
        return status;
    }

    std::vector<const char *> words;
    llvm::opt::InputArgList arguments;
    const Job *job = nullptr;
    std::string name;
    // The source, if it cannot be read from `name`.
    std::optional<llvm::StringRef> text;
    clang::DependencyOutputOptions ruleOptions;
    std::optional<clang::DependencyFileGenerator> rule;
    std::unique_ptr<llvm::raw_pwrite_stream> output;
};

const clang::FrontendPluginRegistry::Add<PorticoAction> registration("portico", "parse with Portico");

} // namespace
} // namespace portico_clang
