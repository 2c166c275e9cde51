// Finds the ops that a selector matches in a text, one unit at a time.

#ifndef MLIR_ASSIST_TRANSFORMS_RECIPES_SEARCH_H
#define MLIR_ASSIST_TRANSFORMS_RECIPES_SEARCH_H

#include "transforms/reading/Unit.h"
#include "transforms/recipes/Recipe.h"
#include <set>

namespace mlir::assist {

/// Between steps, an op is known by the offset at which its text starts.
inline size_t offsetOf(const Unit &unit, const SourceOp &op) {
  return unit.offset() + op.range.begin;
}

class Search {
public:
  using Offsets = std::vector<size_t>;
  /// Gets a unit's matches in source order, inner ops first.
  using Visitor =
      function_ref<llvm::Error(const Unit &, ArrayRef<const SourceOp *>)>;

  /// Code in the selector's scope that does not parse.
  struct Unreadable {
    size_t offset;
    std::string reason;
    /// False if its text shows that it has no match.
    bool mayMatch;
  };

  /// If the selector names no kind of op, it takes those that `action` works
  /// on, if that is not null.
  Search(ContextPool &pool, StringRef text, const SyntaxTree &tree,
         const Selector &selector, const Action *action)
      : pool(pool), text(text), tree(tree), selector(selector), action(action) {
  }

  /// Visits the units that have matches, in order, until one gives an error.
  llvm::Error run(Visitor visit);

  /// ` (did you mean "x"?)`, if the selector seems misspelt.
  std::string suggestion() const;

  /// Sorted. The ops that stand for the selector's handle, or for its `line`
  /// and `name`; those that stand for `in`; and the units worth a look.
  std::optional<Offsets> among, within;
  std::optional<std::vector<TextRange>> only;
  /// A unit of the text that need not be parsed again.
  const Unit *parsed = nullptr;

  std::vector<Unreadable> unreadable;

private:
  bool hasAnchorIn(TextRange range) const;
  bool mayMatchIn(TextRange range) const;
  bool mayMatchOutsideFunctions(const SyntaxChunk &chunk) const;
  bool isInScope(const SyntaxNode &function);
  /// Null if the place is of no interest or unreadable.
  const Unit *parse(SyntaxTree::Place place);

  bool isInScope(const Unit &unit, const SourceOp &op) const;
  bool matches(const Unit &unit, const SourceOp &op) const;
  std::vector<const SourceOp *> matchesIn(const Unit &unit);

  ContextPool &pool;
  StringRef text;
  const SyntaxTree &tree;
  const Selector &selector;
  const Action *action;

  /// If set, only the units that hold one of these offsets can match.
  std::optional<Offsets> anchors;
  std::optional<TextRange> line;
  std::unique_ptr<Unit> current;
  size_t matchCount = 0;
  std::set<std::string, std::less<>> seenOps;
  std::vector<StringRef> seenSymbols;
};

/// A selector, as JSON, that matches just `op`. It uses neither `line` nor
/// `name`, so it also holds when the unit's text came from earlier steps.
nlohmann::json selectorFor(const SyntaxTree &tree, const Unit &unit,
                           const SourceOp &op);

} // namespace mlir::assist

#endif
