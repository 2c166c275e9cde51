// Updates the checks of a text, and runs LLVM's FileCheck library on them.

#ifndef MLIR_ASSIST_TESTS_TEXT_CHECKING_H
#define MLIR_ASSIST_TESTS_TEXT_CHECKING_H

#include "transforms/syntax/Directives.h"
#include "transforms/updating/UpdateChecks.h"
#include "llvm/FileCheck/FileCheck.h"
#include "llvm/Support/SourceMgr.h"

namespace mlir::assist {

/// The first error, or nothing. Variables end at labels, as in MLIR's suite.
inline std::string fileCheckError(StringRef test, StringRef output,
                                  const RunCommand &command) {
  llvm::FileCheckRequest request;
  Prefixes prefixes = checkRunOf(command)->prefixes;
  llvm::append_range(request.CheckPrefixes, prefixes.checks);
  request.EnableVarScope = true;
  request.MatchFullLines = command.hasFlag("match-full-lines");
  request.NoCanonicalizeWhiteSpace = command.hasFlag("strict-whitespace");
  llvm::FileCheck fileCheck(request);

  std::string error;
  llvm::SourceMgr sources;
  sources.setDiagHandler(
      [](const llvm::SMDiagnostic &message, void *error) {
        if (std::string &first = *static_cast<std::string *>(error);
            first.empty())
          first =
              (message.getMessage() + "\n" + message.getLineContents()).str();
      },
      &error);
  auto add = [&](StringRef text, llvm::SmallVectorImpl<char> &storage) {
    StringRef canonical = fileCheck.CanonicalizeFile(
        *llvm::MemoryBuffer::getMemBufferCopy(text), storage);
    sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(canonical), {});
    return canonical;
  };
  llvm::SmallVector<char, 0> checks, input;
  bool passes = !fileCheck.readCheckFile(sources, add(test, checks)) &&
                fileCheck.checkInput(sources, add(output, input));
  return passes ? "" : "FileCheck: " + error;
}

/// `outputs` are what the FileCheck commands of `test` read, in order.
inline std::vector<CheckedOutput>
pairWithCommands(StringRef test, ArrayRef<StringRef> outputs) {
  std::vector<CheckedOutput> paired;
  for (const RunCommand &command : runCommandsIn(test))
    if (checkRunOf(command) && !outputs.empty())
      paired.push_back({command, outputs.consume_front(),
                        "run " + std::to_string(paired.size() + 1)});
  return paired;
}

} // namespace mlir::assist

#endif
