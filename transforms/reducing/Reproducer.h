// A file of its own around one op, made of pieces of the original text.

#ifndef MLIR_ASSIST_TRANSFORMS_REDUCING_REPRODUCER_H
#define MLIR_ASSIST_TRANSFORMS_REDUCING_REPRODUCER_H

#include "transforms/editing/SourceText.h"
#include "llvm/Support/Error.h"

namespace mlir::assist {

struct Reproducer {
  std::string text;
  /// One line that says what it holds.
  std::string summary;
};

/// What only MLIR knows.
struct ReproducerChecks {
  /// The types of the values that the name at `definition` defines. Empty if it
  /// cannot tell.
  function_ref<SmallVector<std::string>(size_t definition)> typesOf;
  /// The first error of `text` that the original does not have, or "".
  function_ref<std::string(const SourceText &text)> newErrorIn;
};

constexpr size_t kDefaultReproducerDepth = 1;

/// The op on the line at `offset` and `depth` levels of its producers, in a
/// function whose arguments are the other values that they use. If that is not
/// valid, the op around it takes its place, and so on.
llvm::Expected<Reproducer> extractReproducer(const SourceText &source,
                                             size_t offset, size_t depth,
                                             ReproducerChecks checks);

} // namespace mlir::assist

#endif
