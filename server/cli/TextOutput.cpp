#include "server/cli/TextOutput.h"
#include "transforms/support/Failure.h"

namespace cl = llvm::cl;
using llvm::Error;

namespace mlir::assist {

TextOutput::TextOutput(cl::sub sub, cl::cat category,
                       llvm::StringRef checkDescription)
    : diff("diff", sub, category,
           cl::desc("Print a unified diff instead of the new text")),
      write("w", sub, category, cl::desc("Rewrite the files instead")),
      check("check", sub, category, cl::desc(checkDescription)) {}

Error TextOutput::start(llvm::ArrayRef<std::string> files) {
  if (diff + write + check > 1)
    return badRequest("--diff, -w and --check cannot be combined");
  hasSeveral = files.size() > 1;
  if (diff)
    patch.emplace(files);
  return Error::success();
}

Error TextOutput::deliver(const SourceFile &file, const std::string &newText) {
  if (patch) {
    patch->print(file.path, file.text, newText);
  } else if (write) {
    if (newText != file.text)
      return file.replaceWith(newText);
  } else if (check) {
    if (newText != file.text)
      llvm::outs() << file.path << '\n';
  } else {
    // Several files are split as `mlir-opt --split-input-file` expects.
    if (std::exchange(hasPrinted, true))
      llvm::outs() << "\n// -----\n";
    if (hasSeveral)
      llvm::outs() << "// " << file.path << '\n';
    llvm::outs() << newText;
  }
  llvm::outs().flush();
  return Error::success();
}

} // namespace mlir::assist
