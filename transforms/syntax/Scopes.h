// Which SSA names and labels are definitions, and what each use refers to. The
// text of an unknown op does not always tell, and then a name says so.

#ifndef MLIR_ASSIST_TRANSFORMS_SYNTAX_SCOPES_H
#define MLIR_ASSIST_TRANSFORMS_SYNTAX_SCOPES_H

#include "transforms/syntax/SyntaxNode.h"
#include "llvm/ADT/DenseSet.h"

namespace mlir::assist {

/// One place where `%name` or `^name` is written.
struct LocalName {
  enum Role {
    Result,
    /// Of a block. It stands in the label, or in the op before the region.
    Argument,
    /// In the signature of a function that has no body.
    Parameter,
    Label,
    /// An operand or a successor.
    Use,
  };

  /// Why the role of a name in an opaque op may be another.
  enum Doubt {
    None,
    /// A use of a name that is not in scope.
    NotInScope,
    /// An argument, unless it uses a value that is defined further down, as a
    /// graph region or another block may.
    DefinedBelow,
    /// A use, unless `%name = %other` defines it for a region.
    Assigned,
    /// A use, unless an isolated region gives the name a new meaning.
    Shadowed,
    /// An argument of each of several regions, as in `stablehlo.while`.
    Shared,
  };

  /// A use may have the number of a result; see `Token::group`.
  Token token;
  const SyntaxNode *node;
  Role role;
  Doubt doubt = None;
  /// The offset of the name that defines it, which is its own for a definition.
  /// None for a use of something undefined.
  std::optional<size_t> definition;
  /// For a definition: the regions in which it holds.
  TextRange scope;

  /// The part of `scope` that comes after the definition.
  TextRange visibleRange() const;
};

class Scopes {
public:
  /// Resolves the names in `root`, a function or a chunk, until its tree is
  /// updated. An op is opaque if no parser will check the reading; by default,
  /// the unknown ones are.
  explicit Scopes(const SyntaxNode &root,
                  function_ref<bool(const SyntaxNode &)> isOpaque = nullptr);

  /// In source order.
  ArrayRef<LocalName> names() const { return all; }
  /// The name that holds `offset` or ends at it, or null.
  const LocalName *nameAt(size_t offset) const;

  /// Whether the regions of an opaque op use a value from outside.
  bool captures(const SyntaxNode &op) const { return capturing.contains(&op); }

private:
  friend class ScopeReader;
  std::vector<LocalName> all;
  DenseSet<const SyntaxNode *> capturing;
};

/// The name of an op that starts as a function does, `acme.kernel @name(`, or
/// has a `sym_name`. Unlike `isFunction`, this does not look at the arguments.
Token signatureName(const SyntaxNode &op);

} // namespace mlir::assist

#endif
