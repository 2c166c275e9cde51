// Where a chunk names its symbols. The text is asked, since a user may be half
// typed, of an unknown dialect, or in a function that was not parsed.

#ifndef MLIR_ASSIST_TRANSFORMS_READING_MENTIONS_H
#define MLIR_ASSIST_TRANSFORMS_READING_MENTIONS_H

#include "transforms/syntax/SyntaxTree.h"

namespace mlir::assist {

struct Mention {
  size_t offset;
  /// Whether it is a function's own name.
  bool namesFunction;
};

/// By the symbol's name, in source order.
using Mentions = llvm::StringMap<SmallVector<Mention, 2>>;

Mentions mentionsIn(const SyntaxChunk &chunk);

} // namespace mlir::assist

#endif
