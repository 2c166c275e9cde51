#include "server/Main.h"
#include "server/Plugins.h"
#include "server/cli/Subcommand.h"
#include "server/protocol/Version.h"
#include "server/router/Router.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/LSP/Logging.h"
#include "llvm/Support/Process.h"
#include <csignal>
#include <unistd.h>

namespace cl = llvm::cl;
using llvm::lsp::Logger;

namespace mlir::assist {

static constexpr auto kOverview =
    "MLIR transformations as refactorings\n\n"
    "Without a subcommand, serves LSP on stdin and stdout.\n";

int assistMain(int argc, char **argv, DialectRegistry &registry,
               llvm::ArrayRef<const Action *> extraActions) {
  static cl::opt<Logger::Level> logLevel(
      "log", cl::desc("What to write to stderr"), cl::cat(optionCategory()),
      cl::sub(cl::SubCommand::getAll()), cl::init(Logger::Level::Error),
      cl::values(
          clEnumValN(Logger::Level::Error, "error", "Faults (the default)"),
          clEnumValN(Logger::Level::Info, "info", "Requests and their times"),
          clEnumValN(Logger::Level::Debug, "verbose",
                     "The method of every message too")));
  static cl::list<std::string> plugins(
      "load-dialect-plugin", cl::value_desc("PATH"), cl::cat(optionCategory()),
      cl::sub(cl::SubCommand::getAll()),
      cl::desc("Load dialects from a plugin library; may be repeated"));
  static cl::opt<std::string> baseServer(
      "base-server", cl::value_desc("PATH"), cl::cat(optionCategory()),
      cl::desc("Take diagnostics, completion and navigation from this "
               "language server"));
  // Editors pass these two unasked. `initialize` has the process id too.
  static cl::opt<bool> stdio("stdio", cl::cat(optionCategory()),
                             cl::desc("Serve LSP (the default)"));
  static cl::opt<int> clientProcessId("clientProcessId", cl::ReallyHidden);
  // These three are mlir-lsp-server's.
  enum InputStyle { Standard, Delimited };
  static cl::opt<InputStyle> inputStyle(
      "input-style", cl::cat(optionCategory()), cl::init(Standard),
      cl::desc("How messages arrive on stdin"),
      cl::values(clEnumValN(Standard, "standard", "As LSP has it"),
                 clEnumValN(Delimited, "delimited",
                            "Between `// -----` lines, with // comments")));
  static cl::opt<bool> pretty("pretty", cl::cat(optionCategory()),
                              cl::desc("Indent the JSON that is sent"));
  static cl::opt<bool> litTest(
      "lit-test", cl::cat(optionCategory()),
      cl::desc("Short for --input-style=delimited --pretty --log=verbose"));

  Subcommand *subcommands[] = {
      &listSubcommand(),    &applySubcommand(),   &batchSubcommand(),
      &compareSubcommand(), &checkSubcommand(),   &optimizeSubcommand(),
      &formatSubcommand(),  &extractSubcommand(), &reduceSubcommand(),
      &traceSubcommand(),   &testSubcommand()};

  cl::HideUnrelatedOptions(optionCategory());
  cl::SetVersionPrinter([](llvm::raw_ostream &os) {
    os << "mlir-assist " MLIR_ASSIST_VERSION " (MLIR " LLVM_VERSION_STRING
          ")\n";
  });
  if (!cl::ParseCommandLineOptions(argc, argv, kOverview, &llvm::errs()))
    return int(ExitStatus::CouldNotRun);
  if (litTest) {
    inputStyle = Delimited;
    pretty = true;
    logLevel = Logger::Level::Debug;
  }
  Logger::setLogLevel(logLevel);
  // A peer that has gone shows as a failed write.
  std::signal(SIGPIPE, SIG_IGN);
  // If it stayed ignored, nothing would tell how a child ended.
  std::signal(SIGCHLD, SIG_DFL);
  // A child's socket must not take the number of a closed stderr.
  (void)llvm::sys::Process::FixupStandardFileDescriptors();
  // LLVM aborts at exit if a log line could not be written.
  llvm::scope_exit forgetLogErrors([] { llvm::errs().clear_error(); });

  for (const std::string &path : plugins)
    loadDialectPluginOrExit(path, registry);
  Setup setup{registry, extraActions, baseServer};
  for (Subcommand *subcommand : subcommands)
    if (subcommand->isChosen())
      return int(subcommand->execute(setup));
  Channel client(STDIN_FILENO, STDOUT_FILENO);
  if (pretty)
    client.indentOutput();
  if (inputStyle == Delimited) {
    client.framing().expectDelimited();
    setup.isScripted = true;
  }
  return runRouter(client, setup);
}

} // namespace mlir::assist
