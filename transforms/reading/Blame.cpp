#include "transforms/reading/Blame.h"
#include "mlir/IR/OpDefinition.h"
#include "transforms/reading/OpaqueOps.h"

namespace mlir::assist {

// Neither the text nor the IR says that an op restricts its parent or the
// definers of its operands: the rule is C++ in its verifier, or a
// `HasParent<X>` that one can only ask about by X. Nor does trying another
// parent tell, since only the right one would pass. And to blame every error on
// an opaque neighbour would hide all errors in a function of an unknown
// dialect. That leaves the words of the message. A miss shows a false error and
// refuses the function; it never changes an edit. The test
// `Opaque.KnowsTheWordsOfMlir` has an op for each word.
static bool isAboutParent(StringRef message) {
  return message.contains("parent");
}

static bool isAboutDefiner(StringRef message) {
  return message.contains("constant") || message.contains("defined");
}

// Only the message tells these from the rest, and
// `Diagnostics.ANameIsAnErrorForAnyTool` has a case for each.
bool isWrongInAnyVersion(StringRef message) {
  return llvm::any_of(
      ArrayRef<StringRef>{"use of undeclared SSA value", "redefinition of",
                          "reference to an undefined block",
                          "reference to invalid result number",
                          "undefined symbol alias"},
      [&](StringRef words) { return message.starts_with(words); });
}

static bool isInPlaceOfTerminator(Operation *op) {
  return !op->getNextNode() && !op->mightHaveTrait<OpTrait::IsTerminator>() &&
         !(op->getParentRegion()->hasOneBlock() &&
           op->getParentOp()->mightHaveTrait<OpTrait::NoTerminator>());
}

/// As its terminator, or among the few ops that its region may have.
static bool holdsOpaque(Region &region) {
  return llvm::any_of(region.getOps(), [&](Operation &nested) {
    return isOpaque(&nested) &&
           (writtenName(&nested).starts_with("transform.") ||
            region.getParentOp()->hasTrait<OpTrait::NoTerminator>() ||
            !nested.getNextNode() ||
            nested.getNextNode() == &nested.getBlock()->back());
  });
}

static bool isFromOpaque(Value value) {
  Operation *definer = value.getDefiningOp();
  return isOpaque(definer ? definer : value.getParentBlock()->getParentOp());
}

Blame blameFor(Operation *op, StringRef message) {
  Operation *parent = op->getParentOp();
  if (parent && isOpaque(op) && isInPlaceOfTerminator(op))
    return Blame::BlockEnd;
  if (parent && isOpaque(parent) && isAboutParent(message))
    return Blame::Parent;
  if (llvm::any_of(op->getRegions(), holdsOpaque))
    return Blame::Contents;
  // Every affine op restricts where its indices come from.
  if ((op->getName().getDialectNamespace() == "affine" ||
       isAboutDefiner(message)) &&
      llvm::any_of(op->getOperands(), isFromOpaque))
    return Blame::Definer;
  return Blame::None;
}

} // namespace mlir::assist
