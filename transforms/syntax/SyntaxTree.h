// The structure of MLIR text, for any dialect and any broken text. Whatever
// needs to know where a chunk, a function, an op or a region is asks this tree.
// `Scopes` and `Symbols` say what its names refer to.

#ifndef MLIR_ASSIST_TRANSFORMS_SYNTAX_SYNTAXTREE_H
#define MLIR_ASSIST_TRANSFORMS_SYNTAX_SYNTAXTREE_H

#include "transforms/support/LineIndex.h"
#include "transforms/syntax/SyntaxNode.h"
#include "llvm/ADT/StringMap.h"
#include <deque>

namespace mlir::assist {

/// The text between two `// -----` lines.
class SyntaxChunk : public SyntaxNode {
public:
  /// The first definition of `#name` or `!name`, or null.
  const SyntaxNode *aliasNamed(StringRef name) const;

  /// Its place among the chunks, from 0.
  size_t index = 0;
  /// In source order.
  std::vector<const SyntaxNode *> functions, aliases;
  /// Whether there are SSA values outside functions.
  bool hasLooseCode = false;

private:
  friend class SyntaxTree;
  mutable llvm::StringMap<const SyntaxNode *> aliasByName;
};

class SyntaxTree {
public:
  /// What is parsed as one piece: a function, or else a whole chunk.
  struct Place {
    const SyntaxTree *tree;
    const SyntaxChunk *chunk;
    const SyntaxNode *function;

    const SyntaxNode &node() const { return function ? *function : *chunk; }
    TextRange range() const { return node().range; }
  };

  /// Never fails. The tree refers to `text`. With `knows`, it takes more care
  /// not to cut an op of another dialect in two.
  explicit SyntaxTree(StringRef text, KnowsDialect knows = nullptr);

  /// Catches up with an edit that put `size` bytes in place of `replaced` and
  /// gave `edited`. It reads only the functions and ops around the edit again,
  /// unless the edit changes where their region ends.
  void update(StringRef edited, TextRange replaced, size_t size);

  StringRef text() const { return source->text; }
  /// At least one. The markers between them are comments.
  const std::deque<SyntaxChunk> &chunks() const { return allChunks; }

  /// A function's first and last lines count as wholly its own.
  Place placeAt(size_t offset) const;
  /// The innermost node that holds `offset` or ends at it.
  const SyntaxNode &nodeAt(size_t offset) const;
  /// Counts from 1, as messages do.
  size_t lineAt(size_t offset) const;
  const LineIndex &lines() const;

  /// As `SyntaxNode::forEachToken`, for the whole text. A marker, and a byte
  /// order mark, go with the chunk after them.
  void forEachToken(function_ref<void(Token, const SyntaxNode &)> visit) const;

private:
  struct Edit;
  void parse();
  bool reparseIn(SyntaxNode &owner, Edit &edit);
  static void buildIndex(SyntaxChunk &chunk);
  const SyntaxChunk &chunkAt(size_t offset) const;

  std::unique_ptr<SyntaxSource> source;
  std::deque<SyntaxChunk> allChunks;
  /// Made when first asked for.
  mutable std::optional<LineIndex> lineIndex;
};

} // namespace mlir::assist

#endif
