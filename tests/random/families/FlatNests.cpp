// A nest over `row * stride + column` in a flat memref. The stride is dynamic,
// and a row may or may not reach into the next.

#include "tests/random/Families.h"
#include "tests/random/Scalars.h"

namespace mlir::assist {

void writeFlatNest(Program &p) {
  const char *type = "memref<400xindex>";
  std::string buffer = p.argument("a", type),
              rows = p.argument("rows", "index"),
              cols = p.argument("cols", "index");
  auto plus = [&](const std::string &value, int64_t amount) {
    return amount ? writeBinary(p, amount > 0 ? "addi" : "subi", value,
                                p.constant(std::abs(amount)), "index")
                  : value;
  };
  auto nearCols = [&] {
    return p.oneIn(10)   ? p.argument("other", "index")
           : p.oneIn(12) ? rows
                         : plus(cols, p.pick({0, 0, 0, 0, 0, 0, 1, -1}));
  };
  Strings strides = {nearCols()};
  strides.push_back(p.oneIn(6) ? nearCols() : strides[0]);
  std::string row = p.name("r"), column = p.name("c");
  Strings headers;
  for (auto [iv, upper] :
       {std::pair(row, rows), std::pair(column, nearCols())}) {
    std::string lower = p.constant(p.pick({0, 0, 0, 0, 1, -1})),
                step = p.constant(p.pick({1, 1, 1, 1, 2}));
    headers.push_back(
        format("scf.for {0} = {1} to {2} step {3}", iv, lower, upper, step));
  }
  p.shuffle(headers);
  for (const std::string &header : headers)
    p.open(header);

  // Room for indices below zero.
  int64_t margin = p.pick({0, 40});
  auto element = [&](const std::string &stride, int odds) {
    auto shifted = [&](const std::string &iv) {
      return plus(iv, p.oneIn(odds) ? p.pick({1, -1}) : 0);
    };
    std::string r = shifted(row), c = shifted(column), at;
    if (p.oneIn(4))
      at = p.define("at", format("affine.apply {0}({1}, {2})[{3}]",
                                 p.map("(d0, d1)[s0] -> (d0 * s0 + d1)"), r, c,
                                 stride));
    else
      at = writeBinary(p, p.oneIn(12) ? "subi" : "addi",
                       writeBinary(p, "muli", r, stride, "index"), c, "index");
    return format("{0}[{1}] : {2}", buffer, plus(at, margin), type);
  };
  std::string value = writeMix(p, row, column, "index"),
              target = element(strides[0], 8);
  if (!p.oneIn(3)) {
    std::string source = p.oneIn(2) ? target : element(strides[1], 2);
    value =
        writeMix(p, p.define("old", "memref.load " + source), value, "index");
  }
  p.line(format("memref.store {0}, {1}", value, target));
  p.close();
  p.close();
}

} // namespace mlir::assist
