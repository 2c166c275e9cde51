#include "transforms/actions/vector/Neighbours.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "transforms/legality/Accesses.h"
#include "transforms/legality/Aliasing.h"
#include "transforms/legality/Effects.h"
#include "transforms/legality/InPlace.h"
#include "transforms/legality/Tileability.h"

namespace mlir::assist {

/// Whether `user` inserts into the place from which `init` was sliced.
static bool writesBack(Operation *user, Value init) {
  auto insert = dyn_cast<tensor::InsertSliceOp>(user);
  auto slice = init.getDefiningOp<tensor::ExtractSliceOp>();
  return insert && slice && slice.getSource() == insert.getDest() &&
         slice.isSameAs(insert, isEqualConstantIntOrValue);
}

/// Whether the result for `init` may be written straight to where `insert`
/// puts it.
static bool canWriteThrough(OpOperand &init, tensor::InsertSliceOp insert) {
  // An insert of the whole folds to its source, and then writes nothing.
  if (insert.getSourceType() == insert.getType() && writesInPlace(insert))
    return false;
  return !bufferWrittenThrough(init) || writesBack(insert, init.get());
}

SmallVector<Operation *> foldableUsers(DestinationStyleOpInterface op) {
  llvm::SetVector<Operation *> users;
  for (OpResult result : op->getResults()) {
    for (Operation *user : result.getUsers()) {
      auto insert = dyn_cast<tensor::InsertSliceOp>(user);
      if (insert && insert.getSource() == result &&
          canWriteThrough(*op.getTiedOpOperand(result), insert)) {
        users.insert(insert);
        for (Operation *reader : insert->getUsers())
          if (isa<vector::TransferReadOp>(reader) &&
              wrapperOf(reader) != reader)
            users.insert(wrapperOf(reader));
      }
      // A read in a vector.mask would fold to the written vector, mask or not,
      // here or in the stock passes. Listing the mask makes it an operand.
      if (isa<vector::TransferReadOp>(user))
        users.insert(wrapperOf(user));
    }
  }
  return users.takeVector();
}

/// Upstream folds a write of such a vector to the tensor that was read.
static bool isMaskedReadOfWhole(Operation *op) {
  auto mask = dyn_cast_if_present<vector::MaskOp>(op);
  auto read = dyn_cast_if_present<vector::TransferReadOp>(
      mask ? mask.getMaskableOp() : op);
  return read && (mask || read.getMask()) && read.hasPureTensorSemantics() &&
         read.getShapedType().getShape() == read.getVectorType().getShape();
}

/// Refuses the transfers that upstream's folds would get wrong once vector code
/// stands beside them, here or in the stock passes.
static llvm::Error proveFoldsRight(DestinationStyleOpInterface op) {
  auto dropsMask = [](Operation *read) {
    return refuse("MLIR would drop the mask of {0} beside vector code",
                  describe(read));
  };
  for (Operation *user : foldableUsers(op))
    if (isMaskedReadOfWhole(user) &&
        llvm::any_of(user->getUsers(), llvm::IsaPred<vector::TransferWriteOp>))
      return dropsMask(user);
  SmallVector<Value> sources(op->getOperands());
  op->walk(
      [&](tensor::ExtractOp read) { sources.push_back(read.getTensor()); });
  for (Value operand : sources) {
    auto write =
        underlyingBuffer(operand).getDefiningOp<vector::TransferWriteOp>();
    while (write) {
      if (Operation *read = write.getVector().getDefiningOp();
          isMaskedReadOfWhole(read))
        return dropsMask(read);
      auto earlier = write.getBase().getDefiningOp<vector::TransferWriteOp>();
      if (earlier && !write.getPermutationMap().isMinorIdentity())
        return refuse("MLIR would let vector code read past {0}, whose "
                      "permutation map it overlooks",
                      describe(write));
      write = earlier;
    }
  }
  return llvm::Error::success();
}

/// `written` is computed in place, and `reader` may get it from a register.
static llvm::Error proveMayForward(Value written, Operation *reader) {
  Operation *writer = written.getDefiningOp();
  Operation *last = writer->getBlock()->findAncestorOpInBlock(*reader);
  for (Operation *passed = writer; passed != last;) {
    passed = passed->getNextNode();
    if (!passed || (passed != reader && mayWrite(passed)))
      return refuse("{0} is in a buffer that may change before {1} reads it, "
                    "but vector code would keep the old elements",
                    describe(written), describe(reader));
  }
  auto keepsAlive = [&](OpOperand &use) {
    Operation *user = use.getOwner();
    return bufferWrittenThrough(use) ||
           (user != reader &&
            !isa<vector::TransferReadOp, tensor::ExtractSliceOp, tensor::CastOp,
                 tensor::DimOp>(user));
  };
  if (llvm::any_of(written.getUses(), keepsAlive))
    return llvm::Error::success();
  return refuse("{0} is computed in place and only read, so MLIR would drop "
                "the write to its buffer from vector code",
                describe(written));
}

llvm::Error proveForwardingHarmless(DestinationStyleOpInterface op) {
  auto linalgOp = dyn_cast<linalg::LinalgOp>(*op);
  for (OpOperand &operand : op->getOpOperands()) {
    Value source = underlyingBuffer(operand.get());
    Operation *writer = source.getDefiningOp();
    if (isa_and_present<vector::TransferWriteOp, tensor::InsertOp>(writer) &&
        writesInPlace(writer) &&
        (linalgOp ? bodyReads(linalgOp, operand) : op.isDpsInput(&operand)))
      if (llvm::Error error = proveMayForward(source, op))
        return error;
  }
  for (OpResult result : op->getResults()) {
    if (!bufferWrittenThrough(*op.getTiedOpOperand(result)))
      continue;
    for (Operation *user : result.getUsers())
      if (isa<vector::TransferReadOp>(user))
        if (llvm::Error error = proveMayForward(result, wrapperOf(user)))
          return error;
  }
  return proveFoldsRight(op);
}

llvm::Error proveNoNewWriteInPlace(DestinationStyleOpInterface op) {
  auto linalgOp = dyn_cast<linalg::LinalgOp>(*op);
  for (OpOperand &init : op.getDpsInitsMutable()) {
    Value buffer = bufferWrittenThrough(init);
    if (!buffer || llvm::any_of(op.getTiedOpResult(&init).getUsers(),
                                [&](Operation *user) {
                                  return writesBack(user, init.get());
                                }))
      continue;
    for (OpOperand &other : op->getOpOperands()) {
      bool isElementwise =
          linalgOp && other.get() == init.get() && op.isDpsInput(&other) &&
          linalgOp.getNumReductionLoops() == 0 &&
          linalgOp.getMatchingIndexingMap(&other).isIdentity() &&
          linalgOp.getMatchingIndexingMap(&init).isIdentity();
      if (&other != &init && !isElementwise &&
          derivesFrom(other.get(), underlyingBuffer(init.get())))
        return refuse("{0} also has {1} as an operand, so it works on a copy "
                      "of the buffer {2}, which vector code would overwrite",
                      describe(op), describe(other.get()), describe(buffer));
    }
  }
  return llvm::Error::success();
}

void keepingWritesInPlace(Rewriter &rewriter, ArrayRef<Operation *> ops,
                          function_ref<void()> fold) {
  SmallVector<Operation *> users;
  for (Operation *op : ops) {
    if (wrapperOf(op) != op || !writesInPlace(op))
      continue;
    rewriter.setInsertionPointAfter(op);
    users.push_back(UnrealizedConversionCastOp::create(
        rewriter, rewriter.getUnknownLoc(), TypeRange(), op->getResults()));
  }
  fold();
  for (Operation *user : users)
    rewriter.eraseOp(user);
}

} // namespace mlir::assist
