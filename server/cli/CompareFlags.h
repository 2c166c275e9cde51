// The flags of every subcommand that can run code.

#ifndef MLIR_ASSIST_SERVER_CLI_COMPAREFLAGS_H
#define MLIR_ASSIST_SERVER_CLI_COMPAREFLAGS_H

#include "server/cli/SourceFile.h"
#include "server/cli/Subcommand.h"

namespace mlir::assist {

class CompareFlags {
public:
  CompareFlags(llvm::cl::sub sub, llvm::cl::cat category);

  /// `guarantee` is the edit's, or null
  /// if it has none; flags override it.
  CompareParams request(const std::string &before, const std::string &after,
                        Json guarantee) const;

  /// Whether any flag but --time is given.
  bool hasSettings() const;

  llvm::cl::opt<bool> time;

private:
  llvm::cl::list<std::string> inputs;
  llvm::cl::opt<double> tolerance, callLimit;
  llvm::cl::opt<uint64_t> seed;
  llvm::cl::opt<int64_t> threads;
  llvm::cl::opt<std::string> exactness;
  llvm::cl::opt<bool> assumeNoAlias;
};

/// --verify, for a subcommand that edits files.
class Verifier {
public:
  Verifier(llvm::cl::sub sub, llvm::cl::cat category);

  /// Rejects the flags that mean nothing without --verify or --time.
  llvm::Error checkFlags() const;

  /// If asked to, compares `file` with `newText` and reports on stderr. A
  /// difference is a refusal, and no verdict is an error.
  llvm::Error check(const Setup &setup, const SourceFile &file,
                    const std::string &newText, const Json &guarantee);

  /// The result of the last `check`, or null if it ran nothing.
  Json result;

private:
  llvm::cl::opt<bool> verify;
  CompareFlags flags;
};

} // namespace mlir::assist

#endif
