#include "transforms/source/WriteBack.h"
#include "transforms/source/OpPrinter.h"
#include "transforms/source/OpaqueCheck.h"
#include "transforms/source/OpaqueOps.h"
#include "transforms/source/SelfCheck.h"
#include "transforms/source/StandIns.h"
#include "transforms/support/Failure.h"
#include "transforms/support/LineDiff.h"

namespace mlir::assist {

static llvm::Expected<WrittenBack> attempt(const Correspondence &matches,
                                           Reprint reprint,
                                           ArrayRef<Operation *> locate,
                                           size_t wholeCheckOps) {
  const Unit &unit = matches.unit();
  LaidOut laidOut = layOut(matches, reprint);
  WrittenBack result{diffAsEdits(unit.text(), laidOut.text), {}};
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
  if (llvm::Error error = checkText(matches, laidOut, wholeCheckOps))
    return error;
  if (llvm::Error error = checkComments(unit.text(), result.edits))
    return error;
  for (TextEdit &edit : result.edits) {
    edit.range.begin += unit.offset();
    edit.range.end += unit.offset();
  }
  for (Operation *op : locate) {
    TextRange range = laidOut.rangeOf(op, matches);
    result.ranges.push_back(
        {range.begin + unit.offset(), range.end + unit.offset()});
  }
  return result;
}

llvm::Expected<WrittenBack> writeBack(const Draft &draft,
                                      ArrayRef<Operation *> locate,
                                      size_t wholeCheckOps) {
  Correspondence matches(draft);
  if (llvm::Error error = checkOpaqueOps(matches))
    return error;
  // Printers assume valid ops.
  if (llvm::Error error = verifyChanges(matches))
    return error;
  auto result = attempt(matches, Reprint::ChangedParts, locate, wholeCheckOps);
  if (result)
    return result;
  // The merge knows no op's syntax, and an unusual spelling can mislead it.
  llvm::consumeError(result.takeError());
  return attempt(matches, Reprint::WholeOp, locate, wholeCheckOps);
}

} // namespace mlir::assist
