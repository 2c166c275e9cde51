// The parts of a chunk that MLIR is given one at a time: each function, and the
// rest. A part comes with the aliases, modules and declarations that it needs.

#ifndef MLIR_ASSIST_TRANSFORMS_CHECKING_CUTOUT_H
#define MLIR_ASSIST_TRANSFORMS_CHECKING_CUTOUT_H

#include "transforms/editing/SourceText.h"
#include "transforms/reading/ParseInput.h"
#include "llvm/ADT/DenseSet.h"

namespace mlir::assist {

struct Cutout {
  static Cutout ofFunction(const SourceText &source,
                           const SyntaxNode &function);
  /// All but the functions, other than the `attached` ones.
  static Cutout ofRest(const SourceText &source, const SyntaxChunk &chunk,
                       const DenseSet<const SyntaxNode *> &attached);

  size_t toDocument(size_t offset) const { return map.backward(offset); }
  size_t fromDocument(size_t offset) const { return map.forward(offset); }
  /// Whether an offset in `text` is of the part itself.
  bool owns(size_t offset) const;

  std::string text;
  Inspection inspection;
  /// Whether an op of an unknown dialect that holds the function is left out.
  bool lacksParent = false;
  OffsetMap map;
};

/// Whether MLIR looks into the body of `definer` to check a reference to it.
bool isNeededWhole(const SyntaxNode &definer);

/// The functions that use a value from outside, and so cannot be cut out.
DenseSet<const SyntaxNode *> attachedFunctions(const SourceText &source,
                                               const SyntaxChunk &chunk);

} // namespace mlir::assist

#endif
