#include "transforms/actions/upstream/Unchecked.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "transforms/source/ParseInput.h"

namespace mlir::assist {

bool isFunction(Operation *op) { return isa<FunctionOpInterface>(op); }

static Attribute constantOf(Operation *op) {
  Attribute value;
  return op->getNumResults() == 1 && matchPattern(op, m_Constant(&value))
             ? value
             : nullptr;
}

llvm::Error runUnchecked(Rewriter &rewriter, Operation *function,
                         function_ref<LogicalResult()> work) {
  // The folder wipes the location of a constant that it moves or merges.
  DenseMap<Attribute, Location> constants;
  function->walk([&](Operation *op) {
    if (Attribute value = constantOf(op))
      constants.try_emplace(value, op->getLoc());
  });
  Block *around = function->getBlock();
  auto neighbours = [&] {
    return llvm::to_vector(llvm::make_pointer_range(*around));
  };
  SmallVector<Operation *> before = neighbours();
  if (auto error = captureError(rewriter.getContext(), work))
    return refuse("MLIR reports: {0}", *error);
  if (neighbours() != before || !originOf(function))
    return refuse("this replaces the function or adds ops beside it, and only "
                  "the function can be edited");
  if (auto error =
          captureError(rewriter.getContext(), [&] { return verify(function); }))
    return refuse("MLIR left invalid IR: {0}", *error);
  function->walk([&](Operation *op) {
    if (auto known = constants.find(constantOf(op));
        known != constants.end() && isa<UnknownLoc>(op->getLoc()))
      op->setLoc(known->second);
  });
  rewriter.forgetOps();
  return llvm::Error::success();
}

} // namespace mlir::assist
