// Computes a slice of a producer's result inside the loop that takes it.
//
// Upstream's tileAndFuseProducerOfSlice and yieldReplacementForFusedProducer
// check nothing, abort on mixed nests and misplace offsets, so the tile is
// built here.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_FUSION_SLICEFUSION_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_FUSION_SLICEFUSION_H

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "transforms/actions/fusion/ThreadPart.h"
#include "transforms/actions/fusion/TileBuilder.h"

namespace mlir::assist {

class Coverage;

/// The result that `slice` reads, directly or through the arguments of loops.
/// Null unless it is of an op that can be tiled, outside a loop around `slice`.
OpResult slicedProducer(tensor::ExtractSliceOp slice);

struct FusionRequest {
  enum Yield {
    Nothing,
    /// Every result, but one that nothing uses is left out if it cannot be.
    All,
    /// The results that are used elsewhere.
    Used,
    Listed,
  };

  Yield yield = Nothing;
  SmallVector<int64_t> listed = {};
  /// Ops that the caller will erase or deal with. Their uses do not count.
  std::vector<Operation *> ignoredUsers = {};
};

class SliceFusion {
public:
  /// Proves the fusion legal. `slice` must have a `slicedProducer`.
  static llvm::Expected<SliceFusion> plan(tensor::ExtractSliceOp slice,
                                          const FusionRequest &request);

  /// Returns the op in the loop. The producer is left for the caller to erase.
  llvm::Expected<Operation *> apply(Rewriter &rewriter);

  Operation *producer() const { return result.getOwner(); }
  /// The outermost loop that the producer moves into.
  Operation *loop() const { return nest.loops.front(); }
  ArrayRef<unsigned> yieldedResults() const { return yielded; }
  /// Whether nothing will need the producer any more.
  bool replacesProducer() const { return producerGoes; }

private:
  SliceFusion(tensor::ExtractSliceOp slice, const FusionRequest &request);

  llvm::Error findNest();
  llvm::Error findIterationTile();
  void findThreadPart();
  void findTwins();
  llvm::Error checkCarriedSlice(const Coverage &coverage) const;
  llvm::Error checkYield(unsigned index, const Coverage &coverage) const;
  llvm::Error checkAccumulation(unsigned index, const Coverage &coverage) const;
  llvm::Error checkWritesInPlace() const;
  llvm::Error chooseYields(const Coverage &coverage);
  bool isCarried(unsigned index) const {
    return carriedInit && index == result.getResultNumber();
  }
  SmallVector<OpOperand *> otherUses(unsigned index) const;
  void yieldTile(Rewriter &rewriter, const TiledOp &tiled, unsigned index,
                 BlockArgument output);
  void replaceSlice(Rewriter &rewriter, tensor::ExtractSliceOp replaced,
                    Value tile);

  tensor::ExtractSliceOp slice;
  FusionRequest request;
  OpResult result;
  Tile place;
  IterationTile iterations{0};
  LoopNest nest;
  /// Why the nest cannot carry a new output, if it cannot.
  std::string nestObstacle;
  /// Set if an scf.forall has other loops of the nest within it.
  std::optional<ThreadPart> threadPart;
  /// The loop's init, if the slice is of a loop argument.
  OpOperand *carriedInit = nullptr;
  /// The slices that read what one tile computes, `slice` among them.
  SmallVector<tensor::ExtractSliceOp> twins;
  SmallVector<unsigned> yielded;
  bool disjoint = false, producerGoes = false;
};

} // namespace mlir::assist

#endif
