// Text that the parser is given in place of what it should not read.

#ifndef MLIR_ASSIST_TRANSFORMS_READING_STANDINS_H
#define MLIR_ASSIST_TRANSFORMS_READING_STANDINS_H

#include "mlir/Support/LLVM.h"
#include "transforms/support/Text.h"
#include <vector>

namespace mlir::assist {

/// Opens the resource name of every stand-in.
constexpr llvm::StringLiteral kLiteralStandInPrefix = "mlir_assist_literal_";

/// Edits that turn each huge `dense<...>` into a `dense_resource` named after
/// its contents. Write-back reuses the text, so the values are never needed.
std::vector<TextEdit> literalStandIns(StringRef code);

/// Text with some edits made, and the way back to offsets in the original.
class EditedText {
public:
  EditedText() = default;
  EditedText(StringRef original, ArrayRef<TextEdit> edits);

  bool hasEdits() const { return !shifts.empty(); }
  std::vector<TextEdit> edits() const;
  /// An offset within one side of an edit gives the start of the other side.
  size_t toOriginal(size_t offset) const;
  size_t toEdited(size_t offset) const;

  std::string text;

private:
  struct Shift {
    TextRange original, edited;
  };
  size_t carry(size_t offset, TextRange Shift::*from,
               TextRange Shift::*to) const;

  std::vector<Shift> shifts;
};

} // namespace mlir::assist

#endif
