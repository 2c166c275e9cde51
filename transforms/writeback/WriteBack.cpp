#include "transforms/writeback/WriteBack.h"
#include "transforms/reading/HugeLiterals.h"
#include "transforms/reading/OpaqueOps.h"
#include "transforms/support/Failure.h"
#include "transforms/support/LineDiff.h"
#include "transforms/support/OffsetMap.h"
#include "transforms/writeback/CheckLines.h"
#include "transforms/writeback/OpPrinter.h"
#include "transforms/writeback/OpaqueCheck.h"
#include "transforms/writeback/SelfCheck.h"
#include "transforms/writeback/SymbolCheck.h"
#include "transforms/writeback/Targets.h"

namespace mlir::assist {

/// Moves comments in the laid-out text, and with them all that points into it.
static void shift(const Unit &unit, ArrayRef<CommentMove> moves,
                  LaidOut &laidOut, WrittenBack &result) {
  if (moves.empty())
    return;
  std::vector<TextEdit> edits = moveComments(unit, laidOut.text, moves);
  laidOut.text = applyEdits(laidOut.text, edits);
  OffsetMap map(edits);
  for (LaidOut::Op &op : laidOut.ops)
    op.range = map.forward(op.range);
  for (TextRange &range :
       llvm::concat<TextRange>(result.ranges, laidOut.unread))
    range = map.forward(range);
  for (auto &[was, now] : result.targets)
    now = map.forward(now);
}

static llvm::Expected<WrittenBack>
attempt(const Correspondence &matches, ArrayRef<Expectation> expectations,
        Reprint reprint, ArrayRef<Operation *> locate, size_t wholeCheckOps) {
  const Unit &unit = matches.unit();
  LaidOut laidOut = layOut(matches, reprint);
  auto adds = [&](StringRef standIn) {
    return StringRef(laidOut.text).contains(standIn) &&
           !unit.text().contains(standIn);
  };
  if (adds(kLiteralStandInPrefix))
    return refuse("this would have to reprint a constant that is too large "
                  "to be read");
  if (adds(kPrintedDistinct))
    return refuse("this would have to reprint a distinct attribute, which "
                  "would lose its identity");
  if (adds(kStandInMark))
    return refuse("this would have to write out something of a dialect that is "
                  "not loaded");

  WrittenBack result;
  for (Operation *op : locate) {
    // A new vector.mask prints its child as a part of itself.
    if (matches.knows(op) && laidOut.rangeOf(op, matches).empty())
      op = op->getParentOp();
    result.ranges.push_back(laidOut.rangeOf(op, matches));
  }
  if (llvm::Error error = followTargets(matches, laidOut, expectations)
                              .moveInto(result.targets))
    return error;
  shift(unit, restoreCheckOrder(matches, laidOut), laidOut, result);
  shift(unit, rejoinTargets(unit, laidOut.text, expectations, result.targets),
        laidOut, result);
  result.edits = diffAsEdits(unit.text(), laidOut.text);

  if (llvm::Error error = checkText(matches, laidOut, wholeCheckOps))
    return error;
  if (llvm::Error error = checkComments(unit.text(), result.edits))
    return error;
  if (!keepsCheckOrder(unit, laidOut.text))
    return internalError("the edit would reorder FileCheck directives");

  for (TextEdit &edit : result.edits) {
    edit.range.begin += unit.offset();
    edit.range.end += unit.offset();
  }
  for (TextRange &range : result.ranges)
    range = {range.begin + unit.offset(), range.end + unit.offset()};
  for (auto &[was, now] : result.targets)
    now += unit.offset();
  return result;
}

llvm::Expected<WrittenBack> writeBack(const Draft &draft,
                                      ArrayRef<Expectation> expectations,
                                      ArrayRef<Operation *> locate,
                                      size_t wholeCheckOps) {
  if (!draft.isRootAlone())
    return internalError("the rewrite added or erased a function, but its "
                         "action declares no reach");
  Correspondence matches(draft);
  if (llvm::Error error = checkSymbols(matches))
    return error;
  if (llvm::Error error = checkOpaqueOps(matches))
    return error;
  // Printers assume valid ops.
  if (llvm::Error error = verifyChanges(matches))
    return error;
  auto result = attempt(matches, expectations, Reprint::ChangedParts, locate,
                        wholeCheckOps);
  if (result)
    return result;
  // The merge keeps the user's layout of a modified op, but knows no op's
  // syntax, so an unusual spelling can mislead it. Only the op's own parser can
  // tell, and that is the self-check. No error is lost here: one that the merge
  // did not cause comes again.
  llvm::consumeError(result.takeError());
  return attempt(matches, expectations, Reprint::WholeOp, locate,
                 wholeCheckOps);
}

} // namespace mlir::assist
