#include "transforms/actions/upstream/Unchecked.h"
#include "mlir/IR/Matchers.h"
#include "transforms/actions/upstream/BufferUses.h"
#include "transforms/actions/upstream/WrongPatterns.h"
#include "transforms/reading/Unit.h"
#include "transforms/support/Supervision.h"

namespace mlir::assist {

bool isFunction(Operation *op) { return isa<FunctionOpInterface>(op); }

llvm::Error refuseOnError(MLIRContext *context,
                          function_ref<LogicalResult()> work) {
  if (auto error = captureError(context, work))
    return refuse("MLIR reports: {0}", *error);
  return llvm::Error::success();
}

static Attribute constantOf(Operation *op) {
  Attribute value;
  return op->getNumResults() == 1 && matchPattern(op, m_Constant(&value))
             ? value
             : nullptr;
}

/// The folder wipes the location of a constant that it moves or merges.
static void restoreConstantLocations(Operation *function, Operation *original) {
  DenseMap<Attribute, Location> constants;
  original->walk([&](Operation *op) {
    if (Attribute value = constantOf(op))
      constants.try_emplace(value, op->getLoc());
  });
  function->walk([&](Operation *op) {
    if (auto known = constants.find(constantOf(op));
        known != constants.end() && isa<UnknownLoc>(op->getLoc()))
      op->setLoc(known->second);
  });
}

static llvm::Error runInScratchModule(FunctionOpInterface function,
                                      const UpstreamWork &work) {
  ScratchModule scratch(function);
  WrongPatternGuard guard(function->getContext());
  return work.run(scratch);
}

llvm::Error runUnchecked(Rewriter &rewriter, const Site &site,
                         const UpstreamWork &work) {
  assert(site.unit && "the checks compare the result with the file");
  Operation *op = site.op;
  auto function = cast<FunctionOpInterface>(op);
  const SourceOp &origin = *originOf(op);
  Task task{work.name,
            llvm::hash_combine(work.text, site.unit->text(), origin.number),
            /*isUpstream=*/true};
  if (llvm::Error error =
          supervise(task, [&] { return runInScratchModule(function, work); }))
    return error;
  if (llvm::Error error = checkBufferUses(op, origin.op))
    return error;
  restoreConstantLocations(op, origin.op);
  rewriter.forgetOps();
  return llvm::Error::success();
}

} // namespace mlir::assist
