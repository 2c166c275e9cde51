// Carries a change of an op over to the way that the user wrote it.

#ifndef MLIR_ASSIST_TRANSFORMS_WRITEBACK_TEXTMERGE_H
#define MLIR_ASSIST_TRANSFORMS_WRITEBACK_TEXTMERGE_H

#include "mlir/Support/LLVM.h"
#include <string>

namespace mlir::assist {

struct MergeStyle {
  /// Applied to each piece that is taken from printed text.
  function_ref<std::string(StringRef)> respell;
  /// Takes written-out affine maps from printed text even if they are the same.
  bool renewMaps = false;
};

/// A three-way merge that respects brackets. `before` and `after` are how MLIR
/// prints the op before and after the change. Where they agree, `written`
/// stands, with its layout and comments; elsewhere `after` does.
std::string mergeChange(StringRef written, StringRef before, StringRef after,
                        const MergeStyle &style);

/// The `loc(...)` that ends an op's text, with the blanks before it.
StringRef trailingLocation(StringRef text);

} // namespace mlir::assist

#endif
