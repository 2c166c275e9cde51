#include "transforms/writeback/SymbolCheck.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "transforms/reading/Origin.h"
#include "transforms/support/Failure.h"

namespace mlir::assist {

static void forEachFunction(Operation *op,
                            function_ref<void(FunctionOpInterface)> visit) {
  if (auto function = dyn_cast<FunctionOpInterface>(op))
    visit(function);
  else if (op->hasTrait<OpTrait::SymbolTable>())
    for (Operation &member : op->getRegion(0).getOps())
      forEachFunction(&member, visit);
}

/// What the rewrite does to the users of `was`, or nothing.
static StringRef harmTo(FunctionOpInterface was, Operation *survivor) {
  auto now = cast_if_present<FunctionOpInterface>(survivor);
  return !now ? "removes"
         : now.getFunctionType() != was.getFunctionType()
             ? "changes the signature of"
         : now.getName() != was.getName() ? "changes the name of"
         : now.getVisibility() != was.getVisibility()
             ? "changes the visibility of"
             : "";
}

/// Whether the rewrite has changed or erased the op that has `mention`.
static bool isRewritten(const Correspondence &matches, Mention mention) {
  const SourceOp *op = matches.unit().opThatHas(mention);
  Operation *now = op ? matches.survivorOf(*op) : nullptr;
  return op && (!now || (matches.knows(now) && !matches.of(now).sameShape));
}

static llvm::Error verifyUsesOf(const DenseSet<StringAttr> &names,
                                Operation *root) {
  SymbolTableCollection tables;
  auto verify = [&](SymbolUserOpInterface user) {
    bool usesOne = false;
    user->getAttrDictionary().walk([&](SymbolRefAttr symbol) {
      usesOne |= names.contains(symbol.getRootReference());
    });
    return WalkResult(usesOne ? user.verifySymbolUses(tables) : success());
  };
  auto error = captureError(root->getContext(), [&] {
    return failure(root->walk(verify).wasInterrupted());
  });
  return error ? internalError("the rewrite gave invalid IR: {0}", *error)
               : llvm::Error::success();
}

llvm::Error checkSymbols(const Correspondence &matches) {
  const Unit &unit = matches.unit();
  std::string refusal;
  DenseSet<StringAttr> toVerify, symbolsNow;
  forEachFunction(matches.ops().front(), [&](FunctionOpInterface now) {
    symbolsNow.insert(now.getNameAttr());
  });
  auto check = [&](StringRef harm, FunctionOpInterface function, bool isNew) {
    if (!harm.empty() || unit.isGroup())
      toVerify.insert(function.getNameAttr());
    if (harm.empty() || !refusal.empty())
      return;
    // All of a chunk is in the IR, where the verifier judges the uses.
    bool isVerified =
        !unit.place().function && symbolsNow.contains(function.getNameAttr());
    for (Mention mention : unit.mentionsOf(function.getName())) {
      if (isVerified && unit.opThatHas(mention))
        continue;
      if ((isNew || !mention.namesFunction) && !isRewritten(matches, mention)) {
        refusal = llvm::formatv("this {0} @{1}, which line {2} {3}", harm,
                                function.getName(),
                                unit.place().tree->lineAt(mention.offset),
                                mention.namesFunction ? "defines" : "uses");
        return;
      }
    }
  };
  forEachFunction(unit.root().op, [&](FunctionOpInterface was) {
    check(harmTo(was, matches.survivorOf(*originOf(was))), was, false);
  });
  DenseSet<std::pair<Block *, StringAttr>> defined;
  bool isAmbiguous = false;
  forEachFunction(matches.ops().front(), [&](FunctionOpInterface now) {
    const SourceOp *origin = originOf(now);
    bool isOld =
        origin && SymbolTable::getSymbolName(origin->op) == now.getName();
    check(isOld ? "" : "adds", now, true);
    isAmbiguous |= !defined.insert({now->getBlock(), now.getNameAttr()}).second;
  });
  if (!refusal.empty())
    return refuse("{0}", refusal);
  if (isAmbiguous)
    return internalError("the rewrite gave two functions one name");
  return toVerify.empty() ? llvm::Error::success()
                          : verifyUsesOf(toVerify, matches.ops().front());
}

} // namespace mlir::assist
