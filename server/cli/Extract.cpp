// mlir-assist extract: a file of its own around one op.

#include "server/cli/Connection.h"
#include "server/cli/Subcommand.h"
#include "server/protocol/Methods.h"
#include "transforms/support/Failure.h"

namespace cl = llvm::cl;
using llvm::Expected;

namespace mlir::assist {
namespace {

class Extract : public Subcommand {
public:
  Extract() : Subcommand("extract", "Print a file of its own around one op") {}

private:
  llvm::Error run(const Setup &setup) override;

  cl::opt<std::string> target{cl::Positional, cl::Required, sub, category,
                              cl::desc("FILE:LINE[:COL]")};
  cl::opt<unsigned> depth{
      "depth", sub, category, cl::value_desc("N"),
      cl::desc("How many levels of producers to take (default: 1)")};
};

llvm::Error Extract::run(const Setup &setup) {
  FileArgument argument = FileArgument::parse(target);
  if (!argument.line)
    return badRequest("expected FILE:LINE[:COL], but got '{0}'",
                      target.getValue());
  Expected<SourceFile> file = SourceFile::readOrStdin(argument.path);
  if (!file)
    return file.takeError();
  Expected<Position> position = file->locate(*argument.line, argument.column);
  if (!position)
    return position.takeError();
  Expected<Connection> server = Connection::start(setup);
  if (!server)
    return server.takeError();
  ExtractParams params{server->open(*file), *position};
  if (depth.getNumOccurrences())
    params.depth = depth.getValue();
  Expected<Json> reply = server->call(kExtractMethod, params);
  if (!reply)
    return reply.takeError();
  ReproducerResult result = *reply;
  llvm::errs() << file->path << ": " << result.summary << '\n';
  llvm::outs() << result.text;
  return llvm::Error::success();
}

} // namespace

Subcommand &extractSubcommand() {
  static Extract extract;
  return extract;
}

} // namespace mlir::assist
