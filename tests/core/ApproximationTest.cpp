// Holds approximate-math to the bounds that the manual states, over all
// exponents and at the special values. The C library's doubles are the truth.

#include "mlir/IR/DialectRegistry.h"
#include "tests/core/Support.h"
#include "transforms/execution/Executable.h"
#include "llvm/ADT/bit.h"
#include <cmath>
#include <gtest/gtest.h>

namespace mlir::assist {
namespace {

using Limits = std::numeric_limits<float>;

/// Every `stride`th float, and the neighbours of those where a formula changes.
std::vector<float> samples(uint32_t stride) {
  std::vector<float> values;
  for (uint64_t bits = 0; bits <= UINT32_MAX; bits += stride)
    values.push_back(llvm::bit_cast<float>(uint32_t(bits)));
  for (float edge : {0.F, Limits::min(), 0.625F, 0.70710678F, 1.F, 1.41421356F,
                     4.F, 86.99F, 87.3F, 88.72284F, 89.F, Limits::infinity()})
    for (uint32_t step = -2; step != 3; ++step)
      for (uint32_t sign : {0U, 1U << 31})
        values.push_back(llvm::bit_cast<float>(
            (llvm::bit_cast<uint32_t>(edge) + step) ^ sign));
  return values;
}

Array arrayOf(ArrayRef<float> values) {
  Array array({32, &llvm::APFloat::IEEEsingle()}, {int64_t(values.size())});
  memcpy(array.bytes.data(), values.data(), array.bytes.size());
  return array;
}

/// Approximates `op`, and runs it with `%x` from `columns` and `%y` from
/// `rows`.
std::vector<float> run(StringRef op, ArrayRef<float> columns,
                       ArrayRef<float> rows) {
  std::string text = replaceAll(R"(
func.func @f(%xs: tensor<?xf32>, %ys: tensor<?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %rows = tensor.dim %ys, %c0 : tensor<?xf32>
  %columns = tensor.dim %xs, %c0 : tensor<?xf32>
  %out = tensor.empty(%rows, %columns) : tensor<?x?xf32>
  %all = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%xs, %ys : tensor<?xf32>, tensor<?xf32>) outs(%out : tensor<?x?xf32>) {
  ^bb0(%x: f32, %y: f32, %unused: f32):
    %r = OP : f32
    linalg.yield %r : f32
  } -> tensor<?x?xf32>
  return %all : tensor<?x?xf32>
})",
                                "OP", op);
  Change change = llvm::cantFail(
      Document(testEngine(), text)
          .transform(text.find("%all"), "approximate-math", nullptr));
  EXPECT_EQ(change.guarantee.exactness, Exactness::Approximate);
  std::string edited = applyEdits(text, change.edits);
  EXPECT_FALSE(StringRef(edited).contains(op));

  DialectRegistry registry;
  registerUpstreamDialects(registry);
  Lowering lowering(registry);
  FunctionSource source =
      llvm::cantFail(pairFunctions(edited, edited, "f")).front().before;
  Kernel kernel = llvm::cantFail(Kernel::parse(lowering.context, source));
  Executable code = llvm::cantFail(
      Executable::compile(lowering, kernel, Build::CheckedOptimized));
  std::vector<Array> arguments = {arrayOf(columns), arrayOf(rows)};
  Input input{{{arguments[0].shape}, {arguments[1].shape}}};
  Array result =
      code.run(input, arguments, 0, runtime::Seconds(60)).outputs.at(0);
  std::vector<float> values(result.size());
  memcpy(values.data(), result.bytes.data(), result.bytes.size());
  return values;
}

/// In units in the last place of `truth`. The largest float is next to
/// infinity, but the special values themselves must be met.
double errorOf(float actual, double truth) {
  if (!std::isfinite(truth) || truth == 0 || std::isnan(actual))
    return (std::isnan(truth) && std::isnan(actual)) ||
                   (actual == truth &&
                    std::signbit(actual) == std::signbit(truth))
               ? 0
               : HUGE_VAL;
  auto bounded = [](double value) {
    return std::clamp(value, -0x1p128, 0x1p128);
  };
  int exponent = std::clamp(std::ilogb(truth), Limits::min_exponent - 1,
                            Limits::max_exponent - 1);
  return std::abs(bounded(actual) - bounded(truth)) /
         std::ldexp(1, exponent - (Limits::digits - 1));
}

struct Function {
  const char *op;
  double (*truth)(double);
  double ulps;
  /// A result below this may be 0.
  double flushed = 0;
};

void PrintTo(const Function &function, std::ostream *os) { *os << function.op; }

class Approximations : public testing::TestWithParam<Function> {};

TEST_P(Approximations, StayWithinTheirBounds) {
  const Function &function = GetParam();
  std::vector<float> xs = samples(8191),
                     results = run(std::string(function.op) + " %x", xs, {0});
  ASSERT_EQ(results.size(), xs.size());
  for (auto [x, result] : llvm::zip(xs, results)) {
    double truth = function.truth(x);
    if (result == 0 && std::abs(truth) < function.flushed)
      continue;
    ASSERT_LE(errorOf(result, truth), function.ulps)
        << std::hexfloat << x << " gives " << result << ", not " << truth;
  }
}

INSTANTIATE_TEST_SUITE_P(
    All, Approximations,
    testing::Values(Function{"math.exp", std::exp, 4, 2e-38},
                    Function{"math.log", std::log, 2},
                    Function{"math.tanh", std::tanh, 4},
                    Function{"math.erf", std::erf, 4},
                    Function{"math.rsqrt",
                             [](double x) { return 1 / std::sqrt(x); }, 2}));

TEST(ApproximateDivision, StaysWithinItsBound) {
  std::vector<float> xs = samples(5'000'011),
                     results = run("arith.divf %x, %y", xs, xs);
  ASSERT_EQ(results.size(), xs.size() * xs.size());
  for (auto [i, result] : llvm::enumerate(results)) {
    double x = xs[i % xs.size()], y = xs[i / xs.size()];
    ASSERT_LE(errorOf(result, x / y), 5)
        << std::hexfloat << x << " / " << y << " gives " << result;
  }
}

} // namespace
} // namespace mlir::assist
