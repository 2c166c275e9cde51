#include "tests/random/IndexingMaps.h"

namespace mlir::assist {

int64_t Subscript::span(const Sizes &extents) const {
  if (isPlain())
    return extents[terms[0].loop];
  int64_t last = 0;
  for (const Term &term : terms)
    last += term.factor * std::max<int64_t>(extents[term.loop] - 1, 0);
  return last + 1;
}

IndexingMap mapOfLoops(ArrayRef<size_t> loops) {
  IndexingMap map;
  for (size_t loop : loops)
    map.push_back({.terms = {{.loop = loop}}});
  return map;
}

Sizes shapeOf(const IndexingMap &map, const Sizes &extents) {
  Sizes shape;
  for (const Subscript &subscript : map)
    shape.push_back(subscript.span(extents));
  return shape;
}

std::string mapsAttribute(ArrayRef<IndexingMap> maps, size_t loops) {
  Strings counters, texts;
  for (size_t loop = 0; loop < loops; ++loop)
    counters.push_back(format("d{0}", loop));
  for (const IndexingMap &map : maps) {
    Strings results;
    for (const Subscript &subscript : map) {
      Strings terms;
      for (auto [loop, factor] : subscript.terms)
        terms.push_back(
            format(factor == 1 ? "d{0}" : "d{0} * {1}", loop, factor));
      results.push_back(terms.empty() ? "0" : llvm::join(terms, " + "));
    }
    texts.push_back(format("affine_map<({0}) -> ({1})>", commas(counters),
                           commas(results)));
  }
  return "indexing_maps = [" + commas(texts) + "]";
}

std::string iteratorsAttribute(const std::vector<bool> &reduces) {
  Strings names;
  for (bool reduction : reduces)
    names.push_back(reduction ? "\"reduction\"" : "\"parallel\"");
  return "iterator_types = [" + commas(names) + "]";
}

Contraction randomContraction(Random &random) {
  std::string roles = random.pick(
      {"mnk", "mnk", "mnk", "mnk", "mk", "nk", "k", "bk", "bmnk", "mnkk"});
  if (random.oneIn(4))
    random.shuffle(roles);
  Contraction contraction;
  for (StringRef own : {"bmk", "bnk", "bmn"}) {
    std::vector<size_t> loops;
    for (auto [loop, role] : llvm::enumerate(roles))
      if (own.contains(role))
        loops.push_back(loop);
    random.shuffle(loops);
    contraction.maps.push_back(mapOfLoops(loops));
  }
  for (char role : roles)
    contraction.reduces.push_back(role == 'k');
  return contraction;
}

} // namespace mlir::assist
