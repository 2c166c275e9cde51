#include "transforms/actions/vector/Lanes.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "transforms/actions/fusion/TileBuilder.h"
#include "transforms/actions/vector/VectorNames.h"

namespace mlir::assist {

LaneBuilder::LaneBuilder(Rewriter &rewriter, linalg::LinalgOp op,
                         const LanePlan &plan)
    : rewriter(rewriter), loc(helperLocation(op)), plan(plan),
      lengths(getAsIndexOpFoldResult(op.getContext(), plan.sizes)) {
  if (plan.ragged.none())
    return;
  SmallVector<OpFoldResult> actual = loopSizesOf(rewriter, op);
  for (unsigned loop : plan.ragged.set_bits())
    lengths[loop] = actual[loop];
}

Type LaneBuilder::typeOf(ArrayRef<unsigned> loops, Type element) const {
  if (loops.empty())
    return element;
  return VectorType::get(
      llvm::map_to_vector(loops, [&](unsigned at) { return plan.sizes[at]; }),
      element);
}

Value LaneBuilder::indexValue(OpFoldResult index) {
  return getValueOrCreateConstantIndexOp(rewriter, loc, index);
}

bool LaneBuilder::isRagged(ArrayRef<unsigned> loops) const {
  return llvm::any_of(loops, [&](unsigned at) { return plan.ragged[at]; });
}

Value LaneBuilder::maskOf(ArrayRef<int64_t> shape,
                          ArrayRef<OpFoldResult> active) {
  auto type = VectorType::get(shape, rewriter.getI1Type());
  for (auto &[mask, lanes] : masks)
    if (mask.getType() == type && ArrayRef(lanes) == active)
      return mask;
  Value mask = vector::CreateMaskOp::create(rewriter, loc, type, active);
  masks.emplace_back(mask, llvm::to_vector(active));
  return mask;
}

Value LaneBuilder::maskOf(ArrayRef<unsigned> loops) {
  return maskOf(
      llvm::map_to_vector(loops, [&](unsigned at) { return plan.sizes[at]; }),
      llvm::map_to_vector(loops, [&](unsigned at) { return lengths[at]; }));
}

Value LaneBuilder::reshape(Value vector, Type type) {
  if (vector.getType() == type)
    return vector;
  return vector::ShapeCastOp::create(rewriter, loc, type, vector);
}

Value LaneBuilder::arrange(const Lanes &lanes, ArrayRef<unsigned> loops) {
  Value value = lanes.value;
  Type element = getElementTypeOrSelf(value);
  SmallVector<int64_t> order, shape;
  for (unsigned loop : loops) {
    const unsigned *own = llvm::find(lanes.loops, loop);
    if (own != lanes.loops.end())
      order.push_back(own - lanes.loops.begin());
    if (!order.empty())
      shape.push_back(own != lanes.loops.end() ? plan.sizes[loop] : 1);
  }
  if (!llvm::is_sorted(order))
    value = vector::TransposeOp::create(rewriter, loc, value, order);
  if (order.size() == loops.size())
    return value;
  if (!order.empty())
    value = reshape(value, VectorType::get(shape, element));
  return vector::BroadcastOp::create(rewriter, loc, typeOf(loops, element),
                                     value);
}

/// The transfers have no permutation map, which upstream's folds may overlook.
LaneBuilder::Box LaneBuilder::boxOf(Value shaped, ArrayRef<LaneIndex> indices,
                                    bool fullRank) {
  Box box;
  SmallVector<int64_t> shape;
  SmallVector<OpFoldResult> active;
  for (const LaneIndex &index : indices) {
    box.origin.push_back(indexValue(index.start));
    if (index.loop)
      box.loops.push_back(*index.loop);
    else if (box.loops.empty() && !fullRank)
      continue;
    shape.push_back(index.loop ? plan.sizes[*index.loop] : 1);
    active.push_back(index.loop ? lengths[*index.loop]
                                : rewriter.getIndexAttr(1));
  }
  if (box.loops.empty())
    return box;
  box.type = VectorType::get(shape, getElementTypeOrSelf(shaped));
  if (isRagged(box.loops))
    box.mask = maskOf(shape, active);
  return box;
}

Lanes LaneBuilder::read(Value source, ArrayRef<LaneIndex> indices,
                        bool fullRank, StringRef role) {
  Value whole = source;
  auto named = [&](Value value) {
    if (!role.empty())
      nameInRole(value, nameOf(whole), role);
    return value;
  };
  bool isTensor = isa<TensorType>(source.getType());
  SmallVector<LaneIndex> within(indices);
  // A transfer has no strides.
  if (llvm::any_of(indices,
                   [](const LaneIndex &at) { return at.stride > 1; })) {
    SmallVector<OpFoldResult> offsets, sizes, strides;
    for (LaneIndex &index : within) {
      offsets.push_back(std::exchange(index.start, rewriter.getIndexAttr(0)));
      sizes.push_back(index.loop ? lengths[*index.loop]
                                 : rewriter.getIndexAttr(1));
      strides.push_back(rewriter.getIndexAttr(index.stride));
    }
    source = isTensor ? Value(tensor::ExtractSliceOp::create(
                            rewriter, loc, source, offsets, sizes, strides))
                      : memref::SubViewOp::create(rewriter, loc, source,
                                                  offsets, sizes, strides);
    nameInRole(source, nameOf(whole),
               role.empty() ? "strided" : role.str() + "_strided");
  }
  Box box = boxOf(source, within, fullRank);
  if (box.loops.empty())
    return {named(
        isTensor ? Value(tensor::ExtractOp::create(rewriter, loc, source,
                                                   box.origin))
                 : memref::LoadOp::create(rewriter, loc, source, box.origin))};
  auto read = vector::TransferReadOp::create(
      rewriter, loc, box.type, source, box.origin, std::nullopt,
      SmallVector<bool>(box.type.getRank(), true));
  if (box.mask)
    read.getMaskMutable().assign(box.mask);
  return {reshape(named(read), typeOf(box.loops, box.type.getElementType())),
          box.loops};
}

Value LaneBuilder::write(const Lanes &lanes, Value target,
                         ArrayRef<LaneIndex> indices) {
  Box box = boxOf(target, indices, /*fullRank=*/true);
  Value value = arrange(lanes, box.loops);
  if (box.loops.empty()) {
    if (isa<TensorType>(target.getType()))
      return tensor::InsertOp::create(rewriter, loc, value, target, box.origin);
    memref::StoreOp::create(rewriter, loc, value, target, box.origin);
    return nullptr;
  }
  auto write = vector::TransferWriteOp::create(
      rewriter, loc, reshape(value, box.type), target, box.origin,
      SmallVector<bool>(box.type.getRank(), true));
  if (box.mask)
    write.getMaskMutable().assign(box.mask);
  return write.getResult();
}

/// A gather counts elements in memory, so the table is flattened first. That
/// makes a copy of one that has gaps between its rows.
Lanes LaneBuilder::gather(Value table, ArrayRef<Lanes> indices,
                          const Loops &loops) {
  Value position = arrange(indices.front(), loops);
  for (auto [before, index] : llvm::enumerate(indices.drop_front())) {
    Value length = indexValue(sizeOf(rewriter, loc, table, before + 1));
    position = arith::MulIOp::create(rewriter, loc, position,
                                     arrange({length}, loops));
    nameInRole(position, nameOf(table), "rows");
    position =
        arith::AddIOp::create(rewriter, loc, position, arrange(index, loops));
    nameInRole(position, nameOf(table), "positions");
  }
  Value flat = table;
  if (indices.size() > 1) {
    flat = tensor::CollapseShapeOp::create(
        rewriter, loc, table,
        ReassociationIndices(llvm::to_vector<2>(
            llvm::seq(static_cast<int64_t>(indices.size())))));
    suggestName(flat, table, "flat");
  }
  auto type = cast<VectorType>(typeOf(loops, getElementTypeOrSelf(table)));
  Value zero = indexValue(rewriter.getIndexAttr(0)), mask = maskOf(loops);
  Value unused = ub::PoisonOp::create(rewriter, loc, type);
  return {vector::GatherOp::create(rewriter, loc, type, flat, zero, position,
                                   mask, unused),
          loops};
}

} // namespace mlir::assist
