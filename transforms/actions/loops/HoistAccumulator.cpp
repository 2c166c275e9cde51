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
// If the loop may not run, an `if` keeps the read and the write from running.

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "transforms/actions/FirstLegal.h"
#include "transforms/actions/NoAlias.h"
#include "transforms/actions/loops/LoopEditing.h"
#include "transforms/legality/Dependences.h"
#include "transforms/legality/Effects.h"
#include "transforms/legality/InPlace.h"
#include "transforms/legality/TripCount.h"

namespace mlir::assist {
namespace {
struct Accumulator {
  Access read, write;
};
} // namespace

/// The op that `op` masks, or else `op`.
static Operation *unwrapped(Operation *op) {
  auto mask = dyn_cast<vector::MaskOp>(op);
  return mask && mask.getMaskableOp() ? mask.getMaskableOp() : op;
}

/// The iter_arg of which `tensor` is a later state, or null.
static BlockArgument carrierOf(Loop loop, Value tensor) {
  while (Operation *update = tensor.getDefiningOp()) {
    std::optional<Access> access = boxAccessOf(unwrapped(update));
    if (!access || !access->writes || update->getBlock() != bodyOf(loop))
      return nullptr;
    tensor = insertsWhole(update) ? update->getOperand(0) : access->buffer;
  }
  return llvm::is_contained(loop.getRegionIterArgs(), tensor)
             ? cast<BlockArgument>(tensor)
             : nullptr;
}

/// If `op` takes a size of a carried tensor that keeps its shape, the init.
static Value initMeasuredBy(Loop loop, Operation *op) {
  BlockArgument carrier =
      isa<tensor::DimOp>(op) ? carrierOf(loop, op->getOperand(0)) : nullptr;
  return carrier && shapeSource(carrier) != carrier
             ? loop.getInits()[carrier.getArgNumber() - 1]
             : Value();
}

/// Whether `value` can be computed before the loop, as an index or a mask may.
static bool isFixedIn(Loop loop, Value value, unsigned depth = 0) {
  constexpr unsigned kMaxDepth = 6;
  if (loop.isDefinedOutsideOfLoop(value))
    return true;
  Operation *op = value.getDefiningOp();
  return op && depth < kMaxDepth && isSafeToSpeculate(op) &&
         !isa<TensorType>(value.getType()) &&
         llvm::all_of(
             op->getOperands().drop_front(initMeasuredBy(loop, op) ? 1 : 0),
             [&](Value operand) {
               return isFixedIn(loop, operand, depth + 1);
             });
}

/// The same for an operand of an access. A subview may be out of bounds, but an
/// access to a memref moves only if the first iteration is reached.
static bool isFixedPlace(Loop loop, Value operand) {
  auto view = operand.getDefiningOp<memref::SubViewOp>();
  if (!view || view->getBlock() != bodyOf(loop))
    return isFixedIn(loop, operand);
  return llvm::all_of(view->getOperands(),
                      [&](Value value) { return isFixedPlace(loop, value); }) &&
         !mayNotReturn(loop);
}

static void hoistFixed(Rewriter &rewriter, Loop loop, Value value) {
  if (loop.isDefinedOutsideOfLoop(value))
    return;
  Operation *op = value.getDefiningOp();
  if (Value init = initMeasuredBy(loop, op))
    op->setOperand(0, init);
  for (Value operand : op->getOperands())
    hoistFixed(rewriter, loop, operand);
  rewriter.moveOpBefore(op, loop);
}

/// The operands that say which elements the op reads or writes, and how.
static SmallVector<Value> placeOperandsOf(const Access &access) {
  bool isTensor = isa<TensorType>(access.buffer.getType());
  SmallVector<Value> operands(
      access.op->getOperands().drop_front(access.writes + isTensor));
  if (Operation *mask = wrapperOf(access.op); mask != access.op)
    llvm::append_range(operands, mask->getOperands());
  return operands;
}

/// The reads of a fixed place that are written back later in the body.
static std::vector<Accumulator> findAccumulators(Loop loop) {
  SmallVector<Access> reads;
  std::vector<Accumulator> found;
  for (Operation &op : *bodyOf(loop)) {
    std::optional<Access> access = boxAccessOf(unwrapped(&op));
    if (!access || insertsWhole(&op))
      continue;
    bool isTensor = isa<TensorType>(access->buffer.getType());
    if (!llvm::all_of(
            placeOperandsOf(*access),
            [&](Value operand) { return isFixedPlace(loop, operand); }) ||
        (isTensor && !(access->buffer = carrierOf(loop, access->buffer))))
      continue;
    if (!access->writes) {
      reads.push_back(*access);
    } else if (auto *read = llvm::find_if(reads,
                                          [&](auto &r) {
                                            return r.buffer == access->buffer &&
                                                   isRoundTrip(r, *access);
                                          });
               read != reads.end()) {
      found.push_back({*read, *access});
      reads.erase(read);
    }
  }
  return found;
}

/// The values that `use` becomes, if a loop, branch or mask only hands it on.
static SmallVector<Value, 2> handedOnAs(OpOperand &use) {
  Operation *user = use.getOwner(), *parent = user->getParentOp();
  if (isCountedLoop(user)) {
    auto loop = cast<Loop>(user);
    if (BlockArgument argument = loop.getTiedLoopRegionIterArg(&use))
      return {argument, user->getResult(argument.getArgNumber() - 1)};
  }
  if (!user->hasTrait<OpTrait::IsTerminator>())
    return {};
  unsigned index = use.getOperandNumber();
  if (isCountedLoop(parent))
    return {cast<Loop>(parent).getRegionIterArgs()[index],
            parent->getResult(index)};
  if (isa<vector::MaskOp, scf::IfOp, affine::AffineIfOp>(parent))
    return {parent->getResult(index)};
  return {};
}

/// Whether each lane of `value` reaches only the same lane of `write`, by ops
/// that take any value in it.
static bool staysInLanes(Value value, Operation *write) {
  llvm::SetVector<Value> reached;
  reached.insert(value);
  for (size_t i = 0; i < reached.size(); ++i) {
    for (OpOperand &use : reached[i].getUses()) {
      Operation *user = use.getOwner();
      bool accumulates = isa<vector::ContractionOp, vector::OuterProductOp,
                             vector::MultiDimReductionOp>(user) &&
                         use.getOperandNumber() ==
                             (isa<vector::MultiDimReductionOp>(user) ? 1 : 2);
      if (user == value.getParentBlock()->getTerminator())
        return false;
      if (SmallVector<Value, 2> next = handedOnAs(use); !next.empty())
        reached.insert_range(next);
      else if (accumulates || (user->hasTrait<OpTrait::Elementwise>() &&
                               isSafeToSpeculate(user)))
        reached.insert_range(user->getResults());
      else if (user != write)
        return false;
    }
  }
  return true;
}

namespace {
/// Proves that nothing else in a loop sees an accumulator's place. The proofs
/// for one loop share their models.
class Observers {
public:
  Observers(Loop loop, bool assumeNoAlias)
      : loop(loop), trusted(trustedOverlap(assumeNoAlias)) {}

  /// Says whether it assumed that arguments do not alias.
  llvm::Expected<bool> proveNone(const Accumulator &accumulator) {
    auto isOwn = [&](const Access &other) {
      return other.op == accumulator.read.op ||
             other.op == accumulator.write.op;
    };
    if (!isa<TensorType>(accumulator.write.buffer.getType()))
      return proveNoneInMemory(accumulator.write, isOwn);
    auto carrier = cast<BlockArgument>(accumulator.write.buffer);
    if (llvm::Error error =
            proveNoneInTensor(carrier, accumulator.write, isOwn))
      return error;

    SmallVector<Access> inPlace;
    llvm::cantFail(collectMemoryAccesses(accumulator.write.op, inPlace));
    bool assumed = false;
    for (const Access &write : inPlace) {
      auto proof = proveNoneInMemory(write, [&](const Access &other) {
        return other.tensor &&
               (other.op == loop || derivesFrom(other.tensor->get(), carrier));
      });
      if (!proof)
        return proof;
      assumed |= *proof;
    }
    return assumed;
  }

private:
  using Filter = function_ref<bool(const Access &)>;

  llvm::Expected<bool> proveNoneInMemory(const Access &write, Filter isOwn) {
    std::unique_ptr<Dependences> &model = models[Value()];
    SmallVector<Access> accesses;
    if (!model) {
      if (llvm::Error error = collectMemoryAccesses(loop, accesses))
        return error;
      model = std::make_unique<Dependences>(loop, std::move(accesses), trusted);
    }
    return model->proveUndisturbed(write, isOwn);
  }

  llvm::Error proveNoneInTensor(BlockArgument carrier, const Access &write,
                                Filter isOwn) {
    std::unique_ptr<Dependences> &model = models[carrier];
    SmallVector<Access> accesses;
    if (!model) {
      if (failed(
              collectTensorAccesses(carrier,
                                    bodyOf(loop)->getTerminator()->getOpOperand(
                                        carrier.getArgNumber() - 1),
                                    accesses)))
        return refuse("the loop does more with {0} than update parts of it",
                      describe(carrier));
      model = std::make_unique<Dependences>(loop, std::move(accesses), trusted);
    }
    return model->proveUndisturbed(write, isOwn).takeError();
  }

  Loop loop;
  Overlap trusted;
  /// By iter_arg, or null for memory.
  DenseMap<Value, std::unique_ptr<Dependences>> models;
};
} // namespace

/// Lets the updates of `carrier` follow each other directly.
static void dropWholeInserts(Rewriter &rewriter, Loop loop, Value carrier) {
  for (Operation &op : llvm::make_early_inc_range(*bodyOf(loop)))
    if (insertsWhole(&op) && carrierOf(loop, op.getResult(0)) == carrier)
      rewriter.replaceOp(&op, op.getOperand(0));
}

/// One that has left an inner loop already is told apart by the counter.
static void nameAccumulator(Loop loop, Value start, Value argument,
                            Value result) {
  StringRef stem = nameOf(start).base;
  if (ValueName counter = nameOf(counterOf(loop));
      stem.consume_back("_init") && counter && !counter.isNumbered()) {
    suggestName(argument, stem + "_at_" + counter.base);
    suggestName(result, stem + "_after_" + counter.base);
    return;
  }
  suggestName(argument, start, "");
  suggestName(result, start, "final");
  suggestName(start, start, "init");
}

static std::string rewrite(Rewriter &rewriter, Loop loop,
                           const Accumulator &accumulator, bool needsGuard) {
  Operation *read = accumulator.read.op, *write = accumulator.write.op,
            *yield = bodyOf(loop)->getTerminator();
  Value start = wrapperOf(read)->getResult(0), buffer = accumulator.read.buffer;
  std::string summary = describe(start) + " stays in an iter_arg; " +
                        describe(buffer) + " is read and written once" +
                        (needsGuard ? ", if the loop runs" : "");
  if (needsGuard)
    guardWithRunCondition(rewriter, loop);
  bool isTensor = isa<TensorType>(buffer.getType());
  for (const Access &access : {accumulator.read, accumulator.write})
    for (Value operand : placeOperandsOf(access))
      hoistFixed(rewriter, loop, operand);
  if (isTensor)
    dropWholeInserts(rewriter, loop, buffer);
  rewriter.moveOpBefore(wrapperOf(read), loop);

  BlockArgument argument;
  if (isTensor) {
    auto carrier = cast<BlockArgument>(buffer);
    unsigned position = carrier.getArgNumber() - 1;
    Value written = wrapperOf(write)->getResult(0),
          init = loop.getInits()[position], whole = loop->getResult(position);
    rewriter.replaceAllUsesWith(written, write->getOperand(1));
    read->setOperand(0, init);
    write->setOperand(1, init);
    suggestName(written, whole, "");
    rewriter.replaceAllUsesWith(whole, written);
    // If nothing else uses the tensor, the accumulator takes its iter_arg.
    if (carrier.hasOneUse() && yield->getOperand(position) == carrier) {
      argument = carrier;
    } else {
      suggestName(whole, whole, "rest");
      write->setOperand(1, whole);
    }
  }
  if (!argument)
    argument = appendIterArg(rewriter, loop, start, start);
  unsigned index = argument.getArgNumber() - 1;
  Value result = loop->getResult(index);
  argument.setType(start.getType());
  result.setType(start.getType());
  nameAccumulator(loop, start, argument, result);
  rewriter.replaceAllUsesWith(start, argument);
  loop.getInitsMutable()[index].set(start);
  yield->setOperand(index, write->getOperand(0));
  write->setOperand(0, result);
  rewriter.moveOpAfter(wrapperOf(write), loop);

  // The read and the write may now stand beside their opposites.
  SmallVector<Operation *> reads{read};
  llvm::append_range(reads, write->getUsers());
  for (Operation *op : reads)
    if (isa<vector::TransferReadOp>(op))
      rewriter.fold(op);
  rewriter.addHandle("loop", loop);
  return summary;
}

static llvm::Expected<Plan> planOne(Loop loop, const Accumulator &accumulator,
                                    Observers &observers) {
  llvm::Expected<bool> assumed = observers.proveNone(accumulator);
  if (!assumed)
    return assumed.takeError();
  Operation *read = accumulator.read.op, *write = accumulator.write.op;
  Value value = wrapperOf(read)->getResult(0), buffer = accumulator.read.buffer;
  auto transfer = dyn_cast<VectorTransferOpInterface>(read);
  bool isTensor = isa<TensorType>(buffer.getType());
  if (isTensor)
    buffer = loop.getInits()[cast<BlockArgument>(buffer).getArgNumber() - 1];
  auto isInBounds = [&] {
    return Iterations::around(loop).isInBounds(accumulator.read, buffer, loop);
  };
  bool hasIdleLanes =
      transfer && (transfer.getMask() || wrapperOf(read) != read ||
                   transfer.hasOutOfBoundsDim());
  if (hasIdleLanes && !staysInLanes(value, write))
    return refuse("{0} has padded lanes, which the loop would no longer reset",
                  describe(value));
  for (Operation &before :
       llvm::make_range(bodyOf(loop)->begin(), wrapperOf(read)->getIterator()))
    if (mayNotReturn(&before) && !isInBounds())
      return refuse(
          "{0} may be out of bounds, and {1} may keep it from being read",
          describe(value), describe(&before));
  // Even a store of what was there may race, or hit a constant.
  bool needsGuard =
      !surelyRuns(loop) && (!isTensor || writesInPlace(write) || !isInBounds());
  if (needsGuard && staticTripCount(loop))
    return refuse("{0} never runs", describe(loop));
  return assumingNoAliasIf(
      *assumed, {llvm::formatv("Hoist accumulator {0} ({1})", describe(value),
                               describe(loop)),
                 [=](Rewriter &rewriter) {
                   return rewrite(rewriter, loop, accumulator, needsGuard);
                 }});
}

static llvm::Expected<Plan> plan(Operation *op, const Options &options) {
  auto loop = cast<Loop>(op);
  Observers observers(loop, options.boolean(kAssumeNoAlias));
  return firstLegal(
      findAccumulators(loop),
      [&](auto &one) { return planOne(loop, one, observers); },
      describe(op) + " does not read and write back one fixed place");
}

Action hoistAccumulatorAction() {
  return {.id = "hoist-accumulator",
          .title = "Hoist accumulator",
          .description =
              "Keeps a slice, vector or element that every "
              "iteration reads and writes back in an "
              "iter_arg, with one read before the loop and one "
              "write after it. It takes the first "
              "one that it can, masked or not. If the loop may not run, all "
              "three go under an "
              "`if`, unless the place is within a tensor that no buffer backs.",
          .cursor = "an scf.for or affine.for",
          .refusals = "Something else in the loop may see the same elements. "
                      "Arguments may alias, unless you assume not. "
                      "A padded lane reaches another lane, or a divisor.",
          .options = {assumeNoAliasOption()},
          .handles = {"loop"},
          .worksOn = isCountedLoop,
          .presets =
              [](Operation *op) {
                return presetsWithAndWithoutAssumption(
                    !findAccumulators(cast<Loop>(op)).empty());
              },
          .plan = plan,
          .offeredFromWithin = true};
}

} // namespace mlir::assist
