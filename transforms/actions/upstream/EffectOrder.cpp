// A barrier is an opaque op or a call. The barriers, and the loops that hold
// them, cut the original into numbered stretches:
//
//   load                 0
//   for {
//     load               1
//     acme.op            2
//     store              3
//   }
//   store                4
//
// Each new op has the number of the op that it was made from. Read in order,
// the new ops must follow a path of the original: they pass over no barrier,
// and go back only around a loop. So a loop may be unrolled, peeled or lowered,
// and effects may trade places within a stretch. The text does not show the
// order of iterations, so the loops around a barrier must also keep their nest.

#include "transforms/actions/upstream/EffectOrder.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"
#include "transforms/legality/Aliasing.h"
#include "transforms/reading/OpaqueOps.h"
#include "transforms/reading/Origin.h"
#include "transforms/support/Failure.h"
#include <deque>

namespace mlir::assist {
namespace {

bool isBarrier(Operation *op) {
  return isUnknownOp(op) || isa<CallOpInterface>(op);
}

bool isLoop(Operation *op) {
  return isa<LoopLikeOpInterface, linalg::LinalgOp>(op);
}

bool isSequential(Operation *loop) {
  return isa<scf::ForOp, scf::WhileOp, affine::AffineForOp>(loop);
}

/// Whether the op itself, apart from those in it, may do more than allocate, or
/// free what no barrier can reach.
bool hasOwnEffect(Operation *op) {
  if (auto release = dyn_cast<memref::DeallocOp>(op))
    return !isPrivateTo(release.getMemref(),
                        op->getParentOfType<FunctionOpInterface>());
  if (auto effects = dyn_cast<MemoryEffectOpInterface>(op))
    return !effects.hasNoEffect() &&
           !effects.onlyHasEffect<MemoryEffects::Allocate>();
  return !op->hasTrait<OpTrait::HasRecursiveMemoryEffects>() &&
         !op->hasTrait<OpTrait::IsTerminator>() &&
         !isa<tensor::ParallelInsertSliceOp>(op);
}

bool yieldsTensor(Operation *op) {
  return llvm::any_of(op->getResultTypes(), llvm::IsaPred<TensorType>);
}

/// While the work runs, each op's location holds one of these, which leads to
/// its copy in the original.
struct Tag {
  Operation *copy;
};

SmallVector<Operation *, 2> copiesBehind(Operation *op) {
  SmallVector<Operation *, 2> copies;
  op->getLoc()->walk([&](Location part) {
    if (auto *tag = OpaqueLoc::getUnderlyingLocationOrNull<Tag *>(part))
      copies.push_back(tag->copy);
    return WalkResult::advance();
  });
  return copies;
}

std::optional<int64_t> constantStepOf(Operation *op) {
  auto loop = dyn_cast<LoopLikeOpInterface>(op);
  std::optional<OpFoldResult> step = loop ? loop.getSingleStep() : std::nullopt;
  return step ? getConstantIntValue(*step) : std::nullopt;
}

template <typename Test> Operation *findAround(Operation *op, Test test) {
  do
    op = op->getParentOp();
  while (op && !test(op));
  return op;
}

class OrderCheck {
public:
  OrderCheck(Operation *function, Operation *original,
             const DenseSet<Operation *> &survivors);
  llvm::Error run();

private:
  /// The numbers at the start and the end of an op, within it.
  struct Span {
    bool holds(unsigned number) const {
      return first <= number && number <= last;
    }
    unsigned first, last;
  };

  Operation *sourceOf(Operation *op) const;
  void number(Operation *op);
  llvm::Error follow(Operation *op, Span within);
  llvm::Error stepTo(unsigned target, Operation *op, Operation *edge = nullptr);
  Operation *barrierIn(unsigned begin, unsigned end) const;
  llvm::Error checkNest(Operation *barrier);
  llvm::Error checkErased() const;
  bool isRedundant(Operation *erased) const;

  Operation *function, *original;
  /// The ops of the original from which something was made.
  const DenseSet<Operation *> &survivors;
  /// The surviving barriers of the original, and the ops around them.
  DenseSet<Operation *> fenced;
  DenseMap<Operation *, Span> spans;
  /// For each number, its barrier if it has one, and its innermost loop.
  std::vector<std::pair<Operation *, Operation *>> stretches;

  /// Where the path is, and the op that took it there.
  unsigned position = 0;
  Operation *latest = nullptr, *loopJustLeft = nullptr;
  /// The new loops, each with the barriers of the original seen directly in it.
  DenseSet<std::pair<Operation *, Operation *>> seen;
};

OrderCheck::OrderCheck(Operation *function, Operation *original,
                       const DenseSet<Operation *> &survivors)
    : function(function), original(original), survivors(survivors) {
  original->walk([&](Operation *op) {
    if (op != original && isBarrier(op) && survivors.contains(op))
      while (op != original && fenced.insert(op).second)
        op = op->getParentOp();
  });
}

/// The op of the original that `op` was made from, or null. For an op that was
/// inlined, that is the call.
Operation *OrderCheck::sourceOf(Operation *op) const {
  Operation *first = nullptr;
  for (Operation *copy : copiesBehind(op)) {
    if (!spans.contains(copy))
      continue;
    if (copy->getName() == op->getName())
      return copy;
    first = first ? first : copy;
  }
  return first;
}

void OrderCheck::number(Operation *op) {
  bool cuts = fenced.contains(op) && (isBarrier(op) || isLoop(op));
  Operation *outerLoop = stretches.back().second;
  if (cuts && isBarrier(op))
    stretches.emplace_back(op, outerLoop);
  else if (cuts)
    stretches.emplace_back(nullptr, op);
  unsigned first = stretches.size() - 1;
  if (cuts && isBarrier(op) && op->getNumRegions() > 0)
    stretches.emplace_back(nullptr, outerLoop);
  for (Region &region : op->getRegions())
    for (Operation &nested : region.getOps())
      number(&nested);
  if (cuts && isBarrier(op) && op->getNumRegions() > 0)
    stretches.emplace_back(op, outerLoop);
  spans[op] = {first, unsigned(stretches.size() - 1)};
  if (cuts)
    stretches.emplace_back(nullptr, outerLoop);
}

Operation *OrderCheck::barrierIn(unsigned begin, unsigned end) const {
  for (; begin < end; ++begin)
    if (stretches[begin].first)
      return stretches[begin].first;
  return nullptr;
}

llvm::Error refuseToMove(Operation *op, Operation *barrier) {
  if (!op || isBarrier(op) || !hasOwnEffect(op))
    return refuse("this would change the order of effects around {0}, whose "
                  "own are unknown",
                  describe(barrier));
  return refuse("this would move {0} past {1}, whose effects are unknown",
                describe(op), describe(barrier));
}

/// `edge` is a loop that is being entered. No iteration of it may be half done.
llvm::Error OrderCheck::stepTo(unsigned target, Operation *op,
                               Operation *edge) {
  unsigned from = std::exchange(position, target);
  Operation *previous = std::exchange(latest, op);
  Operation *passed = target >= from ? barrierIn(from + 1, target)
                                     : barrierIn(target, from + 1);
  for (Operation *loop : {edge, std::exchange(loopJustLeft, nullptr)}) {
    // A parallel loop may become a nest.
    if (!loop || passed || (from == target && !isSequential(loop)))
      continue;
    if (Span span = spans.lookup(loop); span.holds(from) && span.holds(target))
      passed = barrierIn(span.first, span.last);
  }
  if (!passed)
    return llvm::Error::success();
  // The next iteration of a loop that holds both.
  for (Operation *loop = stretches[from].second; loop;
       loop = findAround(loop, isLoop)) {
    Span span = spans.lookup(loop);
    if (span.holds(target) && !barrierIn(from + 1, span.last + 1) &&
        !barrierIn(span.first, target))
      return llvm::Error::success();
  }
  return refuseToMove(hasOwnEffect(op) && !isBarrier(op) ? op : previous,
                      passed);
}

llvm::Error OrderCheck::follow(Operation *op, Span within) {
  Operation *source = sourceOf(op);
  bool isFenced = fenced.contains(source);
  // Bufferizing a loop or a branch adds accesses to what was a value.
  bool hasEffects = isBarrier(op) ||
                    (hasOwnEffect(op) &&
                     !(isFenced && !isBarrier(source) && yieldsTensor(source)));
  bool bounds = isFenced &&
                (isBarrier(source) ? hasEffects : isLoop(op) && isLoop(source));
  if (hasEffects && !bounds &&
      (isFenced || source == original || !spans.contains(source)))
    return refuse("this would add {0}, whose place among the unknown effects "
                  "of {1} cannot be checked",
                  writtenName(op), describe(barrierIn(0, stretches.size())));
  Span span = spans.lookup(source);
  Operation *loop = bounds && !isBarrier(source) ? source : nullptr;
  if (hasEffects || bounds) {
    if (!within.holds(span.first))
      return refuseToMove(op, barrierIn(within.first, within.last));
    if (llvm::Error error = stepTo(span.first, op, loop))
      return error;
  }
  if (bounds && isBarrier(op))
    if (llvm::Error error = checkNest(op))
      return error;
  for (Region &region : op->getRegions())
    for (Operation &nested : region.getOps())
      if (llvm::Error error = follow(&nested, bounds ? span : within))
        return error;
  if (!bounds)
    return llvm::Error::success();
  if (llvm::Error error = stepTo(span.last, op))
    return error;
  loopJustLeft = loop;
  return llvm::Error::success();
}

llvm::Error OrderCheck::checkNest(Operation *barrier) {
  Operation *inner = sourceOf(barrier);
  for (Operation *loop = findAround(barrier, isLoop); loop;
       loop = findAround(loop, isLoop)) {
    Operation *source = sourceOf(loop);
    // The iterations of a parallel loop have no order to keep.
    bool keepsOrder =
        source && isLoop(source) &&
        (isSequential(source)
             ? isSequential(loop) && source->isProperAncestor(inner)
             : source->isAncestor(inner));
    // A second copy in a loop that has kept its step is that of an outer
    // iteration, as after unroll-and-jam.
    if (keepsOrder && isBarrier(inner) && findAround(loop, isLoop) &&
        source == findAround(inner, isLoop) &&
        !seen.insert({loop, inner}).second)
      keepsOrder = constantStepOf(loop) != constantStepOf(source);
    if (!keepsOrder)
      return refuse("this may reorder the iterations around {0}, whose "
                    "effects are unknown",
                    describe(barrier));
    inner = source;
  }
  return llvm::Error::success();
}

/// Whether an access could go without a look past a barrier.
bool OrderCheck::isRedundant(Operation *erased) const {
  auto isGone = [&](Operation *op) { return op && !survivors.contains(op); };
  if (isGone(erased->getParentOp()) ||
      (wouldOpBeTriviallyDead(erased) &&
       llvm::all_of(erased->getUsers(), isGone)))
    return true;
  bool writes = hasEffect<MemoryEffects::Write>(erased);
  return llvm::all_of(erased->getOperands(), [&](Value memory) {
    if (!isa<BaseMemRefType>(memory.getType()) ||
        (isGone(memory.getDefiningOp()) &&
         hasEffect<MemoryEffects::Allocate>(memory.getDefiningOp())))
      return true;
    // Another access in its stretch has the value, or overwrites it.
    return llvm::any_of(memory.getUsers(), [&](Operation *other) {
      return other != erased && hasOwnEffect(other) &&
             spans.lookup(other).first == spans.lookup(erased).first &&
             !isGone(other) &&
             (!writes || hasEffect<MemoryEffects::Write>(other));
    });
  });
}

llvm::Error OrderCheck::checkErased() const {
  Operation *lost = nullptr;
  original->walk([&](Operation *op) {
    if (!lost && !survivors.contains(op) && hasOwnEffect(op) &&
        !isRedundant(op))
      lost = op;
  });
  if (!lost)
    return llvm::Error::success();
  return refuse("this would erase {0}, although the effects of {1} are unknown",
                describe(lost), describe(barrierIn(0, stretches.size())));
}

llvm::Error OrderCheck::run() {
  if (fenced.empty())
    return llvm::Error::success();
  stretches.emplace_back(nullptr, nullptr);
  number(original);
  for (Operation &op : function->getRegion(0).getOps())
    if (llvm::Error error = follow(&op, spans[original]))
      return error;
  if (llvm::Error error = stepTo(stretches.size() - 1, function))
    return error;
  return checkErased();
}

/// Copies of the functions that have a barrier, and the tags of their ops.
class Snapshot {
public:
  explicit Snapshot(Operation *module);
  Snapshot(const Snapshot &) = delete;
  ~Snapshot();

  llvm::Error check() const;

private:
  Operation *module;
  std::vector<OwningOpRef<Operation *>> originals;
  std::deque<Tag> tags;
};

Snapshot::Snapshot(Operation *module) : module(module) {
  module->walk<WalkOrder::PreOrder>([&](FunctionOpInterface function) {
    auto findBarrier = [&](Operation *op) {
      return op != function && isBarrier(op) ? WalkResult::interrupt()
                                             : WalkResult::advance();
    };
    if (writtenName(function).starts_with("transform.") ||
        !function->walk(findBarrier).wasInterrupted())
      return WalkResult::skip();
    IRMapping copies;
    originals.emplace_back(function->clone(copies));
    function->walk([&](Operation *op) {
      op->setLoc(OpaqueLoc::get(&tags.emplace_back(Tag{copies.lookup(op)}),
                                op->getLoc()));
    });
    return WalkResult::skip();
  });
}

Snapshot::~Snapshot() {
  if (tags.empty())
    return;
  AttrTypeReplacer untag;
  untag.addReplacement([](OpaqueLoc location) -> Attribute {
    if (OpaqueLoc::getUnderlyingLocationOrNull<Tag *>(location))
      return location.getFallbackLocation();
    return location;
  });
  untag.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/false,
                                     /*replaceLocs=*/true);
}

llvm::Error Snapshot::check() const {
  DenseSet<Operation *> survivors;
  SmallVector<std::pair<Operation *, Operation *>> pairs;
  if (!tags.empty())
    module->walk([&](Operation *op) {
      auto copies = copiesBehind(op);
      survivors.insert_range(copies);
      // A wrapper or a declaration may have the function's location too.
      auto function = dyn_cast<FunctionOpInterface>(op);
      if (function && !copies.empty() && !copies[0]->getBlock() &&
          function.getNameAttr() == SymbolTable::getSymbolName(copies[0]))
        pairs.emplace_back(op, copies[0]);
    });
  for (auto [function, original] : pairs)
    if (llvm::Error error = OrderCheck(function, original, survivors).run())
      return error;
  return llvm::Error::success();
}

} // namespace

llvm::Error keepingEffectOrder(Operation *module,
                               function_ref<llvm::Error()> work) {
  Snapshot before(module);
  if (llvm::Error error = work())
    return error;
  return before.check();
}

} // namespace mlir::assist
