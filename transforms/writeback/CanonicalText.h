// One spelling for the many that a type or an attribute has.

#ifndef MLIR_ASSIST_TRANSFORMS_WRITEBACK_CANONICALTEXT_H
#define MLIR_ASSIST_TRANSFORMS_WRITEBACK_CANONICALTEXT_H

#include "transforms/syntax/SyntaxTree.h"

namespace mlir::assist {

/// The canonical text of each alias's value, by the alias's name.
using AliasExpansions = llvm::StringMap<std::string>;

/// Without blanks, comments, aliases or the names of values, and with MLIR's
/// names for the dimensions and symbols of affine maps.
std::string canonicalText(StringRef text, const AliasExpansions &aliases);

/// All but those of locations.
AliasExpansions expandAliases(StringRef document, const SyntaxChunk &chunk);

/// The names in the bracket that opens at `open`.
SmallVector<StringRef> namesInBracket(StringRef text, Token open);

} // namespace mlir::assist

#endif
