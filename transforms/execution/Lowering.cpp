#include "transforms/execution/Lowering.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "transforms/execution/Checks.h"
#include "transforms/execution/Kernel.h"
#include "transforms/source/ParseInput.h"
#include "transforms/support/Failure.h"

namespace mlir::assist {
namespace {

struct Stage {
  /// The stage is skipped unless an op's name starts with this. Setting up a
  /// pass costs more than running it on a small function.
  StringRef trigger;
  StringRef pipeline;
};

constexpr Stage kLowerAffine = {"affine.", "lower-affine"};

constexpr Stage kBufferize[] = {
    {"", "convert-elementwise-to-linalg"},
    {"tensor.empty", "empty-tensor-to-alloc-tensor"},
    {"", "one-shot-bufferize{bufferize-function-boundaries "
         "allow-return-allocs-from-loops "
         "function-boundary-type-conversion=identity-layout-map}"},
};

constexpr Stage kToLLVM[] = {
    {"bufferization.", "convert-bufferization-to-memref"},
    {"linalg.", "convert-linalg-to-loops"},
    {"vector.mask", "func.func(lower-vector-mask)"},
    {"vector.multi_reduction", "func.func(lower-vector-multi-reduction)"},
    {"vector.transfer_", "convert-vector-to-scf{full-unroll}"},
    {"memref.", "expand-strided-metadata"},
    kLowerAffine,
    {"scf.", "convert-scf-to-cf"},
    {"arith.ceildiv", "arith-expand"},
    {"arith.floordiv", "arith-expand"},
    {"vector.", "convert-vector-to-llvm"},
    {"math.ipowi", "convert-math-to-funcs"},
    {"math.", "convert-math-to-llvm"},
    {"math.", "convert-math-to-libm"},
    {"", "convert-to-llvm,reconcile-unrealized-casts"},
};

} // namespace

std::unique_ptr<MLIRContext>
makeExecutionContext(const DialectRegistry &registry) {
  registerAllPasses();
  auto context =
      std::make_unique<MLIRContext>(registry, MLIRContext::Threading::DISABLED);
  context->allowUnregisteredDialects();
  context->printOpOnDiagnostic(false);
  registerBuiltinDialectTranslation(*context);
  registerLLVMDialectTranslation(*context);
  context->loadDialect<affine::AffineDialect, func::FuncDialect,
                       memref::MemRefDialect, scf::SCFDialect>();
  return context;
}

static bool hasOp(ModuleOp module, StringRef prefix) {
  auto stopAtMatch = [&](Operation *op) {
    return op->getName().getStringRef().starts_with(prefix)
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  return module.walk(stopAtMatch).wasInterrupted();
}

static LogicalResult run(ModuleOp module, ArrayRef<Stage> stages) {
  for (const Stage &stage : stages) {
    if (!hasOp(module, stage.trigger))
      continue;
    PassManager passes(module.getContext());
    // LLVM's verifier checks the outcome.
    passes.enableVerifier(false);
    if (failed(parsePassPipeline(stage.pipeline, passes)) ||
        failed(passes.run(module)))
      return failure();
  }
  return success();
}

/// Rewrites the ops that no pass lowers, and drops what would get in the way.
static LogicalResult prepare(Operation *op, Build build) {
  IRRewriter rewriter(op);
  if (auto pack = dyn_cast<linalg::PackOp>(op))
    return linalg::lowerPack(rewriter, pack, false);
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

/// Upstream's lowering crashes if a dimension is split into several dynamic
/// ones.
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

/// The host has one memory.
static void dropMemorySpaces(ModuleOp module) {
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
static void copyUnreadInits(linalg::LinalgOp op) {
  for (OpOperand &init : op.getDpsInitsMutable()) {
    auto type = dyn_cast<RankedTensorType>(init.get().getType());
    if (!type || op.payloadUsesValueFromOperand(&init) ||
        op.getMatchingIndexingMap(&init).isPermutation() ||
        init.get().getDefiningOp<bufferization::ToTensorOp>())
      continue;
    op.getContext()->loadDialect<bufferization::BufferizationDialect>();
    OpBuilder builder(op);
    init.set(bufferization::AllocTensorOp::create(builder, op.getLoc(), type,
                                                  ValueRange(), init.get()));
  }
}

static LogicalResult lower(ModuleOp module, Build build) {
  WalkResult prepared = module.walk([&](Operation *op) -> WalkResult {
    if (op == module || succeeded(prepare(op, build)))
      return success();
    return op->emitOpError("is not supported in this form");
  });
  if (prepared.wasInterrupted())
    return failure();

  bool checked = build != Build::Timed;
  // Upstream's deallocation takes neither of these.
  bool freesBuffers =
      build != Build::Checked && !hasOp(module, "memref.dealloc") &&
      !hasOp(module, "bufferization.dealloc") && !hasOp(module, "cf.");
  if (checked) {
    if (failed(run(module, kLowerAffine)))
      return failure();
    addRaceChecks(module);
    module.walk(copyUnreadInits);
  }
  if (failed(run(module, kBufferize)) ||
      failed(run(module, Stage{"scf.forall", "scf-forall-to-for"})))
    return failure();
  dropMemorySpaces(module);
  if (checked) {
    addBoundsChecks(module, build == Build::CheckedOptimized);
  } else {
    // Only a private function loses the results that deallocation would copy.
    module.lookupSymbol<func::FuncOp>(kEntryName).setPrivate();
    if (failed(run(module,
                   Stage{"", "canonicalize,drop-equivalent-buffer-results"})))
      return failure();
  }
  if ((build != Build::Checked &&
       failed(run(module, Stage{"", "cse,canonicalize"}))) ||
      (freesBuffers &&
       failed(
           run(module, Stage{"memref.alloc", "buffer-deallocation-pipeline"}))))
    return failure();
  module.walk(lowerExpansion);
  return run(module, kToLLVM);
}

llvm::Error lowerToLLVM(ModuleOp module, Build build) {
  if (std::optional<std::string> error = captureError(
          module.getContext(), [&] { return lower(module, build); }))
    return refuse("it cannot be lowered: {0}", *error);
  Operation *left = nullptr;
  module.getBodyRegion().walk([&](Operation *op) {
    if (op->getName().getDialectNamespace() != "llvm" &&
        (!left || isa<UnrealizedConversionCastOp>(left)))
      left = op;
  });
  if (left)
    return refuse("{0} at line {1} cannot be lowered",
                  left->getName().getStringRef(), lineOf(left));
  return llvm::Error::success();
}

} // namespace mlir::assist
