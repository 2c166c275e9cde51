#include "transforms/tracing/Matching.h"
#include "transforms/support/LineDiff.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::assist {
namespace {

using Id = OpGraph::Id;
using Op = OpGraph::Op;
constexpr Id kNone = OpGraph::kNone;

/// What ops must share to be partners, or nothing for one that is left out.
using Key = std::optional<uint64_t>;

/// The names of constants tell their values, so `%c4` must not go on to an 8.
bool isConstant(const Op &op) {
  return op.operands.empty() && op.name.contains("const");
}

class Matcher {
public:
  Matcher(const OpGraph &before, const OpGraph &after, Relation relation)
      : result{{before.ops.size(), after.ops.size()},
               {before.values.size(), after.values.size()}},
        before(before), after(after), relation(relation) {}

  void run();

  Matching result;

private:
  using KeyOf = function_ref<Key(const OpGraph &, const Op &)>;

  void pair(Id was, Id now);
  Key keyOfKind(const OpGraph &graph, const Op &op) const;
  Key keyOfContext(const OpGraph &graph, const Op &op) const;
  void pairUniqueShapes();
  void pairUsers();
  void pairProducers(KeyOf keyOf, bool byFirstUsers);
  void pairInOrder(KeyOf keyOf);
  bool mayPassNameOn(Id was, Id now) const;
  void pairReplacement(Id was, Id now);
  void pairReplacements();

  const OpGraph &before, &after;
  Relation relation;
  /// The new ops whose operands have been tried as replacements.
  DenseSet<Id> visited;
};

void Matcher::pair(Id was, Id now) {
  if (!result.ops.areFree(was, now))
    return;
  result.ops.pair(was, now);
  for (auto list : {&Op::results, &Op::arguments})
    if ((before.ops[was].*list).size() == (after.ops[now].*list).size())
      for (auto [old, fresh] :
           llvm::zip(before.ops[was].*list, after.ops[now].*list))
        result.values.pair(old, fresh);
}

/// Its name, and that of the op around it: the scalar sum in a new
/// linalg.generic is not the sum of tensors that it replaces.
Key Matcher::keyOfKind(const OpGraph &graph, const Op &op) const {
  if (relation == Relation::AcrossPass && isConstant(op))
    return op.shape;
  bool isNested = op.parent != kNone && op.parent != 0;
  return llvm::hash_combine(op.name, isNested ? graph.ops[op.parent].name : "");
}

/// Its shape, and those of its neighbours. An op without operands is left for
/// its users to find.
Key Matcher::keyOfContext(const OpGraph &graph, const Op &op) const {
  if (op.operands.empty())
    return std::nullopt;
  uint64_t key = op.shape;
  for (Id operand : op.operands)
    key = llvm::hash_combine(key, graph.ops[graph.values[operand].owner].name);
  for (Id value : op.results)
    if (Id user = graph.values[value].firstUser; user != kNone)
      key = llvm::hash_combine(key, graph.ops[user].name);
  return key;
}

/// The one op for each key, or `kNone` if there are several.
struct SoleOps {
  void add(uint64_t key, Id op) {
    // DenseMap keeps the two highest keys for itself.
    if (auto [entry, isNew] = ops.try_emplace(key >> 1, op); !isNew)
      entry->second = kNone;
  }
  Id operator[](uint64_t key) const { return ops.lookup_or(key >> 1, kNone); }

  DenseMap<uint64_t, Id> ops;
};

void Matcher::pairUniqueShapes() {
  SoleOps old, fresh;
  for (auto [id, op] : llvm::enumerate(before.ops))
    old.add(op.shape, id);
  for (auto [id, op] : llvm::enumerate(after.ops))
    fresh.add(op.shape, id);
  for (auto [id, op] : llvm::enumerate(after.ops))
    if (fresh[op.shape] == id && old[op.shape] != kNone)
      pair(old[op.shape], id);
}

/// Pairs ops that do the same to the same values, wherever they stand.
void Matcher::pairUsers() {
  auto keyOf = [](const Op &op, auto &&operands) -> uint64_t {
    return llvm::hash_combine(op.shape, llvm::hash_combine_range(operands));
  };
  SoleOps old, fresh;
  for (auto [id, op] : llvm::enumerate(before.ops))
    if (result.ops.ofBefore[id] == kNone)
      old.add(keyOf(op, op.operands), id);
  for (auto [id, op] : llvm::enumerate(after.ops))
    if (result.ops.ofAfter[id] == kNone)
      fresh.add(keyOf(op, op.operands), id);
  for (auto [id, op] : llvm::enumerate(after.ops)) {
    if (op.operands.empty() || fresh[keyOf(op, op.operands)] != id)
      continue;
    auto operands = llvm::map_to_vector(
        op.operands, [&](Id value) { return result.values.ofAfter[value]; });
    if (Id partner = old[keyOf(op, operands)]; partner != kNone)
      pair(partner, id);
  }
}

/// Pairs the ops that give partners their operands, and those around partners.
/// Where equal ops were merged, only the first user tells which one has stayed.
void Matcher::pairProducers(KeyOf keyOf, bool byFirstUsers) {
  auto tryPair = [&](Id was, Id now) {
    if (was != kNone && now != kNone &&
        keyOf(before, before.ops[was]) == keyOf(after, after.ops[now]))
      pair(was, now);
  };
  for (Id id = after.ops.size(); id-- > 0;) {
    if (result.ops.ofAfter[id] == kNone)
      continue;
    const Op &was = before.ops[result.ops.ofAfter[id]], &now = after.ops[id];
    // A terminator stays in its op, whereas other ops may be hoisted.
    if (was.results.empty())
      tryPair(was.parent, now.parent);
    if (was.operands.size() == now.operands.size())
      for (auto [old, fresh] : llvm::zip(was.operands, now.operands))
        if (before.values[old].isResult == after.values[fresh].isResult &&
            (!byFirstUsers || after.values[fresh].firstUser == id))
          tryPair(before.values[old].owner, after.values[fresh].owner);
  }
}

/// Aligns the ops as a diff aligns lines, with the partners so far as anchors.
void Matcher::pairInOrder(KeyOf keyOf) {
  struct Side {
    std::vector<uint64_t> keys;
    std::vector<Id> ops;

    std::vector<StringRef> lines() const {
      std::vector<StringRef> lines;
      for (const uint64_t &key : keys)
        lines.emplace_back(reinterpret_cast<const char *>(&key), sizeof(key));
      return lines;
    }
  } old, fresh;
  auto add = [](Side &side, Id id, Key key) {
    if (key)
      side.keys.push_back(*key), side.ops.push_back(id);
  };
  for (auto [id, op] : llvm::enumerate(before.ops))
    add(old, id, result.ops.ofBefore[id] == kNone ? keyOf(before, op) : id);
  for (auto [id, op] : llvm::enumerate(after.ops)) {
    Id partner = result.ops.ofAfter[id];
    add(fresh, id, partner == kNone ? keyOf(after, op) : partner);
  }
  std::vector<LineHunk> hunks = diffLines(old.lines(), fresh.lines());
  hunks.push_back({old.ops.size(), 0, 0, 0});
  size_t was = 0, now = 0;
  for (const LineHunk &hunk : hunks) {
    while (was < hunk.oldBegin)
      pair(old.ops[was++], fresh.ops[now++]);
    was = hunk.oldEnd, now = hunk.newEnd;
  }
}

/// Not `%c4` to a sum, nor the printer's `%extracted_slice` to a `%subview`.
bool Matcher::mayPassNameOn(Id was, Id now) const {
  auto nameOf = [](const OpGraph &graph, Id value) {
    return graph.definitions[graph.values[value].definition].name->token.text;
  };
  StringRef old = nameOf(before, was), fresh = nameOf(after, now);
  const Op &owner = before.ops[before.values[was].owner];
  if (old.size() < 2 || fresh.size() < 2 || old[0] != fresh[0] ||
      isConstant(owner))
    return false;
  constexpr size_t kTellingLetters = 4;
  StringRef verb = owner.name.rsplit('.').second.take_front(kTellingLetters);
  return llvm::isDigit(fresh[1]) || verb.empty() ||
         !old.drop_front().starts_with(verb);
}

/// If a whole chain of ops was replaced, as in a lowering, so were the
/// operands.
void Matcher::pairReplacement(Id was, Id now) {
  SmallVector<std::pair<Id, Id>> pending{{was, now}};
  while (!pending.empty()) {
    auto [old, fresh] = pending.pop_back_val();
    if (!result.values.areFree(old, fresh))
      continue;
    if (mayPassNameOn(old, fresh))
      result.values.pair(old, fresh);
    Id oldOp = before.values[old].owner, freshOp = after.values[fresh].owner;
    if (!result.ops.areFree(oldOp, freshOp) ||
        !visited.insert(freshOp).second ||
        before.ops[oldOp].operands.size() > after.ops[freshOp].operands.size())
      continue;
    for (auto [a, b] :
         llvm::zip(before.ops[oldOp].operands, after.ops[freshOp].operands))
      if (!isConstant(after.ops[after.values[b].owner]))
        pending.emplace_back(a, b);
  }
}

/// A new value that stands where an old one stood has replaced it.
void Matcher::pairReplacements() {
  for (auto list : {&Op::operands, &Op::arguments}) {
    for (auto [id, now] : llvm::enumerate(after.ops)) {
      if (result.ops.ofAfter[id] == kNone)
        continue;
      const Op &was = before.ops[result.ops.ofAfter[id]];
      if (list == &Op::operands && was.operands.size() != now.operands.size())
        continue;
      for (auto [old, fresh] : llvm::zip(was.*list, now.*list))
        pairReplacement(old, fresh);
    }
  }
}

// From the strongest evidence to the weakest.
void Matcher::run() {
  auto shape = [](const OpGraph &, const Op &op) -> Key { return op.shape; };
  auto kind = [&](const OpGraph &graph, const Op &op) {
    return keyOfKind(graph, op);
  };
  auto spread = [&] {
    pairUsers();
    pairProducers(shape, /*byFirstUsers=*/true);
  };
  pair(0, 0);
  pairUsers();
  pairUniqueShapes();
  spread();
  pairInOrder([&](const OpGraph &graph, const Op &op) {
    return keyOfContext(graph, op);
  });
  spread();
  pairInOrder(shape);
  spread();
  pairProducers(kind, /*byFirstUsers=*/false);
  pairInOrder(kind);
  pairProducers(kind, /*byFirstUsers=*/false);
  pairReplacements();
}

} // namespace

Matching match(const OpGraph &before, const OpGraph &after, Relation relation) {
  Matcher matcher(before, after, relation);
  matcher.run();
  return std::move(matcher.result);
}

} // namespace mlir::assist
