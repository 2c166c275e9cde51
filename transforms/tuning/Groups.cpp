#include "transforms/tuning/Groups.h"
#include "transforms/tuning/Structure.h"

namespace mlir::assist {

using linalg::FillOp;
using linalg::LinalgOp;

SmallVector<Script::Ref> Group::computing() const {
  return llvm::filter_to_vector(
      members, [](Operation *op) { return op && !isa<FillOp>(op); });
}

std::string Group::key() const {
  std::string text;
  llvm::raw_string_ostream os(text);
  for (Operation *op : computing()) {
    llvm::interleaveComma(cast<LinalgOp>(op).getIndexingMapsArray(), os);
    llvm::interleaveComma(op->getOperandTypes(), os);
    for (Operation &nested : *cast<LinalgOp>(op).getBlock())
      if (!nested.hasTrait<OpTrait::ConstantLike>())
        os << nested.getName();
  }
  return text;
}

double Group::work() const {
  double total = 0;
  for (Operation *op : computing()) {
    Structure structure(op);
    total += double(structure.sizeOf(structure.parallel)) *
             double(structure.sizeOf(structure.reductions));
  }
  return total;
}

std::vector<Operation *> computingOpsIn(Operation *scope) {
  std::vector<Operation *> ops;
  scope->walk<WalkOrder::PreOrder>([&](LinalgOp op) {
    if (!isa<FillOp>(op) && op.getNumDpsInits() > 0)
      ops.push_back(op);
    return WalkResult::skip();
  });
  return ops;
}

/// The product whose whole result `op` takes element by element, or null.
static Operation *productBefore(Operation *op) {
  auto consumer = cast<LinalgOp>(op);
  if (!consumer.isAllParallelLoops() ||
      !consumer.getIndexingMapsArray().back().isIdentity())
    return nullptr;
  Operation *latest = nullptr;
  for (OpOperand *input : consumer.getDpsInputOperands()) {
    auto producer = input->get().getDefiningOp<LinalgOp>();
    if (producer && producer->getBlock() == op->getBlock() &&
        producer->getNumResults() == 1 && producer->hasOneUse() &&
        consumer.getMatchingIndexingMap(input).isIdentity() &&
        producer.getIndexingMapsArray().back().isProjectedPermutation() &&
        Structure(producer).isProduct() &&
        (!latest || latest->isBeforeInBlock(producer)))
      latest = producer;
  }
  return latest;
}

static bool standsAlone(Operation *op) {
  Structure structure(op);
  return structure.isProduct() || structure.transposedLoop();
}

/// Adds the ops before `root` that `fits` and that only the members use.
static llvm::SetVector<Operation *> grow(Operation *root,
                                         ArrayRef<Operation *> earlier,
                                         function_ref<bool(Operation *)> fits) {
  llvm::SetVector<Operation *> members;
  members.insert(root);
  auto isMember = [&](Operation *op) { return members.contains(op); };
  for (Operation *op : llvm::reverse(earlier))
    if (op->getBlock() == root->getBlock() &&
        llvm::any_of(op->getUsers(), isMember) &&
        llvm::all_of(op->getUsers(),
                     [&](Operation *user) {
                       return isMember(user) || isa<tensor::DimOp>(user);
                     }) &&
        fits(op))
      members.insert(op);
  return members;
}

static Group withFills(Script &script, llvm::SetVector<Operation *> members) {
  for (size_t i = 0, count = members.size(); i < count; ++i)
    for (Value init : cast<LinalgOp>(members[i]).getDpsInits())
      if (auto fill = init.getDefiningOp<FillOp>();
          fill && fill->getBlock() == members[i]->getBlock())
        members.insert(fill);
  auto ops = members.takeVector();
  llvm::sort(ops,
             [](Operation *a, Operation *b) { return a->isBeforeInBlock(b); });
  return {llvm::map_to_vector(
      ops, [&](Operation *op) { return script.follow(op); })};
}

std::vector<Group> findGroups(Script &script, ArrayRef<Operation *> ops) {
  std::vector<Group> groups;
  DenseSet<Operation *> taken;
  for (size_t index = ops.size(); index-- > 0;) {
    Operation *root = ops[index];
    if (taken.contains(root))
      continue;
    Operation *product = productBefore(root);
    bool isAlone = standsAlone(root);
    llvm::SetVector<Operation *> members =
        grow(root, ops.take_front(index), [&](Operation *op) {
          return product ? op == product
                         : !isAlone && !standsAlone(op) && !productBefore(op);
        });
    taken.insert_range(members);
    groups.push_back(withFills(script, std::move(members)));
  }
  std::ranges::reverse(groups);
  return groups;
}

std::optional<Group> findChainOfProducts(Script &script,
                                         ArrayRef<Operation *> ops) {
  if (llvm::count_if(
          ops, [](Operation *op) { return Structure(op).isProduct(); }) < 2)
    return std::nullopt;
  llvm::SetVector<Operation *> members =
      grow(ops.back(), ops.drop_back(), [](Operation *) { return true; });
  if (members.size() < ops.size())
    return std::nullopt;
  return withFills(script, std::move(members));
}

/// Whether `loop` of the root is one parallel loop of each member.
static bool isCommon(const Group &group, unsigned rootLoop, bool unshared) {
  SmallVector<Script::Ref> members = group.computing();
  DenseMap<Operation *, AffineExpr> loops;
  loops[group.root()] = getAffineDimExpr(rootLoop, group.root()->getContext());
  for (Operation *member : llvm::reverse(members)) {
    AffineExpr loop = loops.lookup(member);
    if (!loop)
      return false;
    auto op = cast<LinalgOp>(member);
    for (OpOperand &operand : op->getOpOperands()) {
      std::optional<unsigned> dim =
          op.getMatchingIndexingMap(&operand).getResultPosition(loop);
      auto producer = operand.get().getDefiningOp<LinalgOp>();
      if (!dim && unshared && Structure(op).isProduct())
        return false;
      if (!producer || !llvm::is_contained(members, producer.getOperation()))
        continue;
      if (!dim)
        return false;
      AffineExpr theirs =
          producer.getIndexingMapMatchingResult(cast<OpResult>(operand.get()))
              .getResult(*dim);
      if (!isa<AffineDimExpr>(theirs) ||
          loops.try_emplace(producer, theirs).first->second != theirs)
        return false;
    }
  }
  return true;
}

SmallVector<unsigned> commonLoops(const Group &group, bool unshared) {
  return llvm::filter_to_vector(
      Structure(group.root()).parallel,
      [&](unsigned loop) { return isCommon(group, loop, unshared); });
}

} // namespace mlir::assist
