// The text that is being reduced, and what becomes of it when parts are cut.

#ifndef MLIR_ASSIST_TRANSFORMS_REDUCING_SPECIMEN_H
#define MLIR_ASSIST_TRANSFORMS_REDUCING_SPECIMEN_H

#include "transforms/editing/SourceText.h"
#include <deque>
#include <map>

namespace mlir::assist {

/// Edits that belong together. Most delete.
using Cut = SmallVector<TextEdit, 1>;

class Specimen {
public:
  Specimen(const KnowsDialect &knows, std::string text);

  /// The text after `cuts`, which may overlap. With `keepsNamesDefined`, a
  /// value that loses its definition becomes an argument of its function, and
  /// there is no text if a name would still be undefined.
  std::optional<std::string> without(ArrayRef<Cut> cuts,
                                     bool keepsNamesDefined) const;

  /// The uses of the value, label, symbol or alias whose name is at `offset`.
  ArrayRef<Token> usesOf(size_t offset) const;

  SourceText source;
  /// The nodes by how many ops are around them, and each level in source order.
  std::vector<std::vector<const SyntaxNode *>> levels;

private:
  struct Definition {
    /// Null for a symbol or an alias.
    const LocalName *local = nullptr;
    SmallVector<Token, 2> uses;
  };
  /// By function.
  using Arguments = std::map<const SyntaxNode *, SmallVector<std::string>>;

  void addLevels(const SyntaxNode &owner, size_t level);
  void findUses(const SyntaxChunk &chunk);
  bool makeArguments(const LocalName &value, ArrayRef<Token> uses,
                     Arguments &arguments, std::vector<TextEdit> &edits) const;
  bool defineOrphans(std::vector<TextEdit> &edits) const;

  std::deque<Scopes> scopes;
  /// Those that have uses, by offset.
  std::map<size_t, Definition> definitions;
};

/// The parentheses of a function's signature, or an empty range.
TextRange signatureOf(const SyntaxNode &function);

} // namespace mlir::assist

#endif
