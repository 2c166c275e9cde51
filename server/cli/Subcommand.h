// The command line's subcommands. Each is an LSP client of its own server.

#ifndef MLIR_ASSIST_SERVER_CLI_SUBCOMMAND_H
#define MLIR_ASSIST_SERVER_CLI_SUBCOMMAND_H

#include "server/process/Setup.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"

namespace mlir::assist {

enum class ExitStatus { Done = 0, Refused = 1, CouldNotRun = 2 };

/// The options that --help shows.
llvm::cl::OptionCategory &optionCategory();

/// A subclass declares its options as members, with `sub` and `category`.
class Subcommand {
public:
  Subcommand(llvm::StringRef name, llvm::StringRef description)
      : command(name, description) {}
  virtual ~Subcommand() = default;

  bool isChosen() const { return bool(command); }
  /// Runs the subcommand and reports its error.
  ExitStatus execute(const Setup &setup);

  /// Prints `error`, and gives the status for it.
  static ExitStatus reportError(llvm::Error error);

private:
  /// A refusal gives `ExitStatus::Refused`, any other error `CouldNotRun`.
  virtual llvm::Error run(const Setup &setup) = 0;

  llvm::cl::SubCommand command;

protected:
  llvm::cl::sub sub{command};
  llvm::cl::cat category{optionCategory()};
  /// For a run that reports its own failures and carries on.
  ExitStatus status = ExitStatus::Done;
};

Subcommand &listSubcommand();
Subcommand &applySubcommand();
Subcommand &scriptSubcommand();
Subcommand &batchSubcommand();
Subcommand &compareSubcommand();
Subcommand &checkSubcommand();
Subcommand &optimizeSubcommand();
Subcommand &formatSubcommand();
Subcommand &extractSubcommand();
Subcommand &reduceSubcommand();
Subcommand &traceSubcommand();
Subcommand &testSubcommand();

} // namespace mlir::assist

#endif
