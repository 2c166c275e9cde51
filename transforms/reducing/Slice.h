// An op and the ops that produce what it uses.

#ifndef MLIR_ASSIST_TRANSFORMS_REDUCING_SLICE_H
#define MLIR_ASSIST_TRANSFORMS_REDUCING_SLICE_H

#include "transforms/syntax/Scopes.h"

namespace mlir::assist {

struct Slice {
  /// In source order, and none within another.
  std::vector<const SyntaxNode *> ops;
  /// `%name: type` for each other value that they use.
  std::vector<std::string> arguments;
};

/// `root` and `depth` levels of producers. It goes further for small constants,
/// and for results that cannot be arguments: those of a group such as `%r:2`,
/// and those without a known type. None if a block argument has no known type.
std::optional<Slice> sliceWithArguments(
    const Scopes &scopes, const SyntaxNode &root, size_t depth,
    function_ref<SmallVector<std::string>(size_t definition)> typesOf);

/// `root` and all of its producers.
Slice closedSlice(const Scopes &scopes, const SyntaxNode &root);

} // namespace mlir::assist

#endif
