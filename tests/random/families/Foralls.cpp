// An scf.forall whose outputs come through casts, with inserts in any order and
// number.

#include "tests/random/Families.h"

namespace mlir::assist {

void writeForall(Program &p) {
  int64_t tile = p.between(1, 3), half = tile * p.between(1, 3);
  std::string known = format("tensor<{0}x3xf32>", 2 * half);
  std::string tileType = format("tensor<{0}x3xf32>", tile);
  std::string source = p.argument("x", known);

  Strings outs, types, bindings;
  for (int i = p.between(1, 3); i--;) {
    std::string from = known,
                to = p.pick({"tensor<?x?xf32>", "tensor<?x3xf32>"});
    if (p.oneIn(6))
      std::swap(from, to);
    std::string init = p.argument("init", from);
    if (p.oneIn(5))
      to = from;
    else
      init = p.define("any",
                      format("tensor.cast {0} : {1} to {2}", init, from, to));
    if (p.oneIn(6))
      p.addResult(init, to);
    outs.push_back(p.name("out"));
    types.push_back(to);
    bindings.push_back(outs.back() + " = " + init);
  }

  std::string iv = p.name("i");
  Strings results =
      p.open(format("scf.forall ({0}) = (0) to ({1}) step ({2})\n"
                    "shared_outs({3}) -> ({4})",
                    iv, half, tile, commas(bindings), commas(types)),
             outs.size());
  std::string far = p.define(
      "far", format("arith.addi {0}, {1} : index", iv, p.constant(half)));
  auto slice = [&](const std::string &tensor, const std::string &offset) {
    return format("{0}[{1}, 0] [{2}, 3] [1, 1]", tensor, offset, tile);
  };
  std::string value =
      p.define("xs", format("tensor.extract_slice {0} : {1} to {2}",
                            slice(source, iv), known, tileType));
  Strings inserts;
  for (auto [out, type] : llvm::zip(outs, types)) {
    for (const std::string &offset : {iv, far}) {
      if (offset == iv ? p.oneIn(6) : !p.oneIn(3))
        continue;
      std::string other = value;
      if (p.oneIn(2))
        other = p.define("old", format("tensor.extract_slice {0} : {1} to {2}",
                                       slice(out, offset), type, tileType));
      value = p.define(
          "tile", format("arith.addf {0}, {1} : {2}", value, other, tileType));
      inserts.push_back(
          format("tensor.parallel_insert_slice {0} into {1}\n: {2} into {3}",
                 value, slice(out, offset), tileType, type));
    }
  }
  p.shuffle(inserts);
  p.open("scf.forall.in_parallel");
  for (const std::string &insert : inserts)
    p.line(insert);
  p.close();
  p.close(p.oneIn(3) ? "{app.note = \"kept\"}" : "");

  for (auto [result, type] : llvm::zip(results, types)) {
    if (p.oneIn(2))
      p.addResult(result, type);
    else
      p.addResult(p.define("back", format("tensor.cast {0} : {1} to {2}",
                                          result, type, known)),
                  known);
  }
}

} // namespace mlir::assist
