// The temporary folder in which one test runs. No path that it gives holds
// anything that a shell would act on, since lit quotes none.

#ifndef MLIR_ASSIST_SERVER_JOBS_LIT_STAGE_H
#define MLIR_ASSIST_SERVER_JOBS_LIT_STAGE_H

#include "server/jobs/Tools.h"
#include "server/process/ScratchFolder.h"
#include "transforms/syntax/RunLines.h"

namespace mlir::assist {

/// One FileCheck command that a test reached, unless it is under `not`.
struct FileCheckRun {
  /// As it was run, after substitution. Its `line` is not set.
  RunCommand command;
  /// What it read, from stdin or from `--input-file`.
  std::string input;
  /// What it printed.
  std::string messages;
  bool failed = false;
};

class Stage {
public:
  enum class Checks {
    Run,
    /// A chunk need not have checks for each prefix, or any.
    RunThoseThatExist,
    /// FileCheck is not run, and succeeds.
    Skip,
  };

  /// `original` is the test's absolute path, or empty if it has none.
  static llvm::Expected<Stage> create(const std::filesystem::path &original,
                                      StringRef text, const Tools &tools,
                                      Checks checks);

  /// Makes a file of the stage's own, and gives its path.
  llvm::Expected<std::string> write(StringRef name, StringRef content) const;
  std::string pathOf(StringRef name) const { return scratch.path / name.str(); }
  /// Empty if there is no such file.
  std::string read(StringRef name) const;

  /// A command to put before FileCheck, so that `fileCheckRuns` has it.
  std::string watcher() const { return "/bin/sh " + pathOf("watch"); }
  std::vector<FileCheckRun> fileCheckRuns() const;
  void forgetFileCheckRuns() const;

  std::filesystem::path original;
  /// `%s`: the original if that holds the text and has a plain path, else
  /// `copy`.
  std::string file;
  /// `%S`: the original's folder, or a link to it.
  std::string folder;
  /// The text, among links to all that is around the original. Commands run in
  /// its folder, so relative paths work, and new files stay on the stage.
  std::filesystem::path copy;
  /// The tools, and then LLVM's test utilities.
  std::string searchPath;

private:
  explicit Stage(ScratchFolder scratch) : scratch(std::move(scratch)) {}

  ScratchFolder scratch;
};

} // namespace mlir::assist

#endif
