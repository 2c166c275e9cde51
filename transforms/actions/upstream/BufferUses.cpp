#include "transforms/actions/upstream/BufferUses.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "transforms/legality/Aliasing.h"
#include "transforms/legality/Effects.h"
#include "transforms/legality/InPlace.h"

namespace mlir::assist {

static SmallVector<Value> memrefsOf(Operation *op) {
  return llvm::filter_to_vector(op->getOperands(), [](Value operand) {
    return isa<BaseMemRefType>(operand.getType());
  });
}

/// The memref operands of an op that may write.
static SmallVector<Value> memrefsStoredBy(Operation *op) {
  SmallVector<Value> memrefs = memrefsOf(op);
  if (!memrefs.empty() && !mayWrite(op))
    memrefs.clear();
  return memrefs;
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

/// Upstream repeats a fill for a reshape of its result, say.
static llvm::Error checkNewWrites(Operation *function) {
  Operation *source = nullptr;
  function->walk([&](Operation *op) {
    if (llvm::none_of(op->getOpOperands(), bufferWrittenThrough))
      return;
    auto sources = sourcesOf(op->getLoc());
    if (!sources.empty() && llvm::none_of(sources, [](const SourceOp *it) {
          return mayWrite(it->op);
        }))
      source = sources.front()->op;
  });
  if (!source)
    return llvm::Error::success();
  return refuse("{0} would become a write to a buffer in place",
                describe(source));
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

/// To upstream, two reads of one tensor are equal, though its buffer may be
/// stored to between them.
static llvm::Error checkReadsAfterStores(Operation *function,
                                         Operation *original) {
  if (!usesBuffers(original))
    return llvm::Error::success();
  DenseSet<const SourceOp *> kept;
  function->walk([&](Operation *op) { kept.insert(originOf(op)); });
  // Each store, and how many links stand before it.
  SmallVector<std::pair<Value, size_t>> stored;
  DenseMap<Operation *, size_t> links;
  Operation *lost = nullptr;
  original->walk([&](Operation *op) {
    if (isa<bufferization::ToTensorOp, bufferization::ToBufferOp>(op))
      links.try_emplace(op, links.size());
    for (const BufferUse &use : bufferUsesOf(op))
      if (!use.writes && !op->use_empty() && originOf(op) &&
          !kept.contains(originOf(op)) && links.contains(use.link) &&
          llvm::any_of(stored, [&](std::pair<Value, size_t> store) {
            return store.second > links[use.link] &&
                   overlapOf(store.first, use.memref) != Overlap::None;
          }))
        lost = op;
    for (Value memref : memrefsStoredBy(op))
      stored.emplace_back(memref, links.size());
  });
  if (!lost)
    return llvm::Error::success();
  return refuse("{0} reads a buffer after a store to it, and would no longer",
                describe(lost));
}

/// To upstream, a write in place changes no memref, and a load from a
/// `to_buffer` gives the tensor's element whatever was stored.
static llvm::Error checkLoads(Operation *function, Operation *original) {
  llvm::SetVector<Value> changing;
  original->walk([&](Operation *op) {
    for (const BufferUse &use : bufferUsesOf(op))
      if (use.writes && isa<BaseMemRefType>(use.memref.getType()))
        changing.insert(use.memref);
    for (Value memref : memrefsStoredBy(op))
      if (underlyingBuffer(memref).getDefiningOp<bufferization::ToBufferOp>())
        changing.insert(memref);
  });
  if (changing.empty())
    return llvm::Error::success();
  DenseSet<const SourceOp *> kept;
  function->walk([&](Operation *op) {
    if (!memrefsOf(op).empty())
      kept.insert(originOf(op));
  });
  Operation *lost = nullptr;
  original->walk([&](Operation *op) {
    if (op->use_empty() || !originOf(op) || kept.contains(originOf(op)) ||
        !hasEffect<MemoryEffects::Read>(op) ||
        isa<bufferization::ToTensorOp>(op))
      return;
    for (Value read : memrefsOf(op))
      for (Value written : changing)
        if (overlapOf(read, written) != Overlap::None)
          lost = op;
  });
  if (!lost)
    return llvm::Error::success();
  return refuse("{0} reads a buffer that also stands for a tensor and is "
                "written, and would no longer",
                describe(lost));
}

/// To upstream, a copy of a tensor is that tensor, though its buffer may
/// change.
static llvm::Error checkReadsOfCopies(Operation *function) {
  SmallVector<Value> stored;
  Operation *reader = nullptr;
  function->walk([&](Operation *op) {
    const SourceOp *origin = originOf(op);
    if (origin && origin->op->getName() == op->getName() &&
        origin->op->getNumOperands() == op->getNumOperands())
      for (const BufferUse &use : bufferUsesOf(op))
        if (!isBackedByBuffer(
                origin->op->getOperand(use.operand->getOperandNumber())) &&
            llvm::any_of(stored, [&](Value memref) {
              return overlapOf(memref, use.memref) != Overlap::None;
            }))
          reader = origin->op;
    llvm::append_range(stored, memrefsStoredBy(op));
  });
  if (!reader)
    return llvm::Error::success();
  return refuse("{0} reads a copy of a buffer, and would read the buffer after "
                "a store to it",
                describe(reader));
}

llvm::Error checkInlinedWrites(Operation *root, Operation *original) {
  DenseSet<const SourceOp *> calls;
  root->walk([&](CallOpInterface call) {
    if (auto sources = sourcesOf(call.getLoc()); !sources.empty())
      calls.insert(sources.front());
  });
  SymbolTableCollection tables;
  Operation *writer = nullptr;
  original->walk([&](CallOpInterface call) {
    Operation *callee = call.resolveCallableInTable(&tables);
    if (callee && !calls.contains(originOf(call)) && writesInPlace(callee))
      writer = callee;
  });
  if (!writer)
    return llvm::Error::success();
  return refuse("this would inline or drop a call of @{0}, which computes in "
                "place in a writable buffer",
                SymbolTable::getSymbolName(writer).getValue());
}

llvm::Error checkBufferUses(Operation *function, Operation *original) {
  if (llvm::Error error = checkInPlaceWrites(function, original))
    return error;
  if (llvm::Error error = checkNewWrites(function))
    return error;
  if (llvm::Error error = checkCopies(function))
    return error;
  if (llvm::Error error = checkReadsOfCopies(function))
    return error;
  if (llvm::Error error = checkLoads(function, original))
    return error;
  return checkReadsAfterStores(function, original);
}

} // namespace mlir::assist
