#include "transforms/actions/linalg/GenericEditing.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "transforms/actions/AffineBuilding.h"
#include "transforms/reading/WrittenAttributes.h"

namespace mlir::assist {

OptionSpec operandOption() {
  return {.name = "operand",
          .type = OptionSpec::Integer,
          .description = "Index of the linalg op's operand (default: the first "
                         "that qualifies)",
          .minimum = 0};
}

llvm::Expected<SmallVector<OpOperand *>>
chooseOperands(Operation *op, ArrayRef<OpOperand *> candidates,
               const Options &options) {
  if (!options.has("operand"))
    return SmallVector<OpOperand *>(candidates);
  int64_t index = options.integer("operand");
  if (index >= op->getNumOperands())
    return badRequest("option \"operand\" is {0}, but {1} has {2}", index,
                      describe(op), counted(op->getNumOperands(), "operand"));
  return SmallVector<OpOperand *>{&op->getOpOperand(index)};
}

Presets operandPresets(ArrayRef<OpOperand *> operands) {
  Presets presets;
  for (OpOperand *operand : operands)
    presets.push_back({{"operand", operand->getOperandNumber()}});
  return presets;
}

llvm::Error checkEditable(LinalgOp op) {
  auto generic = dyn_cast<GenericOp>(*op);
  if (generic && generic.getLibraryCallAttr())
    return refuse("{0} stands for a library call, which expects these operands",
                  describe(op));
  for (Value operand : op->getOperands())
    if (auto type = dyn_cast<RankedTensorType>(operand.getType());
        type && type.getEncoding())
      return refuse(
          "{0} has an encoding, whose meaning may depend on the op as it is",
          describe(operand));
  return llvm::Error::success();
}

SmallVector<OperandView> viewsOf(LinalgOp op) {
  SmallVector<OperandView> views;
  for (OpOperand &operand : op->getOpOperands())
    views.push_back({op.getMatchingIndexingMap(&operand),
                     SmallVector<int64_t>(op.getShape(&operand))});
  return views;
}

bool boundsEveryLoop(ArrayRef<OperandView> operands, unsigned loops) {
  llvm::SmallBitVector bounded(loops);
  for (const OperandView &operand : operands)
    for (AffineExpr expr : operand.map.getResults())
      if (auto loop = dyn_cast<AffineDimExpr>(expr))
        bounded.set(loop.getPosition());
  return bounded.all();
}

llvm::Error proveLoopSizesKept(LinalgOp op, ArrayRef<OperandView> operands) {
  SmallVector<int64_t> extents = op.getStaticLoopRanges();
  for (const OperandView &operand : operands) {
    for (unsigned dim : operand.simplified) {
      auto loop = dyn_cast<AffineDimExpr>(operand.map.getResult(dim));
      if (loop && (ShapedType::isDynamic(operand.shape[dim]) ||
                   operand.shape[dim] != extents[loop.getPosition()]))
        return refuse("an index would become plain loop {0} of {1}, but its "
                      "dimension is not known to be just as long",
                      loop.getPosition(), describe(op));
    }
  }
  return llvm::Error::success();
}

void suggestElementName(Value argument, Value operand) {
  StringRef stem = nameOf(operand).base.rtrim("0123456789");
  if (!nameOf(argument) && !stem.empty() && stem != "arg")
    suggestName(argument, operand, "elem");
}

GenericOp generalize(Rewriter &rewriter, LinalgOp op) {
  if (auto generic = dyn_cast<GenericOp>(*op))
    return generic;
  rewriter.setInsertionPoint(op);
  auto generic = GenericOp::create(
      rewriter, helperLocation(op), op->getResultTypes(), op.getDpsInputs(),
      op.getDpsInits(), op.getIndexingMapsArray(), op.getIteratorTypesArray());
  generic->setDiscardableAttrs(writtenAttributes(op));
  generic.getRegion().takeBody(op->getRegion(0));
  Block *body = generic.getBody();
  for (Value operand : op->getOperands().drop_front(body->getNumArguments()))
    body->addArgument(getElementTypeOrSelf(operand), rewriter.getUnknownLoc());
  for (auto [argument, operand] :
       llvm::zip(body->getArguments(), op->getOperands()))
    suggestElementName(argument, operand);
  rewriter.nameSuccessor(op, generic);
  rewriter.replaceKeepingNames(op, generic.getResults());
  return generic;
}

static void setMaps(GenericOp op, ArrayRef<AffineMap> maps) {
  op.setIndexingMapsAttr(Builder(op).getAffineMapArrayAttr(maps));
}

void setMap(GenericOp op, unsigned operand, AffineMap map) {
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  maps[operand] = map;
  setMaps(op, maps);
}

void setLoops(GenericOp op, ArrayRef<AffineMap> maps,
              ArrayRef<utils::IteratorType> iterators) {
  setMaps(op, maps);
  op.setIteratorTypesAttr(Builder(op).getArrayAttr(llvm::map_to_vector(
      iterators, [&](utils::IteratorType type) -> Attribute {
        return linalg::IteratorTypeAttr::get(op.getContext(), type);
      })));
}

BlockArgument insertInput(GenericOp op, unsigned position, Value value,
                          AffineMap map, Location argumentLoc) {
  SmallVector<Value> inputs(op.getInputs());
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  inputs.insert(inputs.begin() + position, value);
  maps.insert(maps.begin() + position, map);
  op.getInputsMutable().assign(inputs);
  setMaps(op, maps);
  Type type = isa<RankedTensorType, MemRefType>(value.getType())
                  ? getElementTypeOrSelf(value)
                  : value.getType();
  return op.getBody()->insertArgument(position, type, argumentLoc);
}

void eraseInput(Rewriter &rewriter, GenericOp op, unsigned position) {
  rewriter.modifyOpInPlace(op, [&] {
    SmallVector<AffineMap> maps = op.getIndexingMapsArray();
    maps.erase(maps.begin() + position);
    setMaps(op, maps);
    op.getInputsMutable().erase(position);
    op.getBody()->eraseArgument(position);
  });
}

SmallVector<linalg::IndexOp> indexOpsOf(Operation *op) {
  SmallVector<linalg::IndexOp> ops;
  op->walk([&](linalg::IndexOp index) {
    if (index->getParentOfType<LinalgOp>() == op)
      ops.push_back(index);
  });
  return ops;
}

/// For operands that are not negative. Upstream's canonicalization could get an
/// affine.apply wrong that multiplies or divides by a symbol.
static Value buildArithmetic(Rewriter &rewriter, AffineExpr expr,
                             ArrayRef<OpFoldResult> operands, unsigned dims) {
  Location loc = rewriter.getUnknownLoc();
  auto valueOf = [&](OpFoldResult leaf) {
    return getValueOrCreateConstantIndexOp(rewriter, loc, leaf);
  };
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return valueOf(operands[dim.getPosition()]);
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return valueOf(operands[dims + symbol.getPosition()]);
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return valueOf(rewriter.getIndexAttr(constant.getValue()));
  auto binary = cast<AffineBinaryOpExpr>(expr);
  Value lhs = buildArithmetic(rewriter, binary.getLHS(), operands, dims),
        rhs = buildArithmetic(rewriter, binary.getRHS(), operands, dims);
  switch (expr.getKind()) {
  case AffineExprKind::Add:
    return arith::AddIOp::create(rewriter, loc, lhs, rhs);
  case AffineExprKind::Mul:
    return arith::MulIOp::create(rewriter, loc, lhs, rhs);
  case AffineExprKind::Mod:
    return arith::RemUIOp::create(rewriter, loc, lhs, rhs);
  default:
    assert(expr.getKind() == AffineExprKind::FloorDiv &&
           "loops are not split by ceildiv");
    return arith::DivUIOp::create(rewriter, loc, lhs, rhs);
  }
}

void remapIndices(Rewriter &rewriter, ArrayRef<linalg::IndexOp> ops,
                  AffineMap oldLoops, ArrayRef<OpFoldResult> symbols) {
  OpBuilder::InsertionGuard guard(rewriter);
  for (linalg::IndexOp index : ops) {
    AffineExpr expr = oldLoops.getResult(index.getDim());
    if (auto loop = dyn_cast<AffineDimExpr>(expr)) {
      index.setDim(loop.getPosition());
      continue;
    }
    rewriter.setInsertionPoint(index);
    Location loc = rewriter.getUnknownLoc();
    SmallVector<OpFoldResult> operands(oldLoops.getNumDims(),
                                       rewriter.getIndexAttr(0));
    for (unsigned loop = 0; loop < oldLoops.getNumDims(); ++loop) {
      if (!expr.isFunctionOfDim(loop))
        continue;
      Value part = linalg::IndexOp::create(rewriter, loc, loop);
      suggestName(part, "index" + Twine(loop));
      operands[loop] = part;
    }
    llvm::append_range(operands, symbols);
    AffineMap map = oldLoops.getSubMap(index.getDim());
    OpFoldResult value =
        isSafeToCompose(map, operands)
            ? buildAffine<affine::AffineApplyOp>(rewriter, loc, map, operands)
            : buildArithmetic(rewriter, expr, operands, map.getNumDims());
    rewriter.replaceKeepingNames(
        index, getValueOrCreateConstantIndexOp(rewriter, loc, value));
  }
}

void retypeResult(
    Rewriter &rewriter, LinalgOp op, unsigned index, StringRef role,
    function_ref<Value(Value result, RankedTensorType old)> restore) {
  if (op->getResultTypes()[index] != op.getDpsInits()[index].getType())
    restoreResult(rewriter, op, index, role, restore);
}

void restoreResult(
    Rewriter &rewriter, LinalgOp op, unsigned index, StringRef role,
    function_ref<Value(Value result, RankedTensorType old)> restore) {
  Value result = op->getResult(index);
  auto old = cast<RankedTensorType>(result.getType());
  auto uses = llvm::to_vector(llvm::make_pointer_range(result.getUses()));
  result.setType(op.getDpsInits()[index].getType());
  if (uses.empty())
    return;
  rewriter.setInsertionPointAfter(op);
  Value restored = restore(result, old);
  suggestName(restored, result, "");
  if (nameOf(result).groupSize == 1)
    suggestName(result, result, role);
  for (OpOperand *use : uses)
    use->set(restored);
}

} // namespace mlir::assist
