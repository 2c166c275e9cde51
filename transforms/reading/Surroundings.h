// What lets a function be parsed apart from its file.

#ifndef MLIR_ASSIST_TRANSFORMS_READING_SURROUNDINGS_H
#define MLIR_ASSIST_TRANSFORMS_READING_SURROUNDINGS_H

#include "transforms/syntax/SyntaxTree.h"

namespace mlir::assist {

/// The aliases that a function uses, and the headers and footers of its
/// modules. A whole chunk needs none of them.
struct Surroundings {
  std::string before, after;
  unsigned moduleDepth = 0;
  bool isFunction = false;
  /// Whether the code is several functions. They may use absent symbols, so
  /// their module is not verified.
  bool isGroup = false;
  /// Whether the file is a test of a project's own tool. An op that MLIR
  /// rejects may then be right for that tool, and is opaque.
  bool isForeign = false;

  /// `place` is in `document`, and `code` is its text, edited or not.
  static Surroundings of(StringRef document, SyntaxTree::Place place,
                         StringRef code, bool isGroup = false);
  bool operator==(const Surroundings &) const = default;
};

/// The definitions of the aliases that `texts` use, directly or not.
std::string aliasesUsedBy(ArrayRef<StringRef> texts, StringRef document,
                          const SyntaxChunk &chunk);

} // namespace mlir::assist

#endif
