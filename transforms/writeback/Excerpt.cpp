#include "transforms/writeback/Excerpt.h"
#include "transforms/syntax/Lexer.h"
#include "transforms/writeback/WriteBack.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::assist {

Excerpt::Excerpt(const Correspondence &matches, const LaidOut &laidOut,
                 bool whole)
    : matches(matches), laidOut(laidOut) {
  if (!whole)
    assignRoles();
  if (!roles.empty() || !laidOut.unread.empty())
    cut();
}

void Excerpt::assignRoles() {
  roles.resize(matches.ops().size(), Role::Cut);
  keep(matches.ops().front());
  SmallVector<Operation *> touched;
  for (auto [op, written] : llvm::zip(matches.ops(), laidOut.ops))
    if (!written.range.empty() &&
        (!written.verbatim || !matches.of(op).unchanged))
      touched.push_back(op);
  // Cutting would cost more than it saves.
  if (touched.size() >
      std::max(kWholeCheckOps, matches.unit().ops().size() / 2)) {
    roles.clear();
    return;
  }
  for (Operation *op : touched)
    keep(op);
  keepNamesakes(touched);
}

Excerpt::Role Excerpt::roleOf(Operation *op) const {
  return roles.empty() || !matches.knows(op) ? Role::Kept
                                             : roles[matches.of(op).order];
}

void Excerpt::keep(Operation *op) {
  if (roleOf(op) == Role::Kept)
    return;
  roles[matches.of(op).order] = Role::Kept;
  if (op != matches.ops().front())
    keep(op->getParentOp());
  auto stubOperands = [&](Operation *user) {
    for (Value operand : user->getOperands()) {
      Operation *definer = operand.getDefiningOp();
      if (definer && roleOf(definer) == Role::Cut)
        roles[matches.of(definer).order] = Role::Stub;
    }
  };
  if (matches.of(op).frozen)
    return op->walk(stubOperands);
  stubOperands(op);

  // A parser would put a terminator of its own in place of a missing one, and
  // it builds the ops that are not written.
  for (Region &region : op->getRegions()) {
    for (Block &block : region) {
      if (block.empty() || !matches.knows(&block.back()))
        continue;
      if (laidOut.ops[matches.of(&block.front()).order].range.empty())
        for (Operation &nested : block)
          keep(&nested);
      keep(&block.back());
      // An implied terminator may yield the results of an op without names.
      if (matches.isImplied(&block.back()))
        for (Value operand : block.back().getOperands())
          if (Operation *definer = operand.getDefiningOp())
            keep(definer);
    }
  }
}

/// Brings back the untouched definitions that a new name could clash with.
void Excerpt::keepNamesakes(ArrayRef<Operation *> touched) {
  // The text itself says which names a touched op has, so that this does not
  // rest on the logic that chose them.
  llvm::StringSet<> mentioned;
  DenseSet<std::pair<StringRef, Region *>> defined;
  for (Operation *op : touched) {
    StringRef text = laidOut.ops[matches.of(op).order].range.in(laidOut.text);
    bool inResults = true;
    for (Token token = lexCodeAt(text, 0); token;
         token = lexCodeAt(text, token.end())) {
      inResults &= !token.is("=");
      if (token.kind != Token::Value)
        continue;
      StringRef base = token.group().drop_front();
      mentioned.insert(base);
      if (inResults && op->getNumResults() > 0)
        defined.insert({base, op->getParentRegion()});
    }
  }
  auto isShadowed = [&](StringRef name, Operation *op) {
    for (Region *region = op->getParentRegion(); region;
         region = region->getParentRegion())
      if (defined.contains({name, region}))
        return true;
    return false;
  };
  // For a definition within a frozen op, the op stands in.
  auto forEachNamesake = [&](auto visit) {
    for (StringRef name : mentioned.keys())
      for (const SourceOp *definer : matches.unit().definersOf(name))
        if (const auto *match = matches.intactMatchOf(*definer))
          visit(name, *definer, matches.ops()[match->order]);
        else if (Operation *survivor = matches.survivorOf(*definer))
          visit(name, *definer, survivor);
  };
  forEachNamesake([&](StringRef name, const SourceOp &, Operation *op) {
    if (isShadowed(name, op))
      keep(op);
  });
  forEachNamesake([&](StringRef name, const SourceOp &definer, Operation *op) {
    if (roleOf(op) == Role::Cut && matches.of(op).origin == &definer &&
        roleOf(op->getParentOp()) == Role::Kept &&
        llvm::any_of(definer.results,
                     [&](ValueName result) { return result.base == name; }))
      roles[matches.of(op).order] = Role::Stub;
  });
}

void Excerpt::cut() {
  std::vector<TextEdit> cuts;
  for (TextRange range : laidOut.unread)
    cuts.push_back({range, ""});
  for (auto [op, written, role] :
       llvm::zip(matches.ops(), laidOut.ops, roles)) {
    if (role == Role::Kept || roleOf(op->getParentOp()) != Role::Kept)
      continue;
    std::string stub;
    if (role == Role::Stub) {
      const SourceOp &origin = *matches.of(op).origin;
      llvm::raw_string_ostream os(stub);
      os << matches.unit().text().slice(origin.range.begin, origin.nameBegin)
         << "builtin.unrealized_conversion_cast to ";
      llvm::interleaveComma(op->getResultTypes(), os);
    }
    cuts.push_back({written.range, std::move(stub)});
  }
  // An op may print its regions in any order.
  llvm::sort(cuts, [](const TextEdit &a, const TextEdit &b) {
    return a.range.begin < b.range.begin;
  });
  cutText = applyEdits(laidOut.text, cuts);
}

} // namespace mlir::assist
