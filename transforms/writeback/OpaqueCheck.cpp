#include "transforms/writeback/OpaqueCheck.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "transforms/reading/OpaqueOps.h"
#include "transforms/reading/SymbolDefiners.h"
#include "transforms/support/Failure.h"

namespace mlir::assist {

/// A stand-in is isolated as a whole, but the real op may be so by region.
static bool opensRegion(Operation *op, Operation *original) {
  for (auto [now, was] : llvm::zip(op->getRegions(), original->getRegions())) {
    auto usesOuterValue = [](Region &region) {
      auto visit = [&](Operation *nested) {
        for (Value operand : nested->getOperands())
          if (!region.isAncestor(operand.getParentRegion()))
            return WalkResult::interrupt();
        return WalkResult::advance();
      };
      return region.walk(visit).wasInterrupted();
    };
    if (!usesOuterValue(was) && usesOuterValue(now))
      return true;
  }
  return false;
}

/// A stand-in does not say which operands it passes to a block.
static bool changesSuccessor(Operation *op, Operation *original,
                             const Correspondence &matches) {
  auto isKept = [&](BlockArgument now, BlockArgument was) {
    const SourceArgument *origin = matches.originOf(now);
    return origin && origin->argument == was && now.getType() == was.getType();
  };
  return !llvm::equal(op->getSuccessors(), original->getSuccessors(),
                      [&](Block *now, Block *was) {
                        return llvm::equal(now->getArguments(),
                                           was->getArguments(), isKept);
                      });
}

/// An affine op is opaque if one index is, but the rules hold for the others.
static bool losesAffineIndex(Operation *op, Operation *original) {
  return writtenName(op).starts_with("affine.") &&
         !llvm::equal(op->getOperands(), original->getOperands(),
                      [](Value now, Value was) {
                        return (affine::isValidDim(now) ||
                                !affine::isValidDim(was)) &&
                               (affine::isValidSymbol(now) ||
                                !affine::isValidSymbol(was));
                      });
}

/// What the rewrite would do to `op`, or nothing.
static StringRef harmTo(Operation *op, const Correspondence &matches) {
  const Correspondence::Match &match = matches.of(op);
  // One in generic form can be printed.
  if (!match.sameShape && isOpaque(op))
    return "change";
  if (!match.origin)
    return "";
  Operation *original = match.origin->op;
  if (!match.survivor && mayDefineSymbol(original))
    return "copy what may be a symbol's definition in";
  if (changesSuccessor(op, original, matches))
    return "change the arguments of a successor of";
  if (losesAffineIndex(op, original))
    return "give an index that is not affine to";
  if (!match.frozen && !op->hasTrait<OpTrait::IsIsolatedFromAbove>() &&
      opensRegion(op, original))
    return "bring an outer value into a region of";
  return "";
}

llvm::Error checkOpaqueOps(const Correspondence &matches) {
  if (!matches.unit().opaqueFacts().hasUnknownNames)
    return llvm::Error::success();
  auto refuseTo = [](StringRef harm, Operation *op) {
    return refuse("this would {0} {1}, which is opaque without its dialect",
                  harm, writtenName(op));
  };
  for (Operation *op : matches.ops())
    if (StringRef harm = isUnknownOp(op) ? harmTo(op, matches) : "";
        !harm.empty())
      return refuseTo(harm, op);
  // Even one that never runs may define a symbol.
  for (const SourceOp &op : matches.unit().ops())
    if (isUnknownOp(op.op) && !matches.survivorOf(op))
      return refuseTo("erase", op.op);
  return llvm::Error::success();
}

} // namespace mlir::assist
