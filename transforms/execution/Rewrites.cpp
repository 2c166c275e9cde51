#include "transforms/execution/Rewrites.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace mlir::assist {

/// The stock lowering takes only operands of the result's element type.
static void widenOperands(vector::ContractionOp op) {
  Type element = getElementTypeOrSelf(op.getType());
  OpBuilder builder(isa<vector::MaskOp>(op->getParentOp()) ? op->getParentOp()
                                                           : op);
  for (OpOperand *operand : {&op.getLhsMutable(), &op.getRhsMutable()}) {
    Value value = operand->get();
    auto type = cast<VectorType>(value.getType());
    if (!type.getElementType().isIntOrFloat() || !element.isIntOrFloat() ||
        isa<FloatType>(type.getElementType()) != isa<FloatType>(element) ||
        type.getElementTypeBitWidth() >= element.getIntOrFloatBitWidth())
      continue;
    if (isa<FloatType>(element))
      operand->set(arith::ExtFOp::create(builder, op.getLoc(),
                                         type.clone(element), value));
    else
      operand->set(arith::ExtSIOp::create(builder, op.getLoc(),
                                          type.clone(element), value));
  }
}

/// Upstream pads by nothing where the tiles fit. Any pipeline folds that away,
/// but here it would be timed as a fill and a slow copy.
static LogicalResult decomposePack(RewriterBase &rewriter,
                                   linalg::PackOp pack) {
  FailureOr<linalg::LowerPackResult> parts =
      linalg::lowerPack(rewriter, pack, /*lowerPadLikeWithInsertSlice=*/false);
  if (failed(parts))
    return failure();
  if (tensor::PadOp pad = parts->padOp; pad && pad.getType().hasStaticShape() &&
                                        pad.getType() == pad.getSourceType())
    rewriter.replaceOp(pad, pad.getSource());
  return success();
}

/// Rewrites the ops that no pass lowers, and drops what would get in the way.
static LogicalResult prepare(Operation *op, Build build) {
  IRRewriter rewriter(op);
  if (auto pack = dyn_cast<linalg::PackOp>(op))
    return decomposePack(rewriter, pack);
  if (auto unpack = dyn_cast<linalg::UnPackOp>(op))
    return linalg::lowerUnPack(rewriter, unpack, false);
  if (auto softmax = dyn_cast<linalg::SoftmaxOp>(op)) {
    if (!softmax.hasPureTensorSemantics())
      return failure();
    FailureOr<SmallVector<Value>> parts = softmax.decomposeOperation(rewriter);
    if (succeeded(parts))
      rewriter.replaceOp(op, *parts);
    return parts;
  }
  if (isa<vector::PrintOp>(op)) {
    op->erase();
  } else if (auto contraction = dyn_cast<vector::ContractionOp>(op)) {
    widenOperands(contraction);
  } else if (auto tensor = dyn_cast<bufferization::ToTensorOp>(op)) {
    // Bufferization takes no other.
    tensor.setRestrict(true);
  } else if (build == Build::Timed) {
    return success();
  } else if (auto stack = dyn_cast<memref::AllocaOp>(op)) {
    // Only the heap is filled, to show what is read before it is written.
    rewriter.replaceOpWithNewOp<memref::AllocOp>(
        op, stack.getType(), stack.getDynamicSizes(), stack.getSymbolOperands(),
        stack.getAlignmentAttr());
  } else if (auto math = dyn_cast<arith::ArithFastMathInterface>(op)) {
    // LLVM would use the freedom differently in the two versions.
    op->setAttr(math.getFastMathAttrName(),
                arith::FastMathFlagsAttr::get(op->getContext(),
                                              arith::FastMathFlags::none));
  }
  return success();
}

static void lowerExpansion(memref::ExpandShapeOp op) {
  if (op.getOutputShape().size() < 2)
    return;
  IRRewriter rewriter(op);
  Location loc = op.getLoc();
  auto source =
      memref::ExtractStridedMetadataOp::create(rewriter, loc, op.getSrc());
  SmallVector<OpFoldResult> sizes = op.getMixedOutputShape(),
                            strides(sizes.size());
  auto [knownStrides, knownOffset] = op.getResultType().getStridesAndOffset();
  auto knownOr = [&](int64_t known, Value value) {
    return ShapedType::isStatic(known) ? rewriter.getIndexAttr(known)
                                       : OpFoldResult(value);
  };
  for (auto [group, innermost] :
       llvm::zip(op.getReassociationIndices(), source.getStrides())) {
    Value stride = innermost;
    for (int64_t d : llvm::reverse(group)) {
      strides[d] = knownOr(knownStrides[d], stride);
      stride = arith::MulIOp::create(
          rewriter, loc, stride,
          getValueOrCreateConstantIndexOp(rewriter, loc, sizes[d]));
    }
  }
  rewriter.replaceOpWithNewOp<memref::ReinterpretCastOp>(
      op, op.getResultType(), source.getBaseBuffer(),
      knownOr(knownOffset, source.getOffset()), sizes, strides);
}

void dropMemorySpaces(ModuleOp module) {
  AttrTypeReplacer replacer;
  replacer.addReplacement([](MemRefType type) -> Type {
    return MemRefType::Builder(type).setMemorySpace({});
  });
  replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
  module.walk([](memref::MemorySpaceCastOp cast) {
    cast.replaceAllUsesWith(cast.getSource());
    cast.erase();
  });
}

/// Bufferization may drop an init that the body does not read, although it
/// shows in the result if a reduction is empty or the op writes only a part.
static void readInits(linalg::LinalgOp op) {
  for (OpOperand &init : op.getDpsInitsMutable()) {
    if (!isa<TensorType>(init.get().getType()) ||
        op.payloadUsesValueFromOperand(&init) ||
        op.getMatchingIndexingMap(&init).isPermutation())
      continue;
    Value element = op.getMatchingBlockArgument(&init);
    OpBuilder builder = OpBuilder::atBlockBegin(op.getBlock());
    UnrealizedConversionCastOp::create(builder, op.getLoc(), element.getType(),
                                       element);
  }
}

/// Bufferization lets one user of an empty tensor see what another wrote, which
/// would pass for a defined value.
static void keepUndefined(tensor::EmptyOp op) {
  if (op->hasOneUse() && isa<linalg::LinalgOp>(*op->user_begin()) &&
      op->user_begin()->getBlock() == op->getBlock())
    return;
  op.getContext()->loadDialect<bufferization::BufferizationDialect>();
  OpBuilder builder(op->getNextNode());
  auto copy = bufferization::AllocTensorOp::create(
      builder, op.getLoc(), op.getType(), ValueRange(), op.getResult());
  op.getResult().replaceAllUsesExcept(copy, copy);
}

/// Upstream's pass makes an operand the init, and so may overwrite the buffer
/// behind it.
static void lowerElementwise(Operation *op) {
  auto isTensor = llvm::IsaPred<RankedTensorType>;
  if (!OpTrait::hasElementwiseMappableTraits(op) || op->getNumResults() == 0 ||
      !llvm::all_of(op->getResultTypes(), isTensor))
    return;
  op->getContext()->loadDialect<linalg::LinalgDialect>();
  IRRewriter rewriter(op);
  Location loc = op->getLoc();
  SmallVector<Value> inputs =
      llvm::filter_to_vector(op->getOperands(), [&](Value value) {
        return isTensor(value.getType());
      });
  SmallVector<OpFoldResult> sizes =
      tensor::getMixedSizes(rewriter, loc, inputs.front());
  SmallVector<Value> inits;
  for (Type type : op->getResultTypes())
    inits.push_back(tensor::EmptyOp::create(rewriter, loc, sizes,
                                            getElementTypeOrSelf(type)));
  SmallVector<AffineMap> maps(inputs.size() + inits.size(),
                              rewriter.getMultiDimIdentityMap(sizes.size()));
  SmallVector<utils::IteratorType> iterators(sizes.size(),
                                             utils::IteratorType::parallel);
  rewriter.replaceOpWithNewOp<linalg::GenericOp>(
      op, op->getResultTypes(), inputs, inits, maps, iterators,
      [&](OpBuilder &body, Location, ValueRange elements) {
        IRMapping mapping;
        mapping.map(inputs, elements);
        Operation *scalar = body.clone(*op, mapping);
        for (Value result : scalar->getResults())
          result.setType(getElementTypeOrSelf(result));
        linalg::YieldOp::create(body, loc, scalar->getResults());
      });
}

/// A vector packs narrow elements, but a buffer has a byte for each.
static VectorType withWholeBytes(VectorType type) {
  auto integer = dyn_cast<IntegerType>(type.getElementType());
  if (!integer || !integer.isSignless())
    return type;
  return type.clone(IntegerType::get(
      type.getContext(), 8 * ElementType{integer.getWidth()}.bytes()));
}

static Type passedAs(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  return vector ? RankedTensorType::get(vector.getShape(),
                                        withWholeBytes(vector).getElementType())
                : type;
}

static LogicalResult passVectorsAsTensors(func::FuncOp entry) {
  MLIRContext *context = entry.getContext();
  auto type = FunctionType::get(
      context, llvm::map_to_vector(entry.getArgumentTypes(), passedAs),
      llvm::map_to_vector(entry.getResultTypes(), passedAs));
  if (type == entry.getFunctionType())
    return success();
  if (!SymbolTable::symbolKnownUseEmpty(entry, entry->getParentOp()))
    return entry.emitError("a function on vectors calls itself");
  context->loadDialect<tensor::TensorDialect, vector::VectorDialect>();
  entry.setType(type);
  auto b = ImplicitLocOpBuilder::atBlockBegin(entry.getLoc(), &entry.front());
  Value zero = arith::ConstantIndexOp::create(b, 0);

  for (BlockArgument argument : entry.getArguments()) {
    auto vector = dyn_cast<VectorType>(argument.getType());
    if (!vector)
      continue;
    argument.setType(passedAs(vector));
    auto read = vector::TransferReadOp::create(
        b, withWholeBytes(vector), argument,
        SmallVector<Value>(vector.getRank(), zero), /*padding=*/std::nullopt,
        SmallVector<bool>(vector.getRank(), true));
    Value value = read;
    if (value.getType() != vector)
      value = arith::TruncIOp::create(b, vector, value);
    argument.replaceAllUsesExcept(value, read);
  }
  for (func::ReturnOp exit : entry.getOps<func::ReturnOp>()) {
    b.setInsertionPoint(exit);
    for (OpOperand &result : exit->getOpOperands()) {
      Value value = result.get();
      auto vector = dyn_cast<VectorType>(value.getType());
      if (!vector)
        continue;
      if (withWholeBytes(vector) != vector)
        value = arith::ExtUIOp::create(b, withWholeBytes(vector), value);
      result.set(vector::TransferWriteOp::create(
                     b, value,
                     tensor::EmptyOp::create(b, passedAs(vector), ValueRange()),
                     SmallVector<Value>(vector.getRank(), zero),
                     SmallVector<bool>(vector.getRank(), true))
                     .getResult());
    }
  }
  return success();
}

LogicalResult prepareForBufferization(ModuleOp module, Build build) {
  if (failed(
          passVectorsAsTensors(module.lookupSymbol<func::FuncOp>(kEntryName))))
    return failure();
  WalkResult prepared = module.walk([&](Operation *op) -> WalkResult {
    if (op == module || succeeded(prepare(op, build)))
      return success();
    return op->emitOpError("is not supported in this form");
  });
  if (prepared.wasInterrupted())
    return failure();
  module.walk(lowerElementwise);
  if (build != Build::Timed) {
    module.walk(readInits);
    module.walk(keepUndefined);
  }
  return success();
}

std::vector<SplatGlobal> takeOutSplats(ModuleOp module) {
  constexpr int64_t kLeastElements = 4096;
  std::vector<SplatGlobal> splats;
  for (auto global : module.getOps<memref::GlobalOp>()) {
    auto splat = dyn_cast_if_present<SplatElementsAttr>(
        global.getConstant() ? global.getInitialValueAttr() : nullptr);
    if (!splat || splat.size() < kLeastElements)
      continue;
    auto type = llvm::expectedToOptional(ValueType::of(global.getType()));
    if (!type)
      continue;
    APInt bits = type->element.semantics
                     ? splat.getSplatValue<APFloat>().bitcastToAPInt()
                     : splat.getSplatValue<APInt>();
    splats.push_back({global.getName().str(), splat.size(), type->element,
                      bits.getZExtValue()});
    global.setInitialValueAttr(UnitAttr::get(module.getContext()));
    global.setConstant(false);
    global.setPublic();
  }
  return splats;
}

void lowerExpansions(ModuleOp module) { module.walk(lowerExpansion); }

} // namespace mlir::assist
