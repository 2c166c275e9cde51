#include "transforms/actions/loops/StaticSizes.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Verifier.h"
#include "transforms/legality/IndexModel.h"
#include "transforms/reading/Origin.h"
#include "transforms/reading/ParseInput.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::assist {
namespace {

class Refiner {
public:
  explicit Refiner(Rewriter &rewriter) : rewriter(rewriter) {}

  void refineIfValid(Operation *op);
  void castWhereNeeded();

private:
  void refine(Operation *op);
  void retype(Value value, Type type);
  void makeConstant(OpFoldResult &size) const;
  template <typename Op> void setSizes(Op op, ArrayRef<OpFoldResult> sizes);
  template <typename Op> void refineSlice(Op op);
  template <typename Op> void refineInsert(Op op);
  void refineEmpty(tensor::EmptyOp op);
  void refineLoop(LoopLikeOpInterface loop);
  bool takesNewType(OpOperand &use) const;
  Value cast(ArrayRef<OpOperand *> uses, Type type);

  Rewriter &rewriter;
  llvm::MapVector<Value, Type> oldTypes;
  /// The ops that keep their old types.
  DenseSet<Operation *> kept;
  /// What the retyped loops yield.
  SmallVector<std::pair<OpOperand *, Type>> yields;
};

void Refiner::retype(Value value, Type type) {
  if (value.getType() == type)
    return;
  oldTypes.try_emplace(value, value.getType());
  value.setType(type);
}

void Refiner::makeConstant(OpFoldResult &size) const {
  IndexModel model(rewriter.getContext());
  auto constant =
      IndexModel::constantDifference(model.of(size), model.constant(0));
  if (constant >= 0)
    size = rewriter.getIndexAttr(*constant);
}

template <typename Op>
void Refiner::setSizes(Op op, ArrayRef<OpFoldResult> sizes) {
  auto [statics, dynamics] = decomposeMixedValues(sizes);
  rewriter.startOpModification(op);
  op.setStaticSizes(statics);
  op.getSizesMutable().assign(dynamics);
  rewriter.finalizeOpModification(op);
}

template <typename Op> void Refiner::refineSlice(Op op) {
  llvm::SmallBitVector dropped = op.getDroppedDims();
  SmallVector<OpFoldResult> sizes = op.getMixedSizes();
  SmallVector<int64_t> shape;
  for (auto [dim, size] : llvm::enumerate(sizes)) {
    if (dropped[dim])
      continue;
    makeConstant(size);
    shape.push_back(isa<Value>(size) ? ShapedType::kDynamic
                                     : *getConstantIntValue(size));
  }
  if (op.getType().getShape() == ArrayRef(shape))
    return;
  setSizes(op, sizes);
  if constexpr (std::is_same_v<Op, memref::SubViewOp>)
    retype(op, MemRefType(MemRefType::Builder(op.getType()).setShape(shape)));
  else
    retype(op, op.getType().clone(shape));
}

template <typename Op> void Refiner::refineInsert(Op op) {
  Value source = op.getSource();
  Type refined = source.getType();
  if (!oldTypes.contains(source))
    return;
  source.setType(oldTypes.lookup(source));
  llvm::SmallBitVector dropped = op.getDroppedDims();
  source.setType(refined);
  ArrayRef<int64_t> shape = op.getSourceType().getShape();
  SmallVector<OpFoldResult> sizes = op.getMixedSizes();
  for (auto [dim, size] : llvm::enumerate(sizes))
    if (!dropped[dim])
      if (int64_t length = shape.consume_front(); ShapedType::isStatic(length))
        size = rewriter.getIndexAttr(length);
  setSizes(op, sizes);
}

void Refiner::refineEmpty(tensor::EmptyOp op) {
  SmallVector<OpFoldResult> sizes = op.getMixedSizes();
  for (OpFoldResult &size : sizes)
    makeConstant(size);
  auto [shape, dynamics] = decomposeMixedValues(sizes);
  rewriter.startOpModification(op);
  op.getDynamicSizesMutable().assign(dynamics);
  rewriter.finalizeOpModification(op);
  retype(op, op.getType().clone(shape));
}

void Refiner::refineLoop(LoopLikeOpInterface loop) {
  for (auto [init, argument, result] : llvm::zip(
           loop.getInits(), loop.getRegionIterArgs(), loop->getResults())) {
    if (!oldTypes.contains(init) || !isa<TensorType>(init.getType()) ||
        shapeSource(argument) == argument)
      continue;
    retype(argument, init.getType());
    retype(result, init.getType());
    if (isa<scf::ForOp>(*loop))
      yields.emplace_back(loop.getTiedLoopYieldedValue(argument),
                          init.getType());
  }
}

/// Whether any shapes that agree at run time will do for the op's operands.
bool takesAnyShape(Operation *op) {
  return isa<linalg::LinalgOp, ShapedDimOpInterface, tensor::ExtractSliceOp,
             tensor::InsertSliceOp, tensor::ParallelInsertSliceOp,
             tensor::ExtractOp, tensor::InsertOp, tensor::CastOp,
             memref::SubViewOp, memref::LoadOp, memref::StoreOp, memref::CopyOp,
             memref::CastOp, VectorTransferOpInterface>(op) &&
         !isa<vector::MaskOp>(op->getParentOp());
}

void Refiner::refine(Operation *op) {
  llvm::TypeSwitch<Operation *>(op)
      .Case([&](tensor::ExtractSliceOp slice) { refineSlice(slice); })
      .Case([&](memref::SubViewOp view) {
        // Without a layout, the strides would follow the sizes. Upstream
        // crashes if it must tell unit dimensions apart by scaled strides.
        if (isa<StridedLayoutAttr>(view.getType().getLayout()) &&
            (view.hasUnitStride() ||
             view.getType().getRank() == view.getSourceType().getRank()))
          refineSlice(view);
      })
      .Case<tensor::InsertSliceOp, tensor::ParallelInsertSliceOp>(
          [&](auto insert) { refineInsert(insert); })
      .Case([&](tensor::EmptyOp empty) { refineEmpty(empty); })
      .Case<scf::ForOp, scf::ForallOp>([&](auto loop) { refineLoop(loop); });
  if (auto update = dyn_cast<DestinationStyleOpInterface>(op);
      update && takesAnyShape(op))
    for (OpResult result : op->getResults())
      if (isa<TensorType>(result.getType()))
        retype(result, update.getTiedOpOperand(result)->get().getType());
}

/// Code that no longer runs may be at odds with the sizes, and must still
/// verify.
void Refiner::refineIfValid(Operation *op) {
  if (!takesAnyShape(op))
    return refine(op);
  DictionaryAttr attributes = op->getAttrDictionary();
  SmallVector<Value> operands(op->getOperands());
  refine(op);
  if (!captureError(op->getContext(),
                    [&] { return verify(op, /*verifyRecursively=*/false); }))
    return;
  op->setOperands(operands);
  op->setAttrs(attributes);
  for (Value result : op->getResults()) {
    if (Type old = oldTypes.lookup(result))
      result.setType(old);
    oldTypes.erase(result);
  }
  kept.insert(op);
}

bool Refiner::takesNewType(OpOperand &use) const {
  Operation *user = use.getOwner();
  // A parallel insert must name the loop's own argument.
  if (kept.contains(user))
    return isa<tensor::ParallelInsertSliceOp>(user) &&
           use.getOperandNumber() == 1;
  if (isa<scf::ForOp, scf::ForallOp>(user))
    return oldTypes.contains(
        llvm::cast<LoopLikeOpInterface>(user).getTiedLoopRegionIterArg(&use));
  // A memref may be what is stored.
  if (isa<memref::StoreOp>(user) && use.getOperandNumber() == 0)
    return false;
  return takesAnyShape(user) ||
         llvm::is_contained(llvm::make_first_range(yields), &use);
}

Value Refiner::cast(ArrayRef<OpOperand *> uses, Type type) {
  Value value = uses.front()->get(), converted;
  Location loc = rewriter.getUnknownLoc();
  rewriter.setInsertionPointAfterValue(value);
  if (isa<TensorType>(type))
    converted = tensor::CastOp::create(rewriter, loc, type, value);
  else
    converted = memref::CastOp::create(rewriter, loc, type, value);
  for (OpOperand *use : uses)
    use->set(converted);
  return converted;
}

void Refiner::castWhereNeeded() {
  for (auto [value, old] : oldTypes) {
    SmallVector<OpOperand *> uses;
    for (OpOperand &use : value.getUses())
      if (!takesNewType(use))
        uses.push_back(&use);
    if (uses.empty())
      continue;
    suggestName(cast(uses, old), value, "");
    suggestName(value, value, "static");
  }
  for (auto [yielded, type] : yields)
    if (Value value = yielded->get(); value.getType() != type)
      suggestName(cast(yielded, type), value, "static");
}

} // namespace

void makeSizesStatic(Rewriter &rewriter, ArrayRef<Operation *> ops) {
  Refiner refiner(rewriter);
  for (Operation *op : ops)
    refiner.refineIfValid(op);
  refiner.castWhereNeeded();
}

} // namespace mlir::assist
