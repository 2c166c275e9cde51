#include "transforms/reading/Changes.h"
#include "transforms/reading/Origin.h"

namespace mlir::assist {

Changes::Changes(Operation *original, const IRMapping &mapping)
    : mapping(mapping) {
  Operation *copy = mapping.lookup(original);
  if (isIntact(original, copy))
    compareRegions(original, copy);
  else
    changed.insert(copy);
  for (Operation *op : changed)
    for (Operation *user : op->getUsers())
      affect(user);
}

void Changes::affect(Operation *op) {
  while (op && affected.insert(op).second)
    op = op->getParentOp();
}

// A new op may have the address of an erased copy. If it passes this test, it
// is as good as that copy.
bool Changes::isIntact(Operation *original, Operation *copy) const {
  auto isCopy = [&](auto was, auto now) {
    return mapping.lookupOrNull(was) == now;
  };
  auto isSameArgument = [&](BlockArgument was, BlockArgument now) {
    return was.getType() == now.getType() && was.getLoc() == now.getLoc() &&
           isCopy(Value(was), now);
  };
  auto hasSameBlocks = [&](Region &was, Region &now) {
    return llvm::equal(was, now, [&](Block &a, Block &b) {
      return isCopy(&a, &b) &&
             llvm::equal(a.getArguments(), b.getArguments(), isSameArgument);
    });
  };
  return original->getLoc() == copy->getLoc() &&
         original->getName() == copy->getName() &&
         original->getRawDictionaryAttrs() == copy->getRawDictionaryAttrs() &&
         (!copy->getPropertiesStorageSize() ||
          copy->getName().compareOpProperties(original->getPropertiesStorage(),
                                              copy->getPropertiesStorage())) &&
         llvm::equal(original->getResultTypes(), copy->getResultTypes()) &&
         llvm::equal(original->getOperands(), copy->getOperands(), isCopy) &&
         llvm::equal(original->getSuccessors(), copy->getSuccessors(),
                     isCopy) &&
         llvm::equal(original->getRegions(), copy->getRegions(), hasSameBlocks);
}

void Changes::compareRegions(Operation *original, Operation *copy) {
  for (auto [was, now] : llvm::zip(original->getRegions(), copy->getRegions()))
    for (auto [a, b] : llvm::zip(was, now))
      compareBlock(a, b);
}

void Changes::compareBlock(Block &original, Block &copy) {
  Operation *next = original.empty() ? nullptr : &original.front();
  auto passOver = [&](Operation *until) {
    for (; next != until; next = next->getNextNode()) {
      missing.push_back(next);
      affect(copy.getParentOp());
    }
  };
  auto laterOriginalOf = [&](Operation *op) -> Operation * {
    if (!next || mapping.lookupOrNull(next) == op)
      return next;
    const SourceOp *origin = originOf(op);
    return origin && origin->op->getBlock() == &original &&
                   mapping.lookupOrNull(origin->op) == op &&
                   next->isBeforeInBlock(origin->op)
               ? origin->op
               : nullptr;
  };
  for (Operation &op : copy) {
    Operation *was = laterOriginalOf(&op);
    if (!was || !isIntact(was, &op)) {
      changed.insert(&op);
      affect(copy.getParentOp());
      continue;
    }
    passOver(was);
    next = was->getNextNode();
    if (op.getNumRegions() > 0)
      compareRegions(was, &op);
  }
  passOver(nullptr);
}

void forgetCopies(Operation *original, IRMapping &mapping) {
  original->walk([&](Operation *op) {
    mapping.erase(op);
    for (Value result : op->getResults())
      mapping.erase(result);
    for (Region &region : op->getRegions()) {
      for (Block &block : region) {
        mapping.erase(&block);
        for (Value argument : block.getArguments())
          mapping.erase(argument);
      }
    }
  });
}

void Changes::undo(IRMapping &mapping) const {
  for (Operation *op : changed) {
    op->dropAllReferences();
    op->dropAllDefinedValueUses();
  }
  for (Operation *op : changed)
    op->erase();

  // `clone` would follow these entries to erased values, and it leaves out the
  // block arguments that have one.
  for (Operation *op : missing)
    forgetCopies(op, mapping);
  for (Operation *op : missing) {
    Block *block = mapping.lookup(op->getBlock());
    Operation *previous = op->getPrevNode();
    block->getOperations().insert(
        previous ? std::next(mapping.lookup(previous)->getIterator())
                 : block->begin(),
        op->clone(mapping));
  }
  for (Operation *op : missing) {
    // A copy that was made before its operand's copy uses the original.
    auto users = llvm::to_vector(op->getUsers());
    for (Operation *user : users)
      if (Operation *copy = mapping.lookupOrNull(user))
        for (OpOperand &use : user->getOpOperands())
          if (use.get().getDefiningOp() == op)
            copy->setOperand(use.getOperandNumber(), mapping.lookup(use.get()));
  }
}

} // namespace mlir::assist
