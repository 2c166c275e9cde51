#include "server/jobs/TestCommand.h"
#include "llvm/Support/Regex.h"

using llvm::Expected;
using llvm::StringRef;

namespace mlir::assist {

Expected<TestCommand>
TestCommand::create(std::string command, StringRef fileName, double timeLimit) {
  Expected<ScratchFolder> folder = ScratchFolder::create();
  if (!folder)
    return folder.takeError();
  TestCommand test(std::move(*folder));
  test.path = test.folder.path / fileName.str();
  test.script = llvm::Regex(R"(\$\{?[1@*])").match(command)
                    ? command
                    : StringRef(command).rtrim().str() + " \"$1\"";
  test.timeLimit = timeLimit;
  return test;
}

Expected<Command::Outcome> TestCommand::runOn(StringRef text) const {
  if (llvm::Error error = llvm::writeToOutput(path, [&](llvm::raw_ostream &os) {
        os << text;
        return llvm::Error::success();
      }))
    return error;
  // The shell gets the path as a parameter, so it never parses it.
  return Command{{"/bin/sh", "-c", script, "sh", path}, timeLimit}.run();
}

} // namespace mlir::assist
