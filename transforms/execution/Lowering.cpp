#include "transforms/execution/Lowering.h"
#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Affine/Transforms/Transforms.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Transforms/DialectConversion.h"
#include "transforms/execution/Checks.h"
#include "transforms/execution/Rewrites.h"
#include "transforms/execution/Threads.h"
#include "transforms/reading/ParseInput.h"
#include "transforms/support/Failure.h"

namespace mlir::assist {

struct Lowering::Stage {
  /// The stage is skipped unless an op's name starts with this.
  StringRef trigger;
  StringRef pipeline;
};

namespace {

using Stage = Lowering::Stage;

/// No greedy rewrite may come before it. That would erase an unused op, which
/// may yet write a buffer in place or trap.
constexpr Stage kBufferize = {
    "", "one-shot-bufferize{bufferize-function-boundaries "
        "allow-return-allocs-from-loops "
        "function-boundary-type-conversion=identity-layout-map}"};

constexpr Stage kToLLVM[] = {
    {"bufferization.", "convert-bufferization-to-memref"},
    {"linalg.", "convert-linalg-to-loops"},
    {"vector.mask", "func.func(lower-vector-mask)"},
    {"vector.multi_reduction", "func.func(lower-vector-multi-reduction)"},
    {"vector.transfer_", "convert-vector-to-scf{full-unroll}"},
    {"memref.", "expand-strided-metadata"},
    {"affine.", "lower-affine"},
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

Lowering::Lowering(const DialectRegistry &registry)
    : context(registry, MLIRContext::Threading::DISABLED) {
  registerAllPasses();
  context.allowUnregisteredDialects();
  context.printOpOnDiagnostic(false);
  registerBuiltinDialectTranslation(context);
  registerLLVMDialectTranslation(context);
  context.loadDialect<affine::AffineDialect, func::FuncDialect,
                      LLVM::LLVMDialect, memref::MemRefDialect, scf::SCFDialect,
                      vector::VectorDialect>();
}

static bool hasOp(ModuleOp module, StringRef prefix) {
  auto stopAtMatch = [&](Operation *op) {
    return op->getName().getStringRef().starts_with(prefix)
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  return module.walk(stopAtMatch).wasInterrupted();
}

LogicalResult Lowering::run(ModuleOp module, ArrayRef<Stage> stages) {
  for (const Stage &stage : stages) {
    if (!hasOp(module, stage.trigger))
      continue;
    auto [entry, isNew] = pipelines.try_emplace(stage.pipeline, &context);
    PassManager &passes = entry->second;
    // LLVM's verifier checks the outcome.
    passes.enableVerifier(false);
    if ((isNew && failed(parsePassPipeline(stage.pipeline, passes))) ||
        failed(passes.run(module)))
      return failure();
  }
  return success();
}

/// A parameter of the lowered module: a function's name and a position.
using Parameter = std::pair<StringAttr, unsigned>;

/// The data pointers of the buffers that share no memory: `llvm.noalias`
/// memrefs, and the entry's tensors. Upstream drops the attribute when it
/// splits a memref into its fields.
static SmallVector<Parameter> findNoAliasPointers(ModuleOp module,
                                                  const Signature &signature) {
  SmallVector<Parameter> pointers;
  for (auto function : module.getOps<func::FuncOp>()) {
    unsigned position = 0;
    for (BlockArgument argument : function.getBody().getArguments()) {
      auto type = dyn_cast<MemRefType>(argument.getType());
      if (!type) {
        position += isa<UnrankedMemRefType>(argument.getType()) ? 2 : 1;
        continue;
      }
      if (isNoAlias(argument) ||
          (function.getName() == kEntryName &&
           signature.arguments[argument.getArgNumber()].type.kind ==
               ValueType::Tensor))
        pointers.emplace_back(function.getSymNameAttr(), position + 1);
      position += 3 + 2 * type.getRank();
    }
  }
  return pointers;
}

/// The stock pass also folds, and an insert_slice that fills a whole buffer
/// would become its source.
static LogicalResult lowerAffineWithoutFolding(ModuleOp module) {
  if (!hasOp(module, "affine."))
    return success();
  RewritePatternSet patterns(module.getContext());
  populateAffineToStdConversionPatterns(patterns);
  populateAffineToVectorConversionPatterns(patterns);
  affine::populateAffineExpandIndexOpsPatterns(patterns);
  ConversionTarget target(*module.getContext());
  target.addLegalDialect<arith::ArithDialect, memref::MemRefDialect,
                         scf::SCFDialect, vector::VectorDialect>();
  ConversionConfig config;
  config.foldingMode = DialectConversionFoldingMode::Never;
  return applyPartialConversion(module, target, std::move(patterns), config);
}

LogicalResult Lowering::bufferize(ModuleOp module, Build build) {
  if (build != Build::Timed)
    addPaddingChecks(module);
  if (failed(prepareForBufferization(module, build)))
    return failure();
  if (build != Build::Timed) {
    if (failed(lowerAffineWithoutFolding(module)))
      return failure();
    addRaceChecks(module);
  }
  if (failed(run(module, kBufferize)))
    return failure();
  dropMemorySpaces(module);
  if (build == Build::Timed && threads > 1) {
    if (failed(run(module, {{"affine.parallel", "lower-affine"},
                            {"scf.forall", "scf-forall-to-parallel"}})))
      return failure();
    outlineParallelLoops(module);
  }
  return run(module, Stage{"scf.forall", "scf-forall-to-for"});
}

LogicalResult Lowering::optimize(ModuleOp module, Build build) {
  if (build == Build::Checked)
    return success();
  if (build == Build::Timed) {
    // Only a private function loses the results that deallocation would copy.
    module.lookupSymbol<func::FuncOp>(kEntryName).setPrivate();
    if (failed(run(module,
                   Stage{"", "canonicalize,drop-equivalent-buffer-results"})))
      return failure();
  }
  // Upstream's deallocation takes none of these.
  bool freesBuffers = !hasOp(module, "memref.dealloc") &&
                      !hasOp(module, "bufferization.dealloc") &&
                      !hasOp(module, "cf.");
  if (failed(run(module, Stage{"", "cse,canonicalize"})))
    return failure();
  if (!freesBuffers)
    return success();
  // As a pipeline for speed does, so that a temporary of a tile costs no call.
  if (build == Build::Timed && !hasOp(module, "scf.parallel") &&
      failed(run(
          module,
          Stage{"memref.alloc",
                "func.func(buffer-hoisting,buffer-loop-hoisting,"
                "promote-buffers-to-stack{max-alloc-size-in-bytes=65536})"})))
    return failure();
  return run(module, Stage{"memref.alloc", "buffer-deallocation-pipeline"});
}

llvm::Expected<std::vector<SplatGlobal>>
Lowering::toLLVM(ModuleOp module, const Signature &signature, Build build,
                 bool watchOperands) {
  std::vector<SplatGlobal> splats;
  auto lower = [&] {
    if (failed(bufferize(module, build)))
      return failure();
    SmallVector<Parameter> noAliasPointers;
    if (build == Build::Timed) {
      noAliasPointers = findNoAliasPointers(module, signature);
    } else {
      makePoisonVisible(module);
      if (watchOperands)
        addOperandReports(module);
      addBoundsChecks(module, build == Build::CheckedOptimized);
      addStoreRecords(module, signature);
    }
    if (failed(optimize(module, build)))
      return failure();
    lowerExpansions(module);
    splats = takeOutSplats(module);
    if (failed(run(module, kToLLVM)))
      return failure();
    for (auto [name, position] : noAliasPointers)
      if (auto function = module.lookupSymbol<LLVM::LLVMFuncOp>(name))
        function.setArgAttr(position, LLVM::LLVMDialect::getNoAliasAttrName(),
                            UnitAttr::get(&context));
    return success();
  };
  if (std::optional<std::string> error = captureError(&context, lower))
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
  return splats;
}

} // namespace mlir::assist
