// `mlir-assist test --update`: its flags, and what becomes of each new text.

#ifndef MLIR_ASSIST_SERVER_CLI_CHECKUPDATES_H
#define MLIR_ASSIST_SERVER_CLI_CHECKUPDATES_H

#include "server/cli/Subcommand.h"
#include "server/cli/TextOutput.h"

namespace mlir::assist {

class CheckUpdates {
public:
  CheckUpdates(const llvm::cl::sub &sub, const llvm::cl::cat &category);

  bool areWanted() const { return flag; }
  /// Fails if the flags do not go together, or not with these files.
  llvm::Error start(llvm::ArrayRef<std::string> files);
  /// Takes the reply to `mlir-assist/updateChecks`. There is no `file` if it
  /// could not be read.
  void add(const std::string &name, const std::optional<SourceFile> &file,
           llvm::Expected<Json> result);

  /// Nothing until a file has had checks to update, or has failed.
  std::optional<ExitStatus> status;

private:
  llvm::cl::opt<bool> flag;
  TextOutput output;
};

} // namespace mlir::assist

#endif
