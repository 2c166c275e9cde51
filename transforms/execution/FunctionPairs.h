// Finds the functions to compare in two versions of a file. It reads only the
// syntax tree, so the rest of a file may be large or half typed.

#ifndef MLIR_ASSIST_TRANSFORMS_EXECUTION_FUNCTIONPAIRS_H
#define MLIR_ASSIST_TRANSFORMS_EXECUTION_FUNCTIONPAIRS_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>
#include <vector>

namespace mlir::assist {

struct FunctionSource {
  /// Without the `@`.
  std::string name;
  /// The function's chunk, without the functions that it does not reach. Lines
  /// have the numbers that they have in the file.
  std::string text;
  /// Where the function starts in `text`.
  size_t offset = 0;
};

/// The function with this number, from 0, among all of `text`.
FunctionSource sourceOfFunction(StringRef text, size_t number);

struct FunctionPair {
  FunctionSource before;
  /// Missing if the new text has no such function.
  std::optional<FunctionSource> after;
};

/// The functions called `name`, or if that is empty, those whose code differs.
/// The only function of a file is always taken. Refuses if the texts differ,
/// but not in a function.
llvm::Expected<std::vector<FunctionPair>>
pairFunctions(StringRef before, StringRef after, StringRef name);

} // namespace mlir::assist

#endif
