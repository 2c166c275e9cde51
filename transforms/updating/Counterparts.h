// Which ops and values of a tool's output stem from which of its input. This is
// a guess from the two texts. It only chooses names and places, so a wrong one
// never makes a check wrong.

#ifndef MLIR_ASSIST_TRANSFORMS_UPDATING_COUNTERPARTS_H
#define MLIR_ASSIST_TRANSFORMS_UPDATING_COUNTERPARTS_H

#include "transforms/syntax/Scopes.h"
#include "llvm/ADT/DenseMap.h"

namespace mlir::assist {

struct Counterparts {
  /// A function, or a chunk without its functions.
  struct Code {
    const SyntaxNode &root;
    const Scopes &scopes;
  };
  void add(Code output, Code source);

  DenseMap<const SyntaxNode *, const SyntaxNode *> ops;
  /// The source's spelling, by the offset of a definition in the output.
  DenseMap<size_t, StringRef> names;
};

} // namespace mlir::assist

#endif
