// The requests about the shape of a document.

#ifndef MLIR_ASSIST_SERVER_NAVIGATOR_STRUCTURE_H
#define MLIR_ASSIST_SERVER_NAVIGATOR_STRUCTURE_H

#include "server/texts/OpenText.h"

namespace mlir::assist {

struct FlatSymbol {
  std::string name, container;
  int kind;
  Range range;

  /// As SymbolInformation.
  Json in(const std::string &uri) const;
};

/// The named ones, each with the range of its name.
std::vector<FlatSymbol> flatSymbolsOf(const SyntaxTree &tree,
                                      Encoding encoding);

Json handleOutline(const OpenText &file);
Json handleFolding(const OpenText &file);
Json handleSelection(const OpenText &file, const SelectionRangeParams &params);

} // namespace mlir::assist

#endif
