// mlir-assist check: the editor's diagnostics, as a compiler prints them.

#include "server/cli/BatchInputs.h"
#include "server/cli/Connection.h"
#include "server/cli/PrintDiagnostic.h"
#include "server/cli/Subcommand.h"
#include "server/protocol/Methods.h"
#include "transforms/support/Failure.h"
#include "llvm/Support/WithColor.h"

namespace cl = llvm::cl;
using llvm::SourceMgr;

namespace mlir::assist {
namespace {

class Check : public Subcommand {
public:
  Check() : Subcommand("check", "Print the diagnostics of files and folders") {}

private:
  llvm::Error run(const Setup &setup) override;
  llvm::Error checkFile(Connection &server, const std::string &path);

  cl::list<std::string> paths{cl::Positional, cl::OneOrMore, sub, category,
                              cl::desc("FILE|DIR...")};
  cl::opt<std::string> baseServer{
      "base-server", cl::value_desc("PATH"), sub, category,
      cl::desc("Take the diagnostics from this language server")};
};

llvm::Error Check::checkFile(Connection &server, const std::string &path) {
  llvm::Expected<SourceFile> file = SourceFile::readOrStdin(path);
  if (!file)
    return file.takeError();
  llvm::Expected<Json> diagnostics =
      server.call(kCheckMethod, DocumentParams{server.open(*file)});
  server.close(*file);
  if (!diagnostics)
    return badRequest("{0}: {1}", path, toString(diagnostics.takeError()));
  std::vector<LspDiagnostic> all = *diagnostics;
  std::ranges::sort(all, {}, [](const LspDiagnostic &it) {
    return std::tie(it.range.start.line, it.range.start.character, it.message);
  });
  for (const LspDiagnostic &found : all) {
    int64_t severity = found.severity.value_or(LspDiagnostic::Error);
    printDiagnostic(*file, found.range,
                    severity == LspDiagnostic::Error     ? SourceMgr::DK_Error
                    : severity == LspDiagnostic::Warning ? SourceMgr::DK_Warning
                                                         : SourceMgr::DK_Remark,
                    found.message);
    for (const auto &[location, message] :
         found.relatedInformation.value_or(std::vector<RelatedInformation>()))
      if (location.uri == file->uri)
        printDiagnostic(*file, location.range, SourceMgr::DK_Note, message);
    if (severity == LspDiagnostic::Error)
      status = std::max(status, ExitStatus::Refused);
  }
  return llvm::Error::success();
}

llvm::Error Check::run(const Setup &given) {
  Setup setup = given;
  setup.baseServer = baseServer;
  llvm::Expected<Connection> server = Connection::start(setup);
  if (!server)
    return server.takeError();
  std::vector<std::string> files = findFiles(paths);
  if (files.empty())
    return badRequest("there is no .mlir file to check");
  for (const std::string &path : files) {
    if (llvm::Error error = checkFile(*server, path)) {
      llvm::outs().flush();
      llvm::WithColor::error(llvm::errs(), "mlir-assist")
          << toString(std::move(error)) << '\n';
      status = ExitStatus::CouldNotRun;
    }
  }
  return llvm::Error::success();
}

} // namespace

Subcommand &checkSubcommand() {
  static Check check;
  return check;
}

} // namespace mlir::assist
