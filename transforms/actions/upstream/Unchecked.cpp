#include "transforms/actions/upstream/Unchecked.h"
#include "mlir/IR/Matchers.h"
#include "mlir/InitAllPasses.h"
#include "transforms/actions/upstream/WrongPatterns.h"
#include "transforms/legality/Effects.h"
#include "transforms/legality/InPlace.h"
#include "transforms/reading/Unit.h"
#include "transforms/support/Supervision.h"
#include <mutex>

namespace mlir::assist {

bool isFunction(Operation *op) { return isa<FunctionOpInterface>(op); }

void registerUpstreamPasses() {
  static std::once_flag registered;
  std::call_once(registered, registerAllPasses);
}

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

/// To upstream, an op on tensors has no effect, and is dead without a user.
static llvm::Error checkInPlaceWrites(Operation *function,
                                      Operation *original) {
  if (!writesInPlace(original))
    return llvm::Error::success();
  // The innermost ones: a loop around one may go.
  SmallVector<const SourceOp *> writers;
  original->walk([&](Operation *op) {
    const SourceOp *origin = originOf(op);
    if (origin && (writers.empty() || !op->isAncestor(writers.back()->op)) &&
        writesInPlace(op))
      writers.push_back(origin);
  });
  DenseSet<const SourceOp *> kept;
  function->walk([&](Operation *op) {
    if (writesInPlace(op) || mayWrite(op))
      kept.insert_range(sourcesOf(op->getLoc()));
  });
  for (const SourceOp *writer : writers)
    if (!kept.contains(writer))
      return refuse("{0} is computed in place in a writable buffer, which "
                    "would no longer be written",
                    describe(writer->op));
  return llvm::Error::success();
}

/// To upstream, a read that nothing uses is dead, though it may be all that
/// keeps a buffer from being overwritten.
static llvm::Error checkCopies(Operation *function) {
  Operation *freed = nullptr;
  function->walk([&](Operation *op) {
    const SourceOp *origin = originOf(op);
    if (origin && origin->op->getName() == op->getName() &&
        isDeniedItsBuffer(origin->op) && !isDeniedItsBuffer(op))
      freed = origin->op;
  });
  if (!freed)
    return llvm::Error::success();
  return refuse("{0} works on a copy of a writable buffer, which it would now "
                "overwrite",
                describe(freed));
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
  if (llvm::Error error = checkInPlaceWrites(op, origin.op))
    return error;
  if (llvm::Error error = checkCopies(op))
    return error;
  restoreConstantLocations(op, origin.op);
  rewriter.forgetOps();
  return llvm::Error::success();
}

} // namespace mlir::assist
