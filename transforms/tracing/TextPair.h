// Two texts of one program, in any dialect, matched function by function.

#ifndef MLIR_ASSIST_TRANSFORMS_TRACING_TEXTPAIR_H
#define MLIR_ASSIST_TRANSFORMS_TRACING_TEXTPAIR_H

#include "transforms/syntax/SyntaxTree.h"
#include "transforms/tracing/Matching.h"

namespace mlir::assist {

/// The innermost op that holds the first code from `offset` on, or null.
const SyntaxNode *opFrom(const SyntaxTree &tree, size_t offset);

class TextPair {
public:
  /// It refers to the texts, and reads their first chunks.
  TextPair(StringRef before, StringRef after, const KnowsDialect &knows,
           Relation relation);

  /// Sorted edits that give `after` the names of `before`.
  std::vector<TextEdit> renames() const;

  struct Partner {
    size_t offset;
    /// Whether its types or attributes differ.
    bool differs;
  };
  /// For the op that starts at `offset` of one text, that in the other.
  std::optional<Partner> forward(size_t offset) const;
  std::optional<Partner> backward(size_t offset) const;

private:
  struct Side {
    Side(StringRef text, const KnowsDialect &knows);
    const SyntaxChunk &chunk() const { return tree.chunks().front(); }

    SyntaxTree tree;
    AliasSpellings aliases;
  };
  /// What is matched as a whole: two functions, or else the two chunks.
  using Unit = std::pair<const SyntaxNode *, const SyntaxNode *>;

  std::vector<Unit> units() const;
  std::optional<Partner> partnerOf(size_t offset, bool isForward) const;

  Side before, after;
  Relation relation;
};

} // namespace mlir::assist

#endif
