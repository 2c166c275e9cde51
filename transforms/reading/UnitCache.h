// A document's syntax tree and its most recently used unit.

#ifndef MLIR_ASSIST_TRANSFORMS_READING_UNITCACHE_H
#define MLIR_ASSIST_TRANSFORMS_READING_UNITCACHE_H

#include "transforms/reading/Unit.h"
#include "transforms/support/Failure.h"

namespace mlir::assist {

class UnitCache {
public:
  UnitCache(ContextPool &pool, StringRef text)
      : pool(pool), text(text), syntax(text) {}

  /// As `SyntaxTree::update`.
  void update(StringRef edited, TextRange replaced, size_t size);

  const SyntaxTree &tree() const { return syntax; }

  /// Valid until the next call.
  llvm::Expected<const Unit &> unitAt(SyntaxTree::Place place);

  /// Visits the valid units, in order. Returns why each other one is not.
  std::vector<std::string> forEachUnit(function_ref<void(const Unit &)> visit);

private:
  ContextPool &pool;
  StringRef text;
  SyntaxTree syntax;
  std::optional<TextRange> cachedRange;
  std::unique_ptr<Unit> unit;
  /// A large unit from before an edit, which may be quick to bring up to date.
  std::unique_ptr<Unit> outdated;
  /// Why the cached range has no unit.
  std::string refusal;
};

} // namespace mlir::assist

#endif
