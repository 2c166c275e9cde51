// What hovers and inlay hints need from the IR. An op that is half typed or
// wrong is opaque, so the rest of its function still has types.

#ifndef MLIR_ASSIST_TRANSFORMS_CHECKING_INSPECTOR_H
#define MLIR_ASSIST_TRANSFORMS_CHECKING_INSPECTOR_H

#include "transforms/editing/Description.h"

namespace mlir::assist {

class ContextPool;
struct Cutout;

struct InlayHint {
  size_t offset;
  std::string label;
  bool isType;
};

class Inspector {
public:
  explicit Inspector(ContextPool &pool);
  ~Inspector();

  std::optional<Description> describe(const SourceText &source, size_t offset);
  /// The result types that the text does not show, and trip counts.
  std::vector<InlayHint> hintsIn(const SourceText &source, TextRange range);

  /// Gives the types of the values that the name at an offset defines, or none.
  using TypeLookup = std::function<SmallVector<std::string>(size_t)>;
  /// For the function at `offset`. It lasts until the next call.
  TypeLookup typesAround(const SourceText &source, size_t offset);

private:
  class Parsed;
  /// That of the part at `offset`, until the next call.
  const Parsed &parse(const SourceText &source, size_t offset);
  const Parsed &parse(Cutout cutout);

  ContextPool &pool;
  /// The mouse moves on through the same function.
  std::unique_ptr<Parsed> last;
};

} // namespace mlir::assist

#endif
