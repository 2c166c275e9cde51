#include "transforms/legality/Aliasing.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Dominance.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "transforms/legality/IndexModel.h"
#include "transforms/legality/TripCount.h"

namespace mlir::assist {

static bool isStorage(Value value) {
  return isa<BaseMemRefType, TensorType>(value.getType());
}

Value viewSourceOf(Value shaped) {
  Operation *op = shaped.getDefiningOp();
  if (auto view = dyn_cast_if_present<ViewLikeOpInterface>(op))
    return view.getViewSource();
  return isa_and_present<memref::TransposeOp, tensor::ExtractSliceOp,
                         tensor::CastOp, tensor::ExpandShapeOp,
                         tensor::CollapseShapeOp, tensor::ReshapeOp,
                         tensor::BitcastOp>(op)
             ? op->getOperand(0)
             : Value();
}

Value underlyingBuffer(Value memref) {
  while (Value source = viewSourceOf(memref))
    memref = source;
  return memref;
}

/// Whether the op's results and region arguments are only values passed on.
static bool onlyForwards(Operation *op) {
  return isa<RegionBranchOpInterface, SelectLikeOpInterface, vector::MaskOp>(
      op);
}

SmallVector<Value, 2> storageSourcesOf(Value shaped) {
  if (Value source = viewSourceOf(shaped))
    return {source};
  auto result = dyn_cast<OpResult>(shaped);
  auto argument = dyn_cast<BlockArgument>(shaped);
  Operation *op =
      result ? result.getOwner() : argument.getOwner()->getParentOp();
  if (isa<bufferization::ToTensorOp, bufferization::ToBufferOp>(op))
    return {op->getOperand(0)};
  if (isa<memref::DistinctObjectsOp>(op))
    return {op->getOperand(result.getResultNumber())};
  if (auto dps = dyn_cast<DestinationStyleOpInterface>(op); dps && result)
    return {dps.getTiedOpOperand(result)->get()};
  if (auto forall = dyn_cast<scf::ForallOp>(op))
    return {result ? forall.getTiedOpOperand(result)->get()
                   : forall.getTiedOpOperand(argument)->get()};
  if (isCountedLoop(op)) {
    unsigned index =
        result ? result.getResultNumber() : argument.getArgNumber() - 1;
    auto loop = cast<LoopLikeOpInterface>(op);
    return {loop.getInits()[index], loop.getYieldedValues()[index]};
  }

  SmallVector<Value, 2> sources;
  auto addOperandsOf = [&](Operation *giver) {
    llvm::copy_if(giver->getOperands(), std::back_inserter(sources),
                  [&](Value it) { return it.getType() == shaped.getType(); });
  };
  if (argument && !argument.getOwner()->isEntryBlock()) {
    for (Block *predecessor : argument.getOwner()->getPredecessors())
      addOperandsOf(&predecessor->back());
  } else if (onlyForwards(op)) {
    addOperandsOf(op);
    for (Region &region : op->getRegions())
      for (Block &block : region)
        if (!block.empty())
          addOperandsOf(&block.back());
  }
  return sources;
}

/// The values with no sources that `shaped` may share its memory with.
static SmallVector<Value, 1> originsOf(Value shaped) {
  SmallVector<Value, 1> origins;
  llvm::SmallSetVector<Value, 4> reached;
  reached.insert(shaped);
  for (size_t i = 0; i < reached.size(); ++i) {
    SmallVector<Value, 2> sources = storageSourcesOf(reached[i]);
    if (sources.empty())
      origins.push_back(reached[i]);
    reached.insert_range(sources);
  }
  return origins;
}

static bool isAllocation(Value origin) {
  Operation *definer = origin.getDefiningOp();
  return definer && hasEffect<MemoryEffects::Allocate>(definer, origin);
}

static FunctionOpInterface functionOfArgument(Value origin) {
  return isa<BlockArgument>(origin) && origin.getParentBlock()->isEntryBlock()
             ? dyn_cast<FunctionOpInterface>(
                   origin.getParentBlock()->getParentOp())
             : nullptr;
}

static bool isFromOutside(Value origin) {
  return origin.getDefiningOp<memref::GetGlobalOp>() ||
         functionOfArgument(origin);
}

static bool isNoAliasArgument(Value origin) {
  FunctionOpInterface function = functionOfArgument(origin);
  return function &&
         function.getArgAttr(cast<BlockArgument>(origin).getArgNumber(),
                             "llvm.noalias");
}

static bool hasEffectOn(OpOperand &use) {
  SmallVector<MemoryEffects::EffectInstance> effects;
  if (auto op = dyn_cast<MemoryEffectOpInterface>(use.getOwner()))
    op.getEffects(effects);
  return llvm::any_of(effects, [&](auto &effect) {
    return effect.template getEffectValue<OpOperand *>() == &use;
  });
}

/// Whether the memory may turn up under a name that is no view of `memref`.
static bool escapes(Value memref) {
  SmallVector<Value> views{memref};
  while (!views.empty()) {
    Value view = views.pop_back_val();
    for (OpOperand &use : view.getUses()) {
      Operation *user = use.getOwner();
      if (user->getNumResults() > 0 && viewSourceOf(user->getResult(0)) == view)
        views.push_back(user->getResult(0));
      else if (!isa<linalg::LinalgOp, memref::DimOp, bufferization::ToTensorOp>(
                   user) &&
               (llvm::any_of(user->getResults(), isStorage) ||
                !hasEffectOn(use)))
        return true;
    }
  }
  return false;
}

/// Otherwise it may be what an earlier run of a later allocation gave.
static bool isDefinedOnce(Value value) {
  return value.getParentBlock()->isEntryBlock() &&
         !value.getParentRegion()->getParentOfType<LoopLikeOpInterface>();
}

static Overlap overlapOfOrigins(Value a, Value b) {
  auto globalA = a.getDefiningOp<memref::GetGlobalOp>(),
       globalB = b.getDefiningOp<memref::GetGlobalOp>();
  if (globalA && globalB)
    return globalA.getName() == globalB.getName() ? Overlap::Visible
                                                  : Overlap::None;
  if (a == b)
    return Overlap::Visible;
  auto isOutOfReachOf = [](Value own, Value other) {
    if (!isAllocation(own) && !isNoAliasArgument(own))
      return false;
    return isAllocation(other) || isFromOutside(other) ||
           (isAllocation(own) && isDefinedOnce(other) &&
            DominanceInfo().properlyDominates(other, own.getDefiningOp())) ||
           !escapes(own);
  };
  if (isOutOfReachOf(a, b) || isOutOfReachOf(b, a))
    return Overlap::None;
  return isFromOutside(a) && isFromOutside(b) ? Overlap::UnlessAssumed
                                              : Overlap::Unseen;
}

Overlap overlapOf(Value a, Value b) {
  a = underlyingBuffer(a), b = underlyingBuffer(b);
  if (a != b && a.getDefiningOp<memref::DistinctObjectsOp>() &&
      a.getDefiningOp() == b.getDefiningOp())
    return Overlap::None;
  Overlap worst = Overlap::None;
  SmallVector<Value, 1> originsOfB = originsOf(b);
  for (Value left : originsOf(a))
    for (Value right : originsOfB)
      worst = std::max(worst, overlapOfOrigins(left, right));
  return worst;
}

/// Whether each stride steps over all that the smaller ones reach.
static bool keepsIndicesApart(ArrayRef<int64_t> sizes,
                              ArrayRef<int64_t> strides) {
  SmallVector<std::pair<uint64_t, int64_t>> dims;
  for (auto [size, stride] : llvm::zip(sizes, strides)) {
    if (size == 0 || size == 1)
      continue;
    if (ShapedType::isDynamic(stride))
      return false;
    dims.emplace_back(std::abs(stride), size);
  }
  llvm::sort(dims);
  uint64_t reach = 0;
  for (auto [stride, size] : dims) {
    if (stride <= reach)
      return false;
    reach =
        ShapedType::isDynamic(size)
            ? UINT64_MAX
            : llvm::SaturatingMultiplyAdd<uint64_t>(stride, size - 1, reach);
  }
  return true;
}

/// Whether the strides are those of a dense array, in some order of dimensions.
static bool isDense(memref::ReinterpretCastOp op) {
  IndexModel model(op.getContext());
  SmallVector<std::pair<OpFoldResult, OpFoldResult>> dims;
  for (auto [size, stride] :
       llvm::zip(op.getConstifiedMixedSizes(), op.getConstifiedMixedStrides()))
    dims.emplace_back(size, stride);
  IndexModel::Cases expected = model.constant(1);
  while (!dims.empty()) {
    auto *next = llvm::find_if(dims, [&](auto dim) {
      return IndexModel::constantDifference(model.of(dim.second), expected) ==
             0;
    });
    if (next == dims.end())
      return false;
    expected =
        model.combine({expected, model.of(next->first)},
                      [](ArrayRef<AffineExpr> e) { return e[0] * e[1]; });
    dims.erase(next);
  }
  return true;
}

Overlap selfOverlapOf(Value memref) {
  Overlap worst = Overlap::None;
  llvm::SmallSetVector<Value, 4> reached;
  reached.insert(memref);
  for (size_t i = 0; i < reached.size(); ++i) {
    Value view = reached[i];
    auto type = dyn_cast<MemRefType>(view.getType());
    SmallVector<int64_t> strides;
    int64_t offset;
    bool isStrided =
        type && succeeded(type.getStridesAndOffset(strides, offset));
    if (type && (type.getLayout().isIdentity() ||
                 (isStrided && keepsIndicesApart(type.getShape(), strides))))
      continue;
    if (auto cast = view.getDefiningOp<memref::ReinterpretCastOp>()) {
      if (!isDense(cast))
        return Overlap::Visible;
      continue;
    }
    if (auto subview = view.getDefiningOp<memref::SubViewOp>())
      for (auto [size, stride] :
           llvm::zip(subview.getMixedSizes(), subview.getMixedStrides()))
        if (!isOneInteger(size) && getConstantIntValue(stride).value_or(0) == 0)
          return Overlap::Visible;
    SmallVector<Value, 2> sources = storageSourcesOf(view);
    reached.insert_range(sources);
    if (!sources.empty() || isa<TensorType>(view.getType()))
      continue;
    // Sizes or strides that are dynamic may yet keep the indices apart.
    auto sizes =
        llvm::map_to_vector(strides, [](int64_t) -> int64_t { return 1; });
    for (auto [dim, stride] : llvm::enumerate(strides))
      if (ShapedType::isStatic(stride))
        sizes[dim] = type.isDynamicDim(dim) ? 2 : type.getDimSize(dim);
    if (type && (!isStrided || !keepsIndicesApart(sizes, strides)))
      return Overlap::Visible;
    worst = std::max(worst, functionOfArgument(view) ? Overlap::UnlessAssumed
                                                     : Overlap::Unseen);
  }
  return worst;
}

bool isPrivateTo(Value memref, Operation *op) {
  Value buffer = underlyingBuffer(memref);
  return isAllocation(buffer) && op->isProperAncestor(buffer.getDefiningOp()) &&
         !escapes(buffer);
}

} // namespace mlir::assist
