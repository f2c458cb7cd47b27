#include "reporter.h"

#include <clang/Basic/SourceManager.h>
#include <clang/Frontend/CompilerInstance.h>
#include <llvm/Support/ConvertUTF.h>

namespace portico_clang {
namespace {

using clang::DiagnosticsEngine;
using clang::SourceLocation;
using clang::SourceManager;

// Invalid if Clang cannot show that line: `#line` may name any file, and Clang reads only UTF-8.
SourceLocation findInFile(SourceManager &sources, const PorticoLocation &place) {
    clang::FileID id = sources.getMainFileID();
    if (llvm::StringRef(place.file) != "<stdin>") {
        auto file = sources.getFileManager().getOptionalFileRef(place.file);
        if (!file || !llvm::sys::fs::is_regular_file(place.file)) return {};
        id = sources.getOrCreateFileID(*file, clang::SrcMgr::C_User);
    }
    DiagnosticsEngine &engine = sources.getDiagnostics();
    const bool wasSuppressing = engine.getSuppressAllDiagnostics();
    engine.setSuppressAllDiagnostics(true);
    const std::optional<llvm::StringRef> text = sources.getBufferDataOrNone(id);
    engine.setSuppressAllDiagnostics(wasSuppressing);
    if (!text) return {};

    const SourceLocation start = sources.translateLineCol(id, place.line, 1);
    if (start.isInvalid() || sources.getSpellingLineNumber(start) != place.line) return {};
    // Portico's columns count characters, and Clang's count bytes.
    const llvm::StringRef line =
        text->drop_front(sources.getFileOffset(start)).take_until([](char c) { return c == '\n' || c == '\r'; });
    size_t offset = place.line == 1 && line.starts_with("\xef\xbb\xbf") ? 3 : 0;
    for (uint32_t column = 1; column < place.column && offset < line.size(); column++) {
        auto *next = line.bytes_begin() + offset;
        offset += llvm::isLegalUTF8Sequence(next, line.bytes_end()) ? llvm::getNumBytesForUTF8(*next) : 1;
    }
    return start.getLocWithOffset(offset);
}

// A blank line that goes by the place's name and number.
SourceLocation standIn(SourceManager &sources, const PorticoLocation &place) {
    const std::string text = "\n" + std::string(place.column, ' ') + "\n";
    const SourceLocation start =
        sources.getLocForStartOfFile(sources.createFileID(llvm::MemoryBuffer::getMemBufferCopy(text)));
    sources.AddLineNote(start, place.line, sources.getLineTableFilenameID(place.file), false, false,
                        clang::SrcMgr::C_User);
    return start.getLocWithOffset(std::max(place.column, 1u));
}

DiagnosticsEngine::Level levelOf(PorticoSeverity severity) {
    switch (severity) {
    case PORTICO_SEVERITY_NOTE: return DiagnosticsEngine::Note;
    case PORTICO_SEVERITY_REMARK: return DiagnosticsEngine::Remark;
    case PORTICO_SEVERITY_WARNING: return DiagnosticsEngine::Warning;
    case PORTICO_SEVERITY_ERROR: return DiagnosticsEngine::Error;
    default: return DiagnosticsEngine::Fatal;
    }
}

} // namespace

void report(clang::CompilerInstance &host, const PorticoDiagnostic &diagnostic) {
    SourceLocation location;
    if (diagnostic.location.file && diagnostic.location.line) {
        location = findInFile(host.getSourceManager(), diagnostic.location);
        if (location.isInvalid()) location = standIn(host.getSourceManager(), diagnostic.location);
    }
    std::string message = diagnostic.message;
    if (*diagnostic.tag && host.getDiagnosticOpts().ShowOptionNames)
        message += std::string(" [-W") + diagnostic.tag + "]";
    // Portico has already applied -Werror, with its exceptions and pragmas.
    DiagnosticsEngine &engine = host.getDiagnostics();
    const bool wereErrors = engine.getWarningsAsErrors();
    engine.setWarningsAsErrors(false);
    engine.Report(location, engine.getCustomDiagID(levelOf(diagnostic.severity), "%0")) << message;
    engine.setWarningsAsErrors(wereErrors);
}

void reportError(clang::CompilerInstance &host, const std::string &message) {
    DiagnosticsEngine &engine = host.getDiagnostics();
    engine.Report(engine.getCustomDiagID(DiagnosticsEngine::Error, "%0")) << message;
}

} // namespace portico_clang
