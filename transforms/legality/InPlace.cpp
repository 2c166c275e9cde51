#include "transforms/legality/InPlace.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "transforms/legality/Aliasing.h"
#include "transforms/reading/Origin.h"
#include "transforms/support/Failure.h"

namespace mlir::assist {

using bufferization::ToBufferOp;
using bufferization::ToTensorOp;

static bool isTensor(Value value) { return isa<TensorType>(value.getType()); }

/// `tensor` and the earlier tensors whose memory it may share.
static llvm::SetVector<Value> ancestorsOf(Value tensor) {
  llvm::SetVector<Value> reached;
  reached.insert(tensor);
  for (size_t i = 0; i < reached.size(); ++i) {
    Operation *definer = reached[i].getDefiningOp();
    // These may hand any operand back.
    if (definer && (isa<CallOpInterface, UnrealizedConversionCastOp>(definer) ||
                    !definer->isRegistered()))
      reached.insert_range(
          llvm::make_filter_range(definer->getOperands(), isTensor));
    else
      reached.insert_range(
          llvm::make_filter_range(storageSourcesOf(reached[i]), isTensor));
  }
  return reached;
}

bool derivesFrom(Value tensor, ValueRange ancestors) {
  return llvm::any_of(ancestorsOf(tensor), [&](Value ancestor) {
    return llvm::is_contained(ancestors, ancestor);
  });
}

static bool isDestination(OpOperand &operand) {
  Operation *op = operand.getOwner();
  if (auto dps = dyn_cast<DestinationStyleOpInterface>(op))
    return dps.isDpsInit(&operand);
  return isa<tensor::ParallelInsertSliceOp>(op) &&
         operand.getOperandNumber() == 1;
}

static bool isViewOf(Operation *op, Value tensor) {
  return op->getNumResults() == 1 && viewSourceOf(op->getResult(0)) == tensor;
}

/// `operand` is the use of `tensor`, or null for an imagined read.
static void addBufferUses(Value tensor, OpOperand *operand,
                          SmallVectorImpl<BufferUse> &uses) {
  if (!isTensor(tensor) ||
      !tensor.getContext()
           ->getLoadedDialect<bufferization::BufferizationDialect>())
    return;
  Operation *op = operand ? operand->getOwner() : nullptr;
  if (op && (isa<ShapedDimOpInterface>(op) || isViewOf(op, tensor)))
    return;
  bool writes = operand && isDestination(*operand);
  llvm::SetVector<Value> family = ancestorsOf(tensor);
  // The first write to a tensor that is not writable goes to a copy.
  bool isCopy =
      underlyingBuffer(tensor).getDefiningOp<DestinationStyleOpInterface>() !=
      nullptr;
  for (Value ancestor : family)
    if (auto link = ancestor.getDefiningOp<ToTensorOp>();
        link && (link.getWritable() || !isCopy))
      uses.push_back(
          {operand, link.getBuffer(), link, writes && link.getWritable()});
  for (size_t i = 0; i < family.size(); ++i) {
    for (Operation *user : family[i].getUsers()) {
      auto pinned = dyn_cast<bufferization::MaterializeInDestinationOp>(user);
      if (isa<ToBufferOp>(user) && user != op)
        uses.push_back({operand, user->getResult(0), user, writes});
      else if (pinned && pinned.getDest() == family[i])
        uses.push_back({operand, family[i], user, writes && user == op});
      else if (isViewOf(user, family[i]))
        family.insert(user->getResult(0));
    }
  }
}

SmallVector<BufferUse, 0> bufferUsesOf(Operation *op) {
  SmallVector<BufferUse, 0> uses;
  for (OpOperand &operand : op->getOpOperands())
    addBufferUses(operand.get(), &operand, uses);
  return uses;
}

bool isBackedByBuffer(Value tensor) {
  SmallVector<BufferUse, 0> uses;
  addBufferUses(tensor, nullptr, uses);
  return !uses.empty();
}

Value bufferWrittenThrough(OpOperand &init) {
  SmallVector<BufferUse, 0> uses;
  if (isDestination(init))
    addBufferUses(init.get(), &init, uses);
  auto *write = llvm::find_if(uses, [](auto &use) { return use.writes; });
  return write == uses.end() ? Value() : write->memref;
}

bool usesBuffers(Operation *op) {
  auto visit = [](Operation *nested) {
    return bufferUsesOf(nested).empty() ? WalkResult::advance()
                                        : WalkResult::interrupt();
  };
  return op->walk(visit).wasInterrupted();
}

bool mayWriteElementTwice(OpOperand &init) {
  Value buffer = bufferWrittenThrough(init);
  auto mayStandStill = [](Value tensor) {
    auto slice = tensor.getDefiningOp<tensor::ExtractSliceOp>();
    return slice &&
           llvm::any_of(slice.getMixedStrides(), [](OpFoldResult stride) {
             return getConstantIntValue(stride).value_or(0) == 0;
           });
  };
  return buffer && (selfOverlapOf(buffer) == Overlap::Visible ||
                    llvm::any_of(ancestorsOf(init.get()), mayStandStill));
}

bool writesInPlace(Operation *op) {
  auto visit = [](Operation *nested) {
    return llvm::any_of(nested->getOpOperands(), bufferWrittenThrough)
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  return op->walk(visit).wasInterrupted();
}

DenseSet<Operation *> linksWrittenIn(Operation *op) {
  DenseSet<Operation *> links;
  op->walk([&](Operation *nested) {
    for (const BufferUse &use : bufferUsesOf(nested))
      if (use.writes)
        links.insert(use.link);
  });
  return links;
}

bool isBackedBy(Value tensor, const DenseSet<Operation *> &links) {
  SmallVector<BufferUse, 0> uses;
  if (!links.empty())
    addBufferUses(tensor, nullptr, uses);
  return llvm::any_of(uses,
                      [&](auto &use) { return links.contains(use.link); });
}

static bool overwritesBuffer(OpOperand &use) {
  auto loop = dyn_cast<LoopLikeOpInterface>(use.getOwner());
  if (!loop)
    return bool(bufferWrittenThrough(use));
  return isBackedByBuffer(use.get()) && loop.getTiedLoopRegionIterArg(&use) &&
         writesInPlace(loop);
}

/// The op that overwrites what `read` shows: a loop around it, or an op that
/// runs after its view was made.
static Operation *findOverwriter(OpOperand &read) {
  Value view = read.get();
  for (Operation *loop = read.getOwner();
       (loop = loop->getParentOfType<LoopLikeOpInterface>());)
    for (OpOperand &init : loop->getOpOperands())
      if (init.get() == view && overwritesBuffer(init))
        return loop;
  for (; Value source = viewSourceOf(view); view = source) {
    Operation *made = view.getDefiningOp();
    for (OpOperand &use : source.getUses()) {
      Block *block = made->getBlock();
      Operation *writer = block->findAncestorOpInBlock(*use.getOwner()),
                *reader = block->findAncestorOpInBlock(*read.getOwner());
      if (writer && reader && use.getOwner() != read.getOwner() &&
          made->isBeforeInBlock(writer) &&
          (writer == reader ? writer == use.getOwner()
                            : writer->isBeforeInBlock(reader)) &&
          overwritesBuffer(use))
        return use.getOwner();
    }
  }
  return nullptr;
}

llvm::Error proveNoCopyInDoubt(Operation *function) {
  OpOperand *read = nullptr;
  Operation *writer = nullptr;
  function->walk([&](Operation *op) {
    for (OpOperand &use : op->getOpOperands())
      if (!writer && isTensor(use.get()) && !isa<ShapedDimOpInterface>(op))
        writer = findOverwriter(*(read = &use));
  });
  if (!writer)
    return llvm::Error::success();
  return refuse("{0} is read after {1} has overwritten its buffer, and this "
                "could change which of the two is copied",
                describe(read->get()), describe(writer));
}

bool isDeniedItsBuffer(Operation *op) {
  return llvm::any_of(bufferUsesOf(op), [&](const BufferUse &use) {
    auto link = dyn_cast<ToTensorOp>(use.link);
    auto isLater = [&](Operation *user) {
      Operation *there = op->getBlock()->findAncestorOpInBlock(*user);
      return there && op->isBeforeInBlock(there) &&
             !isa<ShapedDimOpInterface>(user);
    };
    return link && link.getWritable() && (use.writes || isa<ToBufferOp>(op)) &&
           llvm::any_of(use.operand->get().getUsers(), isLater);
  });
}

llvm::Error proveInitCanGo(OpOperand &init) {
  Value buffer = bufferWrittenThrough(init);
  if (!buffer)
    return llvm::Error::success();
  return refuse("{0} is computed in place in the writable buffer {1}, which "
                "would no longer be written",
                describe(init.getOwner()), describe(buffer));
}

bool isPlainUpdate(linalg::LinalgOp op, OpOperand &input, OpOperand &init) {
  return input.get() == init.get() && op.isAllParallelLoops() &&
         op.getMatchingIndexingMap(&input).isIdentity() &&
         op.getMatchingIndexingMap(&init).isIdentity();
}

llvm::Error proveUpdateStaysInPlace(linalg::LinalgOp op, bool keepsItPlain) {
  SmallVector<BufferUse, 0> uses = bufferUsesOf(op);
  for (const BufferUse &write : uses)
    if (write.writes && isa<ToBufferOp>(write.link))
      return refuse("{0} shows the init of {1}, and this could change whether "
                    "the op works on a copy",
                    describe(write.memref), describe(op));
  for (const BufferUse &write : uses)
    for (const BufferUse &other : uses)
      if (write.writes && other.operand != write.operand &&
          other.link == write.link &&
          !(keepsItPlain && isPlainUpdate(op, *other.operand, *write.operand)))
        return refuse(
            "{0} both reads and writes the buffer {1}, and this could "
            "change whether it works on a copy",
            describe(op), describe(write.memref));
  return llvm::Error::success();
}

llvm::Error proveCanBecomeView(Value tensor) {
  if (tensor.hasOneUse() || !isBackedByBuffer(tensor))
    return llvm::Error::success();
  return refuse("{0} stands for a buffer and has other uses, and this could "
                "change which of them gets a copy",
                describe(tensor));
}

llvm::Error proveInitsCanCollapse(DestinationStyleOpInterface op) {
  auto isSlice = [](Value tensor) {
    return bool(tensor.getDefiningOp<tensor::ExtractSliceOp>());
  };
  for (OpOperand &init : op.getDpsInitsMutable()) {
    Value buffer = bufferWrittenThrough(init);
    if (!buffer)
      continue;
    auto type = dyn_cast<MemRefType>(buffer.getType());
    if (!type || !type.getLayout().isIdentity() ||
        llvm::any_of(ancestorsOf(init.get()), isSlice))
      return refuse("{0} is computed in place in a part of {1} that may have "
                    "gaps, so a collapsed view could be a copy",
                    describe(op), describe(buffer));
  }
  return llvm::Error::success();
}

} // namespace mlir::assist
