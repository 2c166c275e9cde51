#include "tests/random/Scalars.h"

namespace mlir::assist {

std::string randomElementType(Random &random) {
  return random.pick({"f32", "f32", "f32", "f64", "f16", "bf16", "i1", "i1",
                      "i4", "i8", "i16", "i32", "i32", "i32", "i64"});
}

static unsigned widthOf(StringRef type) {
  return std::stoi(type.drop_while(llvm::isAlpha).str());
}

std::string literal(int64_t value, StringRef type) {
  return std::to_string(type == "i1" ? value & 1 : value) +
         (isFloatType(type) ? ".0" : "");
}

std::string writeBinary(Program &p, StringRef op, StringRef lhs, StringRef rhs,
                        StringRef type) {
  return p.define("v", format("arith.{0} {1}, {2} : {3}", op, lhs, rhs, type));
}

std::string writeConversion(Program &p, std::string value, StringRef from,
                            StringRef to) {
  auto cast = [&](StringRef op, StringRef type) {
    return p.define(
        "cast", format("arith.{0} {1} : {2} to {3}", op, value, from, type));
  };
  auto through = [&](StringRef op, StringRef type) {
    return writeConversion(p, cast(op, type), type, to);
  };
  if (from == to)
    return value;
  if (from == "index")
    return through("index_cast", "i32");
  if (isFloatType(from) && to == "i1")
    return p.define("positive", format("arith.cmpf ogt, {0}, {1} : {2}", value,
                                       p.constant(0, from), from));
  if (isFloatType(from) && !isFloatType(to))
    return through("fptosi", "i64");
  if (!isFloatType(from) && isFloatType(to))
    return cast(widthOf(from) <= 8 && p.oneIn(3) ? "uitofp" : "sitofp", to);
  if (widthOf(from) == widthOf(to))
    return through("extf", "f32");
  if (widthOf(from) > widthOf(to))
    return cast(isFloatType(to) ? "truncf" : "trunci", to);
  return cast(isFloatType(to) ? "extf" : p.pick({"extsi", "extui"}), to);
}

std::string writeMix(Program &p, StringRef total, StringRef value,
                     StringRef type) {
  bool isFloat = isFloatType(type);
  std::string scaled = writeBinary(p, isFloat ? "mulf" : "muli", total,
                                   p.constant(isFloat ? 2 : 3, type), type);
  return writeBinary(p, isFloat ? "subf" : "subi", value, scaled, type);
}

std::string writeSmallIndex(Program &p, int64_t limit, bool showsLimit) {
  std::string n = p.argument("n", "index");
  if (!showsLimit)
    return writeBinary(p, "remui", n, p.constant(limit + 1), "index");
  std::string map = p.map(format("()[s0] -> (s0, {0})", limit));
  return p.define("size", format("affine.min {0}()[{1}]", map, n));
}

} // namespace mlir::assist
