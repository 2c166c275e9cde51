#include "transforms/writeback/ConstantNames.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "transforms/reading/Origin.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace mlir::assist {

/// Null unless `value` is a constant. A splat gives its element.
static Attribute constantOf(Value value) {
  Attribute constant;
  matchPattern(value, m_Constant(&constant));
  auto splat = dyn_cast_if_present<SplatElementsAttr>(constant);
  return splat ? splat.getSplatValue<Attribute>() : constant;
}

/// Rounded as an f32 is, so that `%cst_0_1` suits 0.1 in f32 and in f64.
static std::optional<double> numberOf(Attribute constant) {
  if (auto integer = dyn_cast_if_present<IntegerAttr>(constant))
    return integer.getValue().roundToDouble(
        /*isSigned=*/integer.getValue().getBitWidth() > 1 &&
        !integer.getType().isUnsignedInteger());
  if (auto real = dyn_cast_if_present<FloatAttr>(constant))
    return float(real.getValueAsDouble());
  return std::nullopt;
}

/// The numbers that a reader may see in a name: `%cst_0_5` is 0.5, or another
/// `%cst_0`.
static SmallVector<double, 2> readingsOf(StringRef name) {
  static const llvm::Regex numeral(
      "^(c|cst|const|cf|ci)_?(-|m|n|neg_?|minus_?)?"
      "([0-9]+)([._p]([0-9]+))?",
      llvm::Regex::IgnoreCase);
  static const llvm::StringMap<double> words = {
      {"false", 0},  {"true", 1},  {"zero", 0}, {"zeros", 0},
      {"half", 0.5}, {"one", 1},   {"ones", 1}, {"two", 2},
      {"three", 3},  {"four", 4},  {"five", 5}, {"six", 6},
      {"seven", 7},  {"eight", 8}, {"nine", 9}, {"ten", 10}};
  SmallVector<double, 2> readings;
  if (SmallVector<StringRef, 6> parts; numeral.match(name, &parts)) {
    double sign = parts[2].empty() ? 1 : -1, number = 0;
    if (llvm::to_float(parts[3], number))
      readings.push_back(sign * number);
    if (!parts[5].empty() && llvm::to_float(parts[3] + "." + parts[5], number))
      readings.push_back(float(sign * number));
    return readings;
  }
  bool negative = name.contains("neg") || name.contains("minus");
  for (StringRef word : llvm::split(name, '_'))
    if (auto found = words.find(word.lower()); found != words.end())
      readings.push_back(negative ? -found->second : found->second);
  return readings;
}

/// MLIR numbers its constants `%cst_0`, `%cst_1`, and we number copies so.
static bool isCounter(StringRef name) {
  auto [stem, digits] = name.split('_');
  return (stem == "cst" || stem == "c") && !digits.empty() &&
         llvm::all_of(digits, llvm::isDigit);
}

static bool states(StringRef name, Attribute constant) {
  std::optional<double> number = numberOf(constant);
  return number && llvm::is_contained(readingsOf(name), *number);
}

bool isMisleading(const Unit &unit, StringRef name, Value value,
                  Value original) {
  if (ValueName{name}.isNumbered())
    return false;
  Attribute constant = constantOf(value);
  if (original && nameOf(original).base == name &&
      constantOf(original) == constant)
    return false;
  if (states(name, constant))
    return false;

  // The constants that have the name in the text show what it means there.
  bool meansAnother = false;
  for (const SourceOp *definer : unit.definersOf(name)) {
    Attribute meant =
        definer->results.size() == 1 && definer->results.front().base == name
            ? constantOf(definer->op->getResult(0))
            : Attribute();
    if (meant && meant == constant)
      return false;
    meansAnother |=
        meant &&
        (definer->op->getResult(0) == original ||
         (isCounter(name) ? states(name, meant) : !readingsOf(name).empty()));
  }
  return meansAnother ||
         (constant && !isCounter(name) && !readingsOf(name).empty());
}

static std::string wordFor(Attribute constant, bool isSplat) {
  auto real = dyn_cast<FloatAttr>(constant);
  std::optional<double> number = numberOf(constant);
  if (!number || (!real && !isSplat))
    return "";
  if (std::isnan(*number))
    return "nan";
  std::string sign = std::signbit(*number) ? "neg_" : "";
  if (real && real.getValue().isLargest())
    return sign.empty() ? "highest" : "lowest";
  if (real && real.getValue().isInfinity())
    return sign + "inf";
  double size = std::abs(real ? real.getValueAsDouble() : *number);
  if (size == 0 || size == 1)
    return sign + (size == 0 ? "zero" : "one") + (isSplat ? "s" : "");
  return size == 0.5 ? sign + "half" : size == 2 ? sign + "two" : "";
}

static StringRef chosenNameOf(const Unit &unit, Attribute constant) {
  for (const SourceOp &op : unit.ops())
    if (op.results.size() == 1 && constantOf(op.op->getResult(0)) == constant &&
        !op.results.front().isNumbered() &&
        !op.results.front().base.starts_with("cst"))
      return op.results.front().base;
  return "";
}

SmallVector<std::string> namesForConstant(const Unit &unit, Value value) {
  Attribute constant = constantOf(value);
  auto vector = dyn_cast<VectorType>(value.getType());
  if (!isa_and_present<IntegerAttr, FloatAttr>(constant))
    return {};
  std::string name = wordFor(constant, isa<ShapedType>(value.getType()));
  if (name.empty() && vector && !vector.getElementType().isIndex())
    name = chosenNameOf(unit, constant).str();
  if (name.empty())
    return {};
  std::string variant;
  llvm::raw_string_ostream os(variant);
  os << name << '_';
  if (vector)
    llvm::interleave(vector.getShape(), os << 'v', "x");
  else
    os << getElementTypeOrSelf(value);
  return {name, variant};
}

bool endsInItsValue(StringRef name, Value value) {
  Attribute constant = constantOf(value);
  return states(name, constant) && !states(name.rsplit('_').first, constant);
}

} // namespace mlir::assist
