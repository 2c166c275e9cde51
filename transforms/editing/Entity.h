// What a name in the text stands for, and where else that is written.

#ifndef MLIR_ASSIST_TRANSFORMS_EDITING_ENTITY_H
#define MLIR_ASSIST_TRANSFORMS_EDITING_ENTITY_H

#include "transforms/editing/SourceText.h"

namespace mlir::assist {

struct Entity {
  enum Kind { Value, Label, Symbol, Alias };

  Kind kind;
  /// The name at the cursor, without the number of a result.
  Token token;
  /// Null if the name is not defined.
  const SyntaxNode *definer = nullptr;
  TextRange definition = {};
  /// In source order, and with the definition.
  std::vector<Token> occurrences = {};
};

/// None unless a value, label, symbol or alias is named at `offset`.
std::optional<Entity> entityAt(const SourceText &source, size_t offset);

/// Whether an `Alias` token is the name of an alias, and not of a dialect's
/// attribute or type.
bool namesAlias(StringRef text, Token token);

/// A place in the program that the IR was made from. Both count from 1.
struct SourceLocation {
  std::string file;
  unsigned line, column;
};

/// Those in the `loc(...)` of the op whose name is at `offset`.
std::vector<SourceLocation> locationsAt(const SourceText &source,
                                        size_t offset);

} // namespace mlir::assist

#endif
