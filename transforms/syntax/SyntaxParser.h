// Splits text into nodes without knowing the syntax of any op: by brackets, and
// by what the start of an op looks like. docs/dialects.md gives the rules. Only
// the tree uses it.

#ifndef MLIR_ASSIST_TRANSFORMS_SYNTAX_SYNTAXPARSER_H
#define MLIR_ASSIST_TRANSFORMS_SYNTAX_SYNTAXPARSER_H

#include "transforms/syntax/Brackets.h"
#include "transforms/syntax/SyntaxNode.h"

namespace mlir::assist {

class SyntaxParser {
public:
  /// Reads up to the next marker, and returns the new horizon. Of a function,
  /// it finds only the extent.
  static size_t readChunk(const SyntaxSource &source, size_t begin,
                          size_t horizon, SyntaxNode &chunk);
  static void readFunctionBody(const SyntaxNode &function);

  /// Starts between two nodes of a region of `owner`.
  SyntaxParser(const SyntaxSource &source, const SyntaxNode &owner,
               size_t offset, size_t horizon);

  bool isAtEndOf(const SyntaxNode &owner) const {
    return !token || (token.is("}") && owner.parent);
  }
  std::unique_ptr<SyntaxNode> readNode(const SyntaxNode &parent);
  /// That of the next token.
  size_t offset() const { return token.begin; }
  /// How far it has looked ahead, but for the rest of that line.
  size_t horizon() const { return furthest; }

private:
  Token tokenAt(size_t offset, bool inBrackets) const;
  Token after(Token token) const { return tokenAt(token.end(), true); }
  void advance(bool inBrackets = false);
  bool isMarker(Token comment, bool inBrackets) const;
  bool startsLine() const;
  bool isLastOnLine(Token last) const;
  bool isOutdentedTo(const SyntaxNode &node) const;
  bool knows(Token name) const;

  bool isDottedOpName(Token name) const;
  Token opNameAfterResults(Token first) const;
  bool startsAlias() const;
  bool startsFunction() const;
  bool startsModule(Token name) const;
  bool startsLabel() const;
  bool startsBareOp(const SyntaxNode &before) const;
  bool opensRegion(const SyntaxNode &op, bool inBrackets) const;
  bool isComparison() const;
  bool interrupts(const SyntaxNode &node) const;
  bool ends(const SyntaxNode &node) const;

  void readName(SyntaxNode &node);
  bool readHead(const SyntaxNode &node);
  void readRegion(const SyntaxNode &owner, SyntaxRegion &region);

  const SyntaxSource &source;
  StringRef text;
  Token token, previous;
  /// The number of regions around `token`.
  unsigned depth = 0;
  bool inFunctionBody = false;
  mutable size_t furthest;
  /// No list of results starts in this range. It keeps a long list of operands
  /// from being read once for each.
  mutable TextRange noResults;
};

} // namespace mlir::assist

#endif
