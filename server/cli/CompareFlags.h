// The flags of every subcommand that can run code.

#ifndef MLIR_ASSIST_SERVER_CLI_COMPAREFLAGS_H
#define MLIR_ASSIST_SERVER_CLI_COMPAREFLAGS_H

#include "server/cli/Subcommand.h"
#include "server/protocol/Message.h"

namespace mlir::assist {

class CompareFlags {
public:
  CompareFlags(llvm::cl::sub sub, llvm::cl::cat category);

  /// The parameters of mlir-assist/compare.
  Json request(const std::string &before, const std::string &after) const;

  llvm::cl::opt<bool> time;

private:
  llvm::cl::list<std::string> inputs;
  llvm::cl::opt<double> tolerance, timeLimit;
  llvm::cl::opt<uint64_t> seed;
};

/// `result` is that of mlir-assist/compare.
ExitStatus exitStatusOf(const Json &result);

} // namespace mlir::assist

#endif
