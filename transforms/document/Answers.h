// What a document is asked with, and what it answers. No MLIR.

#ifndef MLIR_ASSIST_TRANSFORMS_DOCUMENT_ANSWERS_H
#define MLIR_ASSIST_TRANSFORMS_DOCUMENT_ANSWERS_H

#include "transforms/support/Guarantee.h"
#include "transforms/support/Text.h"
#include <map>
#include <nlohmann/json.hpp>
#include <optional>

namespace mlir::assist {

/// A place in the text. If `end` is after it, the text between is selected.
struct Cursor {
  Cursor(size_t offset, size_t end = 0) : offset(offset), end(end) {}
  size_t offset, end;
};

/// How much a menu offers. Each includes the one before.
enum class MenuSize {
  /// For a light bulb, which nobody asked for.
  Transformations,
  WithRefactorings,
  /// An entry or a refusal for every action that `transform` finds an op for.
  Exhaustive,
};

/// One action, with its options, on one op.
struct MenuEntry {
  std::string action;
  /// Names the target: "Unroll by 4 with epilogue (%sum)".
  std::string title;
  nlohmann::json options;
  /// The offset at which `Document::transform` finds the same op.
  size_t target = 0;
  /// Set for a near miss, which must not be applied.
  std::optional<std::string> refusal;
  /// Where the selection ends, if the action takes several ops.
  size_t end = 0;
  /// "rewrite", "extract" or "inline".
  llvm::StringRef kind;
};

struct Change {
  /// Sorted and disjoint, in the text as it is.
  std::vector<TextEdit> edits;
  std::string title;
  std::string summary;
  /// The ops that the action returns, in the edited text.
  std::map<std::string, std::vector<TextRange>> handles;
  Guarantee guarantee;
};

} // namespace mlir::assist

#endif
