#include "tests/random/Parsing.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Parser/Parser.h"
#include "transforms/actions/Engine.h"

namespace mlir::assist {

const DialectRegistry &upstreamDialects() {
  static const DialectRegistry registry = [] {
    DialectRegistry all;
    registerUpstreamDialects(all);
    return all;
  }();
  return registry;
}

MLIRContext &parsingContext() {
  static MLIRContext context(upstreamDialects(),
                             MLIRContext::Threading::DISABLED);
  return context;
}

OwningOpRef<ModuleOp> parseUnverified(StringRef text, std::string &error) {
  ScopedDiagnosticHandler handler(
      &parsingContext(),
      [&](Diagnostic &diagnostic) { error += diagnostic.str(); });
  text.consume_front("\xEF\xBB\xBF");
  // The parser needs a terminating zero.
  auto module = parseSourceString<ModuleOp>(
      text.str(), ParserConfig(&parsingContext(), /*verifyAfterParse=*/false));
  return error.empty() ? std::move(module) : nullptr;
}

template <typename Op>
static bool hasOp(ModuleOp module, function_ref<bool(Op)> matches) {
  bool found = false;
  if (module)
    module.walk([&](Op op) { found |= matches(op); });
  return found;
}

static bool readsEmptyOperand(linalg::LinalgOp op) {
  return !op.hasDynamicShape() &&
         !llvm::is_contained(op.getStaticLoopRanges(), 0) &&
         llvm::any_of(op->getOpOperands(), [&](OpOperand &operand) {
           return llvm::is_contained(op.getShape(&operand), 0);
         });
}

static bool contradictsItsType(tensor::ExpandShapeOp op) {
  return op.getStaticOutputShape() != op.getResultType().getShape();
}

static bool asksForMissingSize(ShapedDimOpInterface op) {
  auto type = cast<ShapedType>(op.getShapedValue().getType());
  std::optional<int64_t> index = getConstantIntValue(op.getDimension());
  return index && type.hasRank() && (*index < 0 || *index >= type.getRank());
}

/// Bufferization writes through such a slice of a tensor as if it were a copy.
static bool repeatsAnElement(OffsetSizeAndStrideOpInterface op) {
  return isa<TensorType>(op->getOperand(0).getType()) &&
         llvm::any_of(op.getMixedStrides(), isZeroInteger);
}

bool isValid(StringRef text) {
  std::string error;
  OwningOpRef<ModuleOp> module = parseUnverified(text, error);
  ScopedDiagnosticHandler silence(&parsingContext(), [](Diagnostic &) {});
  return module && succeeded(verify(*module)) &&
         !hasOp<linalg::LinalgOp>(*module, readsEmptyOperand) &&
         !hasOp<tensor::ExpandShapeOp>(*module, contradictsItsType) &&
         !hasOp<ShapedDimOpInterface>(*module, asksForMissingSize) &&
         !hasOp<OffsetSizeAndStrideOpInterface>(*module, repeatsAnElement);
}

bool passesSeveralBuffers(StringRef text) {
  std::string error;
  return text.contains("call ") &&
         hasOp<CallOpInterface>(
             parseUnverified(text, error).get(), [](CallOpInterface call) {
               return llvm::count_if(call->getOperandTypes(),
                                     llvm::IsaPred<BaseMemRefType>) > 1;
             });
}

bool hasLinalgOnViews(StringRef text) {
  std::string error;
  return hasOp<linalg::LinalgOp>(
      parseUnverified(text, error).get(), [](linalg::LinalgOp op) {
        return llvm::any_of(op->getOperands(), [](Value operand) {
          return isa<MemRefType>(operand.getType()) && operand.getDefiningOp();
        });
      });
}

} // namespace mlir::assist
