#include "transforms/actions/upstream/Lineage.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/CastInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "transforms/reading/Origin.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::assist {

static const SourceOp *mainSourceOf(Operation *op) {
  auto sources = sourcesOf(op->getLoc());
  return sources.empty() ? nullptr : sources.front();
}

SmallVector<Operation *> originalsOf(Operation *function) {
  llvm::SetVector<Operation *> originals;
  function->walk<WalkOrder::PreOrder>([&](Operation *op) {
    const SourceOp *source = mainSourceOf(op);
    while (source && !isa<FunctionOpInterface>(source->op))
      source = source->parent;
    if (source)
      originals.insert(source->op);
  });
  return SmallVector<Operation *>(originals.getArrayRef());
}

static Attribute constantOf(Operation *op) {
  Attribute value;
  return op->getNumResults() == 1 && matchPattern(op, m_Constant(&value))
             ? value
             : nullptr;
}

/// The folder wipes the location of a constant that it moves or merges.
static void restoreConstantLocations(Operation *function) {
  DenseMap<Attribute, Location> constants;
  for (Operation *original : originalsOf(function))
    original->walk([&](Operation *op) {
      if (Attribute value = constantOf(op))
        constants.try_emplace(value, op->getLoc());
    });
  function->walk([&](Operation *op) {
    if (auto known = constants.find(constantOf(op));
        known != constants.end() && isa<UnknownLoc>(op->getLoc()))
      op->setLoc(known->second);
  });
}

/// Whether its text may be left out, and comments with it.
static bool mayBeImplied(Operation *op) {
  return op->hasTrait<OpTrait::IsTerminator>() && op->getNumSuccessors() == 0 &&
         !isa<FunctionOpInterface>(op->getParentOp());
}

/// Of the ops that were `made` of `source`, the one that does what it did: the
/// last whose results other code uses. Null if they only serve other ops.
static Operation *heirOf(const SourceOp &source, ArrayRef<Operation *> made) {
  auto isUsedElsewhere = [&](Operation *op) {
    return llvm::any_of(op->getUsers(), [&](Operation *user) {
      return mainSourceOf(user) != &source;
    });
  };
  if (isa<SymbolOpInterface>(source.op)) {
    const auto *same = llvm::find_if(made, [&](Operation *op) {
      return op->getAttr(SymbolTable::getSymbolAttrName()) ==
             source.op->getAttr(SymbolTable::getSymbolAttrName());
    });
    return same == made.end() ? nullptr : *same;
  }
  Operation *last = nullptr, *used = nullptr;
  for (Operation *op : made) {
    // The rest has been outlined.
    if (last && last->getParentOfType<FunctionOpInterface>() !=
                    op->getParentOfType<FunctionOpInterface>())
      break;
    if (mayBeImplied(op) || (last && last->isAncestor(op)) ||
        (constantOf(op) && constantOf(op) != constantOf(source.op) &&
         (!constantOf(source.op) || made.size() > 2)))
      continue;
    // A cast back to the old type is for the users that were not converted.
    if (isa<UnrealizedConversionCastOp>(op) ||
        (last && isa<CastOpInterface>(op))) {
      if (last && isUsedElsewhere(op) &&
          llvm::is_contained(last->getUsers(), op))
        used = last;
      continue;
    }
    // A loop that has become branches starts at the first.
    if (source.op->getNumRegions() > 0 && op->getNumSuccessors() > 0)
      return op;
    last = op;
    if (isUsedElsewhere(op))
      used = op;
  }
  return used ? used : last;
}

/// The lowering of a loop, say, has results too, but they mean other things.
static bool hasResultsOf(Operation *heir, const SourceOp &source) {
  return heir->getNumResults() == source.results.size() &&
         (source.op->getNumRegions() == 0 ||
          heir->getResultTypes() == source.op->getResultTypes());
}

/// An outlined function, or a constant's global, does not take the op's place.
static bool isSymbolForOp(Operation *op) {
  const SourceOp *source =
      isa<SymbolOpInterface>(op) ? mainSourceOf(op) : nullptr;
  return source && !isa<SymbolOpInterface>(source->op);
}

void traceLineage(Operation *root) {
  root->walk(
      [](FunctionOpInterface function) { restoreConstantLocations(function); });
  DenseSet<const SourceOp *> survivors;
  llvm::MapVector<const SourceOp *, SmallVector<Operation *>> made;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    // A new module is no copy of the one whose location it has borrowed.
    if ((isa<ModuleOp>(op) && survivors.contains(originOf(op))) ||
        isSymbolForOp(op))
      op->setLoc(UnknownLoc::get(op->getContext()));
    if (const SourceOp *origin = originOf(op))
      survivors.insert(origin);
    else if (const SourceOp *source = mainSourceOf(op))
      made[source].push_back(op);
    if (isa<UnrealizedConversionCastOp>(op) && !originOf(op))
      for (Value result : op->getResults())
        suggestName(result, "cast");
  });
  for (const auto &[source, ops] : made) {
    Operation *heir =
        survivors.contains(source) ? nullptr : heirOf(*source, ops);
    if (!heir)
      continue;
    markAsHeir(heir);
    if (hasResultsOf(heir, *source))
      for (auto [result, name] : llvm::zip(heir->getResults(), source->results))
        if (name)
          suggestName(result, name);
  }
}

} // namespace mlir::assist
