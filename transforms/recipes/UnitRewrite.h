// One step's action on all its matches in one unit. They share a draft and a
// write-back, so many matches cost little more than one.

#ifndef MLIR_ASSIST_TRANSFORMS_RECIPES_UNITREWRITE_H
#define MLIR_ASSIST_TRANSFORMS_RECIPES_UNITREWRITE_H

#include "transforms/reading/Unit.h"
#include "transforms/recipes/Recipe.h"
#include "transforms/writeback/Expectations.h"

namespace mlir::assist {

struct UnitRewrite {
  /// A match, and its summary or the reason for its refusal.
  using Note = std::pair<const SourceOp *, std::string>;
  std::vector<Note> applied, refused;
  /// With `repeat`, the matches get several rounds before they are written
  /// back. The refusals are those of the first.
  unsigned rounds = 0;

  /// The rest is empty if nothing was applied. Offsets are those that hold once
  /// these edits are made.
  std::vector<TextEdit> edits;
  MovedTargets targets;
  /// For each op that was to be followed, where it or its successor is.
  std::vector<std::optional<size_t>> followed;
  std::map<std::string, std::vector<size_t>> handles;
  Guarantee guarantee;
};

/// Unless the step is optional, the first refusal ends it with nothing applied.
/// An error is anything but a refusal.
llvm::Expected<UnitRewrite> rewriteUnit(const Unit &unit, const Step &step,
                                        ArrayRef<const SourceOp *> matches,
                                        ArrayRef<const SourceOp *> follow,
                                        ArrayRef<Expectation> expectations);

} // namespace mlir::assist

#endif
