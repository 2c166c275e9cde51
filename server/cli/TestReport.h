// What `mlir-assist test` prints.

#ifndef MLIR_ASSIST_SERVER_CLI_TESTREPORT_H
#define MLIR_ASSIST_SERVER_CLI_TESTREPORT_H

#include "server/cli/SourceFile.h"
#include "server/cli/Subcommand.h"
#include <set>

namespace mlir::assist {

class TestReport {
public:
  /// With `isVerbose`, it prints the commands of each test and their output.
  explicit TestReport(bool isVerbose) : isVerbose(isVerbose) {}

  /// `name` is the file's path, with the line of a chunk.
  void add(const std::string &name, const SourceFile &file,
           const TestResult &result);
  /// For a file that could not be read or sent.
  void addError(const std::string &name, llvm::Error error);

  bool isEmpty() const { return counts.empty(); }
  /// Prints the totals.
  ExitStatus finish() const;

private:
  void addStatus(const std::string &status, const std::string &name);

  bool isVerbose;
  std::map<std::string, size_t> counts;
  std::set<std::string> notes;
};

} // namespace mlir::assist

#endif
