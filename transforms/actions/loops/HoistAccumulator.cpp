// Hoist accumulator.
//
//   scf.for iter_args(%t) { %v = read %t[p]; %w = f(%v); yield write %w, %t[p]
//   }
// becomes
//   %v0 = read %t[p]
//   %w = scf.for iter_args(%v = %v0) { yield f(%v) }
//   write %w, %t[p]
//
// Legal when the place is fixed and nothing else in the loop can see it.
// Upstream's subset hoisting takes only tensors, and no account of empty loops.

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"
#include "transforms/actions/AppendResult.h"
#include "transforms/actions/FirstLegal.h"
#include "transforms/actions/loops/LoopEditing.h"
#include "transforms/legality/Accesses.h"
#include "transforms/legality/TripCount.h"

namespace mlir::assist {
namespace {
struct Accumulator {
  Access read, write;
};
} // namespace

static bool isFixedIn(Loop loop, Value value) {
  return loop.isDefinedOutsideOfLoop(value) ||
         matchPattern(value, m_Constant());
}

/// Whether the two move the same elements in the same layout.
static bool isRoundTrip(const Access &read, const Access &write) {
  if (read.buffer != write.buffer || !read.map || read.map != write.map)
    return false;
  auto load = dyn_cast<VectorTransferOpInterface>(read.op),
       store = dyn_cast<VectorTransferOpInterface>(write.op);
  if (bool(load) != bool(store) ||
      (load && (load.getPermutationMap() != store.getPermutationMap() ||
                load.getMask() != store.getMask())))
    return false;
  return isEqualConstantIntOrValueArray(read.indices, write.indices) &&
         isEqualConstantIntOrValueArray(read.sizes, write.sizes) &&
         read.op->getResult(0).getType() == write.op->getOperand(0).getType();
}

/// The reads of a fixed place that are written back later in the body.
static std::vector<Accumulator> findAccumulators(Loop loop) {
  SmallVector<Access> reads;
  std::vector<Accumulator> found;
  for (Operation &op : *bodyOf(loop)) {
    std::optional<Access> access = boxAccessOf(&op);
    if (!access)
      continue;
    bool isCarried =
        llvm::is_contained(loop.getRegionIterArgs(), access->buffer);
    if (isCarried != isa<TensorType>(access->buffer.getType()) ||
        !llvm::all_of(op.getOperands().drop_front(access->writes),
                      [&](Value operand) {
                        return (isCarried && operand == access->buffer) ||
                               isFixedIn(loop, operand);
                      }))
      continue;
    if (!access->writes)
      reads.push_back(*access);
    else if (auto *read = llvm::find_if(
                 reads, [&](auto &r) { return isRoundTrip(r, *access); });
             read != reads.end())
      found.push_back({*read, *access});
  }
  return found;
}

/// The first for each buffer. A second one would see the first, and be seen by
/// it.
static std::vector<Accumulator> candidatesIn(Loop loop) {
  std::vector<Accumulator> found = findAccumulators(loop);
  DenseSet<Value> buffers;
  llvm::erase_if(found, [&](const Accumulator &one) {
    return !buffers.insert(one.read.buffer).second;
  });
  return found;
}

static llvm::Error proveUnobserved(Loop loop, const Accumulator &accumulator) {
  Value buffer = accumulator.read.buffer;
  auto isOther = [&](Operation *op) {
    return op != accumulator.read.op && op != accumulator.write.op;
  };
  if (auto argument = dyn_cast<BlockArgument>(buffer);
      argument && isa<TensorType>(buffer.getType())) {
    Value written = accumulator.write.op->getResult(0);
    if (llvm::any_of(buffer.getUsers(), isOther) || !written.hasOneUse() ||
        bodyOf(loop)->getTerminator()->getOperand(argument.getArgNumber() -
                                                  1) != written)
      return refuse("the loop does more with {0} than update one part of it",
                    describe(buffer));
    return llvm::Error::success();
  }
  SmallVector<Access> accesses;
  if (llvm::Error error = collectMemoryAccesses(loop, accesses))
    return error;
  for (const Access &other : accesses)
    if (isOther(other.op) && overlapOf(other.buffer, buffer) != Overlap::None)
      return refuse("{0} may see {1} while the loop runs", describe(other.op),
                    describe(buffer));
  return llvm::Error::success();
}

/// Whether each lane of `value` reaches only the same lane of `write`.
static bool staysInLanes(Value value, Operation *write) {
  return llvm::all_of(value.getUses(), [&](OpOperand &use) {
    Operation *user = use.getOwner();
    if (isa<vector::YieldOp>(user) && isa<vector::MaskOp>(user->getParentOp()))
      return staysInLanes(user->getParentOp()->getResult(0), write);
    bool accumulates = isa<vector::ContractionOp, vector::OuterProductOp,
                           vector::MultiDimReductionOp>(user) &&
                       use.getOperandNumber() ==
                           (isa<vector::MultiDimReductionOp>(user) ? 1 : 2);
    return user == write ||
           ((accumulates || user->hasTrait<OpTrait::Elementwise>()) &&
            user->getNumResults() == 1 &&
            staysInLanes(user->getResult(0), write));
  });
}

static bool isSurelyInBounds(const Access &access, Value buffer) {
  using Bounds = ValueBoundsConstraintSet;
  MLIRContext *context = buffer.getContext();
  for (unsigned dim = 0; dim < access.sizes.size(); ++dim) {
    AffineExpr sum =
        getAffineDimExpr(0, context) + getAffineDimExpr(1, context);
    if (!access.map.isIdentity() && !access.map.isConstant())
      return false;
    OpFoldResult first =
        access.map.isIdentity()
            ? access.indices[dim]
            : getAsIndexOpFoldResult(context,
                                     access.map.getConstantResults()[dim]);
    Bounds::Variable end(
        AffineMap::get(2, 0, sum),
        {Bounds::Variable(first), Bounds::Variable(access.sizes[dim])});
    if (!Bounds::compare(first, Bounds::GE,
                         getAsIndexOpFoldResult(context, 0)) ||
        !Bounds::compare(end, Bounds::LE, Bounds::Variable(buffer, dim)))
      return false;
  }
  return true;
}

static std::string rewrite(Rewriter &rewriter, Loop loop,
                           const Accumulator &accumulator) {
  Operation *read = accumulator.read.op, *write = accumulator.write.op,
            *yield = bodyOf(loop)->getTerminator();
  Value start = read->getResult(0), buffer = accumulator.read.buffer;
  std::string summary = describe(start) + " stays in an iter_arg; " +
                        describe(buffer) + " is read and written once";
  for (Operation *op : {read, write})
    for (Value operand : op->getOperands().drop_front(op == write))
      if (operand != buffer && !loop.isDefinedOutsideOfLoop(operand))
        rewriter.moveOpBefore(operand.getDefiningOp(), loop);
  rewriter.moveOpBefore(read, loop);

  BlockArgument argument;
  if (isa<TensorType>(buffer.getType())) {
    argument = cast<BlockArgument>(buffer);
    rewriter.replaceAllUsesWith(buffer,
                                loop.getInits()[argument.getArgNumber() - 1]);
    Value whole = loop->getResult(argument.getArgNumber() - 1);
    suggestName(write->getResult(0), whole, "");
    rewriter.replaceAllUsesWith(whole, write->getResult(0));
  } else {
    loop = cast<Loop>(appendResult(rewriter, loop, start.getType()));
    if (auto affineLoop = dyn_cast<affine::AffineForOp>(*loop))
      affineLoop.getInitsMutable().append(start);
    else
      cast<scf::ForOp>(*loop).getInitArgsMutable().append(start);
    argument =
        bodyOf(loop)->addArgument(start.getType(), rewriter.getUnknownLoc());
    yield->insertOperands(yield->getNumOperands(), start);
  }
  unsigned index = argument.getArgNumber() - 1;
  Value result = loop->getResult(index);
  argument.setType(start.getType());
  result.setType(start.getType());
  suggestName(argument, start, "");
  suggestName(result, start, "final");
  suggestName(start, start, "init");
  rewriter.replaceAllUsesWith(start, argument);
  loop.getInitsMutable()[index].set(start);
  yield->setOperand(index, write->getOperand(0));
  write->setOperand(0, result);
  rewriter.moveOpAfter(write, loop);

  // The read and the write may now stand beside their opposites.
  SmallVector<Operation *> reads{read};
  llvm::append_range(reads, write->getUsers());
  for (Operation *op : reads)
    if (isa<vector::TransferReadOp>(op))
      rewriter.fold(op);
  rewriter.addHandle("loop", loop);
  return summary;
}

static llvm::Expected<Plan> planOne(Loop loop, const Accumulator &accumulator) {
  if (llvm::Error error = proveUnobserved(loop, accumulator))
    return error;
  Value value = accumulator.read.op->getResult(0),
        buffer = accumulator.read.buffer;
  auto transfer = dyn_cast<VectorTransferOpInterface>(accumulator.read.op);
  if (transfer && (transfer.getMask() || transfer.hasOutOfBoundsDim()) &&
      !staysInLanes(value, accumulator.write.op))
    return refuse("{0} has padded lanes, which the loop would no longer reset",
                  describe(value));
  if (auto argument = dyn_cast<BlockArgument>(buffer);
      argument && argument.getOwner() == bodyOf(loop))
    buffer = loop.getInits()[argument.getArgNumber() - 1];
  if (staticTripCount(loop).value_or(0) == 0 &&
      !isSurelyInBounds(accumulator.read, buffer))
    return refuse("the loop may not run, and then {0} may be out of bounds",
                  describe(value));
  return Plan{
      llvm::formatv("Hoist accumulator {0} ({1})", describe(value),
                    describe(loop)),
      [=](Rewriter &rewriter) { return rewrite(rewriter, loop, accumulator); }};
}

Action hoistAccumulatorAction() {
  return {.id = "hoist-accumulator",
          .title = "Hoist accumulator",
          .description = "Keeps a slice, vector or element that every "
                         "iteration reads and writes back in an "
                         "iter_arg, with one read before the loop and one "
                         "write after it. It takes the first "
                         "one that it can.",
          .cursor = "an scf.for or affine.for",
          .refusals =
              "Something else in the loop may see the tensor or memref; memref "
              "arguments may alias. "
              "The loop may not run, and the place may then be out of bounds.",
          .handles = {"loop"},
          .worksOn = isCountedLoop,
          .presets =
              [](Operation *op) {
                return presetIf(!findAccumulators(cast<Loop>(op)).empty());
              },
          .plan =
              [](Operation *op, const Options &) {
                auto loop = cast<Loop>(op);
                return firstLegal(
                    candidatesIn(loop),
                    [&](auto &one) { return planOne(loop, one); },
                    describe(op) +
                        " does not read and write back one fixed place");
              },
          .offeredFromWithin = true};
}

} // namespace mlir::assist
