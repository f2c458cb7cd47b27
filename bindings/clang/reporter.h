// Portico's diagnostics, through Clang's.
#pragma once

#include <portico.h>

#include <string>

namespace clang {
class CompilerInstance;
}

namespace portico_clang {

void report(clang::CompilerInstance &host, const PorticoDiagnostic &diagnostic);

// An error with no place in the source.
void reportError(clang::CompilerInstance &host, const std::string &message);

} // namespace portico_clang
