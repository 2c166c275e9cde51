// Finds the transform script that a text holds, alone or beside its payload.

#ifndef MLIR_ASSIST_TRANSFORMS_READING_EMBEDDEDSCRIPT_H
#define MLIR_ASSIST_TRANSFORMS_READING_EMBEDDEDSCRIPT_H

#include "transforms/syntax/SyntaxTree.h"

namespace mlir::assist {

struct EmbeddedScript {
  /// A chunk with blanks in place of all but its transform ops and modules.
  std::string text;
  /// Where that chunk starts.
  size_t begin = 0;
  /// The definitions of those that `text` uses.
  std::string aliases;
  /// The sequence to start from, which a RUN line may choose.
  std::string entry;
};

/// That of `chunk`, or else of the first chunk that has a script to start.
std::optional<EmbeddedScript> findScript(const SyntaxTree &tree,
                                         const SyntaxChunk &chunk);

/// Whether it has an op that is neither a module nor part of a script.
bool hasPayload(const SyntaxChunk &chunk);

} // namespace mlir::assist

#endif
