// Inline call.
//
//   func.func private @twice(%x) { %y = arith.addi %x, %x; return %y }
//   %r = call @twice(%a)
// becomes
//   %r = arith.addi %a, %a
//
// Inlining.h has the proof. Upstream's `inlineCall` is not used for the copy,
// since it goes past the rewriter and leaves stack buffers in loops.

#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/InliningUtils.h"
#include "transforms/actions/Action.h"
#include "transforms/actions/functions/FunctionKinds.h"
#include "transforms/actions/functions/Inlining.h"
#include "transforms/actions/functions/Portability.h"
#include "transforms/reading/Unit.h"
#include "transforms/syntax/Directives.h"

namespace mlir::assist {

/// A constant above `call` with the same value, and a name that says the same.
static Operation *findTwin(Operation *constant, Operation *call) {
  if (!constant->hasTrait<OpTrait::ConstantLike>())
    return nullptr;
  auto stem = [](Operation *op) {
    return nameOf(op->getResult(0)).base.rtrim("0123456789_");
  };
  for (Operation *at = call; !isa<FunctionOpInterface>(at);
       at = at->getParentOp())
    for (Operation *op = at; (op = op->getPrevNode());)
      if (op->getName() == constant->getName() && stem(op) == stem(constant) &&
          OperationEquivalence::isEquivalentTo(
              op, constant, OperationEquivalence::IgnoreLocations))
        return op;
  return nullptr;
}

static void hoistStackBuffers(Rewriter &rewriter, Inlining &inlining,
                              IRMapping &mapping) {
  Block &entry = inlining.host.front();
  Operation *outermost = entry.findAncestorOpInBlock(*inlining.call);
  rewriter.setInsertionPoint(outermost ? outermost : &entry.back());
  for (Operation *allocation : inlining.hoisted)
    rewriter.clone(*allocation, mapping);
}

/// Copies all of the entry block but its terminator.
static void copyEntryBlock(Rewriter &rewriter, Inlining &inlining,
                           IRMapping &mapping) {
  rewriter.setInsertionPoint(inlining.call);
  for (Operation &op : inlining.callee.front().without_terminator()) {
    if (Operation *twin = findTwin(&op, inlining.call))
      mapping.map(op.getResults(), twin->getResults());
    else if (!mapping.contains(&op))
      rewriter.clone(op, mapping);
  }
}

static void replaceWithReturned(Rewriter &rewriter, Inlining &inlining,
                                IRMapping &mapping) {
  SmallVector<Value> values;
  for (auto [result, returned] :
       llvm::zip(inlining.call->getResults(),
                 inlining.callee.front().back().getOperands())) {
    Value value = mapping.lookup(returned);
    // With the caller's name, the lines below need not change.
    if (returned.getDefiningOp() && !matchPattern(value, m_Constant()) &&
        !llvm::is_contained(values, value) &&
        nameOf(result).groupSize == nameOf(value).groupSize &&
        nameOf(result).index == nameOf(value).index)
      suggestName(value, nameOf(result));
    values.push_back(value);
  }
  rewriter.replaceOp(inlining.call, values);
}

/// Copies the other blocks, which return by a branch to what followed the call.
static void replaceWithBranches(Rewriter &rewriter, Inlining &inlining,
                                IRMapping &mapping) {
  Operation *call = inlining.call;
  Block *before = call->getBlock();
  Block *after = rewriter.splitBlock(before, call->getIterator());
  for (Value result : call->getResults())
    suggestName(after->addArgument(result.getType(), rewriter.getUnknownLoc()),
                result, "");
  auto blocks = llvm::drop_begin(inlining.callee.getBlocks());
  for (Block &block : blocks) {
    Block *copy = rewriter.createBlock(after);
    mapping.map(&block, copy);
    for (Value argument : block.getArguments()) {
      Value added =
          copy->addArgument(argument.getType(), rewriter.getUnknownLoc());
      suggestName(added, argument, "");
      mapping.map(argument, added);
    }
  }
  rewriter.setInsertionPointToEnd(before);
  SmallVector<Operation *> copies = {
      rewriter.clone(inlining.callee.front().back(), mapping)};
  for (Block &block : blocks) {
    rewriter.setInsertionPointToEnd(mapping.lookup(&block));
    for (Operation &op : block)
      copies.push_back(rewriter.clone(op, mapping));
  }
  InlinerInterface inliner(rewriter.getContext());
  for (Operation *copy : copies) {
    // A block may use the values of one that is written further down.
    copy->walk([&](Operation *op) {
      for (OpOperand &use : op->getOpOperands())
        use.set(mapping.lookupOrDefault(use.get()));
    });
    if (copy->hasTrait<OpTrait::ReturnLike>())
      inliner.handleTerminator(copy, after);
  }
  rewriter.replaceOp(call, after->getArguments());
}

/// An attribute may be what makes another tool call it.
static bool isNowUnused(FunctionOpInterface function, const Site &site) {
  if (!isLocal(function) || !function->getDiscardableAttrDictionary().empty() ||
      site.hasUnseenUse(function.getName()))
    return false;
  Operation *top = function;
  while (top->getParentOp())
    top = top->getParentOp();
  bool isUsed = false;
  top->walk([&](Operation *op) {
    op->getAttrDictionary().walk([&](SymbolRefAttr symbol) {
      isUsed |= symbol.getLeafReference() == function.getName();
    });
  });
  return !isUsed;
}

/// Whether it has comments that would make no sense in its caller: those above
/// it, and test directives.
static bool isSpokenOf(FunctionOpInterface function, const Site &site) {
  const SourceOp *origin = originOf(function);
  if (!site.unit || !origin)
    return false;
  StringRef text = origin->range.in(site.unit->text());
  return !commentsIn(origin->lead.in(site.unit->text())).empty() ||
         !directivesIn(text, likelyPrefixes(site.unit->document(), text))
              .empty();
}

static std::string inlineCall(Rewriter &rewriter, Inlining inlining,
                              const Site &site) {
  std::string summary = llvm::formatv("The body of @{0} replaces the call",
                                      inlining.callee.getName());
  if (!inlining.call->getDiscardableAttrDictionary().empty())
    summary += ", whose attributes go with it";
  if (!inlining.hoisted.empty())
    summary += "; its stack buffers go before the loop";

  SmallVector<Value> arguments =
      llvm::to_vector(inlining.call.getArgOperands());
  IRMapping mapping;
  mapping.map(inlining.callee.getArguments(), inlining.call.getArgOperands());
  hoistStackBuffers(rewriter, inlining, mapping);
  copyEntryBlock(rewriter, inlining, mapping);
  if (inlining.callee.getFunctionBody().hasOneBlock())
    replaceWithReturned(rewriter, inlining, mapping);
  else
    replaceWithBranches(rewriter, inlining, mapping);
  for (Value argument : arguments)
    if (argument.getDefiningOp() && !matchPattern(argument, m_Constant()))
      rewriter.keepIfUnused(argument.getDefiningOp());
  if (!isNowUnused(inlining.callee, site))
    return summary;
  if (isSpokenOf(inlining.callee, site))
    return summary +
           "; the function has no other use, but stays for its comments";
  rewriter.eraseOp(inlining.callee);
  return summary + "; the function has no other use, and is removed";
}

static llvm::Expected<Plan> plan(const Site &site, const Options &) {
  llvm::Expected<Inlining> proven = Inlining::prove(site);
  if (!proven)
    return proven.takeError();
  return Plan{llvm::formatv("Inline call (@{0})", proven->callee.getName()),
              [site, inlining = std::move(*proven)](Rewriter &rewriter) {
                return inlineCall(rewriter, inlining, site);
              }};
}

Action inlineCallAction() {
  return {
      .id = "inline-call",
      .title = "Inline call",
      .description =
          "Replaces a call with the body of its function. The results keep "
          "the caller's names, and constants that the caller has are shared. "
          "In a loop, the function's stack buffers go before the loop. A "
          "private function is removed with its last use, unless it has "
          "attributes, test directives or a comment above it.",
      .cursor = "a call of a function by its name",
      .refusals =
          "The call or the function is `no_inline`, or the function is the "
          "caller. It has several blocks, and the call is in a region. An "
          "affine index would not be valid at the call, or the stack would "
          "grow in a loop. An attribute such as `llvm.byval` would lose its "
          "effect. A tensor that stands for a buffer is returned, or passed "
          "to code that writes. An opaque op would get other ops around it.",
      .worksOn =
          [](Operation *op) {
            return !calleeNameOf(op).empty() &&
                   op->getParentOfType<FunctionOpInterface>();
          },
      .presets =
          [](Operation *op) { return presetIf(isInOrdinaryFunction(op)); },
      .plan = plan,
      .kind = Action::Kind::Inline,
      .reach =
          [](Operation *op) {
            return Reach{.definitionsOf = {calleeNameOf(op)}};
          }};
}

} // namespace mlir::assist
