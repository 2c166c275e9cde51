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
  const Outline &outline = *places[0].outline;
  for (const auto &[name, mentions] :
       namesNothing() ? Mentions() : mentionsIn(document, places[0])) {
    for (Mention mention : mentions) {
      Outline::Place place = outline.placeAt(document, mention.offset);
      // Outside a function, it may be the definition of a global.
      bool mayDefine = mention.namesFunction || !place.function;
      if ((mayDefine && defined.contains(name)) ||
          (!mention.namesFunction && used.contains(name)))
        places.push_back(place);
    }
  }
  std::ranges::sort(places, {}, &Outline::Place::function);
  places.erase(
      std::ranges::unique(places, {}, &Outline::Place::function).begin(),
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
