// The types and attributes in a text, and the uses of aliases for them.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_TIDYING_ALIASABLES_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_TIDYING_ALIASABLES_H

#include "transforms/actions/Site.h"
#include "transforms/reading/Unit.h"

namespace mlir::assist {

struct Aliasable {
  enum Kind {
    /// `tensor<...>`, `affine_map<...>`, `#acme.mode<...>` and the like.
    Named,
    /// `f32`, also at the end of a shape.
    Scalar,
    /// An array or dictionary that is the value of a key.
    Group,
    /// `#map`
    Alias,
  };
  enum Context {
    /// MLIR's parser reads it, if the code is valid.
    Code,
    /// The custom syntax of an op that is not known.
    UnknownOp,
    /// The body of an unknown dialect's type or attribute, which is mere text.
    UnknownBody,
    /// Where a location stands, within `loc(...)`.
    Location,
  };

  TextRange range;
  Kind kind;
  Context context;
  bool isType;
  /// The tokens around it.
  Token before, after;
  /// Whether it is within the `<...>` of a builtin type.
  bool isInType;
};

/// Those of the op of `site`, or of the alias that its cursor is in. They are
/// in order, each before those within it.
std::vector<Aliasable> aliasablesAt(const Site &site);

/// Those of the whole chunk, with the aliases' values but not their names.
std::vector<Aliasable> aliasablesIn(const Unit &unit);

/// The definition that the cursor of `site` is in, or null.
const SyntaxNode *aliasDefinitionAt(const Site &site);

/// Tells where the self-check will see how MLIR reads an edit.
class ReadableCode {
public:
  explicit ReadableCode(const Unit &unit) : unit(unit) {}
  bool holds(const Aliasable &it);

private:
  const Unit &unit;
  DenseMap<const SyntaxNode *, bool> verdicts;
};

/// Whether any parser must take the `text` of a type or attribute and an alias
/// for it alike, at the place of `it`.
bool readsAlikeAnywhere(const Aliasable &it, StringRef text);

/// Without comments or line breaks.
std::string onOneLine(StringRef text);

/// For a title.
std::string abridged(StringRef text);

} // namespace mlir::assist

#endif
