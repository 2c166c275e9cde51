#include "transforms/legality/Accesses.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "transforms/legality/InPlace.h"
#include "transforms/legality/IndexModel.h"
#include "transforms/reading/Origin.h"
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
  auto rows = [&](Access access, VectorType type) {
    access.overruns = true;
    if (type.isScalable() || type.getRank() > int64_t(access.sizes.size()))
      access.map = {};
    for (auto [size, length] :
         llvm::zip(llvm::reverse(access.sizes), llvm::reverse(type.getShape())))
      size = builder.getIndexAttr(length);
    return access;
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
      .Case<vector::LoadOp, vector::StoreOp, vector::MaskedLoadOp,
            vector::MaskedStoreOp>([&](auto o) {
        return rows(
            element(o.getBase(), op->getNumResults() == 0, o.getIndices()),
            o.getVectorType());
      })
      .Case<affine::AffineVectorLoadOp, affine::AffineVectorStoreOp>(
          [&](auto o) {
            return rows(mapped(o, op->getNumResults() == 0), o.getVectorType());
          })
      .Default([](Operation *) { return std::nullopt; });
}

Operation *wrapperOf(Operation *op) {
  return isa<vector::MaskOp>(op->getParentOp()) ? op->getParentOp() : op;
}

bool insertsWhole(Operation *op) {
  auto insert = dyn_cast<tensor::InsertSliceOp>(op);
  return insert && insert.getSourceType() == insert.getType() &&
         insert.hasUnitStride() &&
         shapeSource(insert.getSource()) == shapeSource(insert.getDest()) &&
         !writesInPlace(op);
}

static Value maskAround(Operation *op) {
  auto mask = dyn_cast<vector::MaskOp>(op->getParentOp());
  return mask ? mask.getMask() : Value();
}

bool isRoundTrip(const Access &read, const Access &write) {
  if (!read.map || read.map != write.map || isa<vector::MaskedLoadOp>(read.op))
    return false;
  auto load = dyn_cast<VectorTransferOpInterface>(read.op),
       store = dyn_cast<VectorTransferOpInterface>(write.op);
  if (bool(load) != bool(store) ||
      (load && (load.getPermutationMap() != store.getPermutationMap() ||
                load.getMask() != store.getMask() ||
                maskAround(load) != maskAround(store))))
    return false;
  return isEqualConstantIntOrValueArray(read.indices, write.indices) &&
         isEqualConstantIntOrValueArray(read.sizes, write.sizes) &&
         read.op->getResult(0).getType() == write.op->getOperand(0).getType();
}

static Access wholeAccess(Operation *op, Value memref, bool writes) {
  Access access{op, memref, writes};
  if (auto type = dyn_cast<MemRefType>(memref.getType())) {
    Builder builder(op->getContext());
    access.map = builder.getMultiDimIdentityMap(type.getRank());
    access.indices.assign(type.getRank(), builder.getIndexAttr(0));
    access.sizes.resize(type.getRank());
  }
  return access;
}

/// Adds those of `op` itself. Fails if it has other effects as well.
static LogicalResult addOwnAccesses(Operation *op,
                                    SmallVectorImpl<Access> &accesses) {
  for (const BufferUse &use : bufferUsesOf(op)) {
    Access &access =
        accesses.emplace_back(wholeAccess(op, use.memref, use.writes));
    access.tensor = use.operand;
    access.link = use.link;
  }
  // It may give a fresh copy each time.
  if (auto link = dyn_cast<bufferization::ToBufferOp>(op))
    accesses.push_back(wholeAccess(op, link.getBuffer(), !link.getReadOnly()));
  if (isa<tensor::ParallelInsertSliceOp>(op))
    return success();
  // What an atomic op gives may be a lock that guards other memory.
  if (isa<memref::AtomicRMWOp, memref::GenericAtomicRMWOp>(op) &&
      !op->use_empty())
    return failure();
  auto interface = dyn_cast<MemoryEffectOpInterface>(op);
  if (!interface)
    return success(op->hasTrait<OpTrait::HasRecursiveMemoryEffects>());
  SmallVector<MemoryEffects::EffectInstance> effects;
  interface.getEffects(effects);
  std::optional<Access> box = boxAccessOf(op);
  for (const auto &effect : effects) {
    Value buffer = effect.getValue();
    bool writes = !isa<MemoryEffects::Read>(effect.getEffect());
    if (isa<MemoryEffects::Allocate>(effect.getEffect()))
      continue;
    if (!buffer || !isa<BaseMemRefType>(buffer.getType()))
      return failure();
    if (box && box->buffer == buffer)
      accesses.push_back(*box);
    else if (isa<linalg::LinalgOp, memref::CopyOp, bufferization::ToTensorOp,
                 bufferization::MaterializeInDestinationOp>(op))
      accesses.push_back(wholeAccess(op, buffer, writes));
    else
      accesses.push_back({op, buffer, writes});
  }
  return success();
}

llvm::Error collectMemoryAccesses(Operation *op,
                                  SmallVectorImpl<Access> &accesses) {
  SmallVector<Access, 0> found;
  Operation *obstacle = nullptr;
  op->walk([&](Operation *nested) {
    if (succeeded(addOwnAccesses(nested, found)))
      return WalkResult::advance();
    obstacle = nested;
    return WalkResult::interrupt();
  });
  if (obstacle)
    return refuse("{0} has effects whose order must not change",
                  describe(obstacle));
  DenseMap<Value, bool> isPrivate;
  for (Access &access : found) {
    auto [entry, isNew] =
        isPrivate.try_emplace(underlyingBuffer(access.buffer));
    if (isNew)
      entry->second = isPrivateTo(access.buffer, op);
    if (!entry->second)
      accesses.push_back(std::move(access));
  }
  return llvm::Error::success();
}

LogicalResult collectTensorAccesses(BlockArgument argument, OpOperand &yielded,
                                    SmallVectorImpl<Access> &accesses) {
  // A sparse tensor must get its elements in order.
  auto type = dyn_cast<RankedTensorType>(argument.getType());
  if (!type || type.getEncoding())
    return failure();
  for (Value version = argument; version;) {
    Value next;
    for (OpOperand &use : version.getUses()) {
      if (&use == &yielded || isa<tensor::DimOp>(use.getOwner()))
        continue;
      Operation *user = wrapperOf(use.getOwner());
      bool isWhole = insertsWhole(user);
      if (isWhole && use.getOperandNumber() == 1)
        continue;
      if (isWhole && !next && user->getBlock() == argument.getOwner()) {
        next = user->getResult(0);
        continue;
      }
      std::optional<Access> access = boxAccessOf(use.getOwner());
      if (!access || access->buffer != version ||
          llvm::count(use.getOwner()->getOperands(), version) > 1)
        return failure();
      if (access->writes) {
        if (next || user->getBlock() != argument.getOwner())
          return failure();
        next = user->getResult(0);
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

Overlap overlapOf(const Access &a, const Access &b) {
  if (isa<TensorType>(a.buffer.getType()) ||
      isa<TensorType>(b.buffer.getType()))
    return a.buffer == b.buffer ? Overlap::Visible : Overlap::None;
  Overlap overlap = overlapOf(a.buffer, b.buffer);
  // `restrict` promises that no other tensor gets at the memory.
  auto isRestricted = [](const Access &access) {
    auto link = dyn_cast_if_present<bufferization::ToTensorOp>(access.link);
    return link && link.getRestrict();
  };
  return overlap != Overlap::Visible && isRestricted(a) && isRestricted(b)
             ? Overlap::None
             : overlap;
}

} // namespace mlir::assist
