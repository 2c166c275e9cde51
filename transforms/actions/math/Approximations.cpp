// The coefficients are minimax fits on the reduced ranges.

#include "transforms/actions/math/Approximations.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "transforms/reading/Origin.h"
#include <numbers>

namespace mlir::assist {

using namespace arith;
using math::FmaOp;

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kLeastNormal = std::numeric_limits<float>::min();
constexpr int kMantissaBits = 23;

template <typename Op, typename... Arguments>
Value Formula::make(StringRef role, Arguments... arguments) {
  Value value = Op::create(builder, loc, arguments...);
  suggestName(value, stem + "_" + role);
  return value;
}

static Type withElement(Type type, Type element) {
  auto vector = dyn_cast<VectorType>(type);
  return vector ? vector.clone(element) : element;
}

static Value splat(OpBuilder &builder, Location loc, Type type,
                   TypedAttr element, StringRef name) {
  if (auto vector = dyn_cast<VectorType>(type))
    element = DenseElementsAttr::get(vector.clone(element.getType()), element);
  Value value = ConstantOp::create(builder, loc, element);
  if (!name.empty())
    suggestName(value, name);
  return value;
}

Value Formula::real(double value, StringRef name) {
  return splat(builder, loc, type,
               builder.getFloatAttr(getElementTypeOrSelf(type), value), name);
}

Value Formula::integer(int64_t value, StringRef name) {
  return splat(builder, loc, type, builder.getI32IntegerAttr(int32_t(value)),
               name);
}

Value Formula::bitsOf(Value x, StringRef role) {
  return make<BitcastOp>(role, withElement(type, builder.getI32Type()), x);
}

Value Formula::isBelow(Value x, Value limit, StringRef role) {
  return make<CmpFOp>(role, CmpFPredicate::OLT, x, limit);
}

Value Formula::polynomial(Value x, ArrayRef<double> coefficients,
                          StringRef function) {
  Value sum;
  size_t power = coefficients.size();
  for (double coefficient : coefficients) {
    std::string number = std::to_string(--power);
    Value term = real(coefficient, (function + "_k" + number).str());
    sum = sum ? make<FmaOp>("p" + number, sum, x, term) : term;
  }
  return sum;
}

Value Formula::withLimits(Value x, Value result, double atZero,
                          double atInfinity) {
  auto isEqual = [&](double limit, StringRef role) {
    return make<CmpFOp>(role, CmpFPredicate::OEQ, x, real(limit));
  };
  Value isPositive = isBelow(real(0), x, "is_positive");
  result = make<SelectOp>("defined", isPositive, result,
                          real(std::numeric_limits<double>::quiet_NaN()));
  result = make<SelectOp>("finite", isEqual(kInfinity, "is_inf"),
                          real(atInfinity), result);
  Value pole = real(atZero);
  // The root of -0 is -0.
  if (atZero > 0)
    pole = make<math::CopySignOp>("pole", pole, x);
  return make<SelectOp>("result", isEqual(0, "is_zero"), pole, result);
}

/// e^x = 2^n e^r, with n the integer nearest to x / ln 2.
Value Formula::exp(Value x) {
  // Adding this leaves n + 126 in the low bits, which is the exponent field of
  // 2^(n - 1). That is 0 at the lower limit, and still finite at the upper.
  constexpr double kRounder = 0x1.8p23 + 126;
  // ln 2 in two parts, of which the first has an exact product with n.
  constexpr double kLn2High = 0.693359375;
  Value least = real(-87.3, "exp_least"), most = real(89, "exp_most");
  x = make<SelectOp>("raised", isBelow(x, least, "is_low"), least, x);
  x = make<SelectOp>("clamped", isBelow(most, x, "is_high"), most, x);
  Value rounder = real(kRounder, "exp_rounder");
  Value biased =
      make<FmaOp>("biased", x, real(std::numbers::log2e, "log2_e"), rounder);
  Value n = make<SubFOp>("n", biased, rounder);
  Value r = make<FmaOp>("coarse", n, real(-kLn2High, "minus_ln2_high"), x);
  r = make<FmaOp>("r", n, real(kLn2High - std::numbers::ln2, "minus_ln2_low"),
                  r);
  Value twice =
      polynomial(r,
                 {2 * 0.00829030298, 2 * 0.0418979349, 2 * 0.166676364,
                  2 * 0.499991495, 2 * 0.999999707, 2},
                 "exp");
  Value field = make<ShLIOp>("field", bitsOf(biased, "bits"),
                             integer(kMantissaBits, "mantissa_bits"));
  return make<MulFOp>("exp", twice, make<BitcastOp>("scale", type, field));
}

/// log x = n ln 2 + log(1 + f), with 1 + f between the roots of 1/2 and 2.
Value Formula::log(Value x) {
  constexpr int64_t kRootOfHalf = 0x3f3504f3;
  Value isTiny = isBelow(x, real(kLeastNormal, "least_normal"), "is_tiny");
  Value normal = make<SelectOp>(
      "normal", isTiny, make<MulFOp>("scaled", x, real(0x1p24, "upscale")), x);
  Value bits = bitsOf(normal, "bits");
  Value shift = integer(kMantissaBits, "mantissa_bits");
  Value exponent = make<ShRSIOp>(
      "exponent",
      make<SubIOp>("offset", bits, integer(kRootOfHalf, "log_lower_bits")),
      shift);
  Value reduced = make<SubIOp>("reduced_bits", bits,
                               make<ShLIOp>("field", exponent, shift));
  Value f =
      make<SubFOp>("f", make<BitcastOp>("reduced", type, reduced), real(1));
  Value n = make<SubFOp>(
      "n", make<SIToFPOp>("scaled_n", type, exponent),
      make<SelectOp>("shift", isTiny, real(24, "upscale_bits"), real(0)));
  Value rest =
      polynomial(f,
                 {0.0873431259, -0.14307299, 0.149180604, -0.165705422,
                  0.199620673, -0.250017539, 0.333339503, -0.499999916},
                 "log");
  Value log1p = make<FmaOp>("log1p", make<MulFOp>("f2", f, f), rest, f);
  Value result = make<FmaOp>("log", n, real(std::numbers::ln2, "ln2"), log1p);
  return withLimits(x, result, -kInfinity, kInfinity);
}

/// An odd polynomial near 0, and 1 - 2 / (e^2x + 1) beyond.
Value Formula::tanh(Value x) {
  Value size = make<math::AbsFOp>("abs", x);
  Value square = make<MulFOp>("square", size, size);
  Value rest = polynomial(
      square,
      {-0.00570493804, 0.020639039, -0.0537396985, 0.13331442, -0.333332819},
      "tanh");
  Value near =
      make<FmaOp>("near", make<MulFOp>("cube", square, size), rest, size);
  Value power = Formula(builder, loc, type, stem + "_e")
                    .exp(make<AddFOp>("doubled", size, size));
  Value far = make<SubFOp>(
      "far", real(1),
      make<DivFOp>("gap", real(2), make<AddFOp>("divisor", power, real(1))));
  Value isNear = isBelow(size, real(0.625, "tanh_limit"), "is_near");
  return make<math::CopySignOp>(
      "tanh", make<SelectOp>("unsigned", isNear, near, far), x);
}

/// An odd polynomial below 1, and 1 - e^q(x) up to 4, where it rounds to 1.
Value Formula::erf(Value x) {
  Value size = make<math::AbsFOp>("abs", x);
  Value near = make<MulFOp>(
      "near", size,
      polynomial(make<MulFOp>("square", size, size),
                 {7.85384098e-05, -0.000801018746, 0.00518832698, -0.0268538116,
                  0.112835851, -0.376126258, 1.12837917},
                 "erf"));
  Value most = real(4, "erf_most");
  Value clamped =
      make<SelectOp>("clamped", isBelow(most, size, "is_high"), most, size);
  Value exponent =
      Formula(builder, loc, type, stem + "_q")
          .polynomial(clamped,
                      {0.000186383809, -0.00294770179, 0.0218382309,
                       -0.103107089, -0.638144464, -1.1270894, -0.000341472601},
                      "erfc");
  Value far = make<SubFOp>(
      "far", real(1), Formula(builder, loc, type, stem + "_e").exp(exponent));
  Value isNear = isBelow(size, real(1), "is_near");
  return make<math::CopySignOp>(
      "erf", make<SelectOp>("unsigned", isNear, near, far), x);
}

/// Halving the bits halves the exponent, which is within 4%. Each of Newton's
/// steps squares that error.
Value Formula::rsqrt(Value x) {
  constexpr int64_t kGuessOffset = 0x5f375a86;
  constexpr int kSteps = 3;
  Value isTiny = isBelow(x, real(kLeastNormal, "least_normal"), "is_tiny");
  Value normal = make<SelectOp>(
      "normal", isTiny, make<MulFOp>("scaled", x, real(0x1p24, "upscale")), x);
  Value halved = make<ShRUIOp>("halved", bitsOf(normal, "bits"), integer(1));
  Value y = make<BitcastOp>(
      "y0", type,
      make<SubIOp>("guess", integer(kGuessOffset, "rsqrt_offset"), halved));
  for (int step = 1; step <= kSteps; ++step) {
    std::string number = std::to_string(step);
    Value error =
        make<FmaOp>("error" + number, make<MulFOp>("root" + number, normal, y),
                    make<MulFOp>("h" + number, y, real(-0.5)), real(0.5));
    y = make<FmaOp>("y" + number, y, error, y);
  }
  y = make<SelectOp>("rsqrt", isTiny,
                     make<MulFOp>("unscaled", y, real(0x1p12, "upscale_root")),
                     y);
  return withLimits(x, y, kInfinity, 0);
}

/// The reciprocal of a subnormal divisor could overflow, so that is scaled.
Value Formula::divide(Value x, Value divisor) {
  const llvm::fltSemantics &semantics =
      cast<FloatType>(getElementTypeOrSelf(type)).getFloatSemantics();
  Value isTiny =
      isBelow(make<math::AbsFOp>("abs", divisor),
              real(std::ldexp(1, APFloat::semanticsMinExponent(semantics)),
                   "least_normal"),
              "is_tiny");
  Value scale = make<SelectOp>(
      "scale", isTiny,
      real(std::ldexp(1, int(APFloat::semanticsPrecision(semantics))),
           "upscale"),
      real(1));
  Value reciprocal = make<DivFOp>("reciprocal", real(1),
                                  make<MulFOp>("normal", divisor, scale));
  return make<MulFOp>("quotient", make<MulFOp>("unscaled", x, reciprocal),
                      scale);
}

} // namespace mlir::assist
