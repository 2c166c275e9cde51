// For actions where the cursor leaves a choice, such as of an operand.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_FIRSTLEGAL_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_FIRSTLEGAL_H

#include "transforms/actions/Action.h"

namespace mlir::assist {

/// Use lists are in no useful order.
inline void sortInSourceOrder(MutableArrayRef<OpOperand *> uses) {
  llvm::sort(uses, [&](OpOperand *a, OpOperand *b) {
    if (a->getOwner() == b->getOwner())
      return a->getOperandNumber() < b->getOperandNumber();
    for (Operation *first = a->getOwner(); first; first = first->getParentOp())
      if (Operation *second =
              first->getBlock()
                  ? first->getBlock()->findAncestorOpInBlock(*b->getOwner())
                  : nullptr)
        return first == second ? first == a->getOwner()
                               : first->isBeforeInBlock(second);
    return false;
  });
}

/// The first candidate's plan that is not refused, or else the first refusal.
/// With no candidates, `otherwise` is the reason.
template <typename Range, typename Planner>
llvm::Expected<Plan> firstLegal(Range &&candidates, Planner planner,
                                const Twine &otherwise) {
  std::optional<Failure> first;
  for (auto &&candidate : candidates) {
    llvm::Expected<Plan> plan = planner(candidate);
    if (plan)
      return plan;
    Failure failure = Failure::take(plan.takeError());
    if (!first)
      first = failure;
  }
  return first ? llvm::make_error<Failure>(*first)
               : refuse("{0}", otherwise.str());
}

} // namespace mlir::assist

#endif
