// The user's shell command that tells whether a text still shows a bug.

#ifndef MLIR_ASSIST_SERVER_JOBS_TESTCOMMAND_H
#define MLIR_ASSIST_SERVER_JOBS_TESTCOMMAND_H

#include "server/process/Command.h"
#include "server/process/ScratchFolder.h"

namespace mlir::assist {

class TestCommand {
public:
  /// Each text is written to a temporary file called `fileName`.
  static llvm::Expected<TestCommand>
  create(std::string command, llvm::StringRef fileName, double timeLimit);

  /// Nothing that the command starts outlives the call.
  llvm::Expected<Command::Outcome> runOn(llvm::StringRef text) const;

private:
  TestCommand(ScratchFolder folder) : folder(std::move(folder)) {}

  ScratchFolder folder;
  std::string script, path;
  double timeLimit = 0;
};

} // namespace mlir::assist

#endif
