// mlir-assist apply: one action at one place.

#include "server/cli/CompareFlags.h"
#include "server/cli/Connection.h"
#include "server/cli/OptionText.h"
#include "server/cli/Subcommand.h"
#include "server/cli/UnifiedDiff.h"
#include "server/protocol/Methods.h"
#include "transforms/support/Failure.h"

namespace cl = llvm::cl;
using llvm::Expected;

namespace mlir::assist {
namespace {

class Apply : public Subcommand {
public:
  Apply() : Subcommand("apply", "Apply an action and print the new text") {}

private:
  llvm::Error run(const Setup &setup) override;
  Expected<Json> transform(const Setup &setup, const SourceFile &file,
                           Position position) const;

  cl::opt<std::string> action{cl::Positional, cl::Required, sub, category,
                              cl::desc("ACTION")};
  cl::opt<std::string> target{cl::Positional, cl::Required, sub, category,
                              cl::desc("FILE:LINE[:COL]")};
  cl::list<std::string> options{cl::Positional, sub, category,
                                cl::desc("[KEY=VALUE]...")};
  cl::opt<bool> diff{"diff", sub, category,
                     cl::desc("Print a unified diff instead")};
  cl::opt<bool> write{"w", sub, category, cl::desc("Rewrite the file instead")};
  Verifier verifier{sub, category};
};

Expected<Json> Apply::transform(const Setup &setup, const SourceFile &file,
                                Position position) const {
  Expected<Connection> server = Connection::start(setup);
  if (!server)
    return server.takeError();
  Expected<Json> catalogue = server->call(kActionsMethod, nullptr);
  if (!catalogue)
    return catalogue.takeError();
  Expected<Json> values = parseOptions(*catalogue, action, options);
  if (!values)
    return values.takeError();
  return server->call(kTransformMethod,
                      TransformParams{server->open(file), position, action,
                                      std::move(*values)});
}

llvm::Error Apply::run(const Setup &setup) {
  if (diff && write)
    return badRequest("--diff and -w cannot be combined");
  if (llvm::Error error = verifier.checkFlags())
    return error;
  FileArgument argument = FileArgument::parse(target);
  if (!argument.line)
    return badRequest("expected FILE:LINE[:COL], but got '{0}'",
                      target.getValue());
  Expected<SourceFile> file = SourceFile::read(argument.path);
  if (!file)
    return file.takeError();
  Expected<Position> position = file->locate(*argument.line, argument.column);
  if (!position)
    return position.takeError();
  Expected<Json> reply = transform(setup, *file, *position);
  if (!reply)
    return reply.takeError();
  TransformResult result = *reply;

  std::string newText = file->edited(result.edit);
  if (llvm::Error error =
          verifier.check(setup, *file, newText, result.guarantee))
    return error;
  if (diff)
    UnifiedDiff(file->path).print(file->path, file->text, newText);
  else if (!write)
    llvm::outs() << newText;
  else if (llvm::Error error = file->replaceWith(newText))
    return error;
  else
    llvm::errs() << file->path << ": " << result.summary << '\n';
  return llvm::Error::success();
}

} // namespace

Subcommand &applySubcommand() {
  static Apply apply;
  return apply;
}

} // namespace mlir::assist
