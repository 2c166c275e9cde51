// Which `@names` of a chunk are definitions, and what each reference refers to.

#ifndef MLIR_ASSIST_TRANSFORMS_SYNTAX_SYMBOLS_H
#define MLIR_ASSIST_TRANSFORMS_SYNTAX_SYMBOLS_H

#include "transforms/syntax/SyntaxNode.h"
#include "llvm/ADT/DenseSet.h"

namespace mlir::assist {

/// One place where a symbol is written. Each part of `@a::@b` is one.
struct SymbolName {
  /// `@name`, `@"name"`, or the string of a `sym_name`.
  Token token;
  const SyntaxNode *node;
  /// The op that defines it, or null.
  const SyntaxNode *definer;
  bool isDefinition;
  /// `acme.op @name` may be a definition as well as a reference: in a function
  /// if nothing else defines the name, and in a table if an outer one has it.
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
  void define(const SyntaxNode &op, StringRef name);
  const SyntaxNode *find(const SyntaxNode *table, StringRef name) const;
  const SyntaxNode *resolve(StringRef name, const SyntaxNode &user) const;

  /// By table and name.
  DenseMap<std::pair<const SyntaxNode *, StringRef>, const SyntaxNode *>
      definers;
  /// Null for a name that several tables have.
  DenseMap<StringRef, const SyntaxNode *> onlyDefiners;
  DenseSet<const SyntaxNode *> doubtful;
};

/// If not, a search for symbols need not parse the function's body.
bool mayNameOtherSymbols(const SyntaxNode &function);

} // namespace mlir::assist

#endif
