// Reads the functions that an action reaches together with those of its ops.

#ifndef MLIR_ASSIST_TRANSFORMS_RECIPES_WIDENING_H
#define MLIR_ASSIST_TRANSFORMS_RECIPES_WIDENING_H

#include "transforms/actions/Action.h"
#include "transforms/reading/Unit.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::assist {

class Widening {
public:
  /// `action` has a reach. The unit need not last, but the document must.
  Widening(const Action &action, const Unit &unit, const SourceOp &op);
  /// For an action that takes all of the chunk around `op`.
  Widening(const Unit &unit, const SourceOp &op);
  /// For the ops of all `parts`, which are of one chunk.
  explicit Widening(ArrayRef<Widening> parts);

  /// That of the first op, in the document.
  size_t offset() const { return offsets.front(); }

  /// Whether the action names no symbol, so that it can be planned without.
  bool namesNothing() const { return defined.empty() && used.empty(); }

  llvm::Error parse(ContextPool &pool, StringRef document);

  /// After `parse`: the group, and in it the ops.
  std::unique_ptr<Unit> unit;
  std::vector<const SourceOp *> ops;

private:
  std::vector<SyntaxTree::Place> places;
  std::vector<size_t> offsets;
  llvm::StringSet<> defined, used;
};

} // namespace mlir::assist

#endif
