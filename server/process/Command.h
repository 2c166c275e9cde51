// One run of another executable, with a time limit.

#ifndef MLIR_ASSIST_SERVER_PROCESS_COMMAND_H
#define MLIR_ASSIST_SERVER_PROCESS_COMMAND_H

#include "server/protocol/Channel.h"

namespace mlir::assist {

struct Command {
  /// A program without a slash is looked up on the PATH that it gets.
  std::vector<std::string> arguments;
  /// In seconds.
  double timeLimit;
  /// The working directory, if not ours.
  std::string folder = {};
  /// In addition to ours.
  std::map<std::string, std::string> environment = {};
  /// If given, it gets all of the output, and the outcome none.
  std::string outputFile = {};
  static constexpr size_t kMaxFileBytes = size_t(2) << 30;

  /// Sends this process's stdout and stderr to `outputFile`, if there is one.
  bool redirectOutput() const;

  struct Outcome {
    /// "exit status 1", or the like. Empty if it succeeded.
    std::string failure;
    /// Both stdout and stderr, as valid UTF-8. Past 1 MiB, the middle is left
    /// out.
    std::string output;
    bool timedOut = false;
  };
  /// Nothing that it starts outlives the call or this process, even in a
  /// session of its own. Its stdin is empty. The caller must be
  /// single-threaded.
  llvm::Expected<Outcome> run() const;
};

/// `given` or `usual`. A bad request unless it is above 0 and at most an hour.
llvm::Expected<double> checkTimeLimit(std::optional<double> given,
                                      double usual);

} // namespace mlir::assist

#endif
