#include "transforms/actions/upstream/Unchecked.h"
#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "transforms/actions/Scope.h"
#include "transforms/actions/upstream/BufferUses.h"
#include "transforms/actions/upstream/Lineage.h"
#include "transforms/actions/upstream/ScratchModule.h"
#include "transforms/actions/upstream/WholeModule.h"
#include "transforms/actions/upstream/WrongPatterns.h"
#include "transforms/legality/InPlace.h"
#include "transforms/support/Supervision.h"

namespace mlir::assist {

bool isFunctionOrChunk(Operation *op) {
  return isa<FunctionOpInterface>(op) || !op->getParentOp();
}

Need inScope(Need need, const Options &options) {
  std::string scope = options.string(kScope);
  return scope == kFunctionScope ? Need::FunctionOnly
         : scope == kModuleScope ? Need::ModuleOnly
                                 : need;
}

static llvm::Error runOn(const Payload &payload, const UpstreamWork &work) {
  MLIRContext *context = payload.module()->getContext();
  WrongPatternGuard guard(context);
  llvm::Error error = work.run(payload);
  // A preloaded script would stay in the context, which serves later requests.
  if (auto *dialect = context->getLoadedDialect<transform::TransformDialect>())
    dialect->getLibraryModule().getBody()->clear();
  return error;
}

static Task taskOf(const UpstreamWork &work, const Unit &unit, Operation *op) {
  return {work.name,
          llvm::hash_combine(work.text, unit.text(), originOf(op)->number),
          /*isUpstream=*/true};
}

static bool usesAbsentSymbol(Operation *function) {
  auto uses = SymbolTable::getSymbolUses(&function->getRegion(0));
  return uses && llvm::any_of(*uses, [&](const SymbolTable::SymbolUse &use) {
           return !SymbolTable::lookupNearestSymbolFrom(function,
                                                        use.getSymbolRef());
         });
}

static bool isNamedElsewhere(FunctionOpInterface function, const Unit &unit) {
  return llvm::any_of(unit.mentionsOf(function.getName()),
                      [](Mention mention) { return !mention.namesFunction; });
}

static bool reachesBeyondFunction(const Site &site, const UpstreamWork &work) {
  auto original = cast<FunctionOpInterface>(site.op);
  bool reaches = false;
  llvm::consumeError(
      supervise(taskOf(work, *site.unit, site), [&]() -> llvm::Error {
        Operation *top = original;
        while (top->getParentOp())
          top = top->getParentOp();
        IRMapping copies;
        OwningOpRef<Operation *> copy = top->clone(copies);
        auto function = cast<FunctionOpInterface>(copies.lookup(site.op));
        ScratchModule scratch(function);
        bool lacksSymbol = usesAbsentSymbol(function);
        bool hasFailed = llvm::errorToBool(runOn(scratch, work));
        reaches = llvm::errorToBool(scratch.checkReach()) ||
                  (hasFailed && lacksSymbol) ||
                  (function.getFunctionType() != original.getFunctionType() &&
                   isNamedElsewhere(original, *site.unit));
        return llvm::Error::success();
      }));
  return reaches;
}

bool needsModule(const Site &site, const UpstreamWork &work) {
  if (!isa<FunctionOpInterface>(site.op))
    return true;
  return work.need == Need::Function ? reachesBeyondFunction(site, work)
                                     : work.need != Need::FunctionOnly;
}

llvm::Error runOnModule(const Unit &unit, Operation *root,
                        const UpstreamWork &work) {
  if (llvm::Error error = supervise(taskOf(work, unit, root), [&] {
        return runOn(WholeModule(unit, root), work);
      }))
    return error;
  traceLineage(root);
  return llvm::Error::success();
}

static llvm::Error checkBuffersIn(Operation *root) {
  SmallVector<Operation *> functions;
  root->walk([&](FunctionOpInterface it) { functions.push_back(it); });
  for (Operation *function : functions) {
    for (Operation *original : originalsOf(function)) {
      if (llvm::Error error = proveNoCopyInDoubt(original))
        return error;
      if (llvm::Error error = checkBufferUses(function, original))
        return error;
    }
  }
  return llvm::Error::success();
}

llvm::Expected<std::string> runUnchecked(Rewriter &rewriter, const Site &site,
                                         const UpstreamWork &work) {
  assert(site.unit && "the checks compare the result with the file");
  const Unit &unit = *site.unit;
  Operation *root = site.op;
  std::string where = "the module";
  if (work.need == Need::FunctionOnly && !isa<FunctionOpInterface>(root))
    return refuse("there is no function here");
  if (!unit.place().function && needsModule(site, work)) {
    while (root->getParentOp())
      root = root->getParentOp();
    if (llvm::Error error = runOnModule(unit, root, work))
      return error;
  } else if (work.need == Need::ModuleOnly) {
    return refuse("{0} needs the whole module", work.name);
  } else {
    auto function = cast<FunctionOpInterface>(root);
    where = "@" + function.getName().str();
    if (llvm::Error error = supervise(taskOf(work, unit, root), [&] {
          return runOn(ScratchModule(function), work);
        }))
      return error;
    traceLineage(root);
  }
  if (unit.tiesTensorsToBuffers()) {
    if (llvm::Error error = checkBuffersIn(root))
      return error;
    if (llvm::Error error = checkInlinedWrites(root, originOf(root)->op))
      return error;
  }
  rewriter.forgetOps();
  return where;
}

} // namespace mlir::assist
