// A document as the editing features see it.

#ifndef MLIR_ASSIST_TRANSFORMS_EDITING_SOURCETEXT_H
#define MLIR_ASSIST_TRANSFORMS_EDITING_SOURCETEXT_H

#include "transforms/syntax/Scopes.h"
#include "transforms/syntax/Symbols.h"
#include "transforms/syntax/SyntaxTree.h"

namespace mlir::assist {

class TestLines;

/// A text, its tree, and the names that were last resolved in it.
class SourceText {
public:
  explicit SourceText(KnowsDialect knows, std::string text = "");
  SourceText(const SourceText &) = delete;
  ~SourceText();

  void replace(TextRange range, StringRef replacement);

  StringRef text() const { return contents; }
  const SyntaxTree &tree() const { return syntax; }
  bool knows(StringRef dialect) const { return knowsDialect(dialect); }

  /// Those of the function at `offset`, or of its chunk if there are values
  /// outside functions. Each result lasts until the next call or edit.
  const Scopes &scopesAt(size_t offset) const;
  const Symbols &symbolsAt(size_t offset) const;

  /// Read when first asked for, and then kept up to date.
  const TestLines &tests() const;

  /// The token that holds `offset`, or else a name that ends there.
  Token tokenAt(size_t offset) const;
  /// Visits the tokens in `range` that have `part` in them, but no comment. It
  /// lexes only the lines that do.
  void forEachTokenWith(StringRef part, TextRange range,
                        function_ref<void(Token)> visit) const;

private:
  std::string contents;
  KnowsDialect knowsDialect;
  SyntaxTree syntax;
  mutable const SyntaxNode *scopesRoot = nullptr, *symbolsRoot = nullptr;
  mutable std::optional<Scopes> scopes;
  mutable std::optional<Symbols> symbols;
  mutable std::unique_ptr<TestLines> testLines;
};

} // namespace mlir::assist

#endif
