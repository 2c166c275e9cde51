// Name values.
//
//   %0 = tensor.empty() : tensor<8x8xf32>
//   %1 = linalg.matmul ins(%arg0, %arg1 : ...) outs(%0 : ...)
// becomes
//   %init = tensor.empty() : tensor<8x8xf32>
//   %matmul = linalg.matmul ins(%lhs, %rhs : ...) outs(%init : ...)
//
// A new name differs from all others in its region, around it and within it, so
// it can hide none and be hidden by none.

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "transforms/actions/Action.h"
#include "transforms/actions/tidying/FunctionLike.h"
#include "transforms/actions/tidying/Stems.h"
#include "transforms/actions/tidying/WrittenNames.h"
#include "transforms/syntax/NumberedNames.h"
#include "transforms/writeback/TextMerge.h"

namespace mlir::assist {
namespace {

/// The names of one region.
struct Scope {
  bool isFree(StringRef name) const {
    for (const Scope *scope = this; scope; scope = scope->outer)
      if (scope->names.contains(name))
        return false;
    return !within.contains(name);
  }

  const Scope *outer = nullptr;
  llvm::StringSet<> names = {}, within = {};
  /// The last suffix that each stem got.
  llvm::StringMap<unsigned> suffixes = {};
};

void forEachNamedValue(Region &region, function_ref<void(Value)> visit) {
  auto visitNamed = [&](ValueRange values) {
    for (Value value : values)
      if (ValueName name = nameOf(value); name && name.index == 0)
        visit(value);
  };
  for (Block &block : region) {
    visitNamed(block.getArguments());
    for (Operation &op : block)
      visitNamed(op.getResults());
  }
}

/// %c0_12 is as good as %c0_1.
bool isNamedFor(Value value, StringRef stem) {
  StringRef name = nameOf(value).base;
  return name == stem ||
         (isa<OpResult>(value) && name.rsplit('_').first == stem);
}

/// Spares a menu the naming of a function whose names are all settled.
bool mayNeedNames(const Unit &unit, Operation *function) {
  auto isSettled = [&](Value value) {
    Operation *op = value.getDefiningOp();
    return authorOf(value) == Author::User ||
           (op && isNamedFor(value, stemOf(value)) &&
            trailingLocation(originOf(op)->range.in(unit.text())).empty());
  };
  bool isUnsettled = false;
  function->walk([&](Region *region) {
    forEachNamedValue(*region,
                      [&](Value value) { isUnsettled |= !isSettled(value); });
    return isUnsettled ? WalkResult::interrupt() : WalkResult::advance();
  });
  return isUnsettled;
}

class Naming {
public:
  Naming(const Unit &unit, Operation *function)
      : written(unit, *originOf(function)) {
    Scope outside{.names = unit.namesAround()};
    for (Region *region = function->getParentRegion();
         region && function != unit.root().op;
         region = region->getParentRegion())
      forEachNamedValue(
          *region, [&](Value it) { outside.names.insert(nameOf(it).base); });
    for (Region &region : function->getRegions())
      nameRegion(region, outside);
  }

  std::vector<TextEdit> edits(StringRef document) const;

  /// Only those that change.
  DenseMap<Value, std::string> names;

private:
  void nameRegion(Region &region, const Scope &outer);
  void nameByRole(ArrayRef<Value> values, Scope &scope);
  void nameBySource(Value value, Scope &scope);
  void give(Value value, const std::string &stem, Scope &scope);
  /// Empty if it has none that means something.
  StringRef nameNow(Value value) const;
  std::string nameOfUser(Operation *user) const;

  WrittenNames written;
  /// What the name of a view was made from, so that suffixes do not pile up.
  DenseMap<Value, std::string> roots;
};

StringRef Naming::nameNow(Value value) const {
  if (auto found = names.find(value); found != names.end())
    return found->second;
  StringRef name = nameOf(value).base;
  return isNumbered(name) ? "" : name;
}

void Naming::give(Value value, const std::string &stem, Scope &scope) {
  if (isNamedFor(value, stem))
    return;
  StringRef old = nameOf(value).base;
  std::string name = stem;
  while (!scope.isFree(name) && name != old)
    name = stem + "_" + std::to_string(++scope.suffixes[stem]);
  scope.names.insert(name);
  if (name != old)
    names[value] = name;
}

std::string Naming::nameOfUser(Operation *user) const {
  Value result;
  if (user->getNumResults() > 0)
    result = user->getResult(0);
  else if (auto op = dyn_cast<linalg::LinalgOp>(user);
           op && op.getNumDpsInits() > 0 &&
           op.getDpsInits()[0].getDefiningOp<memref::AllocOp>())
    result = op.getDpsInits()[0];
  StringRef name = result ? nameNow(result) : "";
  return name.empty() ? stemOf(user) : name.str();
}

void Naming::nameByRole(ArrayRef<Value> values, Scope &scope) {
  SmallVector<Role> roles;
  llvm::StringMap<unsigned> counts;
  for (Value value : values) {
    Role role = roleOf(value);
    // What a fill overwrites is known by the user of the fill.
    if (auto fill = dyn_cast_if_present<linalg::FillOp>(role.user);
        fill && role.word == "init")
      role = {roleOf(fill->getResult(0)).user, "empty"};
    ++counts[role.word];
    roles.push_back(role);
  }
  for (auto [value, role] : llvm::zip(values, roles)) {
    Operation *op = value.getDefiningOp();
    bool isVague = role.word == "input" || role.word == "index";
    if (!role.user || (op && isVague) ||
        (op && isa<BaseMemRefType>(value.getType()))) {
      if (authorOf(value) == Author::Nobody && (op || value.use_empty()))
        give(value, op ? stemOf(op) : "unused", scope);
    } else if (role.word == "result" ||
               (counts[role.word] == 1 && scope.isFree(role.word))) {
      give(value, role.word.str(), scope);
    } else {
      give(value, nameOfUser(role.user) + "_" + role.word.str(), scope);
    }
  }
}

void Naming::nameBySource(Value value, Scope &scope) {
  auto [source, word] = derivationOf(value);
  std::string root = roots.lookup(source);
  if (root.empty())
    root = nameNow(source);
  if (!root.empty())
    give(value, (roots[value] = root) + "_" + word, scope);
  else if (authorOf(value) == Author::Nobody)
    give(value, stemOf(value.getDefiningOp()), scope);
}

void Naming::nameRegion(Region &region, const Scope &outer) {
  Scope scope{&outer};
  SmallVector<Value> unnamed, byRole, bySource;
  forEachNamedValue(region, [&](Value value) {
    scope.names.insert(nameOf(value).base);
    if (authorOf(value) != Author::User && !written.doubtful.contains(value))
      unnamed.push_back(value);
  });
  for (Operation &op : region.getOps())
    op.walk([&](Region *inner) {
      forEachNamedValue(
          *inner, [&](Value it) { scope.within.insert(nameOf(it).base); });
    });

  for (Value value : unnamed) {
    std::string stem = asName(written.locationNames.lookup(value));
    if (isNumbered(stem))
      stem.clear();
    if (stem.empty() && isLoopCounter(value)) {
      static constexpr StringRef kCounters[] = {"i", "j", "k", "l", "m", "n"};
      const auto *free = llvm::find_if(
          kCounters, [&](StringRef name) { return scope.isFree(name); });
      stem = free == std::end(kCounters) ? "i" : *free;
    }
    if (stem.empty())
      stem = stemOf(value);
    if (!stem.empty())
      give(value, stem, scope);
    else
      (derivationOf(value).source ? bySource : byRole).push_back(value);
  }
  nameByRole(byRole, scope);
  for (Value value : bySource)
    nameBySource(value, scope);

  for (Operation &op : region.getOps())
    for (Region &inner : op.getRegions())
      nameRegion(inner, scope);
}

std::vector<TextEdit> Naming::edits(StringRef document) const {
  std::vector<TextEdit> edits;
  for (auto [range, value] : written.mentions) {
    auto found = names.find(value);
    if (found == names.end())
      continue;
    std::string name = "%" + found->second;
    // `%0to` is two tokens, but `%ito` is one.
    std::string joined = name + document.substr(range.end, 1).str();
    edits.push_back({range, lexAt(joined, 0).is(name) ? name : name + " "});
  }
  return edits;
}

llvm::Expected<Plan> plan(const Site &site, const Options &) {
  std::shared_ptr<Naming> naming;
  if (mayNeedNames(*site.unit, site.op))
    naming = std::make_shared<Naming>(*site.unit, site.op);
  std::string function = describeFunction(site);
  if (!naming || naming->names.empty())
    return refuse("no value in {0} needs a name", function);
  std::string count = counted(naming->names.size(), "value");
  return Plan{.title = "Name " + count + " (" + function + ")", .respell = [=] {
                return Respelling{naming->edits(site.unit->document()),
                                  "Named " + count};
              }};
}

} // namespace

Action nameValuesAction() {
  return {
      .id = "name-values",
      .title = "Name values",
      .description =
          "Gives names to the values of a function that have only MLIR's, such "
          "as `%0`, `%arg3` and `%cst_7`. A name comes from a `loc(\"x\")`, "
          "from what the value is (`%matmul`, `%i`, `%c128`), from what it is "
          "a part of (`%a_tile`), or from how it is used (`%conv_filter`). "
          "Other names stay, and so do comments and CHECK lines.",
      .cursor = "anything in a function",
      .refusals = "No value needs a name.",
      .worksOn = isFunctionLike,
      .presets = [](Operation *) { return presetIf(true); },
      .plan = plan,
      .respells = true};
}

} // namespace mlir::assist
