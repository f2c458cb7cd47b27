// Clang's command line, in Portico's terms.
#pragma once

#include <portico_llvm.h>

#include <memory>

namespace clang {
class CompilerInstance;
}
namespace llvm::opt {
class InputArgList;
}

namespace portico_clang {

using Options = std::unique_ptr<PorticoOptions, decltype(&portico_options_free)>;

// Null after reporting an error: an option is honoured, or is known to be Clang's business, or is refused.
Options translateOptions(clang::CompilerInstance &host, const llvm::opt::InputArgList &arguments);

} // namespace portico_clang
