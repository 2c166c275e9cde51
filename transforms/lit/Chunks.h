// The chunks of a test, as tests of their own.

#ifndef MLIR_ASSIST_TRANSFORMS_LIT_CHUNKS_H
#define MLIR_ASSIST_TRANSFORMS_LIT_CHUNKS_H

#include "transforms/syntax/SyntaxTree.h"

namespace mlir::assist {

struct TestChunk {
  TextRange range;
  /// The start of the line of its first op.
  size_t code;
  /// Its first function, or else its place: `@matmul`, `chunk 3`.
  std::string name;
};

struct TestOutline {
  /// The first line of the first RUN directive.
  TextRange firstRunLine;
  /// Those with code. Empty unless there are several, and a RUN line splits the
  /// file.
  std::vector<TestChunk> chunks;
};

/// Nothing for a text without a RUN line.
std::optional<TestOutline> outlineTest(const SyntaxTree &tree);

/// The text with only the chunk at `offset` and lit's directives. All other
/// lines are empty, so each keeps its number.
std::string isolateChunk(const SyntaxTree &tree, size_t offset);

} // namespace mlir::assist

#endif
