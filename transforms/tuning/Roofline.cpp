#include "transforms/tuning/Roofline.h"
#include "transforms/legality/IndexModel.h"
#include "transforms/tuning/Groups.h"

namespace mlir::assist {

using linalg::LinalgOp;

/// The size of a dimension, if it is static or comes from an argument's.
static std::optional<int64_t> sizeOf(Value shaped, unsigned dim,
                                     ArrayRef<Shape> arguments) {
  auto type = cast<ShapedType>(shaped.getType());
  if (!type.isDynamicDim(dim))
    return type.getDimSize(dim);
  Value source = shapeSource(shaped);
  if (auto argument = dyn_cast<BlockArgument>(source);
      argument && isa<FunctionOpInterface>(argument.getOwner()->getParentOp()))
    return arguments[argument.getArgNumber()][dim];
  auto empty = source.getDefiningOp<tensor::EmptyOp>();
  auto query = empty && empty.getType().isDynamicDim(dim)
                   ? empty.getDynamicSize(dim).getDefiningOp<tensor::DimOp>()
                   : nullptr;
  if (query && query.getConstantIndex())
    return sizeOf(query.getSource(), *query.getConstantIndex(), arguments);
  return std::nullopt;
}

static std::optional<double> iterationsOf(LinalgOp op,
                                          ArrayRef<Shape> arguments) {
  double iterations = 1;
  for (unsigned loop : llvm::seq(op.getNumLoops())) {
    SmallVector<std::pair<Value, unsigned>> dims;
    op.mapIterationSpaceDimToAllOperandDims(loop, dims);
    std::optional<int64_t> size;
    if (int64_t known = op.getStaticLoopRanges()[loop]; known >= 0)
      size = known;
    for (auto [operand, dim] : dims)
      size = size ? size : sizeOf(operand, dim, arguments);
    if (!size)
      return std::nullopt;
    iterations *= double(*size);
  }
  return iterations;
}

Workload workloadOf(Operation *function, const Measurement &measurement) {
  Workload workload{.bytes = double(measurement.bytes)};
  double most = 0;
  for (Operation *op : computingOpsIn(function)) {
    std::optional<double> iterations =
        iterationsOf(cast<LinalgOp>(op), measurement.shapes);
    if (!iterations || op->getParentOfType<LoopLikeOpInterface>())
      return {.bytes = workload.bytes};
    for (Operation &scalar :
         cast<LinalgOp>(op).getBlock()->without_terminator()) {
      if (scalar.getNumResults() != 1 || scalar.getNumOperands() == 0 ||
          !isa<FloatType>(scalar.getResultTypes()[0]) ||
          isa<CastOpInterface>(scalar))
        continue;
      workload.flops += *iterations;
      if (most < *iterations) {
        most = *iterations;
        workload.floatWidth =
            scalar.getResultTypes()[0].getIntOrFloatBitWidth();
      }
    }
  }
  return workload;
}

/// `{0}` is a vector that fills the chains, `{1}` its element, `{2}` the steps
/// and `{3}` the vector's length.
constexpr char kMultiplyAdds[] = R"(
func.func @peak(%data: memref<{3}x{1}>) {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %steps = arith.constant {2} : index
  %half = arith.constant dense<0.5> : vector<{0}x{1}>
  %flat = vector.load %data[%c0] : memref<{3}x{1}>, vector<{3}x{1}>
  %start = vector.shape_cast %flat : vector<{3}x{1}> to vector<{0}x{1}>
  %end = scf.for %i = %c0 to %steps step %c1 iter_args(%x = %start) -> vector<{0}x{1}> {{
    %next = vector.fma %x, %half, %half : vector<{0}x{1}>
    scf.yield %next : vector<{0}x{1}>
  }
  %result = vector.shape_cast %end : vector<{0}x{1}> to vector<{3}x{1}>
  vector.store %result, %data[%c0] : memref<{3}x{1}>, vector<{3}x{1}>
  return
})";

/// `{0}` is the number of words.
constexpr char kStream[] = R"(
func.func @peak(%data: memref<{0}xi32>, %sum: memref<i32> {{llvm.noalias}) {{
  linalg.reduce {{ arith.xori } ins(%data : memref<{0}xi32>) outs(%sum : memref<i32>) dimensions = [0]
  return
})";

void measurePeaks(Optimization::Measured &measured,
                  const ScheduleOptions &options, Laboratory &laboratory) {
  constexpr int64_t kChains = 12, kSteps = 100'000, kWordBytes = 4;
  auto rateOf = [&](const std::string &text, double amount) {
    std::optional<Measurement> measurement = llvm::expectedToOptional(
        laboratory.measure({.code = sourceOfFunction(text, 0)}));
    return measurement ? double(options.threads) * amount / measurement->seconds
                       : 0;
  };
  // Narrower floats are computed in f32 on most CPUs.
  unsigned width = std::clamp(measured.workload.floatWidth, 32U, 64U);
  int64_t lanes = options.host.vectorBytes * 8 / width;
  measured.peakFlops =
      rateOf(llvm::formatv(
                 kMultiplyAdds, llvm::formatv("{0}x{1}", kChains, lanes).str(),
                 "f" + std::to_string(width), kSteps, kChains * lanes),
             double(2 * kSteps * kChains * lanes));
  int64_t words = std::max<int64_t>(
      int64_t(measured.workload.bytes) / kWordBytes / options.threads, 1);
  measured.peakBytes =
      rateOf(llvm::formatv(kStream, words), double(words * kWordBytes));
}

} // namespace mlir::assist
