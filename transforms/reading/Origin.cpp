#include "transforms/reading/Origin.h"
#include "mlir/IR/Builders.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "transforms/reading/OpaqueOps.h"

namespace mlir::assist {

Location locationOf(const SourceOp &op) {
  return OpaqueLoc::get<const SourceOp *>(&op, op.op->getContext());
}

Location locationOf(const SourceArgument &argument) {
  return OpaqueLoc::get<const SourceArgument *>(&argument,
                                                argument.argument.getContext());
}

template <typename Source> static const Source *pointee(Location location) {
  return OpaqueLoc::getUnderlyingLocationOrNull<const Source *>(location);
}

/// A recipe can fuse thousands of ops into one, so this stops early.
static const SourceOp *findSource(Location location,
                                  function_ref<bool(const SourceOp *)> test) {
  if (const auto *source = pointee<SourceOp>(location))
    return test(source) ? source : nullptr;
  const SourceOp *found = nullptr;
  location->walk([&](Location part) {
    const auto *source = pointee<SourceOp>(part);
    found = source && test(source) ? source : nullptr;
    return found ? WalkResult::interrupt() : WalkResult::advance();
  });
  return found;
}

SmallVector<const SourceOp *, 2> sourcesOf(Location location) {
  llvm::SmallSetVector<const SourceOp *, 2> sources;
  findSource(location, [&](const SourceOp *source) {
    sources.insert(source);
    return false;
  });
  return sources.takeVector();
}

const SourceOp *originOf(Operation *op) {
  return findSource(op->getLoc(), [&](const SourceOp *source) {
    return source->op->getName() == op->getName();
  });
}

// Hints are a dictionary in a FusedLoc around the origin. Its `for` entry names
// the kind of op that they are meant for, which keeps them from helper ops.

static FusedLoc hintWrapper(Location location) {
  auto fused = dyn_cast<FusedLoc>(location);
  return fused && isa_and_present<DictionaryAttr>(fused.getMetadata())
             ? fused
             : FusedLoc();
}

static Location withoutHints(Location location) {
  FusedLoc wrapper = hintWrapper(location);
  return wrapper ? wrapper.getLocations().front() : location;
}

static NamedAttrList hintsIn(Location location, StringRef owner) {
  if (FusedLoc wrapper = hintWrapper(location)) {
    auto hints = cast<DictionaryAttr>(wrapper.getMetadata());
    if (auto meant = hints.getAs<StringAttr>("for"); meant && meant == owner)
      return hints;
  }
  return {};
}

static Location withHint(Location location, StringRef owner, StringRef key,
                         Attribute value) {
  MLIRContext *context = location.getContext();
  NamedAttrList hints = hintsIn(location, owner);
  hints.set("for", StringAttr::get(context, owner));
  hints.set(key, value);
  return FusedLoc::get(context, {withoutHints(location)},
                       hints.getDictionary(context));
}

/// Builders give new arguments the locations of other values, so the hint for
/// an argument also says what kind of op it is in.
static std::string hintOwner(Value value) {
  if (Operation *op = value.getDefiningOp())
    return op->getName().getStringRef().str();
  Operation *parent = value.getParentBlock()->getParentOp();
  return ("in " + (parent ? parent->getName().getStringRef() : "")).str();
}

static std::string nameKey(Value value) {
  auto result = dyn_cast<OpResult>(value);
  return "name" + std::to_string(result ? result.getResultNumber() : 0);
}

static void setSuggestion(Value value, const Twine &base, unsigned index,
                          unsigned groupSize) {
  // A name that starts with a digit can have nothing else: `%4_next` is none.
  std::string spelled = base.str();
  StringRef rest = StringRef(spelled).ltrim("0123456789");
  if (!rest.empty() && rest.size() < spelled.size())
    spelled = rest.ltrim("0123456789_").empty()
                  ? "value"
                  : rest.ltrim("0123456789_").str();
  Builder builder(value.getContext());
  Attribute hint = builder.getArrayAttr({builder.getStringAttr(spelled),
                                         builder.getI32IntegerAttr(index),
                                         builder.getI32IntegerAttr(groupSize)});
  value.setLoc(
      withHint(value.getLoc(), hintOwner(value), nameKey(value), hint));
}

void suggestName(Value value, const Twine &name) {
  setSuggestion(value, name, 0, 1);
}

void suggestName(Value value, ValueName name) {
  setSuggestion(value, name.base, name.index, name.groupSize);
}

/// A role is said once: the tile of `%a_tile_packed` is `%a_packed_tile`, and
/// that of `%a_tile_1` is `%a_tile` again.
static std::string withRole(StringRef base, StringRef suffix) {
  auto [before, after] = base.split((suffix + "_").str());
  if (suffix.empty() || before.empty() || after.empty())
    return (base + suffix).str();
  after = after.ltrim("0123456789_");
  return (before + (after.empty() ? "" : "_") + after + suffix).str();
}

void suggestName(Value value, Value from, StringRef role, StringRef again) {
  ValueName name = nameOf(from);
  if (!name || (name.isNumbered() && !(role.empty() && name.groupSize == 1))) {
    if (!role.empty())
      suggestName(value, role);
    return;
  }
  std::string suffix = role.empty() ? "" : ("_" + role).str();
  auto result = dyn_cast<OpResult>(value);
  bool mirrorsGroup = result && result.getResultNumber() == name.index &&
                      result.getOwner()->getNumResults() == name.groupSize;
  if (name.groupSize > 1 && !mirrorsGroup)
    return suggestName(value, name.base + "_" + Twine(name.index) + suffix);
  // A slice of a tile is still a tile, but an op that passes its name on to
  // another must not ask for it back.
  bool isSameOp = result && from.getDefiningOp() &&
                  originOf(result.getOwner()) &&
                  originOf(result.getOwner()) == originOf(from.getDefiningOp());
  if (isSameOp && !again.empty() && name.base.ends_with(role))
    suffix = ("_" + again).str();
  else if (!isSameOp && (name.base.ends_with(suffix) || name.base == role))
    suffix.clear();
  setSuggestion(value, withRole(name.base, suffix), name.index, name.groupSize);
}

ValueName suggestedName(Value value) {
  if (!hintWrapper(value.getLoc()))
    return {};
  auto hint = dyn_cast_if_present<ArrayAttr>(
      hintsIn(value.getLoc(), hintOwner(value)).get(nameKey(value)));
  if (!hint)
    return {};
  return {cast<StringAttr>(hint[0]).getValue(),
          unsigned(cast<IntegerAttr>(hint[1]).getInt()),
          unsigned(cast<IntegerAttr>(hint[2]).getInt())};
}

void suggestLoopOrigins(Operation *op, ArrayRef<SmallVector<int64_t>> origins) {
  Builder builder(op->getContext());
  auto lists = llvm::map_to_vector(origins, [&](ArrayRef<int64_t> loops) {
    return Attribute(builder.getDenseI64ArrayAttr(loops));
  });
  op->setLoc(withHint(op->getLoc(), op->getName().getStringRef(), "loops",
                      builder.getArrayAttr(lists)));
}

SmallVector<SmallVector<int64_t>> suggestedLoopOrigins(Operation *op) {
  SmallVector<SmallVector<int64_t>> origins;
  if (auto lists = dyn_cast_if_present<ArrayAttr>(
          hintsIn(op->getLoc(), op->getName().getStringRef()).get("loops")))
    for (auto loops : lists.getAsRange<DenseI64ArrayAttr>())
      origins.emplace_back(loops.asArrayRef());
  return origins;
}

void absorb(Operation *op, Operation *other) {
  MLIRContext *context = op->getContext();
  Location both =
      FusedLoc::get(context, {helperLocation(op), helperLocation(other)});
  FusedLoc wrapper = hintWrapper(op->getLoc());
  op->setLoc(wrapper ? FusedLoc::get(context, {both}, wrapper.getMetadata())
                     : both);
}

void markAsHeir(Operation *op) {
  op->setLoc(withHint(op->getLoc(), op->getName().getStringRef(), "heir",
                      UnitAttr::get(op->getContext())));
}

bool isMarkedAsHeir(Operation *op) {
  return bool(hintsIn(op->getLoc(), op->getName().getStringRef()).get("heir"));
}

Location helperLocation(Operation *op) { return withoutHints(op->getLoc()); }

const SourceArgument *originOf(BlockArgument argument) {
  const auto *source = pointee<SourceArgument>(withoutHints(argument.getLoc()));
  Operation *parent = argument.getOwner()->getParentOp();
  if (!source || !parent ||
      !findSource(parent->getLoc(),
                  [&](const SourceOp *op) { return op == source->owner; }))
    return nullptr;
  return source;
}

ValueName nameOf(Value value) {
  if (ValueName suggested = suggestedName(value))
    return suggested;
  if (auto argument = dyn_cast<BlockArgument>(value)) {
    const SourceArgument *source = originOf(argument);
    return source ? source->name : ValueName();
  }
  auto result = cast<OpResult>(value);
  const SourceOp *source = originOf(result.getOwner());
  if (!source || result.getResultNumber() >= source->results.size())
    return {};
  return source->results[result.getResultNumber()];
}

std::string describe(Value value) {
  if (ValueName name = nameOf(value))
    return name.str();
  if (Operation *op = value.getDefiningOp())
    return ("the result of " + writtenName(op)).str();
  return "a block argument";
}

std::string describe(Operation *op) {
  if (op->getNumResults() > 0)
    if (ValueName name = nameOf(op->getResult(0)))
      return ("%" + name.base).str();
  if (auto loop = dyn_cast<LoopLikeOpInterface>(op))
    if (auto counters = loop.getLoopInductionVars();
        counters && !counters->empty())
      if (ValueName name = nameOf(counters->front()))
        return "loop " + name.str();
  return writtenName(op).str();
}

} // namespace mlir::assist
