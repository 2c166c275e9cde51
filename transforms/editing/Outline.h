// The structure that an editor shows: symbols, folds and selections.

#ifndef MLIR_ASSIST_TRANSFORMS_EDITING_OUTLINE_H
#define MLIR_ASSIST_TRANSFORMS_EDITING_OUTLINE_H

#include "transforms/syntax/SyntaxTree.h"

namespace mlir::assist {

struct OutlineEntry {
  enum Kind { Module, Function, Data, Pass };

  std::string name;
  /// The name of its op, or when and on what a pass ran.
  std::string detail;
  Kind kind;
  TextRange range, nameRange;
  bool isNamed;
  std::vector<OutlineEntry> children;
};

/// Every op that names a symbol, and the modules around them. In a dump, they
/// stand under their passes.
std::vector<OutlineEntry> outlineOf(const SyntaxTree &tree);

struct Fold {
  enum Kind { Code, Chunk, Comment };

  /// The first line stays in view. Both count from 0.
  size_t firstLine, lastLine;
  Kind kind;
};

/// Sorted, with one at most for each first line. Past `limit`, the deepest are
/// left out.
std::vector<Fold> foldsOf(const SyntaxTree &tree, size_t limit);

/// Ever larger pieces of the text around `offset`.
std::vector<TextRange> selectionsAt(const SyntaxTree &tree, size_t offset);

} // namespace mlir::assist

#endif
