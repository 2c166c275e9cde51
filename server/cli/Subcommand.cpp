#include "server/cli/Subcommand.h"
#include "transforms/support/Failure.h"
#include "llvm/Support/WithColor.h"

namespace mlir::assist {

llvm::cl::OptionCategory &optionCategory() {
  static llvm::cl::OptionCategory category("mlir-assist options");
  return category;
}

static llvm::Error flushOutput() {
  llvm::outs().flush();
  std::error_code code = llvm::outs().error();
  llvm::outs().clear_error();
  // A reader such as `head` may stop early.
  if (code && code != std::errc::broken_pipe)
    return internalError("cannot write the output: {0}", code.message());
  return llvm::Error::success();
}

ExitStatus Subcommand::execute(const Setup &setup) {
  llvm::Error error = run(setup);
  if (!error)
    error = flushOutput();
  return error ? reportError(std::move(error)) : status;
}

ExitStatus Subcommand::reportError(llvm::Error error) {
  Failure failure = Failure::take(std::move(error));
  if (failure.kind == Failure::Kind::Refused) {
    llvm::errs() << "mlir-assist: refused: " << failure.reason << '\n';
    return ExitStatus::Refused;
  }
  llvm::WithColor::error(llvm::errs(), "mlir-assist") << failure.reason << '\n';
  return ExitStatus::CouldNotRun;
}

} // namespace mlir::assist
