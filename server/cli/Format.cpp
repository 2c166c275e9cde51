// mlir-assist format: the editor's formatting, for files and folders.

#include "server/cli/BatchInputs.h"
#include "server/cli/Connection.h"
#include "server/cli/StatusLine.h"
#include "server/cli/Subcommand.h"
#include "server/cli/TextOutput.h"
#include "transforms/support/Failure.h"

namespace cl = llvm::cl;
using llvm::Error;
using llvm::Expected;

namespace mlir::assist {
namespace {

class Format : public Subcommand {
public:
  Format() : Subcommand("format", "Indent files and folders") {}

private:
  Error run(const Setup &setup) override;
  Error formatFile(Connection &server, const std::string &path);

  cl::list<std::string> paths{cl::Positional, cl::OneOrMore, sub, category,
                              cl::desc("FILE|DIR...")};
  TextOutput output{sub, category,
                    "Name the files that would change instead, and exit with "
                    "1 if there are any"};
};

Error Format::formatFile(Connection &server, const std::string &path) {
  Expected<SourceFile> file = SourceFile::readOrStdin(path);
  if (!file)
    return file.takeError();
  Json params = DocumentParams{server.open(*file)};
  params["options"] = {{"tabSize", 2}, {"insertSpaces", true}};
  Expected<Json> edits = server.call("textDocument/formatting", params);
  server.close(*file);
  clearStatus();
  if (!edits)
    return badRequest("{0}: {1}", path, toString(edits.takeError()));
  if (Error error = output.deliver(
          *file, file->edited(edits->get<std::vector<RangeEdit>>())))
    return error;
  if (output.check && !edits->empty())
    status = std::max(status, ExitStatus::Refused);
  if (output.write && !edits->empty())
    llvm::errs() << path << ": changed\n";
  return Error::success();
}

Error Format::run(const Setup &setup) {
  std::vector<std::string> files = findFiles(paths);
  if (Error error = output.start(files))
    return error;
  if (output.write && llvm::is_contained(files, "-"))
    return badRequest("-w needs a file");
  if (files.empty())
    return badRequest("there is no .mlir file in {0}",
                      llvm::join(paths, " or "));
  Expected<Connection> server = Connection::start(setup);
  if (!server)
    return server.takeError();
  for (auto [done, path] : llvm::enumerate(files)) {
    if (done > 0)
      showStatus(done, files.size(), path);
    if (Error error = formatFile(*server, path)) {
      clearStatus();
      status = std::max(status, reportError(std::move(error)));
    }
  }
  return Error::success();
}

} // namespace

Subcommand &formatSubcommand() {
  static Format format;
  return format;
}

} // namespace mlir::assist
