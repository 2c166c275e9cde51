// Keeps the comments of --verify-diagnostics pointed at their lines through an
// edit. They may reach into and across units, so they are read from a whole
// document.

#ifndef MLIR_ASSIST_TRANSFORMS_WRITEBACK_EXPECTATIONS_H
#define MLIR_ASSIST_TRANSFORMS_WRITEBACK_EXPECTATIONS_H

#include "transforms/syntax/Expectation.h"
#include "llvm/Support/Error.h"
#include <map>

namespace mlir::assist {

/// For each target within edited code, an offset on the line that it became.
using MovedTargets = std::map<size_t, size_t>;

/// A comment, and an offset on the line that it should point at.
struct Aim {
  StringRef comment;
  size_t target;
};

struct Miss {
  Expectation expectation;
  size_t target;
};

/// The expectations of `text` that fall short of `aims`.
std::vector<Miss> findMisses(StringRef text, ArrayRef<Aim> aims);

/// `edits` made `after` of `before`, whose expectations are given. Returns the
/// edits of `after` that point each at its target again, having checked them.
llvm::Expected<std::vector<TextEdit>>
renumberExpectations(StringRef before, ArrayRef<Expectation> expectations,
                     ArrayRef<TextEdit> edits, const MovedTargets &moved,
                     StringRef after);

} // namespace mlir::assist

#endif
