// Branch-free formulas for functions of f32 scalars and vectors.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_MATH_APPROXIMATIONS_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_MATH_APPROXIMATIONS_H

#include "mlir/IR/Builders.h"

namespace mlir::assist {

/// Builds arithmetic on values of one scalar or vector type of float. Each
/// value is called `%stem_role`.
class Formula {
public:
  Formula(OpBuilder &builder, Location loc, Type type, std::string stem)
      : builder(builder), loc(loc), type(type), stem(std::move(stem)) {}

  /// These take f32. The bounds are in the manual, and tested.
  Value exp(Value x);
  Value log(Value x);
  Value tanh(Value x);
  Value erf(Value x);
  Value rsqrt(Value x);

  /// `x / divisor`, where all but two products depend on the divisor alone.
  Value divide(Value x, Value divisor);

private:
  template <typename Op, typename... Arguments>
  Value make(StringRef role, Arguments... arguments);
  Value real(double value, StringRef name = "");
  Value integer(int64_t value, StringRef name = "");
  Value bitsOf(Value x, StringRef role);
  /// Not for NaN.
  Value isBelow(Value x, Value limit, StringRef role);
  /// `coefficients` start with the highest power's.
  Value polynomial(Value x, ArrayRef<double> coefficients, StringRef function);
  /// `result` where `x` is positive and finite.
  Value withLimits(Value x, Value result, double atZero, double atInfinity);

  OpBuilder &builder;
  Location loc;
  Type type;
  std::string stem;
};

} // namespace mlir::assist

#endif
