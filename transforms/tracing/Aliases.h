// The printer numbers aliases anew each time, and writes none for a single
// function. So two prints can only be compared with their aliases spelled out.

#ifndef MLIR_ASSIST_TRANSFORMS_TRACING_ALIASES_H
#define MLIR_ASSIST_TRANSFORMS_TRACING_ALIASES_H

#include "transforms/syntax/Lexer.h"
#include "llvm/ADT/DenseMap.h"

namespace mlir::assist {

/// New text for aliases, by name.
using AliasSpellings = DenseMap<StringRef, std::string>;

/// Takes the name and the value of each alias, and gives values that hold no
/// other alias. A huge one is left out.
AliasSpellings
expandAliases(ArrayRef<std::pair<StringRef, StringRef>> definitions);

void appendRespelled(StringRef text, const AliasSpellings &spellings,
                     std::string &out);

} // namespace mlir::assist

#endif
