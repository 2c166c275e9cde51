#include "transforms/actions/functions/Boundary.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "transforms/legality/Effects.h"
#include "transforms/legality/InPlace.h"
#include "transforms/reading/Origin.h"
#include "transforms/support/Failure.h"

namespace mlir::assist {

static bool allocatesOnStack(Operation *op) {
  SmallVector<MemoryEffects::EffectInstance> effects;
  if (auto interface = dyn_cast<MemoryEffectOpInterface>(op))
    interface.getEffects(effects);
  return llvm::any_of(effects, [](MemoryEffects::EffectInstance &effect) {
    return isa<MemoryEffects::Allocate>(effect.getEffect()) &&
           isa<SideEffects::AutomaticAllocationScopeResource>(
               effect.getResource());
  });
}

SmallVector<Operation *> stackAllocationsIn(ArrayRef<Operation *> ops) {
  SmallVector<Operation *> allocations;
  for (Operation *top : ops) {
    top->walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (allocatesOnStack(op))
        allocations.push_back(op);
      return isa<memref::AllocaScopeOp>(op) ? WalkResult::skip()
                                            : WalkResult::advance();
    });
  }
  return allocations;
}

static bool onlyReads(OpOperand &use) {
  if (auto op = dyn_cast<linalg::LinalgOp>(use.getOwner()))
    return op.isDpsInput(&use);
  return isa<tensor::ExtractOp, tensor::DimOp, vector::TransferReadOp>(
      use.getOwner());
}

llvm::Error proveBuffersUnaffected(ArrayRef<Operation *> body,
                                   ArrayRef<Crossing> inputs,
                                   ArrayRef<Crossing> outputs) {
  auto isBacked = [](Crossing crossing) {
    return isBackedByBuffer(crossing.outside) ||
           isBackedByBuffer(crossing.inside);
  };
  auto refuseFor = [](Crossing crossing) {
    return refuse("{0} stands for a buffer, and a call could change whether "
                  "that is copied",
                  describe(crossing.outside));
  };
  if (const Crossing *output = llvm::find_if(outputs, isBacked);
      output != outputs.end())
    return refuseFor(*output);

  SmallVector<Crossing> backed = llvm::filter_to_vector(inputs, isBacked);
  SmallVector<Value> tensors;
  for (Crossing input : inputs)
    if (isa<TensorType>(input.inside.getType()))
      tensors.push_back(input.inside);
  if (tensors.empty())
    return llvm::Error::success();
  // If the body writes nothing, it does not matter when it reads, or from
  // which copy.
  if (!backed.empty() && llvm::any_of(body, mayWrite))
    return refuseFor(backed.front());
  std::optional<Crossing> harmed;
  for (Operation *top : body) {
    top->walk([&](Operation *op) {
      for (OpOperand &use : op->getOpOperands())
        for (Crossing input : backed)
          if (use.get() == input.inside && !onlyReads(use))
            harmed = input;
      // A later state of an input may be what the body ties to a buffer.
      for (const BufferUse &use : bufferUsesOf(op))
        if (Value tensor = use.operand->get();
            !llvm::is_contained(tensors, tensor) &&
            derivesFrom(tensor, tensors))
          harmed = {tensor, tensor};
    });
  }
  return harmed ? refuseFor(*harmed) : llvm::Error::success();
}

} // namespace mlir::assist
