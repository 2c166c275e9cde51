// An scf.while that counts up or down with any test, perhaps until it wraps
// around, and passes its values on in any order.

#include "tests/random/Families.h"
#include "tests/random/Scalars.h"

namespace mlir::assist {

void writeWhile(Program &p) {
  std::string type = p.pick({"index", "i64", "i32", "i8", "i8"});
  bool isByte = type == "i8", descends = p.oneIn(3);
  auto limit = [&](const char *name) {
    if (p.oneIn(3))
      return p.argument(name, type);
    return p.constant(isByte && p.oneIn(2)
                          ? p.pick({-128, -127, -2, -1, 125, 126, 127})
                          : p.pick({0, 0, 1, 7, 12, -4}),
                      type);
  };
  std::string start = limit("start"), bound = limit("bound"),
              seed = p.argument("seed", "i64"), counter = p.name("i"),
              total = p.name("total");
  // Only a byte wraps around soon enough.
  std::string sign = isByte && p.oneIn(3) ? "u" : "s";
  bool isMirrored = p.oneIn(4);
  std::string predicate = isByte && p.oneIn(5)
                              ? "ne"
                              : sign + (descends != isMirrored ? "g" : "l") +
                                    p.pick({"t", "t", "e"});
  bool swaps = p.oneIn(2);
  auto ordered = [&](const std::string &first, const std::string &second) {
    return swaps ? second + ", " + first : first + ", " + second;
  };
  Strings results =
      p.open(format("scf.while ({0} = {1}, {2} = {3})\n: ({4}, i64) -> ({5})",
                    counter, start, total, seed, type, ordered(type, "i64")),
             2);
  std::string goesOn =
      p.define("go", format("arith.cmpi {0}, {1}, {2} : {3}", predicate,
                            isMirrored ? bound : counter,
                            isMirrored ? counter : bound, type));
  p.line(format("scf.condition({0}) {1} : {2}", goesOn, ordered(counter, total),
                ordered(type, "i64")));
  p.next("do");
  counter = p.name("j"), total = p.name("sum");
  p.label(ordered(counter + ": " + type, total + ": i64"));
  int64_t step = p.pick({1, 1, 2, 3});
  bool subtracts = descends != p.oneIn(4);
  std::string next =
      writeBinary(p, subtracts ? "subi" : "addi", counter,
                  p.constant(subtracts == descends ? step : -step, type), type);
  std::string seen = p.oneIn(4) ? next : counter;
  if (type != "i64")
    seen = p.define("wide", format("arith.{0} {1} : {2} to i64",
                                   type == "index" ? "index_cast" : "extsi",
                                   seen, type));
  p.line(format("scf.yield {0}, {1} : {2}, i64", next,
                writeMix(p, total, seen, "i64"), type));
  p.close(p.oneIn(5) ? "attributes {app.note}" : "");
  p.addResult(results[!swaps], "i64");
  if (p.oneIn(2))
    p.addResult(results[swaps], type);
}

} // namespace mlir::assist
