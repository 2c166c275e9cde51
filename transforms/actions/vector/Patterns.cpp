#include "transforms/actions/vector/Patterns.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "mlir/Transforms/RegionUtils.h"
#include "transforms/actions/HiddenMaps.h"
#include "transforms/reading/ParseInput.h"

namespace mlir::assist {

void applyPatternsTo(Rewriter &rewriter, ArrayRef<Operation *> ops,
                     RewritePatternSet patterns) {
  HiddenMaps hidden(rewriter, ops);
  GreedyRewriteConfig config;
  config.setStrictness(GreedyRewriteStrictness::ExistingAndNewOps);
  config.setListener(cast<RewriterBase::Listener>(rewriter.getListener()));
  // Stopping short of a fixed point still leaves valid IR.
  (void)applyOpPatternsGreedily(ops, std::move(patterns), config);
}

bool succeedsOnCopy(
    Operation *op,
    function_ref<LogicalResult(Rewriter &, Operation *)> rewrite) {
  MLIRContext *context = op->getContext();
  context->loadDialect<func::FuncDialect>();
  llvm::SetVector<Value> used(op->operand_begin(), op->operand_end());
  getUsedValuesDefinedAbove(op->getRegions(), used);
  OpBuilder builder(context);
  OwningOpRef<func::FuncOp> function = func::FuncOp::create(
      builder.getUnknownLoc(), "trial",
      builder.getFunctionType(ValueRange(used.getArrayRef()).getTypes(),
                              op->getResultTypes()));
  builder.setInsertionPointToStart(function->addEntryBlock());
  IRMapping mapping;
  mapping.map(used, function->getArguments());
  for (Value value : used)
    if (matchPattern(value, m_Constant()) && !isa<ShapedType>(value.getType()))
      builder.clone(*value.getDefiningOp(), mapping);
  Operation *copy = builder.clone(*op, mapping);
  func::ReturnOp::create(builder, builder.getUnknownLoc(), copy->getResults());
  Rewriter rewriter(context);
  return !captureError(context, [&] {
    return success(succeeded(rewrite(rewriter, copy)) &&
                   succeeded(verify(*function)));
  });
}

} // namespace mlir::assist
