// The stand-ins for any text are sorted edits of it.

#include "tests/fuzz/Targets.h"
#include "transforms/reading/OpaqueText.h"

namespace mlir::assist {

void fuzzOpaque(StringRef input) {
  auto knows = [](StringRef dialect) {
    return llvm::is_contained({"affine", "arith", "func", "scf"}, dialect);
  };
  OpaqueText text(input, knows, [](StringRef) { return true; }, nullptr);
  text.unknownDialects();
  text.analyze();
  text.reject(input.size() / 2, nullptr, "", input.size() % 2);
  if (text.analyze())
    return;
  for (const std::vector<TextEdit> &edits :
       {text.editsWithProbes(), text.edits()}) {
    size_t done = 0;
    for (const TextEdit &edit : edits) {
      require(done <= edit.range.begin && edit.range.begin <= edit.range.end &&
                  edit.range.end <= input.size(),
              "edits are sorted and disjoint");
      done = edit.range.end;
    }
  }
}

} // namespace mlir::assist
