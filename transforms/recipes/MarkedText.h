// The text as a recipe's steps leave it, with marks on the ops that handles
// point at. No IR outlives a step, so a handle cannot dangle.

#ifndef MLIR_ASSIST_TRANSFORMS_RECIPES_MARKEDTEXT_H
#define MLIR_ASSIST_TRANSFORMS_RECIPES_MARKEDTEXT_H

#include "transforms/support/OffsetMap.h"
#include "transforms/syntax/SyntaxTree.h"
#include "transforms/writeback/Expectations.h"

namespace mlir::assist {

/// Changes are staged, unit by unit in source order, and show after `commit`.
class MarkedText {
public:
  using MarkId = size_t;

  /// How an op came to be gone without a successor.
  struct Ending {
    size_t step;
    std::string opName, description;
  };

  struct Mark {
    size_t offset;
    std::optional<Ending> ending;
    /// The offset after the next `commit`, if that was staged.
    std::optional<size_t> next;
  };

  explicit MarkedText(StringRef original);

  StringRef text() const { return current; }
  const SyntaxTree &tree() const {
    return layout ? *layout : layout.emplace(current);
  }

  ArrayRef<Expectation> expectations() const { return expected; }

  const Mark &operator[](MarkId id) const { return marks[id]; }
  /// The live marks.
  ArrayRef<MarkId> marksIn(TextRange range) const;

  /// These take offsets in the text with only the edits of the next `stage`.
  MarkId add(size_t offset);
  void move(MarkId id, size_t offset);
  void end(MarkId id, Ending ending) { marks[id].ending = std::move(ending); }

  /// Edits the unit at `range`.
  void stage(TextRange range, ArrayRef<TextEdit> edits,
             const MovedTargets &targets);
  /// Returns where the units that changed now are.
  llvm::Expected<std::vector<TextRange>> commit();

  /// For new text, this is where it was put.
  size_t originalOffset(size_t offset) const;

private:
  void carryMarks(const OffsetMap &map);

  std::string current;
  std::vector<Expectation> expected;
  mutable std::optional<SyntaxTree> layout;
  std::vector<Mark> marks;
  /// The live marks, by offset.
  std::vector<MarkId> sorted;
  std::vector<OffsetMap> history;

  std::vector<TextEdit> edits;
  MovedTargets movedTargets;
  std::vector<TextRange> changed;
  /// By how much the staged edits lengthen the text.
  ptrdiff_t growth = 0;
};

} // namespace mlir::assist

#endif
