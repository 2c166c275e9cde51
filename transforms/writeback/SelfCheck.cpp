#include "transforms/writeback/SelfCheck.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "transforms/reading/OpaqueOps.h"
#include "transforms/support/Failure.h"
#include "transforms/syntax/Lexer.h"
#include "transforms/writeback/Excerpt.h"

namespace mlir::assist {

llvm::Error verifyChanges(const Correspondence &matches) {
  llvm::SetVector<Operation *> changed, around;
  for (Operation *op : matches.ops()) {
    if (matches.of(op).unchanged)
      continue;
    if (llvm::is_contained(op->getOperands(), Value()))
      return internalError("the rewrite left a {0} without an operand",
                           op->getName().getStringRef());
    changed.insert(op);
    // A function's verifier reads all of its body, only to find uses of outer
    // values, and a unit has none.
    if (op != matches.ops().front() &&
        !isa<FunctionOpInterface>(op->getParentOp()))
      around.insert(op->getParentOp());
  }
  if (matches.unit().isGroup())
    around.remove(matches.ops().front());
  DominanceInfo dominance;
  auto verifyOne = [](Operation *op) {
    return success(!op->isRegistered() ||
                   (succeeded(op->getName().verifyInvariants(op)) &&
                    succeeded(op->getName().verifyRegionInvariants(op))));
  };
  auto verifyUse = [&](OpOperand &use) -> LogicalResult {
    Operation *user = use.getOwner();
    if (dominance.properlyDominates(use.get(), user) ||
        !dominance.isReachableFromEntry(user->getBlock()))
      return success();
    return user->emitOpError("uses a value before it is defined");
  };
  auto error = captureError(matches.ops().front()->getContext(), [&] {
    for (Operation *op : llvm::reverse(changed)) {
      for (OpOperand &use : op->getOpOperands())
        if (failed(verifyUse(use)))
          return failure();
      for (OpOperand &use : op->getUses())
        if (failed(verifyUse(use)))
          return failure();
      if (failed(verifyOne(op)))
        return failure();
    }
    return success(llvm::all_of(around, [&](Operation *op) {
      return changed.contains(op) || succeeded(verifyOne(op));
    }));
  });
  return error ? internalError("the rewrite gave invalid IR: {0}", *error)
               : llvm::Error::success();
}

/// An unknown dialect's attribute keeps its blanks, which indenting changes.
static bool haveSameTokens(StringRef a, StringRef b) {
  Token left = lexCodeAt(a, 0), right = lexCodeAt(b, 0);
  while (left && left.text == right.text)
    left = lexCodeAt(a, left.end()), right = lexCodeAt(b, right.end());
  return !left && !right;
}

/// An opaque op may stop using outer values, but it must never start to.
static bool isSameKind(Operation *want, Operation *got) {
  StringRef wanted = want->getName().getStringRef(),
            found = got->getName().getStringRef();
  if (wanted == kOpenOp || wanted == kNestedOp)
    return isOpaque(got);
  return wanted == found;
}

namespace {

/// Compares IR across two contexts, by how types and attributes print.
class Comparison {
public:
  Comparison(const Excerpt &excerpt, Operation *expected, Operation *parsed)
      : excerpt(excerpt), expectedParts(expected->getContext()),
        parsedParts(parsed->getContext()) {
    if (!pairUp(expected, parsed))
      return;
    for (auto [want, got] : pairs)
      if (!differing && !haveSameContents(want, got))
        differing = want;
  }

  /// The first op that did not read back as it should.
  Operation *differing = nullptr;

private:
  bool pairUp(Operation *want, Operation *got);
  bool pairBlocks(Block &want, Block &got);
  bool pairValues(ValueRange want, ValueRange got);
  bool haveSameContents(Operation *want, Operation *got);
  bool printAlike(Operation *want, Operation *got);

  template <typename T> bool same(T want, T got) {
    if (!want || !got)
      return !want && !got;
    auto [entry, isNew] = known.try_emplace(
        {want.getAsOpaquePointer(), got.getAsOpaquePointer()});
    if (isNew) {
      StringRef wanted = expectedParts.textOf(want),
                found = parsedParts.textOf(got);
      entry->second = wanted == found || haveSameTokens(wanted, found);
    }
    return entry->second;
  }

  const Excerpt &excerpt;
  PartPrinter expectedParts, parsedParts;
  std::vector<std::pair<Operation *, Operation *>> pairs;
  IRMapping parsedOf;
  DenseMap<std::pair<const void *, const void *>, bool> known;
};

bool Comparison::pairValues(ValueRange want, ValueRange got) {
  parsedOf.map(want, got);
  return llvm::equal(want, got, [&](Value a, Value b) {
    // The edit may have taken away the use that showed the type.
    return isUnknownType(b.getType()) || same(a.getType(), b.getType());
  });
}

bool Comparison::pairBlocks(Block &want, Block &got) {
  parsedOf.map(&want, &got);
  if (!pairValues(want.getArguments(), got.getArguments()))
    return false;
  auto next = got.begin();
  for (Operation &op : want) {
    Excerpt::Role role = excerpt.roleOf(&op);
    if (role == Excerpt::Role::Cut)
      continue;
    if (next == got.end())
      return false;
    Operation &parsed = *next++;
    if (role == Excerpt::Role::Stub
            ? !pairValues(op.getResults(), parsed.getResults())
            : !pairUp(&op, &parsed))
      return false;
  }
  return next == got.end();
}

bool Comparison::pairUp(Operation *want, Operation *got) {
  pairs.emplace_back(want, got);
  bool alike = isSameKind(want, got) &&
               pairValues(want->getResults(), got->getResults()) &&
               llvm::equal(want->getRegions(), got->getRegions(),
                           [&](Region &a, Region &b) {
                             return llvm::equal(a, b, [&](Block &x, Block &y) {
                               return pairBlocks(x, y);
                             });
                           });
  if (!alike && !differing)
    differing = want;
  return alike;
}

/// Custom syntax cannot tell some forms apart: `%a[%i, %i]` reads back with one
/// operand, and a default attribute may be present or not.
bool Comparison::printAlike(Operation *want, Operation *got) {
  auto identify = [](Value value) {
    return "%" + llvm::utohexstr(uintptr_t(value.getAsOpaquePointer()));
  };
  auto identifyParsed = [&](Value value) {
    return identify(parsedOf.lookupOrDefault(value));
  };
  auto noLabel = [](Block *) { return StringRef(); };
  return printOp(want, {expectedParts, identifyParsed, noLabel}).text ==
         printOp(got, {parsedParts, identify, noLabel}).text;
}

bool Comparison::haveSameContents(Operation *want, Operation *got) {
  auto isParsedForm = [&](auto a, auto b) {
    return parsedOf.lookupOrNull(a) == b;
  };
  if (!llvm::equal(want->getSuccessors(), got->getSuccessors(), isParsedForm) ||
      !same<Attribute>(writtenAttributes(want), writtenAttributes(got)))
    return false;
  return (llvm::equal(want->getOperands(), got->getOperands(), isParsedForm) &&
          same(want->getPropertiesAsAttribute(),
               got->getPropertiesAsAttribute())) ||
         printAlike(want, got);
}

} // namespace

/// A pass may rewrite the body that the name of a linalg op stands for.
static Operation *ownerOfChangedHiddenBody(const Correspondence &matches,
                                           Operation *op) {
  while (!matches.knows(op))
    op = op->getParentOp();
  const SourceOp *origin = matches.of(op).origin;
  return origin && !hasSameHiddenBodies(op, *origin) ? op : nullptr;
}

llvm::Error checkText(const Correspondence &matches, const LaidOut &laidOut,
                      size_t wholeUpTo) {
  const Unit &unit = matches.unit();
  bool whole = unit.ops().size() <= wholeUpTo;
  Excerpt excerpt(matches, laidOut, whole);
  ParseInput input(excerpt.text(),
                   Surroundings::of(unit.document(), unit.place(),
                                    excerpt.text(), unit.isGroup()),
                   &unit.opaqueFacts());
  auto error = input.parse(unit.contexts(), ContextPool::Checking);
  // Stubs hide what verifiers look for, such as that a value is a constant.
  if (!error && whole)
    error = input.verify();
  if (error)
    return internalError("the edited text is not valid: {0}", error->message);
  Operation *op =
      Comparison(excerpt, matches.ops().front(), input.root()).differing;
  if (!op)
    return llvm::Error::success();
  if (Operation *owner = ownerOfChangedHiddenBody(matches, op))
    return refuse("this would change the body of {0}, which its syntax leaves "
                  "out",
                  writtenName(owner));
  return internalError("the edited text of a {0} does not match the rewrite",
                       writtenName(op));
}

llvm::Error checkComments(StringRef text, ArrayRef<TextEdit> edits) {
  llvm::StringMap<int> lost;
  while (!edits.empty()) {
    // Whole lines, since an edit may start within a comment or a string.
    size_t begin = lineStart(text, edits.front().range.begin), end = begin;
    std::vector<TextEdit> inLines;
    for (; !edits.empty() &&
           (inLines.empty() || edits.front().range.begin <= end);
         edits = edits.drop_front()) {
      TextRange range = edits.front().range;
      inLines.push_back(
          {{range.begin - begin, range.end - begin}, edits.front().text});
      end = lineEnd(text, range.end);
    }
    std::string edited = applyEdits(text.slice(begin, end), inLines);
    for (StringRef comment : commentsIn(text.slice(begin, end)))
      ++lost[comment];
    for (StringRef comment : commentsIn(edited))
      --lost[comment];
  }
  for (const auto &[comment, count] : lost)
    if (count > 0)
      return internalError("the edit would drop the comment {0}", comment);
  return llvm::Error::success();
}

} // namespace mlir::assist
