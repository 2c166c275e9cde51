#include "transforms/writeback/SameCode.h"
#include "transforms/reading/OpaqueOps.h"
#include "transforms/reading/Origin.h"
#include "transforms/reading/OwnText.h"
#include "transforms/reading/WrittenAttributes.h"
#include "transforms/support/Failure.h"
#include "transforms/syntax/Brackets.h"
#include "transforms/writeback/CanonicalText.h"
#include "transforms/writeback/Expectations.h"
#include "transforms/writeback/OpPrinter.h"

using llvm::Error;

namespace mlir::assist {
namespace {

/// A chunk before or after the edits.
struct Version {
  Version(const SyntaxTree &tree, size_t chunk)
      : tree(tree), chunk(tree.chunks()[chunk]) {}

  /// A function by its number, or the whole chunk.
  SyntaxTree::Place place(std::optional<size_t> function) const {
    return {&tree, &chunk, function ? chunk.functions[*function] : nullptr};
  }

  std::string canonical(TextRange range) {
    if (!aliases)
      aliases = expandAliases(tree.text(), chunk);
    StringRef text = range.in(tree.text());
    std::vector<TextEdit> locations;
    for (TextRange location : trailingLocationsIn(text))
      locations.push_back({location, ""});
    return canonicalText(applyEdits(text, locations), *aliases);
  }

  std::string canonical(const Unit &unit, Operation *op) {
    std::string text;
    for (TextRange range : ownRangesOf(unit, *originOf(op)))
      text += canonical(range);
    return text;
  }

  std::string canonicalCode() {
    std::string text;
    for (const SyntaxNode &node : chunk.regions().front().nodes())
      if (node.kind != SyntaxNode::Alias)
        text += canonical(node.range);
    return text;
  }

  const SyntaxTree &tree;
  const SyntaxChunk &chunk;
  std::optional<AliasExpansions> aliases;
};

/// The two units may be in different contexts.
class Comparison {
public:
  Comparison(Version &before, const Unit &was, Version &after, const Unit &now)
      : before(before), after(after), was(was), now(now),
        oldParts(was.root().op->getContext()),
        newParts(now.root().op->getContext()) {}

  /// The first op that differs, or null.
  Operation *run() {
    if (pairOps(was.root().op, now.root().op))
      for (auto [a, b] : pairs)
        if (!haveSameContents(a, b))
          return a;
    return differing;
  }

private:
  template <typename Part> bool same(Part a, Part b) {
    return a == b || (a && b && oldParts.textOf(a) == newParts.textOf(b));
  }

  bool pairValues(ValueRange a, ValueRange b) {
    return llvm::equal(a, b, [&](Value x, Value y) {
      mapping.map(x, y);
      return same(x.getType(), y.getType());
    });
  }

  bool pairBlocks(Block &a, Block &b) {
    mapping.map(&a, &b);
    return pairValues(a.getArguments(), b.getArguments()) &&
           llvm::equal(a, b, [&](Operation &x, Operation &y) {
             return pairOps(&x, &y);
           });
  }

  bool pairOps(Operation *a, Operation *b) {
    pairs.emplace_back(a, b);
    auto pairRegions = [&](Region &x, Region &y) {
      return llvm::equal(x, y,
                         [&](Block &p, Block &q) { return pairBlocks(p, q); });
    };
    bool alike = writtenName(a) == writtenName(b) &&
                 isOpaque(a) == isOpaque(b) &&
                 pairValues(a->getResults(), b->getResults()) &&
                 llvm::equal(a->getRegions(), b->getRegions(), pairRegions);
    if (!alike && !differing)
      differing = a;
    return alike;
  }

  bool haveSameContents(Operation *a, Operation *b) {
    auto isPaired = [&](auto x, auto y) {
      return mapping.lookupOrNull(x) == y;
    };
    if (!llvm::equal(a->getOperands(), b->getOperands(), isPaired) ||
        !llvm::equal(a->getSuccessors(), b->getSuccessors(), isPaired))
      return false;
    if (isOpaque(a))
      return before.canonical(was, a) == after.canonical(now, b);
    return same<Attribute>(writtenAttributes(a), writtenAttributes(b)) &&
           same(a->getPropertiesAsAttribute(), b->getPropertiesAsAttribute());
  }

  Version &before, &after;
  const Unit &was, &now;
  PartPrinter oldParts, newParts;
  IRMapping mapping;
  std::vector<std::pair<Operation *, Operation *>> pairs;
  Operation *differing = nullptr;
};

/// Gives false if the code could not be read before the edits either.
llvm::Expected<bool> compare(const Unit &known, Version &before, Version &after,
                             std::optional<size_t> function) {
  auto parse = [&](const Version &version) {
    return Unit::parse(known.contexts(), version.tree.text(),
                       version.place(function));
  };
  std::unique_ptr<Unit> parsed, now;
  if (known.place().function != before.place(function).function &&
      llvm::errorToBool(parse(before).moveInto(parsed)))
    return false;
  if (Error error = parse(after).moveInto(now))
    return refuse("with this edit, {0}", toString(std::move(error)));
  if (Operation *op =
          Comparison(before, parsed ? *parsed : known, after, *now).run())
    return refuse("with this edit, MLIR would read {0} differently",
                  describe(op));
  return true;
}

Error checkTargetsStay(StringRef text, ArrayRef<TextEdit> edits) {
  for (const Expectation &it : expectationsIn(text)) {
    const TextEdit *edit = llvm::partition_point(edits, [&](const TextEdit &e) {
      return e.range.end <= it.target.value_or(text.size());
    });
    // An edit that starts at the target rewrites the line, and leaves it there.
    if (edit != edits.end() && edit->range.contains(*it.target) &&
        (edit->range.begin < *it.target || edit->text.empty()))
      return refuse(
          "this would remove the line at which the comment {0} points",
          it.comment.in(text).ltrim("/ \t").rtrim());
  }
  return Error::success();
}

} // namespace

Error checkSameCode(const Unit &unit, ArrayRef<TextEdit> edits) {
  if (Error error = checkTargetsStay(unit.document(), edits))
    return error;
  std::string edited = applyEdits(unit.document(), edits);
  SyntaxTree tree(edited);
  Version before(*unit.place().tree, unit.place().chunk->index);
  if (tree.chunks().size() != before.tree.chunks().size())
    return internalError("the edit would move the end of a chunk");
  Version after(tree, before.chunk.index);
  if (commentsIn(before.chunk.text()) != commentsIn(after.chunk.text()))
    return refuse("this would change the order of comments");

  ArrayRef<const SyntaxNode *> functions = before.chunk.functions;
  llvm::SetVector<size_t> touched;
  bool needsChunk = functions.size() != after.chunk.functions.size();
  for (const TextEdit &edit : edits) {
    const auto *next = llvm::partition_point(functions, [&](auto *function) {
      return function->range.end <= edit.range.begin;
    });
    if (next != functions.end() && (*next)->range.begin <= edit.range.begin &&
        edit.range.end > (*next)->range.begin)
      touched.insert(next - functions.begin());
    else
      needsChunk = true;
  }

  bool isAllRead = !needsChunk;
  if (needsChunk || !unit.place().function) {
    if (Error error =
            compare(unit, before, after, std::nullopt).moveInto(isAllRead))
      return error;
    if (isAllRead)
      return Error::success();
  }
  if (functions.size() != after.chunk.functions.size())
    return refuse("with this edit, a function would not be found");
  for (size_t function : touched) {
    llvm::Expected<bool> isRead = compare(unit, before, after, function);
    if (!isRead)
      return isRead.takeError();
    isAllRead &= *isRead;
  }
  if (!isAllRead && before.canonicalCode() != after.canonicalCode())
    return refuse("this would change code that cannot be read");
  return Error::success();
}

} // namespace mlir::assist
