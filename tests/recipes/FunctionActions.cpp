#include "tests/recipes/FunctionActions.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/IRMapping.h"
#include "tests/recipes/Fixture.h"
#include "transforms/actions/Action.h"

namespace mlir::assist {

using func::CallOp;
using func::FuncOp;

/// Moves the selected ops into a new function above theirs.
static llvm::Expected<Plan> planOutline(const Site &site,
                                        const Options &options) {
  SmallVector<Operation *> ops = site.selection();
  auto isInside = [=](Operation *op) {
    return llvm::any_of(ops,
                        [&](auto *top) { return op && top->isAncestor(op); });
  };
  llvm::SetVector<Value> inputs;
  SmallVector<Value> outputs;
  for (Operation *op : ops) {
    for (Value operand : op->getOperands())
      if (!isInside(operand.getDefiningOp()))
        inputs.insert(operand);
    for (Value result : op->getResults())
      if (!llvm::all_of(result.getUsers(), isInside))
        outputs.push_back(result);
  }
  std::string name =
      options.has("name") ? options.string("name") : site.freshSymbol("part");
  auto rewrite = [=](Rewriter &rewriter) {
    Location loc = rewriter.getUnknownLoc();
    ValueRange given = inputs.getArrayRef();
    rewriter.setInsertionPoint(ops[0]->getParentOfType<FuncOp>());
    auto function =
        FuncOp::create(rewriter, loc, name,
                       rewriter.getFunctionType(given, ValueRange(outputs)));
    function.setPrivate();
    Block *body = function.addEntryBlock();
    rewriter.setInsertionPoint(ops[0]);
    auto call = CallOp::create(rewriter, loc, function, given);
    for (auto [output, result] : llvm::zip(outputs, call.getResults()))
      rewriter.replaceValue(output, result, [&](OpOperand &use) {
        return !isInside(use.getOwner());
      });
    for (auto [input, argument] : llvm::zip(given, body->getArguments())) {
      suggestName(argument, input, "");
      rewriter.replaceUsesWithIf(input, argument, [&](OpOperand &use) {
        return isInside(use.getOwner());
      });
    }
    for (Operation *op : ops)
      rewriter.moveOpBefore(op, body, body->end());
    rewriter.setInsertionPointToEnd(body);
    func::ReturnOp::create(rewriter, loc, outputs);
    rewriter.addHandle("function", function);
    rewriter.addHandle("call", call);
    return "Made @" + name;
  };
  return Plan{"Outline " + counted(ops.size(), "op"), rewrite};
}

/// Copies the callee's body in, and erases it if that was its last use.
template <bool IsCareful>
static llvm::Expected<Plan> planInline(const Site &site, const Options &) {
  auto call = cast<CallOp>(site.op);
  auto callee =
      SymbolTable::lookupNearestSymbolFrom<FuncOp>(call, call.getCalleeAttr());
  if (!callee || callee.isExternal())
    return refuse("the body of the callee is not known");
  bool isUsedElsewhere = IsCareful && site.hasUnseenUse(callee.getName());
  auto rewrite = [=](Rewriter &rewriter) mutable {
    IRMapping mapping;
    mapping.map(callee.getArguments(), call.getOperands());
    rewriter.setInsertionPoint(call);
    for (Operation &op : callee.front().without_terminator())
      rewriter.clone(op, mapping);
    rewriter.replaceOp(call,
                       llvm::map_to_vector(
                           callee.front().back().getOperands(),
                           [&](Value value) { return mapping.lookup(value); }));
    if (!isUsedElsewhere &&
        (!IsCareful || callee.symbolKnownUseEmpty(callee->getParentOp())))
      rewriter.eraseOp(callee);
    return std::string("Inlined");
  };
  return Plan{"Inline @" + callee.getName().str(), rewrite};
}

/// Drops the last argument from a function and its calls.
static llvm::Expected<Plan> planDrop(Operation *op, const Options &) {
  auto function = cast<FuncOp>(op);
  auto rewrite = [=](Rewriter &rewriter) mutable {
    unsigned last = function.getNumArguments() - 1;
    (void)function.eraseArgument(last);
    function->getParentOp()->walk([&](CallOp call) {
      if (call.getCallee() == function.getName())
        rewriter.modifyOpInPlace(call, [&] { call->eraseOperand(last); });
    });
    return std::string("Dropped");
  };
  return Plan{"Drop the last argument", rewrite};
}

Engine &functionEngine() {
  static const std::vector<Action> actions = [] {
    auto always = [](Operation *) { return presetIf(true); };
    std::vector<Action> all = {
        {.id = "outline",
         .options = {{.name = "name", .type = OptionSpec::String}},
         .handles = {"function", "call"},
         .worksOn = [](Operation *op) { return op->getNumResults() > 0; },
         .presets = always,
         .plan = planOutline,
         .kind = Action::Kind::Extract,
         .takesSelection = true,
         .reach = [](Operation *) { return Reach(); }},
        {.id = "inline",
         .worksOn = [](Operation *op) { return isa<CallOp>(op); },
         .presets = always,
         .plan = planInline<true>,
         .kind = Action::Kind::Inline,
         .reach =
             [](Operation *op) {
               return Reach{.definitionsOf = {cast<CallOp>(op).getCallee()}};
             }},
        {.id = "drop-argument",
         .worksOn = [](Operation *op) { return isa<FuncOp>(op); },
         .plan = planDrop,
         .reach =
             [](Operation *op) {
               return Reach{.usersOf = {cast<FuncOp>(op).getName()}};
             }}};
    for (Action careless : std::vector(all)) {
      careless.presets = nullptr;
      if (careless.id == "inline")
        careless.plan = planInline<false>;
      else
        careless.reach = nullptr;
      careless.id.insert(0, "careless-");
      all.push_back(careless);
    }
    return all;
  }();
  static Engine engine(upstreamDialects(),
                       llvm::to_vector(llvm::make_pointer_range(actions)));
  return engine;
}

} // namespace mlir::assist
