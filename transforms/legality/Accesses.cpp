#include "transforms/legality/Accesses.h"
#include "mlir/Analysis/AliasAnalysis/LocalAliasAnalysis.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "transforms/source/Origin.h"
#include "transforms/support/Failure.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::assist {

std::optional<Access> boxAccessOf(Operation *op) {
  Builder builder(op->getContext());
  auto box = [&](Value buffer, bool writes, ArrayRef<OpFoldResult> indices,
                 ArrayRef<OpFoldResult> sizes) {
    return Access{op,
                  buffer,
                  writes,
                  builder.getMultiDimIdentityMap(indices.size()),
                  SmallVector<OpFoldResult>(indices),
                  SmallVector<OpFoldResult>(sizes)};
  };
  auto element = [&](Value buffer, bool writes, ValueRange indices) {
    return box(
        buffer, writes, llvm::to_vector_of<OpFoldResult>(indices),
        SmallVector<OpFoldResult>(indices.size(), builder.getIndexAttr(1)));
  };
  auto mapped = [&](auto affineOp, bool writes) {
    Access access =
        element(affineOp.getMemRef(), writes, affineOp.getMapOperands());
    access.map = affineOp.getAffineMap();
    access.sizes.assign(access.map.getNumResults(), builder.getIndexAttr(1));
    return access;
  };
  auto slice = [&](auto sliceOp, Value buffer, bool writes) {
    return llvm::all_of(sliceOp.getMixedStrides(), isOneInteger)
               ? box(buffer, writes, sliceOp.getMixedOffsets(),
                     sliceOp.getMixedSizes())
               : Access{op, buffer, writes};
  };
  return llvm::TypeSwitch<Operation *, std::optional<Access>>(op)
      .Case([&](memref::LoadOp o) {
        return element(o.getMemRef(), false, o.getIndices());
      })
      .Case([&](memref::StoreOp o) {
        return element(o.getMemRef(), true, o.getIndices());
      })
      .Case([&](affine::AffineLoadOp o) { return mapped(o, false); })
      .Case([&](affine::AffineStoreOp o) { return mapped(o, true); })
      .Case([&](tensor::ExtractOp o) {
        return element(o.getTensor(), false, o.getIndices());
      })
      .Case([&](tensor::InsertOp o) {
        return element(o.getDest(), true, o.getIndices());
      })
      .Case([&](tensor::ExtractSliceOp o) {
        return slice(o, o.getSource(), false);
      })
      .Case(
          [&](tensor::InsertSliceOp o) { return slice(o, o.getDest(), true); })
      .Case([&](VectorTransferOpInterface o) {
        Access access = element(o.getBase(), isa<vector::TransferWriteOp>(op),
                                o.getIndices());
        for (auto [expr, size] : llvm::zip(o.getPermutationMap().getResults(),
                                           o.getVectorType().getShape()))
          if (auto dim = dyn_cast<AffineDimExpr>(expr))
            access.sizes[dim.getPosition()] = builder.getIndexAttr(size);
        if (o.getVectorType().isScalable())
          access.map = {};
        return access;
      })
      .Case<vector::LoadOp, vector::StoreOp>([&](auto o) {
        Access access =
            element(o.getBase(), isa<vector::StoreOp>(op), o.getIndices());
        VectorType type = o.getVectorType();
        // A vector that runs past the end of a row goes on in the next one.
        if (type.isScalable() || type.getRank() != 1 ||
            access.sizes.size() != 1)
          access.map = {};
        else
          access.sizes[0] = builder.getIndexAttr(type.getNumElements());
        return access;
      })
      .Default([](Operation *) { return std::nullopt; });
}

Value underlyingBuffer(Value memref) {
  while (auto view = memref.getDefiningOp<ViewLikeOpInterface>())
    memref = view.getViewSource();
  return memref;
}

llvm::Error collectMemoryAccesses(Operation *loop,
                                  SmallVectorImpl<Access> &accesses) {
  auto isPrivate = [&](Value memref) {
    Value buffer = underlyingBuffer(memref);
    Operation *definer = buffer.getDefiningOp();
    return definer && loop->isProperAncestor(definer) &&
           hasEffect<MemoryEffects::Allocate>(definer, buffer);
  };
  Operation *obstacle = nullptr;
  loop->walk([&](Operation *op) {
    auto interface = dyn_cast<MemoryEffectOpInterface>(op);
    if (!interface) {
      if (!op->hasTrait<OpTrait::HasRecursiveMemoryEffects>())
        obstacle = op;
      return;
    }
    SmallVector<MemoryEffects::EffectInstance> effects;
    interface.getEffects(effects);
    for (const auto &effect : effects) {
      Value buffer = effect.getValue();
      if (isa<MemoryEffects::Allocate>(effect.getEffect()) ||
          (buffer && isPrivate(buffer)))
        continue;
      if (!buffer || !isa<BaseMemRefType>(buffer.getType())) {
        obstacle = op;
        continue;
      }
      accesses.push_back(boxAccessOf(op).value_or(
          Access{op, buffer, !isa<MemoryEffects::Read>(effect.getEffect())}));
    }
  });
  if (obstacle)
    return refuse("{0} has effects whose order must not change",
                  describe(obstacle));
  return llvm::Error::success();
}

LogicalResult collectTensorAccesses(BlockArgument argument, OpOperand &yielded,
                                    SmallVectorImpl<Access> &accesses) {
  if (!isa<RankedTensorType>(argument.getType()))
    return failure();
  for (Value version = argument; version;) {
    Value next;
    for (OpOperand &use : version.getUses()) {
      if (&use == &yielded || isa<tensor::DimOp>(use.getOwner()))
        continue;
      std::optional<Access> access = boxAccessOf(use.getOwner());
      if (!access || access->buffer != version ||
          llvm::count(use.getOwner()->getOperands(), version) > 1)
        return failure();
      if (access->writes) {
        if (next || use.getOwner()->getBlock() != argument.getOwner())
          return failure();
        next = use.getOwner()->getResult(0);
      }
      access->buffer = argument;
      accesses.push_back(*access);
    }
    if ((version == yielded.get()) == bool(next))
      return failure();
    version = next;
  }
  return success();
}

Overlap overlapOf(Value a, Value b) {
  if (isa<TensorType>(a.getType()) || isa<TensorType>(b.getType()))
    return Overlap::None;
  a = underlyingBuffer(a), b = underlyingBuffer(b);
  auto globalA = a.getDefiningOp<memref::GetGlobalOp>(),
       globalB = b.getDefiningOp<memref::GetGlobalOp>();
  if (globalA && globalB)
    return globalA.getName() == globalB.getName() ? Overlap::Possible
                                                  : Overlap::None;
  if (a == b)
    return Overlap::Possible;
  if (LocalAliasAnalysis().alias(a, b).isNo())
    return Overlap::None;
  auto isFromOutside = [](Value buffer) {
    return buffer.getDefiningOp<memref::GetGlobalOp>() ||
           (isa<BlockArgument>(buffer) &&
            buffer.getParentBlock()->isEntryBlock() &&
            isa<FunctionOpInterface>(buffer.getParentBlock()->getParentOp()));
  };
  return isFromOutside(a) && isFromOutside(b) ? Overlap::UnlessAssumed
                                              : Overlap::Possible;
}

} // namespace mlir::assist
