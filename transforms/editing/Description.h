// What a hover says of the name or op under it.

#ifndef MLIR_ASSIST_TRANSFORMS_EDITING_DESCRIPTION_H
#define MLIR_ASSIST_TRANSFORMS_EDITING_DESCRIPTION_H

#include "transforms/editing/SourceText.h"

namespace mlir::assist {

struct Description {
  struct Part {
    enum Kind { Text, Code };
    Kind kind;
    std::string text;
  };

  TextRange range;
  std::vector<Part> parts;
};

/// What only MLIR knows. Each gives an empty string if it cannot tell.
struct ParsedFacts {
  /// The types of the values that the name at `definition` defines, or of the
  /// one with that `number`.
  function_ref<std::string(size_t definition, std::optional<unsigned> number)>
      typeOf;
  function_ref<std::string(const SyntaxNode &op)> genericFormOf;
};

std::optional<Description> describeAt(const SourceText &source, size_t offset,
                                      ParsedFacts facts);

/// The op's name with its dialect, also for `return` in a function.
std::string fullNameOf(const SyntaxNode &op);

} // namespace mlir::assist

#endif
