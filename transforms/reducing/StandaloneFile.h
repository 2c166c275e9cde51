// Some ops of a chunk, with the aliases, symbols and resources that they refer
// to and the modules around them.

#ifndef MLIR_ASSIST_TRANSFORMS_REDUCING_STANDALONEFILE_H
#define MLIR_ASSIST_TRANSFORMS_REDUCING_STANDALONEFILE_H

#include "transforms/editing/SourceText.h"

namespace mlir::assist {

class StandaloneFile {
public:
  StandaloneFile(const SourceText &source, const SyntaxChunk &chunk)
      : source(source), chunk(chunk), symbols(chunk) {}

  /// `node` must be in no function.
  void add(const SyntaxNode &node);
  /// `lines` are made of `ops`, and stand where `node` does.
  void addInPlaceOf(const SyntaxNode &node, std::string lines,
                    ArrayRef<const SyntaxNode *> ops);

  /// In source order, and not yet indented.
  std::string text() const;

private:
  void addAround(const SyntaxNode &node);
  void needAliasesAndResourcesIn(StringRef code);
  void needSymbolsIn(const SyntaxNode &node);
  void addNeeded();
  void print(const SyntaxNode &node, std::string &out) const;
  void printResources(const SyntaxNode &node, std::string &out) const;

  const SourceText &source;
  const SyntaxChunk &chunk;
  Symbols symbols;
  /// A shell has only those of its children that are needed.
  DenseSet<const SyntaxNode *> whole, shells;
  SmallVector<const SyntaxNode *> needed;
  DenseSet<StringRef> resources;
  const SyntaxNode *replaced = nullptr;
  std::string replacement;
};

/// `range` with a comment that ends its last line, as lines of their own. The
/// first keeps its indentation, since the others are relative to it.
std::string asLines(StringRef text, TextRange range);

} // namespace mlir::assist

#endif
