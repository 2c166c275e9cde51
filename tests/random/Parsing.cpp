#include "tests/random/Parsing.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Parser/Parser.h"
#include "transforms/Engine.h"

namespace mlir::assist {

const DialectRegistry &upstreamDialects() {
  static const DialectRegistry registry = [] {
    DialectRegistry all;
    registerUpstreamDialects(all);
    return all;
  }();
  return registry;
}

MLIRContext &parsingContext() {
  static MLIRContext context(upstreamDialects(),
                             MLIRContext::Threading::DISABLED);
  return context;
}

OwningOpRef<ModuleOp> parseUnverified(StringRef text, std::string &error) {
  ScopedDiagnosticHandler handler(
      &parsingContext(),
      [&](Diagnostic &diagnostic) { error += diagnostic.str(); });
  text.consume_front("\xEF\xBB\xBF");
  // The parser needs a terminating zero.
  auto module = parseSourceString<ModuleOp>(
      text.str(), ParserConfig(&parsingContext(), /*verifyAfterParse=*/false));
  return error.empty() ? std::move(module) : nullptr;
}

bool isValid(StringRef text) {
  std::string error;
  OwningOpRef<ModuleOp> module = parseUnverified(text, error);
  ScopedDiagnosticHandler silence(&parsingContext(), [](Diagnostic &) {});
  return module && succeeded(verify(*module));
}

bool passesSeveralBuffers(StringRef text) {
  std::string error;
  OwningOpRef<ModuleOp> module =
      text.contains("call ") ? parseUnverified(text, error) : nullptr;
  bool found = false;
  if (module)
    module->walk([&](CallOpInterface call) {
      found |= llvm::count_if(call->getOperandTypes(),
                              llvm::IsaPred<BaseMemRefType>) > 1;
    });
  return found;
}

} // namespace mlir::assist
