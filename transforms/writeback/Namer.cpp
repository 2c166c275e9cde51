#include "transforms/writeback/Namer.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "transforms/reading/Origin.h"
#include "transforms/writeback/ConstantNames.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::assist {

Namer::Namer(const Correspondence &matches)
    : matches(matches), namesAround(matches.unit().namesAround()) {
  for (Operation *op : matches.ops())
    if (!matches.of(op).intact)
      changed.push_back(op);
  for (auto [was, now] : matches.replacements())
    if (Operation *op = was.getDefiningOp(); op && op->getNumRegions() > 0 &&
                                             originOf(op) &&
                                             !matches.survivorOf(*originOf(op)))
      succeededOps[now].push_back(op);
  names.reserve(changed.size());
  bindings.reserve(changed.size());
  keepOwnNames(/*inPlace=*/true);
  keepOwnNames(/*inPlace=*/false);
  passOnFreeNames();
  nameAll(suggestedName, Spacing::Apart);
  nameAll([&](Value value) { return originalName(value); }, Spacing::Legal);
}

Value Namer::originalOf(Value value) const {
  if (auto argument = dyn_cast<BlockArgument>(value)) {
    const SourceArgument *origin = matches.originOf(argument);
    return origin ? Value(origin->argument) : Value();
  }
  auto result = cast<OpResult>(value);
  const SourceOp *origin = matches.of(result.getOwner()).origin;
  if (!origin || result.getResultNumber() >= origin->results.size())
    return {};
  return origin->op->getResult(result.getResultNumber());
}

ValueName Namer::originalName(Value value) const {
  Value original = originalOf(value);
  return original ? assist::nameOf(original) : ValueName();
}

bool Namer::isIntact(Value original) const {
  Operation *op = original.getDefiningOp();
  const SourceOp *owner =
      originOf(op ? op : original.getParentBlock()->getParentOp());
  return owner && matches.intactMatchOf(*owner);
}

bool Namer::isKept(Value original) const {
  return keptOriginals.contains(original) || isIntact(original);
}

bool Namer::misleads(StringRef base, Value value) const {
  return isMisleading(matches.unit(), base, value, originalOf(value));
}

/// Whether `value` is what it was, and not only of the same origin.
bool Namer::keepsOwnName(Value value) const {
  Value original = originalOf(value);
  if (!original || isKept(original) ||
      misleads(assist::nameOf(original).base, value))
    return false;
  if (ValueName suggested = suggestedName(value);
      suggested && suggested != assist::nameOf(original))
    return false;
  Operation *op = value.getDefiningOp();
  if (!op)
    return true;
  if (op->getNumResults() != original.getDefiningOp()->getNumResults() ||
      value.getType() != original.getType())
    return false;
  if (matches.of(op).inPlace || suggestedName(value))
    return true;
  // Lifted out of a loop, it may now stand for that loop's result.
  return llvm::none_of(succeededOps.lookup(value), [&](Operation *gone) {
    return gone->isProperAncestor(original.getDefiningOp());
  });
}

void Namer::keepOwnNames(bool inPlace) {
  auto ownName = [&](Value value) {
    if (!keepsOwnName(value))
      return ValueName();
    keptOriginals.insert(originalOf(value));
    return originalName(value);
  };
  for (Operation *op : changed) {
    const Correspondence::Match &match = matches.of(op);
    if (!(match.survivor || isMarkedAsHeir(op)) || match.inPlace != inPlace)
      continue;
    for (Region &region : op->getRegions())
      for (Block &block : region)
        grant(block.getArguments(), ownName, Spacing::Legal);
    grant(op->getResults(), ownName, Spacing::Legal);
  }
}

/// Whether the name is one that MLIR's printer gives to block arguments.
static bool isGenerated(ValueName name) {
  return llvm::is_contained({"", "arg", "in", "out"},
                            name.base.rtrim("0123456789_"));
}

void Namer::passOnFreeNames() {
  DenseMap<Value, ValueName> inherited;
  for (auto [was, now] : matches.replacements()) {
    // What an inlined function was given has a name in the caller's terms.
    if (isa<BlockArgument>(was) && now.getDefiningOp() &&
        isa<FunctionOpInterface>(was.getParentBlock()->getParentOp()) &&
        isa<CallSiteLoc>(now.getLoc()))
      continue;
    // `%c10` must not come to mean 8.
    bool otherConstant =
        matchPattern(was, m_Constant()) && originalOf(now) != was;
    // Nor should a constant be called `%in`.
    bool placeholder = isa<BlockArgument>(was) &&
                       matchPattern(now, m_Constant()) &&
                       isGenerated(assist::nameOf(was));
    if (!otherConstant && !placeholder && !isKept(was) && !names.contains(now))
      inherited.try_emplace(now, assist::nameOf(was));
  }
  // Members of a group that nothing uses follow the others.
  for (auto [was, now] : matches.replacements()) {
    ValueName name = inherited.lookup(now);
    auto result = dyn_cast<OpResult>(now);
    auto original = dyn_cast<OpResult>(was);
    if (name.groupSize < 2 || !result || !original ||
        name != assist::nameOf(was) || result.getResultNumber() < name.index)
      continue;
    unsigned first = result.getResultNumber() - name.index;
    if (first + name.groupSize > result.getOwner()->getNumResults())
      continue;
    for (unsigned i = 0; i < name.groupSize; ++i)
      if (original.getOwner()
              ->getResult(original.getResultNumber() - name.index + i)
              .use_empty())
        inherited.try_emplace(result.getOwner()->getResult(first + i),
                              ValueName{name.base, i, name.groupSize});
  }
  if (!inherited.empty())
    nameAll([&](Value value) { return inherited.lookup(value); },
            Spacing::Legal);
}

void Namer::nameAll(Wish wish, Spacing spacing) {
  for (Operation *op : changed) {
    for (Region &region : op->getRegions())
      for (Block &block : region)
        if (block.empty() || matches.knows(&block.front()))
          grant(block.getArguments(), wish, spacing);
    grant(op->getResults(), wish, spacing);
  }
}

void Namer::grant(ValueRange values, Wish wish, Spacing spacing) {
  SmallVector<ValueName, 4> wishes;
  for (Value value : values)
    wishes.push_back(names.contains(value) ? ValueName() : wish(value));
  for (unsigned i = 0; i < values.size(); ++i) {
    ValueName name = wishes[i];
    if (!name || (name.groupSize == 1 && misleads(name.base, values[i])))
      continue;
    bool whole = i + name.groupSize <= values.size() &&
                 (name.groupSize == 1 || isa<OpResult>(values[i]));
    for (unsigned member = 0; whole && member < name.groupSize; ++member)
      whole =
          wishes[i + member] == ValueName{name.base, member, name.groupSize};
    if (whole) {
      claim(values.slice(i, name.groupSize), name.base, spacing);
      i += name.groupSize - 1;
    } else if (name.isNumbered()) {
      bind(values.slice(i, 1), freshVariant(name.base, values[i]));
    } else {
      claim(values.slice(i, 1),
            strings.save(name.base + "_" + Twine(name.index)), Spacing::Apart);
    }
  }
}

/// Ops are at even positions. Arguments come just before a block's first op,
/// and results just after their op, whose regions they cannot be used in.
unsigned Namer::positionOf(Value value) const {
  if (Operation *op = value.getDefiningOp())
    return 2 * matches.of(op).order + 1;
  Block *block = value.getParentBlock();
  return block->empty()
             ? 0
             : std::max(2 * matches.of(&block->front()).order, 1u) - 1;
}

/// Notes that `base` is defined within `op`.
void Namer::noteNested(StringRef base, Operation *op) {
  for (; matches.of(op).order > 0 || !matches.knows(op);
       op = op->getParentOp()) {
    std::optional<unsigned> &at =
        bindings[{base, op->getParentRegion()}].nestedAt;
    at = std::max(at.value_or(0), 2 * matches.of(op).order);
  }
}

// Done on demand, since few of a large function's names ever matter.
void Namer::bindIntact(StringRef base) {
  auto [entry, isFirst] = boundIntact.insert(base);
  if (!isFirst)
    return;
  base = entry->getKey();
  for (const SourceOp *definer : matches.unit().definersOf(base)) {
    const Correspondence::Match *match = matches.intactMatchOf(*definer);
    if (!match)
      continue;
    Operation *op = matches.ops()[match->order];
    if (match->origin != definer) {
      noteNested(base, op);
      continue;
    }
    definer->forEachDefinition([&](Value original, ValueName name) {
      if (name.base != base || name.index > 0)
        return;
      auto argument = dyn_cast<BlockArgument>(original);
      if (!argument)
        bind(op->getResults().slice(cast<OpResult>(original).getResultNumber(),
                                    name.groupSize),
             base);
      else if (match->frozen)
        noteNested(base, op);
      else
        bind(matches.copyOf(argument), base);
    });
  }
}

bool Namer::clashes(StringRef base, Value value, Spacing spacing) {
  if (namesAround.contains(base))
    return true;
  bindIntact(base);
  Region *region = value.getParentRegion();
  Binding here = bindings.lookup({base, region});
  if (here.definedAt || (here.nestedAt && (spacing == Spacing::Apart ||
                                           *here.nestedAt > positionOf(value))))
    return true;
  for (Operation *op = region->getParentOp(); op->getBlock();
       op = op->getParentOp()) {
    Binding outer = bindings.lookup({base, op->getParentRegion()});
    if (outer.definedAt && (spacing == Spacing::Apart ||
                            *outer.definedAt < 2 * matches.of(op).order))
      return true;
  }
  return false;
}

void Namer::bind(ValueRange group, StringRef base) {
  for (auto [index, value] : llvm::enumerate(group))
    names[value] = {base, unsigned(index), unsigned(group.size())};
  Region *region = group.front().getParentRegion();
  bindings[{base, region}].definedAt = positionOf(group.front());
  noteNested(base, region->getParentOp());
}

/// `%stem_1` up to this are all defined in the regions around `region`. Each of
/// many loops would otherwise try them all again.
unsigned Namer::suffixesTakenAround(StringRef stem, Region *region) {
  Region *outer = region->getParentRegion();
  if (!outer)
    return 0;
  unsigned taken = std::max(takenSuffixes.lookup({stem, outer}),
                            suffixesTakenAround(stem, outer));
  for (;; ++taken) {
    std::string next = (stem + "_" + Twine(taken + 1)).str();
    bindIntact(next);
    if (!bindings.lookup({next, outer}).definedAt)
      return takenSuffixes[{stem, outer}] = taken;
  }
}

/// What MLIR's printer would call the value, or else its op's short name.
static std::string defaultName(Value value) {
  std::string name;
  auto take = [&](Value named, StringRef suggestion) {
    if (named == value)
      name = suggestion.str();
  };
  if (Operation *op = value.getDefiningOp()) {
    if (auto namer = dyn_cast<OpAsmOpInterface>(op))
      namer.getAsmResultNames(take);
    if (name.empty())
      name = op->getName().getStringRef().rsplit('.').second.str();
  } else if (auto namer = dyn_cast<OpAsmOpInterface>(
                 value.getParentBlock()->getParentOp())) {
    namer.getAsmBlockArgumentNames(*value.getParentRegion(), take);
  }
  std::ranges::replace_if(
      name, [](char c) { return !llvm::isAlnum(c) && c != '-'; }, '_');
  return name.empty() || llvm::isDigit(name.front()) ? "arg" + name : name;
}

StringRef Namer::freshVariant(StringRef base, Value value) {
  if (ValueName{base}.isNumbered()) {
    if (nextNumber == 0) {
      for (const SourceOp &op : matches.unit().ops()) {
        op.forEachDefinition([&](Value, ValueName name) {
          uint64_t number = 0;
          if (!name.base.getAsInteger(10, number))
            nextNumber = std::max(nextNumber, number + 1);
        });
      }
    }
    while (namesAround.contains(std::to_string(nextNumber)))
      ++nextNumber;
    return strings.save(Twine(nextNumber++));
  }
  auto [stem, digits] = base.rsplit('_');
  if (stem.empty() || digits.empty() || !llvm::all_of(digits, llvm::isDigit))
    stem = base;
  // Another number would read as another value.
  else if (endsInItsValue(base, value))
    stem = strings.save(defaultName(value));
  unsigned &suffix = lastSuffix[{stem, value.getParentRegion()}];
  if (suffix == 0)
    suffix = suffixesTakenAround(stem, value.getParentRegion());
  std::string variant;
  do
    variant = (stem + "_" + Twine(++suffix)).str();
  while (clashes(variant, value, Spacing::Apart) ||
         (!matches.unit().definersOf(variant).empty() &&
          misleads(variant, value)));
  return strings.save(variant);
}

/// Whether `value` is computed from the one that is called `base`.
bool Namer::updates(StringRef base, Value value) const {
  Operation *op = value.getDefiningOp();
  return op && llvm::any_of(op->getOperands(), [&](Value operand) {
           return operand.getType() == value.getType() &&
                  names.lookup(operand).base == base;
         });
}

void Namer::claim(ValueRange group, StringRef base, Spacing spacing) {
  Value value = group.front();
  if (!clashes(base, value, spacing))
    return bind(group, base);
  StringRef next = strings.save(base + "_next");
  bind(group, spacing == Spacing::Apart && base.ends_with("_vec") &&
                      updates(base, value) && !clashes(next, value, spacing)
                  ? next
                  : freshVariant(base, value));
}

ValueName Namer::nameOf(Value value) {
  if (auto found = names.find(value); found != names.end())
    return found->second;
  Operation *op = value.getDefiningOp();
  if (matches.of(op ? op : value.getParentBlock()->getParentOp()).intact)
    if (ValueName own = assist::nameOf(value))
      return own;
  SmallVector<std::string> wishes = namesForConstant(matches.unit(), value);
  llvm::erase_if(wishes, [&](StringRef wish) {
    return clashes(wish, value, Spacing::Apart) || misleads(wish, value);
  });
  claim(value, strings.save(wishes.empty() ? defaultName(value) : wishes[0]),
        Spacing::Apart);
  return names[value];
}

bool Namer::definesResults(Operation *op) const {
  if (op->getNumResults() == 0)
    return false;
  const SourceOp *origin = matches.of(op).origin;
  if (!origin || origin->results.empty() || origin->results.front())
    return true;
  return llvm::any_of(op->getUsers(), [&](Operation *user) {
    return !matches.isImplied(user);
  });
}

/// The label that the block's first op stood under, if it was first there too.
static StringRef labelAbove(Block &block) {
  if (block.empty())
    return "";
  for (const SourceOp *first : sourcesOf(block.front().getLoc())) {
    // The new body of an op does not take the label that the op stands under.
    if (!first->parent ||
        llvm::is_contained(sourcesOf(block.getParentOp()->getLoc()), first))
      continue;
    for (const SourceRegion &region : first->parent->regions)
      for (const SourceBlock &written : region.blocks)
        if (!written.ops.empty() && written.ops.front() == first)
          return written.label;
  }
  return "";
}

StringRef Namer::labelOf(Block *block) {
  const SourceBlock *origin = matches.originOf(block);
  if (origin && !origin->label.empty())
    return origin->label;
  if (StringRef label = newLabels.lookup(block); !label.empty())
    return label;
  auto isFree = [&](StringRef label) {
    return llvm::none_of(*block->getParent(), [&](Block &other) {
      const SourceBlock *written = matches.originOf(&other);
      return newLabels.lookup(&other) == label ||
             (written && written->label == label);
    });
  };
  if (StringRef label = labelAbove(*block); !label.empty() && isFree(label))
    return newLabels[block] = label;
  for (unsigned number = 0;; ++number)
    if (std::string label = "^bb" + std::to_string(number); isFree(label))
      return newLabels[block] = strings.save(label);
}

} // namespace mlir::assist
