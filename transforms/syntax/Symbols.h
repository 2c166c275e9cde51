// Which `@names` of a chunk are definitions, and what each reference refers to.

#ifndef MLIR_ASSIST_TRANSFORMS_SYNTAX_SYMBOLS_H
#define MLIR_ASSIST_TRANSFORMS_SYNTAX_SYMBOLS_H

#include "transforms/syntax/SyntaxNode.h"
#include "llvm/ADT/DenseMap.h"

namespace mlir::assist {

/// One place where a symbol is written. Each part of `@a::@b` is one.
struct SymbolName {
  /// `@name`, `@"name"`, or the string of a `sym_name`.
  Token token;
  const SyntaxNode *node;
  /// The op that defines it, or null.
  const SyntaxNode *definer;
  bool isDefinition;
  /// In `acme.op @name` within a function, a name that nothing else defines may
  /// be a definition as well as a reference.
  bool isDoubtful;
  /// Whether it is a part of `@a::@b`.
  bool isQualified = false;
};

/// The symbols that are defined outside functions, the functions among them.
/// Any op that holds such definitions counts as a symbol table. It is valid
/// until the tree is updated.
class Symbols {
public:
  /// Parses no body of a function that is in custom form.
  explicit Symbols(const SyntaxNode &chunk);

  /// The definer of `name` in the nearest table around `from` that has one.
  const SyntaxNode *lookup(StringRef name, const SyntaxNode &from) const;

  /// In no order.
  std::vector<const SyntaxNode *> definersIn(const SyntaxNode &table) const;

  /// Those in `root`, in source order: all, or those that are spelled `only`.
  std::vector<SymbolName> namesIn(const SyntaxNode &root,
                                  std::optional<StringRef> only = {}) const;

private:
  /// By table and name.
  DenseMap<std::pair<const SyntaxNode *, StringRef>, const SyntaxNode *>
      definers;
};

/// If not, a search for symbols need not parse the function's body.
bool mayNameOtherSymbols(const SyntaxNode &function);

} // namespace mlir::assist

#endif
