#include "transforms/legality/NestForm.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Transforms/RegionUtils.h"
#include "transforms/legality/AffineMaps.h"
#include "transforms/legality/InPlace.h"
#include "transforms/legality/LoopOrder.h"
#include "transforms/legality/TripCount.h"
#include "transforms/reading/Origin.h"
#include "transforms/support/Failure.h"

namespace mlir::assist {

using Loop = LoopLikeOpInterface;
using Cell = NestForm::Cell;

std::optional<int64_t> NestForm::Axis::staticCount() const {
  auto constant = dyn_cast<AffineConstantExpr>(counts.front());
  return constant && counts.size() == 1 ? std::optional(constant.getValue())
                                        : std::nullopt;
}

bool Cell::varies(unsigned axis) const {
  return llvm::any_of(indices, [&](const LinearIndex &index) {
    return index.weights.contains(axis);
  });
}

SmallVector<unsigned> NestForm::flattenedAxes(const LinearIndex &index) const {
  auto order =
      llvm::to_vector_of<unsigned>(llvm::make_first_range(index.weights));
  llvm::sort(order, [&](unsigned a, unsigned b) {
    return std::pair(-index.weights.at(a), a) <
           std::pair(-index.weights.at(b), b);
  });
  for (auto [outer, inner] :
       llvm::zip(order, llvm::drop_begin(order, !order.empty()))) {
    std::optional<int64_t> count = axes[inner].staticCount();
    int64_t weight = index.weights.at(outer), unit = index.weights.at(inner);
    if (!axes[outer].staticCount() || weight % unit != 0 ||
        weight / unit != count)
      return {};
  }
  return order;
}

static bool isScalar(Type type) {
  return type.isIntOrIndexOrFloat() || isa<ComplexType>(type);
}

static bool movesElement(Operation *op) {
  return isa<memref::LoadOp, memref::StoreOp, affine::AffineLoadOp,
             affine::AffineStoreOp, tensor::ExtractOp, tensor::InsertOp>(op);
}

/// The loop or terminator that ends the statement in which `op` stands.
static Operation *endOfStatement(Operation *op) {
  do
    op = op->getNextNode();
  while (op->getNextNode() && !isBoundedLoop(op));
  return op;
}

namespace {
class Reader {
public:
  Reader(Operation *nest, bool assumeNoAlias)
      : nest(nest), assumeNoAlias(assumeNoAlias), indices(nest) {}

  llvm::Expected<NestForm> run();

private:
  llvm::Error traceTensor(BlockArgument argument, Value root);
  llvm::Error addAxes(Operation *loop);
  llvm::Error readLoop(Operation *loop);
  llvm::Error readOp(Operation *op);
  llvm::Error readAccess(Access access);
  std::optional<Cell> cellOf(const Access &access);
  bool isWrittenOnceEach(const Cell &cell) const;
  SmallVector<Value> reloadsOf(Operation *store);
  bool staysInStatement(Value value, const Cell &home,
                        Operation *loop = nullptr);
  std::optional<Cell> homeInStore(OpResult result);
  void startAccumulator(BlockArgument argument, OpResult result, Value init);
  void write(const Cell &cell, Value value);
  void beginStatement() { form.statements.push_back({axes}); }
  unsigned current() const { return form.statements.size() - 1; }
  llvm::Error completeStatement(unsigned number);

  Operation *nest;
  bool assumeNoAlias;
  LinearIndices indices;
  NestForm form;
  /// Those of the loops around the op at hand.
  SmallVector<unsigned> axes;
  /// For each state of a carried tensor, the iter_arg of the outer loop.
  DenseMap<Value, Value> roots;
  /// The statement that gets an element at first hand.
  DenseMap<Value, unsigned> readIn;
  /// The iter_args that an accumulator passes through.
  DenseSet<Value> threaded;
  DenseSet<Operation *> homeStores;
  /// The ops that may go into a body, in the order of the text.
  DenseMap<Operation *, unsigned> positions;
};

/// Proves that the tensor behaves as a buffer would: each state is replaced
/// once, and is not read after that.
llvm::Error Reader::traceTensor(BlockArgument argument, Value root) {
  Block *body = argument.getOwner();
  for (Value state = argument;;) {
    roots[state] = root;
    auto isRead = [](OpOperand &use) {
      return isa<tensor::ExtractOp>(use.getOwner());
    };
    auto others = llvm::make_filter_range(state.getUses(), std::not_fn(isRead));
    OpOperand *next =
        llvm::hasSingleElement(others) ? &*others.begin() : nullptr;
    Operation *user = next ? next->getOwner() : nullptr;
    bool ends = next == &body->getTerminator()->getOpOperand(
                            argument.getArgNumber() - 1);
    if (!user || user->getBlock() != body ||
        !(ends || isCountedLoop(user) || isa<tensor::InsertOp>(user)) ||
        !llvm::all_of(state.getUsers(), [&](Operation *reader) {
          return reader == user ||
                 body->findAncestorOpInBlock(*reader)->isBeforeInBlock(user);
        }))
      return refuse(
          "the nest does more with {0} than update its elements in turn",
          describe(state));
    for (Operation *op : state.getUsers()) {
      if (std::optional<Access> access = boxAccessOf(op)) {
        access->buffer = root;
        form.accesses.push_back(*access);
      }
    }
    if (ends)
      return llvm::Error::success();
    auto inner = dyn_cast<Loop>(user);
    if (inner)
      if (llvm::Error error =
              traceTensor(inner.getTiedLoopRegionIterArg(next), root))
        return error;
    state = user->getResult(
        inner ? inner.getTiedLoopRegionIterArg(next).getArgNumber() - 1 : 0);
  }
}

llvm::Error Reader::addAxes(Operation *op) {
  struct Bound {
    AffineMap map;
    SmallVector<OpFoldResult> operands;
  };
  auto add = [&](unsigned dim, const Bound &lower, const Bound &upper,
                 std::optional<int64_t> step) -> llvm::Error {
    Value counter = op->getRegion(0).getArgument(dim);
    if (step.value_or(0) <= 0 || !llvm::isInt<32>(*step))
      return refuse("the step of {0} is no small, positive constant",
                    describe(counter));
    if (lower.map.getNumResults() > 1)
      return refuse("{0} starts at a maximum", describe(counter));
    SmallVector<AffineExpr> terms;
    for (const Bound *bound : {&lower, &upper}) {
      for (AffineExpr expr : bound->map.getResults()) {
        auto term = indices.of(expr, bound->map, bound->operands);
        if (!term || !term->weights.empty())
          return refuse("the bounds of {0} change within the nest",
                        describe(counter));
        terms.push_back(term->offset);
      }
    }
    NestForm::Axis axis{op, dim, counter, terms.front(), *step, {}};
    for (AffineExpr end : llvm::drop_begin(terms))
      axis.counts.push_back(simplified(end - axis.lower).ceilDiv(*step));
    if (llvm::any_of(axis.counts, [](AffineExpr count) {
          auto constant = dyn_cast<AffineConstantExpr>(count);
          return constant && constant.getValue() <= 0;
        }))
      return refuse("{0} never runs", describe(op));
    axes.push_back(form.axes.size());
    indices.bind(counter, {axis.lower, {{axes.back(), *step}}});
    form.axes.push_back(std::move(axis));
    return llvm::Error::success();
  };

  if (auto loop = dyn_cast<affine::AffineForOp>(op))
    return add(0,
               {loop.getLowerBoundMap(),
                getAsOpFoldResult(loop.getLowerBoundOperands())},
               {loop.getUpperBoundMap(),
                getAsOpFoldResult(loop.getUpperBoundOperands())},
               loop.getStepAsInt());
  if (auto loop = dyn_cast<affine::AffineParallelOp>(op)) {
    for (auto [dim, step] : llvm::enumerate(loop.getSteps()))
      if (llvm::Error error =
              add(dim,
                  {loop.getLowerBoundMap(dim),
                   getAsOpFoldResult(loop.getLowerBoundsOperands())},
                  {loop.getUpperBoundMap(dim),
                   getAsOpFoldResult(loop.getUpperBoundsOperands())},
                  step))
        return error;
    return llvm::Error::success();
  }
  if (auto loop = dyn_cast<scf::ForOp>(op)) {
    Type type = loop.getStep().getType();
    if (loop.getUnsignedCmp() ||
        (type.isInteger() && type.getIntOrFloatBitWidth() > 64))
      return refuse("the counter of {0} may not fit in a signed index",
                    describe(op));
  }
  auto loop = cast<Loop>(op);
  AffineMap same = AffineMap::getMultiDimIdentityMap(1, op->getContext());
  auto lowers = *loop.getLoopLowerBounds(), uppers = *loop.getLoopUpperBounds(),
       steps = *loop.getLoopSteps();
  for (auto [dim, lower, upper, step] : llvm::enumerate(lowers, uppers, steps))
    if (llvm::Error error = add(dim, {same, {lower}}, {same, {upper}},
                                getConstantIntValue(step)))
      return error;
  return llvm::Error::success();
}

std::optional<Cell> Reader::cellOf(const Access &access) {
  Cell cell{roots.lookup_or(access.buffer, access.buffer), {}};
  if (!roots.contains(access.buffer) && !indices.isInvariant(access.buffer))
    return std::nullopt;
  for (AffineExpr expr : access.map.getResults()) {
    auto index = indices.of(expr, access.map, access.indices);
    if (!index || llvm::any_of(llvm::make_second_range(index->weights),
                               [](int64_t weight) { return weight < 0; }))
      return std::nullopt;
    cell.indices.push_back(*index);
  }
  return cell;
}

/// Whether the elements form a slice with a dimension for each axis it has.
bool Reader::isWrittenOnceEach(const Cell &cell) const {
  DenseSet<unsigned> seen;
  return llvm::all_of(cell.indices, [&](const LinearIndex &index) {
    SmallVector<unsigned> flat = form.flattenedAxes(index);
    return flat.size() == index.weights.size() &&
           llvm::all_of(
               flat, [&](unsigned axis) { return seen.insert(axis).second; });
  });
}

/// What the rest of its statement loads from the cell of `store`.
SmallVector<Value> Reader::reloadsOf(Operation *store) {
  std::optional<Cell> cell = cellOf(*boxAccessOf(store));
  SmallVector<Value> reloads;
  for (Operation *op = store, *end = endOfStatement(store); op != end;
       op = op->getNextNode())
    if (movesElement(op))
      if (Access access = *boxAccessOf(op);
          !access.writes && cellOf(access) == cell)
        reloads.push_back(op->getResult(0));
  return reloads;
}

/// Whether all that is computed from `value`, which `home` holds, is used up in
/// its statement, or as an init of `loop` if that ends it. A later statement
/// would compute it again, from a home that has changed by then.
bool Reader::staysInStatement(Value value, const Cell &home, Operation *loop) {
  Operation *end = endOfStatement(value.getDefiningOp());
  llvm::SetVector<Value> reached;
  reached.insert(value);
  for (size_t i = 0; i < reached.size(); ++i) {
    for (Operation *user : reached[i].getUsers()) {
      if (user == loop && loop == end)
        continue;
      user = end->getBlock()->findAncestorOpInBlock(*user);
      if (!user->isBeforeInBlock(end))
        return false;
      if (!movesElement(user) || !boxAccessOf(user)->writes)
        reached.insert_range(user->getResults());
      // A reload is forwarded, unless the store left its cell as it was.
      else if (user->getOperand(0) != value ||
               cellOf(*boxAccessOf(user)) != home)
        reached.insert_range(reloadsOf(user));
    }
  }
  return true;
}

/// A cell that is stored to just after the loop of `result`, if nothing would
/// notice that it holds the partial results until then.
std::optional<Cell> Reader::homeInStore(OpResult result) {
  Operation *loop = result.getOwner();
  if (loop == nest)
    return std::nullopt;
  for (Operation *op = loop->getNextNode(), *end = endOfStatement(loop);
       op != end; op = op->getNextNode()) {
    const Access *store =
        llvm::find_if(form.accesses, [&](const Access &access) {
          return access.op == op && access.writes;
        });
    if (store == form.accesses.end() || !movesElement(op) ||
        homeStores.contains(op) ||
        op->getOperand(0).getType() != result.getType())
      continue;
    std::optional<Cell> cell = cellOf(*store);
    if (!cell ||
        !llvm::all_of(axes,
                      [&](unsigned axis) { return cell->varies(axis); }) ||
        !staysInStatement(result, *cell))
      continue;
    bool assumed = false;
    auto isUnaware = [&](const Access &other) {
      Overlap overlap = overlapOf(*store, other);
      if (other.op == op || overlap == Overlap::None)
        return true;
      if (overlap == Overlap::UnlessAssumed && assumeNoAlias)
        return assumed = true;
      if (other.op->getBlock() != op->getBlock() || !movesElement(other.op) ||
          cellOf(other) != cell)
        return false;
      return op->isBeforeInBlock(other.op) ||
             (other.op->isBeforeInBlock(loop) &&
              (other.writes ||
               staysInStatement(other.op->getResult(0), *cell, loop)));
    };
    if (!llvm::all_of(form.accesses, isUnaware))
      continue;
    form.assumesNoAlias |= assumed;
    homeStores.insert(op);
    return cell;
  }
  return std::nullopt;
}

void Reader::write(const Cell &cell, Value value) {
  value = form.forwarded.lookup_or(value, value);
  auto &outputs = form.statements.back().outputs;
  llvm::erase_if(outputs, [&](auto &output) { return output.first == cell; });
  auto element = form.elements.find(value);
  if (element == form.elements.end() || element->second != cell ||
      readIn.lookup(value) != current())
    outputs.emplace_back(cell, value);
}

void Reader::startAccumulator(BlockArgument argument, OpResult result,
                              Value init) {
  std::optional<Cell> home = homeInStore(result);
  if (!home) {
    home =
        Cell{argument, llvm::map_to_vector(axes, [&](unsigned axis) {
               return LinearIndex{getAffineConstantExpr(0, nest->getContext()),
                                  {{axis, 1}}};
             })};
    form.temporaries.push_back(*home);
  }
  write(*home, init);
  BlockArgument level = Thread::follow(argument, isCountedLoop).argument;
  form.elements[level] = *home;
  form.elements[result] = *home;
  for (; level != argument;
       level = cast<BlockArgument>(cast<Loop>(level.getOwner()->getParentOp())
                                       .getInits()[level.getArgNumber() - 1]))
    threaded.insert(level);
}

llvm::Error Reader::readAccess(Access access) {
  Operation *op = access.op;
  auto type = cast<ShapedType>(access.buffer.getType());
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!isScalar(type.getElementType()) ||
      (tensor ? bool(tensor.getEncoding())
              : !cast<MemRefType>(type).isStrided()))
    return refuse("{0} is no strided array of scalars",
                  describe(access.buffer));
  if (!form.places.empty() && form.onTensors != bool(tensor))
    return refuse("the nest uses both tensors and memrefs");
  form.onTensors = bool(tensor);
  std::optional<Cell> cell = cellOf(access);
  form.places[op] = {current(), current(), cell};
  NestForm::Statement &statement = form.statements.back();
  bool isCarried = roots.contains(access.buffer);
  if (!cell && !access.writes && !isCarried && !isa<affine::AffineLoadOp>(op) &&
      indices.isInvariant(access.buffer))
    return llvm::Error::success();
  if (!cell || (access.writes && !isWrittenOnceEach(*cell)))
    return refuse("the elements of {0} that {1} touches are no ascending slice",
                  describe(access.buffer), describe(op));
  if (access.writes && tensor && !isCarried)
    return refuse("{0} is not carried through the nest", describe(op));
  if (!op->getDiscardableAttrDictionary().empty())
    return refuse("the attributes of {0} would be lost", describe(op));
  statement.accesses.push_back(op);
  if (access.writes) {
    write(*cell, op->getOperand(0));
    return llvm::Error::success();
  }
  Value result = op->getResult(0);
  const auto *stored = llvm::find_if(
      statement.outputs, [&](auto &output) { return output.first == *cell; });
  if (stored != statement.outputs.end()) {
    form.forwarded[result] = stored->second;
  } else {
    form.elements[result] = *cell;
    readIn[result] = current();
  }
  return llvm::Error::success();
}

llvm::Error Reader::readOp(Operation *op) {
  if (isBoundedLoop(op))
    return readLoop(op);
  if (op->getNumResults() > 0 && indices.isInvariant(op->getResult(0))) {
    form.invariants.push_back(op);
    return llvm::Error::success();
  }
  positions.try_emplace(op, positions.size());
  if (movesElement(op))
    return readAccess(*boxAccessOf(op));
  auto visit = [&](Operation *nested) {
    bool fits = isMemoryEffectFree(nested) &&
                !isa<Loop, affine::AffineIfOp, linalg::IndexOp>(nested) &&
                llvm::all_of(nested->getResultTypes(), isScalar) &&
                llvm::none_of(nested->getOperands(), [&](Value operand) {
                  return roots.contains(operand);
                });
    return fits ? WalkResult::advance() : WalkResult::interrupt();
  };
  if (op->walk(visit).wasInterrupted())
    return refuse("{0} is neither a load, a store nor arithmetic on scalars",
                  describe(op));
  return llvm::Error::success();
}

llvm::Error Reader::readLoop(Operation *op) {
  auto forall = dyn_cast<scf::ForallOp>(op);
  if (forall && forall.getMapping())
    return refuse("the mapping of {0} would be lost", describe(op));
  if (!isCountedLoop(op) && op->getNumResults() > 0)
    return refuse("{0} is a parallel loop with results", describe(op));
  Block *body = &op->getRegion(0).front();
  for (OpResult result : op->getResults()) {
    BlockArgument argument = body->getArgument(result.getResultNumber() + 1);
    if (roots.contains(argument) || threaded.contains(argument))
      continue;
    if (!isScalar(argument.getType()))
      return refuse("{0} is neither a scalar nor a tensor that the whole nest "
                    "carries",
                    describe(argument));
    startAccumulator(argument, result,
                     cast<Loop>(op).getInits()[result.getResultNumber()]);
  }

  size_t outerAxes = axes.size();
  if (llvm::Error error = addAxes(op))
    return error;
  beginStatement();
  for (Operation &nested : body->without_terminator())
    if (llvm::Error error = readOp(&nested))
      return error;
  auto carried = body->getArguments().take_back(op->getNumResults());
  for (BlockArgument argument : carried)
    readIn[argument] = current();
  for (auto [argument, yielded] :
       llvm::zip(carried, body->getTerminator()->getOperands()))
    if (form.elements.contains(argument))
      write(form.elements.at(argument), yielded);
  axes.truncate(outerAxes);
  beginStatement();
  for (Value result : op->getResults())
    readIn[result] = current();
  return llvm::Error::success();
}

/// Finds what the outputs are computed from.
llvm::Error Reader::completeStatement(unsigned number) {
  NestForm::Statement &statement = form.statements[number];
  llvm::SetVector<Value> needed;
  needed.insert_range(llvm::make_second_range(statement.outputs));
  llvm::SetVector<Operation *> ops;
  SmallVector<Value> carried;
  for (size_t i = 0; i < needed.size(); ++i) {
    Value value = needed[i];
    Operation *op = value.getDefiningOp();
    if (indices.isInvariant(value))
      continue;
    if (form.elements.contains(value) && !positions.contains(op)) {
      if (!op && readIn.lookup(value) != number)
        return refuse("{0} is needed before an inner loop has ended",
                      describe(value));
      carried.push_back(value);
    } else if (Value stored = form.forwarded.lookup(value)) {
      ops.insert(op);
      needed.insert(stored);
    } else if (op && ops.insert(op)) {
      if (auto place = form.places.find(op); place != form.places.end())
        place->second.lastUse = number;
      if (form.elements.contains(value))
        continue;
      needed.insert_range(op->getOperands());
      getUsedValuesDefinedAbove(op->getRegions(), needed);
    }
  }
  SmallVector<Operation *> sorted = ops.takeVector();
  llvm::sort(sorted, [&](Operation *a, Operation *b) {
    return positions.lookup(a) < positions.lookup(b);
  });
  statement.inputs = std::move(carried);
  for (Operation *op : sorted) {
    if (form.elements.contains(op->getResult(0)))
      statement.inputs.push_back(op->getResult(0));
    else
      statement.body.push_back(op);
  }
  return llvm::Error::success();
}

llvm::Expected<NestForm> Reader::run() {
  if (llvm::Error error = collectMemoryAccesses(nest, form.accesses))
    return error;
  if (usesBuffers(nest))
    return refuse("{0} uses a buffer by way of a tensor, and this could change "
                  "whether it works on a copy",
                  describe(nest));
  if (isCountedLoop(nest))
    for (BlockArgument argument : cast<Loop>(nest).getRegionIterArgs())
      if (isa<RankedTensorType>(argument.getType()))
        if (llvm::Error error = traceTensor(argument, argument))
          return error;
  beginStatement();
  if (llvm::Error error = readLoop(nest))
    return error;
  for (unsigned number = 0; number < form.statements.size(); ++number)
    if (llvm::Error error = completeStatement(number))
      return error;
  if (form.places.empty() || llvm::all_of(form.statements, [](auto &statement) {
        return statement.outputs.empty() || statement.axes.empty();
      }))
    return refuse("{0} computes nothing from or into an array", describe(nest));
  form.symbols = std::move(indices.symbols);
  return std::move(form);
}

} // namespace

llvm::Expected<NestForm> NestForm::read(Operation *nest, bool assumeNoAlias) {
  return Reader(nest, assumeNoAlias).run();
}

} // namespace mlir::assist
