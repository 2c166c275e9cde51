#include "server/cli/CheckUpdates.h"
#include "transforms/support/Failure.h"
#include "llvm/ADT/StringSet.h"
#include <filesystem>

namespace cl = llvm::cl;
using llvm::Error;

namespace mlir::assist {

CheckUpdates::CheckUpdates(const cl::sub &sub, const cl::cat &category)
    : flag("update", sub, category,
           cl::desc("Write the checks anew from what the tools print, and "
                    "print the new text")),
      output(sub, category,
             "Name the files whose checks would change instead, and exit with "
             "1 if there are any") {}

Error CheckUpdates::start(llvm::ArrayRef<std::string> files) {
  if (!flag)
    return output.diff || output.write || output.check
               ? badRequest("--diff, -w and --check need --update")
               : Error::success();
  if (output.write && llvm::is_contained(files, "-"))
    return badRequest("-w needs a file");
  // Each update starts from the old text, so one would undo the other.
  llvm::StringSet<> seen;
  std::error_code code;
  for (const std::string &file : files)
    if (!seen.insert(std::filesystem::weakly_canonical(file, code).native())
             .second)
      return badRequest("--update takes each file once, but got {0} again",
                        file);
  return output.start(files);
}

void CheckUpdates::add(const std::string &name,
                       const std::optional<SourceFile> &file,
                       llvm::Expected<Json> result) {
  if (result && result->is_null())
    return;
  auto note = [&](ExitStatus next) {
    status = std::max(status.value_or(next), next);
  };
  if (!result) {
    Failure failure = Failure::take(result.takeError());
    return note(Subcommand::reportError(llvm::make_error<Failure>(
        failure.kind, file ? name + ": " + failure.reason : failure.reason)));
  }
  bool changes = result->contains("edit");
  note(changes && output.check ? ExitStatus::Refused : ExitStatus::Done);
  if (Error error = output.deliver(
          *file, changes ? file->edited(result->at("edit").get<WorkspaceEdit>())
                         : file->text))
    return note(Subcommand::reportError(std::move(error)));
  if (!output.check)
    llvm::errs() << name << ": " << result->at("summary").get<std::string>()
                 << '\n';
}

} // namespace mlir::assist
