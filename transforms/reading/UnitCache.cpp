#include "transforms/reading/UnitCache.h"

namespace mlir::assist {

void UnitCache::update(StringRef edited, TextRange replaced, size_t size) {
  // A smaller function is parsed in a millisecond or two.
  constexpr size_t kLargeUnitBytes = 32 << 10;
  if (unit && unit->text().size() >= kLargeUnitBytes && !unit->isWornOut())
    outdated = std::move(unit);
  unit.reset();
  cachedRange.reset();
  text = edited;
  syntax.update(edited, replaced, size);
}

llvm::Expected<const Unit &> UnitCache::unitAt(SyntaxTree::Place place) {
  if (cachedRange != place.range() || (unit && unit->isWornOut())) {
    unit.reset();
    cachedRange = place.range();
    if (outdated && Unit::follow(outdated, text, place))
      unit = std::move(outdated);
    else if (llvm::Error error = Unit::parse(pool, text, place).moveInto(unit))
      refusal = Failure::take(std::move(error)).reason;
    else
      outdated.reset();
  }
  if (!unit)
    return refuse("{0}", refusal);
  return *unit;
}

std::vector<std::string>
UnitCache::forEachUnit(function_ref<void(const Unit &)> visit) {
  std::vector<std::string> errors;
  auto tryPlace = [&](SyntaxTree::Place place) {
    auto found = unitAt(place);
    if (!found) {
      errors.push_back(Failure::take(found.takeError()).reason);
      return false;
    }
    visit(*found);
    return true;
  };
  for (const SyntaxChunk &chunk : syntax.chunks())
    if (!chunk.hasLooseCode || !tryPlace({&syntax, &chunk, nullptr}))
      for (const SyntaxNode *function : chunk.functions)
        tryPlace({&syntax, &chunk, function});
  return errors;
}

} // namespace mlir::assist
