#include "transforms/recipes/Widening.h"

namespace mlir::assist {

void Widening::add(const Action &action, const Unit &unit, const SourceOp &op) {
  assert((places.empty() || places[0].chunk == unit.place().chunk) &&
         "symbols do not reach across chunks");
  places.push_back(unit.place());
  offsets.push_back(unit.offset() + op.nameBegin);
  Reach reach = action.reach(op.op);
  defined.insert_range(reach.definitionsOf);
  used.insert_range(reach.usersOf);
}

llvm::Error Widening::parse(ContextPool &pool, StringRef document) {
  assert(!places.empty() && "no op was added");
  const SyntaxTree &tree = *places[0].tree;
  for (const auto &[name, mentions] :
       namesNothing() ? Mentions() : mentionsIn(*places[0].chunk)) {
    for (Mention mention : mentions) {
      SyntaxTree::Place place = tree.placeAt(mention.offset);
      // Outside a function, it may be the definition of a global.
      bool mayDefine = mention.namesFunction || !place.function;
      if ((mayDefine && defined.contains(name)) ||
          (!mention.namesFunction && used.contains(name)))
        places.push_back(place);
    }
  }
  std::ranges::sort(places, {}, [](SyntaxTree::Place place) {
    return std::pair(bool(place.function), place.range().begin);
  });
  places.erase(
      std::ranges::unique(places, {}, &SyntaxTree::Place::function).begin(),
      places.end());
  if (llvm::Error error =
          Unit::parseGroup(pool, document, places).moveInto(unit))
    return error;
  // An op's first byte may also be where the op before it ends.
  for (size_t offset : offsets)
    ops.push_back(&unit->opAt(offset + 1));
  return llvm::Error::success();
}

} // namespace mlir::assist
