#include "server/navigator/Structure.h"
#include "transforms/editing/Outline.h"

namespace mlir::assist {

static int lspKindOf(const OutlineEntry &entry) {
  constexpr int kNamespace = 3, kFunction = 12, kVariable = 13, kEvent = 24;
  return entry.kind == OutlineEntry::Function ? kFunction
         : entry.kind == OutlineEntry::Pass   ? kEvent
         : entry.kind == OutlineEntry::Module ? kNamespace
                                              : kVariable;
}

Json FlatSymbol::in(const std::string &uri) const {
  return {{"name", name},
          {"kind", kind},
          {"containerName", container},
          {"location", FileRange{uri, range}}};
}

static void flatten(ArrayRef<OutlineEntry> entries, const std::string &around,
                    const PositionMap &positions,
                    std::vector<FlatSymbol> &found) {
  for (const OutlineEntry &entry : entries) {
    if (entry.isNamed)
      found.push_back({entry.name, around, lspKindOf(entry),
                       positions.toRange(entry.nameRange)});
    flatten(entry.children, entry.isNamed ? entry.name : around, positions,
            found);
  }
}

std::vector<FlatSymbol> flatSymbolsOf(const SyntaxTree &tree,
                                      Encoding encoding) {
  std::vector<FlatSymbol> found;
  flatten(outlineOf(tree), "", {tree.text(), tree.lines(), encoding}, found);
  return found;
}

static Json nested(ArrayRef<OutlineEntry> entries,
                   const PositionMap &positions) {
  Json symbols = Json::array();
  for (const OutlineEntry &entry : entries) {
    symbols.push_back({{"name", entry.name},
                       {"detail", entry.detail},
                       {"kind", lspKindOf(entry)},
                       {"range", positions.toRange(entry.range)},
                       {"selectionRange", positions.toRange(entry.nameRange)}});
    if (!entry.children.empty())
      symbols.back()["children"] = nested(entry.children, positions);
  }
  return symbols;
}

Json handleOutline(const OpenText &file) {
  if (file.client.hierarchicalSymbols)
    return nested(outlineOf(file.source.tree()), file.positions());
  Json symbols = Json::array();
  for (const FlatSymbol &symbol :
       flatSymbolsOf(file.source.tree(), file.client.encoding))
    symbols.push_back(symbol.in(file.uri));
  return symbols;
}

Json handleFolding(const OpenText &file) {
  Json folds = Json::array();
  for (Fold fold : foldsOf(file.source.tree(), file.client.mostFolds)) {
    folds.push_back(
        {{"startLine", fold.firstLine}, {"endLine", fold.lastLine}});
    if (fold.kind != Fold::Code)
      folds.back()["kind"] = fold.kind == Fold::Chunk ? "region" : "comment";
  }
  return folds;
}

Json handleSelection(const OpenText &file, const SelectionRangeParams &params) {
  // Each is a level of JSON.
  constexpr size_t kMostLevels = 200;
  PositionMap positions = file.positions();
  Json all = Json::array();
  for (Position position : params.positions) {
    size_t offset = positions.toOffset(position);
    std::vector<TextRange> ranges = selectionsAt(file.source.tree(), offset);
    ranges.resize(std::clamp<size_t>(ranges.size(), 1, kMostLevels),
                  {offset, offset});
    Json selection;
    for (TextRange range : llvm::reverse(ranges)) {
      Json inner = {{"range", positions.toRange(range)}};
      if (!selection.is_null())
        inner["parent"] = std::move(selection);
      selection = std::move(inner);
    }
    all.push_back(std::move(selection));
  }
  return all;
}

} // namespace mlir::assist
