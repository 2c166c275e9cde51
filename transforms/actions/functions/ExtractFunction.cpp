// Extract function.
//
//   %sum = scf.for %i = %c0 to %n step %c1 ... { B(%t) }
// becomes
//   %sum = call @compute_sum(%n, %t)
//   ...
//   func.func private @compute_sum(%n, %t) { %c0, %c1, the loop, return %sum }
//
// The ops run when they did, so their effects do not matter. Excision.h proves
// that nothing else ties them to their place.

#include "mlir/Interfaces/LoopLikeInterface.h"
#include "transforms/actions/Action.h"
#include "transforms/actions/functions/Excision.h"
#include "transforms/actions/functions/FunctionKinds.h"
#include "transforms/actions/functions/Portability.h"
#include "transforms/reading/OpaqueOps.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::assist {

static std::string asIdentifier(StringRef text) {
  std::string word = text.str();
  std::ranges::replace_if(word, std::not_fn(llvm::isAlnum), '_');
  return word;
}

/// "matmul" for a linalg.matmul.
static std::string kindOf(Operation *op) {
  return isa<LoopLikeOpInterface>(op)
             ? "loop"
             : asIdentifier(writtenName(op).rsplit('.').second);
}

/// A prefix keeps it apart from the C library's names, which lowering calls.
static std::string defaultName(Excision &excision) {
  if (!excision.outputs.empty())
    if (ValueName name = nameOf(excision.outputs.back());
        name && !name.isNumbered())
      return "compute_" + asIdentifier(name.base);
  auto backwards = llvm::reverse(excision.ops);
  auto withBody = llvm::find_if(
      backwards, [](Operation *op) { return op->getNumRegions() > 0; });
  return asIdentifier(excision.host.getName()) + "_" +
         kindOf(withBody == backwards.end() ? excision.ops.back() : *withBody);
}

static void nameArgument(BlockArgument argument, Value input) {
  ValueName name = nameOf(input);
  if (Operation *definer = input.getDefiningOp();
      definer && (!name || name.isNumbered()))
    suggestName(argument, kindOf(definer));
  else
    suggestName(argument, input, "");
}

static void extract(Rewriter &rewriter, const Excision &excision,
                    StringRef name) {
  auto isInside = [&](OpOperand &use) {
    return excision.holds(use.getOwner());
  };
  // Above its caller, it could part a file's header from the top.
  rewriter.setInsertionPointAfter(excision.host);
  FunctionOpInterface function =
      buildCallee(rewriter, excision.host, name, excision.type());
  Block *body = &function.front();

  rewriter.setInsertionPointAfter(excision.ops.back());
  Operation *call = buildCall(rewriter, function, excision.inputs);
  for (auto [output, result] :
       llvm::zip(excision.outputs, call->getResults())) {
    suggestName(result, nameOf(output));
    rewriter.replaceUsesWithIf(output, result, std::not_fn(isInside));
  }

  for (auto [input, argument] :
       llvm::zip(excision.inputs, body->getArguments())) {
    nameArgument(argument, input);
    rewriter.replaceUsesWithIf(input, argument, isInside);
  }
  rewriter.setInsertionPointToEnd(body);
  for (Operation *constant : excision.constants)
    rewriter.replaceUsesWithIf(constant->getResult(0),
                               rewriter.clone(*constant)->getResult(0),
                               isInside);
  for (Operation *op : excision.ops)
    rewriter.moveOpBefore(op, body, body->end());
  buildReturn(rewriter, function, excision.outputs);
  rewriter.addHandle("function", function);
  rewriter.addHandle("call", call);
}

static llvm::Expected<Plan> plan(const Site &site, const Options &options) {
  std::string given;
  if (options.has("name")) {
    given = StringRef(options.string("name")).ltrim('@');
    if (given.empty())
      return badRequest("the option \"name\" is empty");
    if (site.freshSymbol(given) != given)
      return refuse("the name @{0} is taken", given);
    if (isRuntimeName(given))
      return refuse("lowered code may call the library's @{0}, and would get "
                    "the new function",
                    given);
  }
  llvm::Expected<Excision> proven = Excision::prove(site);
  if (!proven)
    return proven.takeError();
  size_t count = proven->ops.size();
  std::string title = llvm::formatv(
      "Extract {0} ({1})",
      count == 1 ? "function" : counted(count, "op") + " into a function",
      describe(proven->ops.back()));
  return Plan{
      title,
      [site, given, excision = std::move(*proven)](Rewriter &rewriter) mutable {
        // Not in the plan, since this searches the whole chunk.
        std::string name =
            given.empty() ? site.freshSymbol(defaultName(excision)) : given;
        extract(rewriter, excision, name);
        return llvm::formatv("@{0} takes {1} and returns {2}", name,
                             counted(excision.inputs.size(), "argument"),
                             counted(excision.outputs.size(), "value"))
            .str();
      }};
}

Action extractFunctionAction() {
  return {
      .id = "extract-function",
      .title = "Extract function",
      .description =
          "Moves an op, or the selected ops of one block, into a new private "
          "function below theirs, and calls it. Constants are copied in, and "
          "other values become arguments and results under their own names. "
          "The function is an `llvm.func` if the caller is, and otherwise a "
          "`func.func`.",
      .cursor = "an op in a function, or a selection of ops",
      .refusals =
          "An op needs the ops around it, as `linalg.index` and "
          "`gpu.thread_id` do, or defines a symbol. A stack buffer would "
          "outlive the function. A result is a view of an older buffer, or is "
          "needed as an affine index. Two results may share memory. A tensor "
          "that stands for a buffer would "
          "be returned, or passed to code that writes. An opaque op would get "
          "other ops around it.",
      .options = {{.name = "name",
                   .type = OptionSpec::String,
                   .description = "The function's name. By default it is made "
                                  "from the last result's, or from the op's",
                   .prompt = true}},
      .handles = {"function", "call"},
      .worksOn =
          [](Operation *op) {
            return op->getParentOfType<FunctionOpInterface>() && !endsBlock(op);
          },
      .presets =
          [](Operation *op) { return presetIf(isInOrdinaryFunction(op)); },
      .plan = plan,
      .kind = Action::Kind::Extract,
      .takesSelection = true,
      .reach = [](Operation *) { return Reach(); }};
}

} // namespace mlir::assist
