#include "transforms/actions/Rewriter.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "transforms/actions/ConstantOrder.h"
#include "transforms/legality/Accesses.h"
#include "transforms/legality/DeadOps.h"
#include "transforms/legality/InPlace.h"
#include "transforms/reading/Origin.h"

namespace mlir::assist {

/// The same for ops that give the same constant, and null for other ops.
static Attribute constantKey(Operation *op) {
  Attribute value;
  if (!op->hasTrait<OpTrait::ConstantLike>() ||
      !matchPattern(op, m_Constant(&value)))
    return nullptr;
  return ArrayAttr::get(op->getContext(),
                        {op->getName().getIdentifier(), value,
                         TypeAttr::get(op->getResultTypes()[0])});
}

Rewriter::Rewriter(MLIRContext *context, RewriteObserver *observer)
    : RewriterBase(context), observer(observer) {
  setListener(this);
  context->loadDialect<affine::AffineDialect, arith::ArithDialect,
                       scf::SCFDialect, tensor::TensorDialect>();
}

void Rewriter::addHandle(const std::string &name, Operation *op) {
  if (op)
    handles[name].push_back(op);
}

void Rewriter::nameSuccessor(Operation *op, Operation *successor) {
  for (auto &[name, ops] : handles)
    llvm::replace(ops, op, successor);
  if (observer)
    observer->succeeded(op, successor);
}

static void passNameOn(Value from, Value to) {
  if (to.getDefiningOp() && !nameOf(to) && !matchPattern(to, m_Constant()))
    suggestName(to, from, "");
}

void Rewriter::replaceValue(Value from, Value to,
                            function_ref<bool(OpOperand &)> filter) {
  passNameOn(from, to);
  replaceUsesWithIf(from, to,
                    [&](OpOperand &use) { return !filter || filter(use); });
}

void Rewriter::replaceKeepingNames(Operation *op, ValueRange values) {
  for (auto [from, to] : llvm::zip(op->getResults(), values))
    passNameOn(from, to);
  replaceOp(op, values);
}

void Rewriter::startOpModification(Operation *op) {
  for (Value operand : op->getOperands())
    if (Operation *definer = operand ? operand.getDefiningOp() : nullptr)
      orphans.insert(definer);
}

void Rewriter::notifyOperationInserted(Operation *op, InsertPoint previous) {
  if (previous.isSet()) {
    if (constantKey(op))
      constants.erase(previous.getBlock());
    return;
  }
  // A constant that merely inherits another's location is no copy of it.
  if (const SourceOp *origin = originOf(op);
      origin && constantKey(op) != constantKey(origin->op))
    op->setLoc(getUnknownLoc());
  if (!originOf(op) && isNew.insert(op).second)
    created.push_back(op);
}

void Rewriter::notifyOperationReplaced(Operation *op, ValueRange values) {
  if (observer)
    observer->replaced(op, values);
}

void Rewriter::notifyOperationErased(Operation *op) {
  if (observer)
    observer->erased(op);
  startOpModification(op);
  orphans.remove(op);
  isNew.erase(op);
  for (auto &[name, ops] : handles)
    llvm::erase(ops, op);
  for (Region &region : op->getRegions())
    for (Block &block : region)
      constants.erase(&block);
  if (auto known = constants.find(op->getBlock()); known != constants.end())
    if (Attribute key = constantKey(op))
      llvm::erase(known->second[key], op);
}

void Rewriter::forgetOps() {
  if (observer)
    observer->lostTrack();
  handles.clear();
  created.clear();
  isNew.clear();
  orphans.clear();
  constants.clear();
}

SmallVector<Operation *> Rewriter::newOps() const {
  // An earlier entry with the same address is that of an erased op.
  llvm::SetVector<Operation *> ops;
  for (Operation *op : llvm::reverse(created))
    if (isNew.contains(op))
      ops.insert(op);
  return llvm::to_vector(llvm::reverse(ops));
}

/// Upstream looks past earlier writes, and takes them for disjoint without
/// regard to their permutation maps or to a vector.mask around either op. It
/// takes a write of what was read for a plain copy, whatever their masks.
static bool mayForwardWrongly(Operation *op) {
  if (auto write = dyn_cast<vector::TransferWriteOp>(op)) {
    auto read = write.getVector().getDefiningOp<vector::TransferReadOp>();
    return read && (read.getMask() || write.getMask() || write.isMasked());
  }
  auto read = dyn_cast<vector::TransferReadOp>(op);
  auto write =
      read ? read.getBase().getDefiningOp<vector::TransferWriteOp>() : nullptr;
  return write && (isa<vector::MaskOp>(op->getParentOp()) || read.getMask() ||
                   read.hasOutOfBoundsDim() || write.hasOutOfBoundsDim() ||
                   !isRoundTrip(*boxAccessOf(read), *boxAccessOf(write)));
}

void Rewriter::fold(Operation *op) {
  if (mayForwardWrongly(op))
    return;
  // Folding a reshape of a table would write the table out a second time.
  for (Value operand : op->getOperands())
    if (ElementsAttr table;
        matchPattern(operand, m_Constant(&table)) && !table.isSplat())
      return;
  setInsertionPoint(op);
  SmallVector<Value> folded;
  // Upstream's folds take every tensor for a value.
  if (succeeded(tryFold(op, folded)) && !folded.empty() &&
      bufferUsesOf(op).empty())
    replaceOp(op, folded);
}

/// `%c4` may serve anywhere, but `step %rows` would mislead the reader.
static bool isNamedForItsValue(Value constant) {
  StringRef name = nameOf(constant).base;
  name.consume_front("neg_");
  return llvm::is_contained({"", "c", "cst", "zero", "zeros", "half", "one",
                             "ones", "two", "inf", "nan", "true", "false",
                             "poison"},
                            name.split('_').first.rtrim("-0123456789"));
}

Rewriter::Constants &Rewriter::constantsIn(Block *block) {
  auto [entry, isFirstLook] = constants.try_emplace(block);
  if (isFirstLook)
    for (Operation &op : *block)
      if (Attribute key = constantKey(&op);
          key && !isNew.contains(&op) && isNamedForItsValue(op.getResult(0)))
        entry->second[key].push_back(&op);
  return entry->second;
}

/// Whether values from outside `op` may be used within it at no cost.
static bool isTransparent(Operation *op) {
  return isa<LoopLikeOpInterface, scf::IfOp, affine::AffineIfOp,
             scf::InParallelOp, linalg::GenericOp, tensor::PadOp,
             tensor::GenerateOp>(op);
}

/// `isBeforeInBlock` numbers the whole block again after most insertions. This
/// is quick if `op` is near `other` or near either end of the block.
static bool isBefore(Operation *op, Operation *other) {
  for (Operation *up = op, *down = op;;) {
    if (up == other || !(down = down->getNextNode()))
      return false;
    if (down == other || !(up = up->getPrevNode()))
      return true;
  }
}

void Rewriter::shareConstant(Operation *op) {
  Attribute value = constantKey(op);
  llvm::erase(constantsIn(op->getBlock())[value], op);
  Operation *outermost = op;
  for (Operation *at = op;; at = at->getParentOp()) {
    for (Operation *known : constantsIn(at->getBlock()).lookup(value))
      if (known->getBlock() == at->getBlock() && isBefore(known, at))
        return replaceOp(op, known->getResults());
    outermost = at;
    if (!isTransparent(at->getParentOp()))
      break;
  }
  if (outermost != op)
    op->moveBefore(outermost);
  // Patterns do not make their constants in source order.
  for (Operation *later : constantsIn(op->getBlock()).lookup(value))
    if (isNew.contains(later))
      replaceOp(later, op->getResults());
  constantsIn(op->getBlock())[value].push_back(op);
}

void Rewriter::shareEquivalent(Operation *op) {
  // Few ops use the operand that was defined last; a constant has many users.
  constexpr unsigned kMaxUsers = 64;
  auto operand = llvm::find_if(op->getOperands(), [](Value value) {
    return !matchPattern(value, m_Constant());
  });
  if (operand == op->getOperands().end())
    return;
  unsigned seen = 0;
  for (Operation *other : (*operand).getUsers()) {
    if (++seen > kMaxUsers)
      return;
    if (other == op || other->getName() != op->getName())
      continue;
    Operation *within = other->getBlock()->findAncestorOpInBlock(*op);
    if (within && isBefore(other, within) &&
        OperationEquivalence::isEquivalentTo(
            op, other, OperationEquivalence::IgnoreLocations))
      return replaceOp(op, other->getResults());
  }
}

void Rewriter::eraseDeadOps(bool spareOldConstants) {
  orphans.insert_range(newOps());
  SmallVector<Operation *> spared;
  while (!orphans.empty()) {
    Operation *op = orphans.pop_back_val();
    // An unused loop or copy may still be what the user asked to see.
    bool wanted = llvm::any_of(handles, [&](auto &handle) {
      return llvm::is_contained(handle.second, op);
    });
    if (wanted || op->getNumResults() == 0 || !isOpTriviallyDead(op))
      continue;
    if (isNew.contains(op) ? writesInPlace(op)
                           : llvm::errorToBool(proveCanGoIfUnused(op)))
      continue;
    if (spareOldConstants && !isNew.contains(op) && constantKey(op)) {
      spared.push_back(op);
      continue;
    }
    if (op->getNumRegions() > 0)
      llvm::erase_if(spared, [&](Operation *it) { return op->isAncestor(it); });
    eraseOp(op);
  }
  orphans.insert_range(spared);
}

Handles Rewriter::finish() {
  auto shareConstants = [&] {
    for (Operation *op : newOps())
      if (isNew.contains(op) && constantKey(op))
        shareConstant(op);
  };
  // A fold may yet need one of the user's constants again.
  eraseDeadOps(/*spareOldConstants=*/true);
  // Some folds compare indices by identity.
  shareConstants();
  for (Operation *op : newOps())
    if (isNew.contains(op) && op->getNumRegions() == 0 && !constantKey(op))
      fold(op);
  eraseDeadOps(/*spareOldConstants=*/true);
  shareConstants();
  // A tensor.empty is a buffer to be, which another use might have in sight.
  for (Operation *op : newOps())
    if (op->getNumRegions() == 0 && op->getNumResults() > 0 && isPure(op) &&
        !isa<tensor::EmptyOp>(op) && bufferUsesOf(op).empty())
      shareEquivalent(op);
  eraseDeadOps(/*spareOldConstants=*/false);
  for (Operation *op : newOps())
    if (constantKey(op))
      moveAmongConstants(op, [&](Operation *other) { return isNewOp(other); });
  created.clear();
  isNew.clear();
  return std::exchange(handles, {});
}

} // namespace mlir::assist
