// How much of a test an update covers, and what that leaves of the old and the
// new checks.

#ifndef MLIR_ASSIST_TRANSFORMS_UPDATING_EXTENT_H
#define MLIR_ASSIST_TRANSFORMS_UPDATING_EXTENT_H

#include "transforms/updating/OldChecks.h"
#include "transforms/updating/OutputChecks.h"

namespace mlir::assist {

struct Extent {
  /// The function that `offset` is in or that its directive is about, and
  /// otherwise its chunk. Chunks count only if the output `hasChunks` too.
  static Extent at(size_t offset, const SyntaxTree &source,
                   ArrayRef<OldCheck> old, bool hasChunks);

  bool isWholeFile() const { return !chunk; }

  /// Moves the directives that stay from `old` to the result. That of an alias
  /// stays unless only the function uses it.
  std::vector<OldCheck> takeKept(std::vector<OldCheck> &old,
                                 StringRef text) const;

  /// Of `all` checks of one output, those to write, each with the lines where
  /// it fits among those `kept`. It notes the lines of the kept aliases that
  /// they need.
  std::vector<Check> select(std::vector<Check> all, ArrayRef<OldCheck> kept,
                            const SyntaxTree &source,
                            DenseSet<size_t> &neededLines) const;

  std::optional<size_t> chunk;
  /// Null for all of the chunk.
  const SyntaxNode *function = nullptr;
  /// "@matmul", "chunk 2" or "the file".
  std::string name = "the file";
};

} // namespace mlir::assist

#endif
