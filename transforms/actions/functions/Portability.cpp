#include "transforms/actions/functions/Portability.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Verifier.h"
#include "transforms/actions/functions/FunctionKinds.h"
#include "transforms/reading/OpaqueOps.h"
#include "transforms/reading/Origin.h"
#include "transforms/reading/OwnText.h"
#include "transforms/reading/SymbolDefiners.h"
#include "transforms/reading/Unit.h"
#include "transforms/support/Failure.h"

namespace mlir::assist {

static bool isNamed(Operation *op, std::initializer_list<StringRef> names) {
  return llvm::is_contained(names, op->getName().getStringRef());
}

bool isInOrdinaryFunction(Operation *op) {
  auto function = op->getParentOfType<FunctionOpInterface>();
  return function &&
         isNamed(function, {"func.func", "gpu.func", "llvm.func", kFunctionOp});
}

/// Whether it starts the threads that the ops of its dialect in it refer to.
static bool startsThreads(Operation *op) {
  return isNamed(op, {"gpu.launch", "omp.parallel", "async.execute"});
}

static bool takesAnyOp(Operation *op) {
  return isa<scf::ForOp, scf::ForallOp, scf::ParallelOp, scf::WhileOp,
             scf::IfOp, scf::IndexSwitchOp, scf::ExecuteRegionOp, scf::ReduceOp,
             affine::AffineForOp, affine::AffineParallelOp, affine::AffineIfOp,
             linalg::GenericOp, linalg::MapOp, linalg::ReduceOp, tensor::PadOp,
             tensor::GenerateOp, memref::AllocaScopeOp>(op) ||
         startsThreads(op) ||
         isNamed(op, {"omp.wsloop", "omp.loop_nest", "omp.single", "omp.master",
                      "omp.critical"});
}

llvm::Expected<FunctionOpInterface> findHost(const Site &site) {
  auto function = site.op->getParentOfType<FunctionOpInterface>();
  for (Operation *around = site.op->getParentOp(); around != function;
       around = around->getParentOp())
    if (!takesAnyOp(around))
      return refuse("it is not known which ops may stand in {0}",
                    writtenName(around));
  if (!isInOrdinaryFunction(site.op))
    return refuse("it is not known which ops may stand in {0}",
                  writtenName(function));
  // A unit leaves out the ops around its function, other than modules.
  const SyntaxNode *written = site.unit ? site.unit->place().function : nullptr;
  bool isInOtherOp = written && written->parent->kind == SyntaxNode::Op &&
                     !written->parent->isModule;
  if (isInOtherOp ||
      !isNamed(function->getParentOp(), {"builtin.module", "gpu.module"}))
    return refuse("@{0} is not in a builtin.module or gpu.module, so the "
                  "symbols that it sees are not known",
                  function.getName());
  return function;
}

bool isPortable(Operation *op, Operation *top) {
  if (isUnknownOp(op))
    return false;
  StringRef dialect = op->getName().getDialectNamespace();
  if (llvm::is_contained({"affine", "arith", "bufferization", "builtin", "cf",
                          "complex", "func", "index", "linalg", "math",
                          "memref", "quant", "scf", "shape", "tensor", "tosa",
                          "ub", "vector"},
                         dialect) ||
      isNamed(op, {"gpu.alloc", "gpu.dealloc", "gpu.memcpy", "gpu.memset",
                   "gpu.launch_func"}) ||
      isPlainLlvmOp(op) || op->hasTrait<OpTrait::ConstantLike>())
    return true;
  // Without operands, a pure op can only ask its surroundings: gpu.thread_id.
  if (isPure(op) && op->getNumOperands() > 0)
    return true;
  for (Operation *at = op; at != top->getParentOp(); at = at->getParentOp())
    if (startsThreads(at) && at->getDialect() == op->getDialect())
      return true;
  return false;
}

bool isInBareFunction(Operation *op) {
  auto function = dyn_cast<func::FuncOp>(op->getParentOp());
  return function &&
         llvm::all_of(function->getDiscardableAttrs(),
                      [](NamedAttribute attribute) {
                        return attribute.getName() == "llvm.emit_c_interface";
                      });
}

llvm::Error checkDefinesNoSymbol(Operation *op) {
  if (Operation *definer = findSymbolDefiner(op))
    return refuse("{0} may define a symbol, which belongs to its function",
                  writtenName(definer));
  return llvm::Error::success();
}

llvm::Error checkNoHiddenUses(const Site &site, ArrayRef<Operation *> ops) {
  if (!site.unit || !site.unit->opaqueFacts().hasUnknownNames)
    return llvm::Error::success();
  auto refuseFor = [](StringRef name) {
    return refuse("%{0} is named within an unknown type or attribute, which "
                  "may be a use of it",
                  name);
  };
  llvm::StringSet<> anywhere = hiddenUsesIn(site.unit->text());
  for (Operation *op : ops) {
    if (const SourceOp *origin = originOf(op))
      if (auto own = hiddenUsesIn(origin->range.in(site.unit->text()));
          !own.empty())
        return refuseFor(*llvm::min_element(llvm::to_vector(own.keys())));
    for (Value result : op->getResults())
      if (anywhere.contains(nameOf(result).base))
        return refuseFor(nameOf(result).base);
  }
  return llvm::Error::success();
}

std::optional<Objection>
verifyInTrialFunction(MLIRContext *context, TypeRange arguments,
                      function_ref<void(OpBuilder &, ValueRange)> fill) {
  context->loadDialect<func::FuncDialect>();
  OpBuilder builder(context);
  Location loc = builder.getUnknownLoc();
  // Some verifiers take a module for granted, and that of a launch wants this
  // mark.
  OwningOpRef<ModuleOp> module = ModuleOp::create(loc);
  (*module)->setAttr("gpu.container_module", builder.getUnitAttr());
  builder.setInsertionPointToEnd(module->getBody());
  auto function = func::FuncOp::create(builder, loc, "trial",
                                       builder.getFunctionType(arguments, {}));
  builder.setInsertionPointToEnd(function.addEntryBlock());
  builder.setInsertionPoint(func::ReturnOp::create(builder, loc));
  fill(builder, function.getArguments());

  std::optional<Objection> objection;
  ScopedDiagnosticHandler handler(context, [&](Diagnostic &diagnostic) {
    if (objection || diagnostic.getSeverity() != DiagnosticSeverity::Error)
      return;
    auto sources = sourcesOf(diagnostic.getLocation());
    objection = {sources.empty() ? "an op" : describe(sources.front()->op),
                 diagnostic.str()};
  });
  if (succeeded(verify(function)))
    return std::nullopt;
  return objection.value_or(Objection{"an op", "it does not verify"});
}

} // namespace mlir::assist
