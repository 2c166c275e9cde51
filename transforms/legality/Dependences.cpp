#include "transforms/legality/Dependences.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "transforms/reading/Origin.h"
#include "transforms/support/Failure.h"
#include <map>
#include <numeric>

namespace mlir::assist {

using Cases = IndexModel::Cases;
using Exprs = ArrayRef<AffineExpr>;

/// Each takes about a tenth of a millisecond.
constexpr unsigned kMaxQuestions = 20'000;

/// `secondHalf`, if it is a loop of its own.
static Operation *twinOf(Operation *outer, Operation *secondHalf) {
  return secondHalf && !outer->isAncestor(secondHalf) ? secondHalf : nullptr;
}

Dependences::Dependences(Operation *outer, SmallVector<Access> accesses,
                         Overlap trusted, Operation *secondHalf)
    : outer(outer), accesses(std::move(accesses)), trusted(trusted),
      iterations(Iterations::within(outer, twinOf(outer, secondHalf))) {
  formGroups(secondHalf);
}

AffineExpr Dependences::advance(Operation *loop, unsigned dim) const {
  AffineExpr first = iterations.variablesOf(loop)[dim];
  return iterations.primed(first) - first;
}

AffineExpr Dependences::variable(SmallVectorImpl<AffineExpr> &pool,
                                 size_t index) {
  while (pool.size() <= index)
    pool.push_back(iterations.newVariable());
  return pool[index];
}

static int64_t constantTermOf(AffineExpr expr) {
  if (expr.getKind() == AffineExprKind::Add)
    expr = cast<AffineBinaryOpExpr>(expr).getRHS();
  auto constant = dyn_cast<AffineConstantExpr>(expr);
  // Differences of shifts must not overflow.
  return constant && llvm::isInt<48>(constant.getValue()) ? constant.getValue()
                                                          : 0;
}

/// Whether `buffer` is a collapsed view, and the only way to its memory. Its
/// own indices then serve better than those of its source, which need
/// divisions.
static bool isOnlyFlatView(const IndexModel &model, Value buffer,
                           ArrayRef<Access> accesses) {
  return buffer.getDefiningOp<memref::CollapseShapeOp>() &&
         !model.isInScope(buffer) && selfOverlapOf(buffer) == Overlap::None &&
         llvm::all_of(accesses, [&](const Access &other) {
           return other.buffer == buffer ||
                  underlyingBuffer(other.buffer) != underlyingBuffer(buffer);
         });
}

Dependences::Group Dependences::groupOf(const Access &access) {
  IndexModel &model = iterations.model;
  Group group{{}, iterations.runsOf(access.op), {{{}, &access}}};
  if (!access.map)
    return group;
  bool isFlat = access.sizes.size() == 1 && !viewSourceOf(access.buffer);
  if (access.overruns && !isFlat &&
      !iterations.isInBounds(access, access.buffer, access.op))
    return group;

  SmallVector<Cases> indices;
  for (unsigned dim = 0; dim < access.map.getNumResults(); ++dim) {
    if (access.op == outer && isa<linalg::LinalgOp>(outer)) {
      indices.push_back({{access.map.getResult(dim).replaceDims(
                              iterations.variablesOf(outer)),
                          {}}});
      continue;
    }
    Cases &index =
        indices.emplace_back(model.apply(access.map, dim, access.indices));
    OpFoldResult size = access.sizes[dim];
    if (size && isOneInteger(size))
      continue;
    Cases place{{variable(withinBox, dim), {}}};
    group.runs =
        narrowed(group.runs,
                 iterations.between(model.constant(0), place,
                                    size ? model.of(size)
                                         : model.extent(access.buffer, dim)));
    index = model.combine({index, place}, [](Exprs e) { return e[0] + e[1]; });
  }
  if (isOnlyFlatView(model, access.buffer, accesses))
    group.address = {access.buffer.getAsOpaquePointer(), std::move(indices)};
  else
    group.address = addressOf(model, access.buffer, std::move(indices),
                              std::max(trusted, Overlap::UnlessAssumed));
  for (Cases &coordinate : group.address.coordinates) {
    int64_t shift = constantTermOf(coordinate.front().value);
    group.members.front().shifts.push_back(shift);
    for (IndexModel::Case &one : coordinate)
      one.value = one.value - shift;
  }
  return group;
}

void Dependences::formGroups(Operation *secondHalf) {
  // Counts the starts and ends of loops and halves before each op.
  DenseMap<Operation *, uintptr_t> phases;
  uintptr_t phase = 0;
  auto count = [&](Operation *op, const WalkStage &stage) {
    phase += op == secondHalf;
    if (stage.isBeforeAllRegions())
      phases[op] = phase;
    phase += isa<LoopLikeOpInterface>(op);
  };
  outer->walk(count);
  if (Operation *twin = twinOf(outer, secondHalf))
    twin->walk(count);

  std::map<SmallVector<const void *>, size_t> known;
  for (const Access &access : accesses) {
    Group group = groupOf(access);
    SmallVector<const void *> key{
        group.address.frame ? group.address.frame
                            : access.buffer.getAsOpaquePointer(),
        group.address.frame, access.tensor,
        access.op == outer ? &access : nullptr,
        // NOLINTNEXTLINE(performance-no-int-to-ptr): it is only compared.
        reinterpret_cast<void *>(2 * phases[access.op] + access.writes)};
    auto addSet = [&](const Disjunction &set) {
      for (const Conjunction &part : set) {
        for (AffineExpr constraint : part)
          key.push_back(constraint.getAsOpaquePointer());
        key.push_back(nullptr);
      }
      key.push_back(nullptr);
    };
    addSet(group.runs);
    for (const Cases &coordinate : group.address.coordinates)
      addSet(nonNegative(coordinate));
    auto [entry, isNew] = known.try_emplace(std::move(key), groups.size());
    if (isNew)
      groups.push_back(std::move(group));
    else
      groups[entry->second].members.push_back(group.members.front());
  }
  for (Group &group : groups)
    llvm::sort(group.members, [](auto &a, auto &b) {
      return std::tie(a.shifts, a.access) < std::tie(b.shifts, b.access);
    });
}

/// It takes the members' shifts to be any on the least grid that has them all.
bool Dependences::mayMeet(const Group &first, Members firsts,
                          const Group &second, Members seconds,
                          Disjunction runs) {
  ++questions;
  auto shifted = [&](const Group &group, Members members, size_t dim,
                     Conjunction &limits) {
    int64_t least = members.front().shifts[dim], most = least, step = 0;
    for (const Group::Member &member : members) {
      step = std::gcd(step, member.shifts[dim] - least);
      least = std::min(least, member.shifts[dim]);
      most = std::max(most, member.shifts[dim]);
    }
    AffineExpr steps = variable(withinShifts, dim);
    if (step != 0)
      llvm::append_values(limits, steps, (most - least) / step - steps);
    Cases coordinate = group.address.coordinates[dim];
    for (IndexModel::Case &one : coordinate)
      one.value = one.value + steps * step + least;
    return coordinate;
  };
  size_t rank = first.address.coordinates.size();
  if (!first.address.frame || first.address.frame != second.address.frame ||
      rank != second.address.coordinates.size())
    rank = 0;
  Conjunction firstLimits, secondLimits;
  SmallVector<std::pair<Cases, Cases>> pairs;
  for (size_t dim = 0; dim < rank; ++dim) {
    Cases a = shifted(first, firsts, dim, firstLimits),
          b = shifted(second, seconds, dim, secondLimits);
    if (IndexModel::constantDifference(a, iterations.primed(b)).value_or(0) &&
        iterations.model.isExact(a))
      return false;
    pairs.emplace_back(a, iterations.primed(b));
  }
  runs = narrowed(narrowed(runs, both(first.runs, {firstLimits})),
                  iterations.primed(both(second.runs, {secondLimits})));
  for (const auto &[a, b] : pairs)
    runs = whereEqual(iterations, a, b, runs);
  return isSatisfiable(runs);
}

std::optional<Dependences::Conflict>
Dependences::findConflict(const Group &first, Members firsts,
                          const Group &second, Members seconds,
                          const Disjunction &runs) {
  if (questions <= kMaxQuestions &&
      !mayMeet(first, firsts, second, seconds, runs))
    return std::nullopt;
  auto isOnePlace = [](Members members) {
    return members.front().shifts == members.back().shifts;
  };
  if (questions > kMaxQuestions || (isOnePlace(firsts) && isOnePlace(seconds)))
    return Conflict{firsts.front().access, seconds.front().access};
  bool splitsFirsts = !isOnePlace(firsts) &&
                      (isOnePlace(seconds) || firsts.size() >= seconds.size());
  Members whole = splitsFirsts ? firsts : seconds;
  for (Members half :
       {whole.take_front(whole.size() / 2), whole.drop_front(whole.size() / 2)})
    if (auto conflict =
            findConflict(first, splitsFirsts ? half : firsts, second,
                         splitsFirsts ? seconds : half, runs))
      return conflict;
  return std::nullopt;
}

llvm::Expected<bool>
Dependences::proveApart(ArrayRef<Group> firsts, ArrayRef<Group> seconds,
                        Runs runs,
                        function_ref<llvm::Error(Conflict)> explain) {
  std::optional<Conflict> assumed;
  for (const Group &first : firsts) {
    for (const Group &second : seconds) {
      const Access &a = *first.members.front().access,
                   &b = *second.members.front().access;
      if (!a.writes && !b.writes)
        continue;
      Overlap overlap = overlapOf(a, b);
      bool canBeAssumed = overlap <= std::max(trusted, Overlap::UnlessAssumed);
      if (overlap == Overlap::None || (canBeAssumed && assumed))
        continue;
      Disjunction compared = runs(a, b);
      auto conflict =
          findConflict(first, first.members, second, second.members, compared);
      if (questions > kMaxQuestions)
        return refuse("the loop has too many memory accesses to check");
      if (conflict && !canBeAssumed)
        return explain(*conflict);
      if (conflict || (!assumed && first.address.isAssumed &&
                       overlap == Overlap::Visible && !compared.empty()))
        assumed = conflict.value_or(Conflict{&a, &b});
    }
  }
  if (assumed && trusted == Overlap::None &&
      overlapOf(*assumed->first, *assumed->second) == Overlap::Visible)
    return refuse("the strides of {0} may make its elements overlap; set "
                  "assume-no-alias if they never do",
                  describe(underlyingBuffer(assumed->first->buffer)));
  if (assumed && trusted == Overlap::None)
    return refuse(
        "{0} and {1} may overlap; set assume-no-alias if they never do",
        describe(underlyingBuffer(assumed->first->buffer)),
        describe(underlyingBuffer(assumed->second->buffer)));
  return assumed.has_value();
}

llvm::Expected<bool> Dependences::proveNoneReversed(Runs reversed) {
  return proveApart(groups, groups, reversed, [&](Conflict conflict) {
    auto [first, second] = conflict;
    if (first->op == outer && second->op == outer)
      return refuse("{0} may touch the same element through {1} and {2} in "
                    "iterations whose order would change",
                    describe(outer), describe(first->buffer),
                    describe(second->buffer));
    return refuse("{0} and {1} may touch the same element of {2} in "
                  "iterations whose order would change",
                  describe(first->op), describe(second->op),
                  describe(first->buffer));
  });
}

llvm::Expected<bool> Dependences::proveUndisturbed(
    const Access &access, function_ref<bool(const Access &)> ignored,
    function_ref<llvm::Error(const Access &)> explain) {
  std::vector<Group> others;
  for (const Group &group : groups) {
    if (!access.writes && !group.members.front().access->writes)
      continue;
    auto members = llvm::filter_to_vector<1>(
        group.members, [&](auto &member) { return !ignored(*member.access); });
    if (!members.empty())
      others.push_back({group.address, group.runs, std::move(members)});
  }
  return proveApart(
      groupOf(access), others,
      [](const Access &, const Access &) { return Disjunction{{}}; },
      [&](Conflict conflict) {
        if (explain)
          return explain(*conflict.second);
        return refuse("{0} may {1} {2} while the loop runs",
                      describe(conflict.second->op),
                      access.writes ? "see" : "change",
                      describe(access.buffer));
      });
}

} // namespace mlir::assist
