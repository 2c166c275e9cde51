#include "transforms/execution/Checks.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::assist {

/// The regions of these ops have no room for others.
static Operation *placeFor(Operation *op) {
  Operation *parent = op->getParentOp();
  return isa<vector::MaskOp, scf::InParallelOp>(parent) ? parent : op;
}

CheckBuilder::CheckBuilder(Operation *op)
    : ImplicitLocOpBuilder(op->getLoc(), placeFor(op)), line(lineOf(op)) {}

OpFoldResult CheckBuilder::sizeOf(Value shaped, int64_t dimension) {
  return linalg::createFoldedDimOp(*this, getLoc(), shaped, dimension);
}

Value CheckBuilder::indexOf(OpFoldResult value) {
  return getValueOrCreateCastToIndexLike(
      *this, getLoc(), getIndexType(),
      getValueOrCreateConstantIndexOp(*this, getLoc(), value));
}

void CheckBuilder::emit(Check check, ArrayRef<OpFoldResult> operands) {
  SmallVector<Value> values = {indexOf(number(int(check) + 256 * line))};
  for (OpFoldResult operand : operands)
    values.push_back(indexOf(operand));
  if (values.size() < 5)
    values.resize(5, indexOf(number(0)));
  callRuntime(kCheckFunction, {}, values);
}

void CheckBuilder::emitOnBuffer(Check check, Value buffer, int64_t extra,
                                ValueRange indices, ArrayRef<int64_t> sizes) {
  auto type = dyn_cast<MemRefType>(buffer.getType());
  if (!type || !type.isStrided() ||
      !type.getElementType().isIntOrIndexOrFloat())
    return;
  auto layout = memref::ExtractStridedMetadataOp::create(*this, buffer);
  for (auto [d, spacing] : llvm::enumerate(layout.getStrides())) {
    size_t fromEnd = type.getRank() - d;
    if (indices.empty())
      emit(Check::Extent,
           {number(0), layout.getSizes()[d], number(1), spacing});
    else
      emit(Check::Extent,
           {indices[d],
            number(fromEnd <= sizes.size() ? sizes.end()[-fromEnd] : 1),
            number(1), spacing});
  }
  Value address = memref::ExtractAlignedPointerAsIndexOp::create(*this, buffer);
  emit(check, {address, layout.getOffset(),
               number(ElementType{widthOf(type)}.bytes()), number(extra)});
}

func::CallOp CheckBuilder::callRuntime(StringRef name, TypeRange results,
                                       ValueRange operands) {
  auto call = func::CallOp::create(*this, name, results, operands);
  auto module = call->getParentOfType<ModuleOp>();
  if (!module.lookupSymbol(name)) {
    OpBuilder atTop = OpBuilder::atBlockBegin(module.getBody());
    func::FuncOp::create(atTop, getLoc(), name, call.getCalleeType())
        .setPrivate();
  }
  return call;
}

Value CheckBuilder::constantLike(Value like, const APInt &value) {
  TypedAttr attribute = getIntegerAttr(getElementTypeOrSelf(like), value);
  if (auto type = dyn_cast<VectorType>(like.getType()))
    attribute = DenseElementsAttr::get(type, Attribute(attribute));
  return arith::ConstantOp::create(*this, attribute);
}

unsigned widthOf(Type type) {
  type = getElementTypeOrSelf(type);
  return type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
}

static void checkSlice(CheckBuilder &b, OpFoldResult offset, OpFoldResult size,
                       OpFoldResult stride, OpFoldResult extent) {
  auto known = getConstantIntValues({offset, size, stride, extent});
  if (known) {
    int64_t first = (*known)[0], last = first + ((*known)[1] - 1) * (*known)[2];
    if (0 <= first && first <= last && last < (*known)[3])
      return;
  }
  b.emit(Check::Slice, {offset, size, stride, extent});
}

static void checkAgree(CheckBuilder &b, OpFoldResult one, OpFoldResult other) {
  if (!isEqualConstantIntOrValue(one, other))
    b.emit(Check::Agree, {one, other});
}

static void checkIndices(CheckBuilder &b, Value memref, ValueRange indices,
                         bool inlineTests) {
  for (auto [d, index] : llvm::enumerate(indices)) {
    OpBuilder::InsertionGuard guard(b);
    OpFoldResult extent = b.sizeOf(memref, d);
    if (inlineTests) {
      Value outside = arith::CmpIOp::create(b, arith::CmpIPredicate::uge, index,
                                            b.indexOf(extent));
      b.setInsertionPointToStart(scf::IfOp::create(b, outside).thenBlock());
    }
    checkSlice(b, index, b.number(1), b.number(1), extent);
  }
}

static bool mayFall(AffineExpr expr) {
  bool falls = false;
  expr.walk([&](AffineExpr part) {
    auto constant = dyn_cast<AffineConstantExpr>(part);
    falls |= part.getKind() == AffineExprKind::Mod ||
             (constant && constant.getValue() < 0);
  });
  return falls;
}

/// An index such as `i mod 3` or `i - j` need not be furthest out in the first
/// or the last iteration, which are all that the verifier looks at.
static void checkEachIteration(CheckBuilder &b, linalg::LinalgOp op) {
  for (OpOperand &operand : op->getOpOperands()) {
    AffineMap map = op.getMatchingIndexingMap(&operand);
    for (auto [d, expr] : llvm::enumerate(map.getResults())) {
      if (!mayFall(expr))
        continue;
      OpFoldResult size = b.sizeOf(operand.get(), d);
      OpBuilder::InsertionGuard guard(b);
      b.setInsertionPointToStart(op.getBlock());
      SmallVector<Value> loops;
      for (unsigned loop : llvm::seq(op.getNumLoops()))
        loops.push_back(linalg::IndexOp::create(b, loop));
      Value index = affine::AffineApplyOp::create(b, map.getSubMap(d), loops);
      checkSlice(b, index, b.number(1), b.number(1), size);
    }
  }
}

/// The loops that the op becomes need no checks of their own.
static void checkLinalg(CheckBuilder &b, linalg::LinalgOp op) {
  checkEachIteration(b, op);
  if (!op.hasDynamicShape())
    return;
  auto apply = [&](AffineExpr expr, ArrayRef<OpFoldResult> operands) {
    return affine::makeComposedFoldedAffineApply(
        b, b.getLoc(), AffineMap::get(operands.size(), 0, expr), operands);
  };
  SmallVector<OpFoldResult> extents, first, last;
  for (const Range &range : op.createLoopRanges(b, b.getLoc()))
    extents.push_back(range.size);
  auto findCorners = [&] {
    for (OpFoldResult extent : extents) {
      first.push_back(b.number(0));
      last.push_back(apply(b.getAffineDimExpr(0) - 1, extent));
    }
  };
  for (OpOperand &operand : op->getOpOperands()) {
    AffineMap map = op.getMatchingIndexingMap(&operand);
    for (auto [d, expr] : llvm::enumerate(map.getResults())) {
      OpFoldResult size = b.sizeOf(operand.get(), d);
      if (auto loop = dyn_cast<AffineDimExpr>(expr)) {
        checkAgree(b, size, extents[loop.getPosition()]);
        continue;
      }
      if (first.empty())
        findCorners();
      // As the verifier has it for static sizes, a window must fit even if some
      // other loop is empty.
      Value runs = b.indexOf(b.number(1));
      for (auto [loop, extent] : llvm::enumerate(extents))
        if (expr.isFunctionOfDim(loop))
          runs = arith::MinSIOp::create(b, runs, b.indexOf(extent));
      checkSlice(b, apply(expr, first), runs, b.number(1), size);
      checkSlice(b, apply(expr, last), runs, b.number(1), size);
    }
  }
}

static void checkExpansion(CheckBuilder &b, memref::ExpandShapeOp op) {
  SmallVector<OpFoldResult> sizes = op.getMixedOutputShape();
  for (auto [d, group] : llvm::enumerate(op.getReassociationIndices())) {
    Value product = b.indexOf(sizes[group.front()]);
    for (int64_t part : ArrayRef(group).drop_front())
      product = b.createOrFold<arith::MulIOp>(product, b.indexOf(sizes[part]));
    checkAgree(b, b.sizeOf(op.getSrc(), d), product);
  }
}

/// A transfer may hang over the end of a dimension, unless it claims to be in
/// bounds and has no mask. It may never start before the beginning.
static void checkTransfer(CheckBuilder &b, VectorTransferOpInterface op) {
  bool masked = op.getMask() || isa<vector::MaskOp>(op->getParentOp());
  SmallVector<int64_t> sizes(op.getIndices().size(), 1);
  for (auto [d, expr] : llvm::enumerate(op.getPermutationMap().getResults()))
    if (auto dimension = dyn_cast<AffineDimExpr>(expr))
      sizes[dimension.getPosition()] =
          op.isDimInBounds(d) ? op.getVectorType().getDimSize(d) : 0;
  for (auto [d, index] : llvm::enumerate(op.getIndices())) {
    OpFoldResult size = b.number(sizes[d]);
    // The sign bit makes a slice that is empty unless it starts too early.
    if (masked || sizes[d] == 0)
      size = getAsOpFoldResult(
          b.createOrFold<arith::ShRUIOp>(index, b.indexOf(b.number(63))));
    checkSlice(b, index, size, b.number(1), b.sizeOf(op.getBase(), d));
  }
}

static Value combineLanes(CheckBuilder &b, vector::CombiningKind kind,
                          Value lanes) {
  auto type = dyn_cast<VectorType>(lanes.getType());
  if (!type)
    return lanes;
  auto flat = VectorType::get(type.getNumElements(), type.getElementType());
  return vector::ReductionOp::create(
      b, kind, b.createOrFold<vector::ShapeCastOp>(flat, lanes));
}

/// The lanes that are in use must lie within the allocation.
static void checkLanes(CheckBuilder &b, Value base, ValueRange start,
                       Value offsets, Value mask) {
  if (start.empty())
    return;
  if (auto outer = dyn_cast<vector::MaskOp>(*b.getInsertionPoint()))
    mask = arith::AndIOp::create(b, mask, outer.getMask());
  unsigned width = widthOf(offsets.getType());
  auto extreme = [&](vector::CombiningKind kind, const APInt &neutral) {
    return b.indexOf(
        combineLanes(b, kind,
                     arith::SelectOp::create(
                         b, mask, offsets, b.constantLike(offsets, neutral))));
  };
  Value first =
      extreme(vector::CombiningKind::MINSI, APInt::getSignedMaxValue(width));
  Value last =
      extreme(vector::CombiningKind::MAXSI, APInt::getSignedMinValue(width));
  OpBuilder::InsertionGuard guard(b);
  Value used = combineLanes(b, vector::CombiningKind::OR, mask);
  b.setInsertionPointToStart(scf::IfOp::create(b, used).thenBlock());
  for (Value offset : {first, last}) {
    SmallVector<Value> indices = start;
    indices.back() = arith::AddIOp::create(b, indices.back(), offset);
    b.emitOnBuffer(Check::View, base, 0, indices);
  }
}

static void checkLoop(CheckBuilder &b, scf::ForOp loop) {
  int64_t width = widthOf(loop.getInductionVar().getType());
  if (width <= 64)
    b.emit(loop.getUnsignedCmp() ? Check::UnsignedLoop : Check::Loop,
           {loop.getLowerBound(), loop.getUpperBound(), loop.getStep(),
            b.number(width)});
  // Upstream's trip count overflows, and its passes then fold the loop away.
  if (width < 64)
    loop.setUpperBound(LLVM::FreezeOp::create(b, loop.getUpperBound()));
}

static void checkDivision(CheckBuilder &b, Operation *op, bool isSigned) {
  Value dividend = op->getOperand(0), divisor = op->getOperand(1);
  APInt known;
  if (matchPattern(divisor, m_ConstantInt(&known)) && !known.isZero() &&
      !known.isAllOnes())
    return;
  unsigned width = widthOf(divisor.getType());
  auto equals = [&](Value value, const APInt &number) -> Value {
    return arith::CmpIOp::create(b, arith::CmpIPredicate::eq, value,
                                 b.constantLike(value, number));
  };
  auto inAnyLane = [&](Value flags) {
    return combineLanes(b, vector::CombiningKind::OR, flags);
  };
  SmallVector<OpFoldResult> faults = {
      inAnyLane(equals(divisor, APInt::getZero(width)))};
  if (isSigned) {
    Value least = equals(dividend, APInt::getSignedMinValue(width));
    faults.push_back(inAnyLane(arith::AndIOp::create(
        b, least, equals(divisor, APInt::getAllOnes(width)))));
  }
  b.emit(Check::Division, faults);
}

static void addChecks(Operation *op, bool inlineTests) {
  CheckBuilder b(op);
  llvm::TypeSwitch<Operation *>(op)
      .Case<memref::LoadOp, memref::StoreOp>([&](auto access) {
        checkIndices(b, access.getMemRef(), access.getIndices(), inlineTests);
      })
      .Case([&](memref::SubViewOp view) {
        for (auto [d, offset, size, stride] :
             llvm::enumerate(view.getMixedOffsets(), view.getMixedSizes(),
                             view.getMixedStrides()))
          checkSlice(b, offset, size, stride, b.sizeOf(view.getSource(), d));
      })
      .Case([&](memref::CopyOp copy) {
        auto type = dyn_cast<MemRefType>(copy.getSource().getType());
        for (int64_t d = 0; type && d < type.getRank(); ++d)
          checkAgree(b, b.sizeOf(copy.getSource(), d),
                     b.sizeOf(copy.getTarget(), d));
      })
      .Case([&](memref::CastOp cast) {
        auto type = dyn_cast<MemRefType>(cast.getType());
        for (int64_t d = 0; type && d < type.getRank(); ++d)
          if (!type.isDynamicDim(d))
            checkAgree(b, b.sizeOf(cast.getSource(), d),
                       b.number(type.getDimSize(d)));
      })
      .Case([&](memref::ExpandShapeOp expand) { checkExpansion(b, expand); })
      .Case([&](linalg::LinalgOp linalg) { checkLinalg(b, linalg); })
      .Case([&](VectorTransferOpInterface move) { checkTransfer(b, move); })
      .Case<vector::LoadOp, vector::StoreOp>([&](auto access) {
        checkIndices(b, access.getBase(), access.getIndices(), inlineTests);
      })
      .Case<vector::GatherOp, vector::ScatterOp>([&](auto access) {
        checkLanes(b, access.getBase(), access.getOffsets(),
                   access.getIndices(), access.getMask());
      })
      .Case([&](scf::ForOp loop) { checkLoop(b, loop); })
      .Case([&](scf::WhileOp loop) {
        // Without an effect, a loop that never ends would be erased.
        b.setInsertionPointToStart(loop.getBeforeBody());
        b.emit(Check::Assertion, {b.number(1)});
      })
      .Case([&](scf::ParallelOp loop) {
        for (Value step : loop.getStep())
          b.emit(Check::Step, {step});
      })
      .Case([&](memref::AllocOp buffer) {
        for (Value size : buffer.getDynamicSizes())
          b.emit(Check::Size, {size});
      })
      .Case([&](memref::ReinterpretCastOp view) {
        b.setInsertionPointAfter(view);
        b.emitOnBuffer(Check::View, view);
      })
      .Case<arith::DivSIOp, arith::RemSIOp, arith::CeilDivSIOp,
            arith::FloorDivSIOp, index::DivSOp, index::RemSOp,
            index::CeilDivSOp, index::FloorDivSOp>(
          [&](auto) { checkDivision(b, op, /*isSigned=*/true); })
      .Case<arith::DivUIOp, arith::RemUIOp, arith::CeilDivUIOp, index::DivUOp,
            index::RemUOp, index::CeilDivUOp>(
          [&](auto) { checkDivision(b, op, /*isSigned=*/false); })
      .Case([&](cf::AssertOp assertion) {
        b.emit(Check::Assertion, {assertion.getArg()});
        assertion.erase();
      });
}

/// No tile may be all padding.
template <typename Op>
static void checkTiles(CheckBuilder &b, Op op, Value plain, Value packed) {
  DenseMap<int64_t, OpFoldResult> tiles = op.getDimAndTileMapping();
  ArrayRef<int64_t> order = op.getOuterDimsPerm();
  for (int64_t outer : llvm::seq(cast<ShapedType>(plain.getType()).getRank())) {
    int64_t d = order.empty() ? outer : order[outer];
    OpFoldResult count = b.sizeOf(plain, d);
    if (OpFoldResult tile = tiles.lookup(d))
      count = affine::makeComposedFoldedAffineApply(
          b, b.getLoc(),
          b.getAffineSymbolExpr(0).ceilDiv(b.getAffineSymbolExpr(1)),
          {count, tile});
    checkAgree(b, b.sizeOf(packed, outer), count);
  }
}

static void checkPad(CheckBuilder &b, tensor::PadOp pad) {
  RankedTensorType type = pad.getResultType();
  for (auto [d, low, high] :
       llvm::enumerate(pad.getMixedLowPad(), pad.getMixedHighPad()))
    if (!type.isDynamicDim(d))
      checkAgree(b, b.number(type.getDimSize(d)),
                 affine::makeComposedFoldedAffineApply(
                     b, b.getLoc(),
                     b.getAffineSymbolExpr(0) + b.getAffineSymbolExpr(1) +
                         b.getAffineSymbolExpr(2),
                     {b.sizeOf(pad.getSource(), d), low, high}));
}

void addPaddingChecks(ModuleOp module) {
  module.getBodyRegion().walk([](Operation *op) {
    if (!isa<tensor::PadOp, linalg::PackOp, linalg::UnPackOp>(op))
      return;
    CheckBuilder b(op);
    if (auto pad = dyn_cast<tensor::PadOp>(op))
      checkPad(b, pad);
    else if (auto pack = dyn_cast<linalg::PackOp>(op))
      checkTiles(b, pack, pack.getSource(), pack.getDest());
    else if (auto unpack = dyn_cast<linalg::UnPackOp>(op))
      checkTiles(b, unpack, unpack.getDest(), unpack.getSource());
  });
}

void addBoundsChecks(ModuleOp module, bool inlineTests) {
  SmallVector<Operation *> ops;
  module.getBodyRegion().walk([&](Operation *op) { ops.push_back(op); });
  for (Operation *op : ops)
    addChecks(op, inlineTests);
}

} // namespace mlir::assist
