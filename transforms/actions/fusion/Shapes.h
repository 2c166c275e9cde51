// Builds sizes and slices without keeping a producer alive for its shape.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_FUSION_SHAPES_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_FUSION_SHAPES_H

#include "transforms/actions/Action.h"

namespace mlir::assist {

/// The place of a slice.
struct Tile {
  SmallVector<OpFoldResult> offsets, sizes;
  /// The strides, which are positive. It may be empty if all are 1.
  SmallVector<int64_t> steps = {};

  int64_t step(unsigned dim) const { return steps.empty() ? 1 : steps[dim]; }
  bool isStrided() const {
    return llvm::any_of(steps, [](int64_t step) { return step != 1; });
  }
  SmallVector<OpFoldResult> strides(Builder &builder) const;
  bool isSameAs(const Tile &other) const;
};

/// A constant if the type says so.
OpFoldResult sizeOf(Rewriter &rewriter, Location loc, Value shaped,
                    int64_t dim);
SmallVector<OpFoldResult> sizesOf(Rewriter &rewriter, Location loc,
                                  Value shaped);

/// A tensor.empty of the same type and sizes as `tensor`.
Value buildEmptyLike(Rewriter &rewriter, Location loc, Value tensor);

/// A tensor.extract_slice or memref.subview, called `%source_tile`.
Value buildSlice(Rewriter &rewriter, Location loc, Value source,
                 const Tile &tile);

Value castIfNeeded(Rewriter &rewriter, Location loc, Value tensor, Type type);

/// Whether the use only asks for a size, and `redirectSizeQueries` can serve
/// it.
bool isSizeQuery(OpOperand &use);

/// Makes each tensor.dim of `tensor` read its size from elsewhere.
void redirectSizeQueries(Rewriter &rewriter, Value tensor);

/// "a 512x512xf32 intermediate, 1 MiB,"
std::string describeIntermediate(Value tensor);

} // namespace mlir::assist

#endif
