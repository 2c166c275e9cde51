// Chains of math functions on rows. Each keeps its operand in a range where
// it is well conditioned, so that an approximation stays within the tolerance.

#include "tests/random/Families.h"
#include "tests/random/Scalars.h"

namespace mlir::assist {

static std::string writeFunction(Program &p, const std::string &x,
                                 const std::string &perRow, StringRef type) {
  auto unary = [&](StringRef op, const std::string &operand) {
    return p.define(op, format("math.{0} {1} : {2}", op, operand, type));
  };
  auto atLeastTwo = [&](const std::string &value) {
    return writeBinary(p, "addf", unary("absf", value), p.constant(2, type),
                       type);
  };
  switch (p.between(0, 4)) {
  case 0:
    return unary("exp", unary("tanh", x));
  case 1:
    return unary(p.pick({"tanh", "erf"}), x);
  case 2:
    return unary(p.pick({"log", "rsqrt"}), atLeastTwo(x));
  case 3:
    return writeBinary(p, "divf", x,
                       p.oneIn(3) ? p.constant(3, type) : atLeastTwo(perRow),
                       type);
  default:
    std::string product = writeBinary(p, "mulf", x, perRow, type), other = x;
    if (p.oneIn(2))
      std::swap(product, other);
    return writeBinary(p, p.pick({"addf", "subf"}), product, other, type);
  }
}

void writeMath(Program &p) {
  std::string type = p.pick({"f32", "f32", "f32", "f64"});
  Sizes sizes = {p.pick({2, 3, -1}), p.pick({4, 5, -1})};
  bool reduces = p.oneIn(3);
  std::string matrix = format("tensor<{0}>", shapeText(sizes, type)),
              column = format("tensor<{0}>", shapeText({sizes[0]}, type)),
              result = reduces ? column : matrix;
  std::string all = p.map("(i, j) -> (i, j)"), row = p.map("(i, j) -> (i)");
  std::string x = p.argument("x", matrix),
              scales = p.argument("scales", column),
              out = p.argument("out", result);
  Strings results = p.open(
      format(
          "linalg.generic {{indexing_maps = [{0}, {1}, {2}], iterator_types "
          "= [\"parallel\", \"{3}\"]} ins({4}, {5} : {6}, {7}) outs({8} : {9})",
          all, row, reduces ? row : all, reduces ? "reduction" : "parallel", x,
          scales, matrix, column, out, result),
      1);
  std::string value = p.name("e"), scale = p.name("scale"), old = p.name("old");
  p.label(format("{0}: {3}, {1}: {3}, {2}: {3}", value, scale, old, type));
  for (int64_t steps = p.between(1, 3); steps > 0; --steps)
    value = writeFunction(p, value, scale, type);
  if (reduces)
    value = writeBinary(p, "addf", old, value, type);
  p.line(format("linalg.yield {0} : {1}", value, type));
  p.close("-> " + result);
  p.addResult(results.front(), result);
}

} // namespace mlir::assist
