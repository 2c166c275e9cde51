#include "transforms/recipes/Widening.h"

namespace mlir::assist {

Widening::Widening(const Action &action, const Unit &unit, const SourceOp &op)
    : places{unit.place()}, offsets{unit.offset() + op.nameBegin} {
  Reach reach = action.reach(op.op);
  defined.insert_range(reach.definitionsOf);
  used.insert_range(reach.usersOf);
}

Widening::Widening(const Unit &unit, const SourceOp &op)
    : places{{unit.place().tree, unit.place().chunk, nullptr}},
      offsets{unit.offset() + op.nameBegin} {}

Widening::Widening(ArrayRef<Widening> parts) {
  for (const Widening &part : parts) {
    assert(part.places[0].chunk == parts[0].places[0].chunk &&
           "symbols do not reach across chunks");
    llvm::append_range(places, part.places);
    llvm::append_range(offsets, part.offsets);
    defined.insert_range(part.defined.keys());
    used.insert_range(part.used.keys());
  }
}

llvm::Error Widening::parse(ContextPool &pool, StringRef document) {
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
