// Unroll and jam.
//
//   scf.for %i step 1 { scf.for %k { B(%i, %k) } }
// becomes
//   scf.for %i step 2 { scf.for %k { B(%i, %k) B(%i + 1, %k) } }
//
// Legal when no iteration of the outer loop needs what the one before it does
// later in the inner loops.

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "transforms/actions/AppendResult.h"
#include "transforms/actions/NoAlias.h"
#include "transforms/actions/loops/LoopSplitting.h"
#include "transforms/legality/LoopOrder.h"
#include "transforms/legality/TripCount.h"

namespace mlir::assist {
namespace {

class Jammer {
public:
  Jammer(Rewriter &rewriter, Loop outer, uint64_t factor)
      : rewriter(rewriter), outer(outer), copies(factor - 1) {}

  void run();

private:
  void jamBlock(Block *block);
  void jamLoop(Operation *loop);
  void copySegment(ArrayRef<Operation *> segment, Operation *end);

  Rewriter &rewriter;
  Loop outer;
  std::vector<IRMapping> copies;
  SmallVector<Thread> threads;
  /// The arguments that all copies share, because they hand the value on.
  DenseSet<Value> shared;
};

void Jammer::run() {
  for (BlockArgument argument : outer.getRegionIterArgs()) {
    Thread thread = Thread::follow(
        argument, [&](Operation *op) { return isJammedIn(op, outer); });
    for (BlockArgument level = thread.argument; level != argument;) {
      shared.insert(level);
      level = cast<BlockArgument>(cast<Loop>(level.getOwner()->getParentOp())
                                      .getInits()[level.getArgNumber() - 1]);
    }
    threads.push_back({thread.argument, nullptr});
  }
  Operation *first = &bodyOf(outer)->front();
  SmallVector<Value> counters;
  for (auto [index, copy] : llvm::enumerate(copies)) {
    rewriter.setInsertionPoint(first);
    copy.map(counterOf(outer),
             counters.emplace_back(advanceCounter(rewriter, outer, index + 1)));
  }
  // The new counters are not to be copied, so they wait outside the block.
  for (Value counter : counters)
    counter.getDefiningOp()->remove();
  jamBlock(bodyOf(outer));
  for (Value counter : llvm::reverse(counters)) {
    bodyOf(outer)->push_front(counter.getDefiningOp());
    inlineAffineOffset(rewriter, counter);
  }
}

void Jammer::copySegment(ArrayRef<Operation *> segment, Operation *end) {
  SmallVector<std::pair<BlockArgument, Value>> handedOn;
  for (Thread thread : threads)
    if (end == thread.argument.getOwner()->getTerminator())
      handedOn.emplace_back(
          thread.argument, end->getOperand(thread.argument.getArgNumber() - 1));
  rewriter.setInsertionPoint(end);
  for (IRMapping &copy : copies) {
    for (auto [argument, yielded] : handedOn)
      copy.map(argument, end->getOperand(argument.getArgNumber() - 1));
    for (Operation *op : segment)
      if (!op->hasTrait<OpTrait::ConstantLike>())
        rewriter.clone(*op, copy);
    for (auto [argument, yielded] : handedOn)
      end->setOperand(argument.getArgNumber() - 1,
                      copy.lookupOrDefault(yielded));
  }
}

void Jammer::jamBlock(Block *block) {
  SmallVector<Operation *> segment;
  for (Operation *op : llvm::to_vector(llvm::make_pointer_range(*block))) {
    bool isJammed = isJammedIn(op, outer);
    if (!isJammed && op != block->getTerminator()) {
      segment.push_back(op);
      continue;
    }
    copySegment(std::exchange(segment, {}), op);
    if (isJammed)
      jamLoop(op);
  }
}

/// Gives each copy its own iter_args in the one loop.
void Jammer::jamLoop(Operation *loop) {
  Block *body = bodyOf(cast<Loop>(loop));
  auto own =
      llvm::filter_to_vector(llvm::seq(loop->getNumResults()), [&](unsigned i) {
        return !shared.contains(body->getArgument(i + 1));
      });
  unsigned next = loop->getNumResults();
  for (IRMapping &copy : copies) {
    for (unsigned i : own) {
      Value init = copy.lookupOrDefault(cast<Loop>(loop).getInits()[i]);
      loop = appendResult(rewriter, loop, init.getType());
      if (auto affineLoop = dyn_cast<affine::AffineForOp>(loop))
        affineLoop.getInitsMutable().append(init);
      else
        cast<scf::ForOp>(loop).getInitArgsMutable().append(init);
      copy.map(body->getArgument(i + 1),
               body->addArgument(init.getType(), rewriter.getUnknownLoc()));
    }
  }
  jamBlock(body);
  Operation *yield = body->getTerminator();
  for (IRMapping &copy : copies) {
    for (unsigned i : own) {
      yield->insertOperands(next, copy.lookupOrDefault(yield->getOperand(i)));
      copy.map(loop->getResult(i), loop->getResult(next));
      suggestName(body->getArgument(next + 1),
                  nameOf(body->getArgument(i + 1)).base);
      suggestName(loop->getResult(next++), nameOf(loop->getResult(i)).base);
    }
  }
}

} // namespace

static bool hasJammedLoop(Operation *op) {
  return llvm::any_of(*bodyOf(cast<Loop>(op)),
                      [&](Operation &child) { return isJammedIn(&child, op); });
}

static llvm::Expected<Plan> plan(Operation *op, const Options &options) {
  auto loop = cast<Loop>(op);
  uint64_t factor = options.integer("factor");
  if (!hasJammedLoop(op))
    return refuse(
        "{0} holds no loop whose bounds are the same in all its iterations",
        describe(op));
  if (llvm::Error error = checkCanCopy(loop, factor))
    return error;
  factor = std::min(factor, staticTripCount(op).value_or(factor));
  if (factor < 2)
    return refuse("{0} runs less than twice", describe(op));
  if (llvm::Error error = checkStep(loop))
    return error;
  auto assumed = proveJammable(loop, factor, options.boolean(kAssumeNoAlias));
  if (!assumed)
    return assumed.takeError();
  return assumingNoAliasIf(
      *assumed,
      {llvm::formatv("Unroll by {0} and jam ({1})", factor, describe(op)),
       [=](Rewriter &rewriter) {
         return unrollWithEpilogue(rewriter, loop, factor, [&] {
           Jammer(rewriter, loop, factor).run();
         });
       }});
}

Action unrollAndJamAction() {
  return {.id = "unroll-and-jam",
          .title = "Unroll and jam",
          .description = "Unrolls the outer loop as `unroll` does, and merges "
                         "the copies of its inner loops, "
                         "as deep as their bounds are fixed.",
          .cursor = "the outer scf.for or affine.for of a nest",
          .refusals = "Two accesses to one element, or the terms of a float "
                      "reduction, would change their "
                      "order. Arguments may alias, unless you assume not.",
          .options = {{.name = "factor",
                       .type = OptionSpec::Integer,
                       .description = "Outer iterations that run together",
                       .fallback = 2,
                       .minimum = 2,
                       .prompt = true},
                      assumeNoAliasOption()},
          .handles = {"main", "epilogue"},
          .worksOn = isCountedLoop,
          .presets =
              [](Operation *op) {
                return presetsWithAndWithoutAssumption(hasJammedLoop(op));
              },
          .plan = plan};
}

} // namespace mlir::assist
