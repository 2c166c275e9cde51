// mlir-assist optimize: a function made fast, and the recipe that does it.

#include "server/cli/Connection.h"
#include "server/cli/Subcommand.h"
#include "server/cli/UnifiedDiff.h"
#include "server/protocol/Methods.h"
#include "transforms/support/Failure.h"
#include "llvm/Support/FileSystem.h"

namespace cl = llvm::cl;
using llvm::Expected;

namespace mlir::assist {
namespace {

class Optimize : public Subcommand {
public:
  Optimize()
      : Subcommand("optimize", "Make a function fast and print the new text") {}

private:
  llvm::Error run(const Setup &setup) override;
  Expected<OptimizeResult> search(const Setup &setup, const SourceFile &file,
                                  const FileArgument &argument) const;

  cl::opt<std::string> target{cl::Positional, cl::Required, sub, category,
                              cl::desc("FILE[:LINE]")};
  cl::opt<double> budget{
      "budget",
      sub,
      category,
      cl::init(30),
      cl::value_desc("SECONDS"),
      cl::desc("The time to search for (default 30); 0 runs nothing")};
  cl::opt<bool> approximate{"approximate", sub, category,
                            cl::desc("Allow approximate math")};
  cl::opt<bool> assumeNoAlias{
      "assume-no-alias", sub, category,
      cl::desc("Take for granted that memref arguments do not overlap")};
  cl::opt<int64_t> threads{
      "threads",
      sub,
      category,
      cl::init(1),
      cl::value_desc("N"),
      cl::desc("Make parallel loops for this many threads")};
  cl::list<std::string> inputs{
      "input", sub, category, cl::value_desc("ARG,ARG..."),
      cl::desc("Tune for this input, such as '512x64, 64x256, _'")};
  cl::opt<std::string> recipe{"recipe", sub, category, cl::value_desc("OUT"),
                              cl::desc("Write the recipe to this file")};
  cl::opt<bool> diff{"diff", sub, category,
                     cl::desc("Print a unified diff instead")};
  cl::opt<bool> write{"w", sub, category, cl::desc("Rewrite the file instead")};
};

/// One step on each line.
void printRecipe(llvm::raw_ostream &os, const Json &recipe, unsigned indent) {
  os << "{\"steps\": [\n";
  llvm::interleave(
      recipe["steps"], os,
      [&](const Json &step) {
        os.indent(indent + 2);
        if (step.contains("steps"))
          printRecipe(os, step, indent + 2);
        else
          os << step.dump();
      },
      ",\n");
  (os << '\n').indent(indent) << "]}";
}

Expected<OptimizeResult> Optimize::search(const Setup &setup,
                                          const SourceFile &file,
                                          const FileArgument &argument) const {
  OptimizeParams params{.budget = budget,
                        .approximate = approximate,
                        .assumeNoAlias = assumeNoAlias,
                        .threads = threads,
                        .inputs = std::vector(inputs.begin(), inputs.end())};
  if (argument.line)
    if (llvm::Error error = file.locate(*argument.line, argument.column)
                                .moveInto(params.position))
      return error;
  Expected<Connection> server = Connection::start(setup);
  if (!server)
    return server.takeError();
  params.textDocument = server->open(file);
  Expected<Json> reply =
      server->runJob(kOptimizeMethod, params, [](const Json &) {});
  if (!reply)
    return reply.takeError();
  return reply->get<OptimizeResult>();
}

llvm::Error Optimize::run(const Setup &setup) {
  if (diff && write)
    return badRequest("--diff and -w cannot be combined");
  FileArgument argument = FileArgument::parse(target);
  if (argument.path == "-" && write)
    return badRequest("-w needs a file");
  if (recipe == "-" || llvm::sys::fs::equivalent(recipe, argument.path))
    return badRequest("--recipe needs a file of its own");
  Expected<SourceFile> file = SourceFile::readOrStdin(argument.path);
  if (!file)
    return file.takeError();
  Expected<OptimizeResult> result = search(setup, *file, argument);
  if (!result)
    return result.takeError();
  llvm::errs() << file->path << ": " << result->report;

  std::string newText = result->edit ? file->edited(*result->edit) : file->text;
  if (diff)
    UnifiedDiff(file->path).print(file->path, file->text, newText);
  else if (!write)
    llvm::outs() << newText;
  else if (result->edit)
    if (llvm::Error error = file->replaceWith(newText))
      return error;
  if (recipe.empty() || !result->edit)
    return llvm::Error::success();
  if (llvm::Error error =
          llvm::writeToOutput(recipe, [&](llvm::raw_ostream &os) {
            printRecipe(os, result->recipe, 0);
            os << '\n';
            return llvm::Error::success();
          }))
    return badRequest("cannot write the recipe: {0}",
                      toString(std::move(error)));
  return llvm::Error::success();
}

} // namespace

Subcommand &optimizeSubcommand() {
  static Optimize optimize;
  return optimize;
}

} // namespace mlir::assist
