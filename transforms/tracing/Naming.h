// Gives values and blocks the names that their partners had, so that a diff
// shows what a pass did and not how the printer counts.

#ifndef MLIR_ASSIST_TRANSFORMS_TRACING_NAMING_H
#define MLIR_ASSIST_TRANSFORMS_TRACING_NAMING_H

#include "transforms/tracing/Matching.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::assist {

/// Appends edits of the text of `after`, in no order. They only rename: what is
/// new gets a name that nothing else has or had.
void carryNames(const OpGraph &before, const OpGraph &after,
                const Matching &matching, std::vector<TextEdit> &edits);

/// Makes names such as `%7`, `%arg3`, `%cst_1` and `#map2`.
class FreshNames {
public:
  void reserve(StringRef name) { taken.insert(name); }
  std::string like(StringRef name);

private:
  llvm::StringSet<> taken;
  llvm::StringMap<unsigned> nextNumber;
};

} // namespace mlir::assist

#endif
