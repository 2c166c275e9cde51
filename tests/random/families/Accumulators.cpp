// A loop that reads, updates and writes parts of a tensor or memref, as slices
// or as vectors. The parts may move, overlap or be read on the side.

#include "tests/random/Families.h"
#include "tests/random/Scalars.h"

namespace mlir::assist {
namespace {

class AccumulatorWriter {
public:
  explicit AccumulatorWriter(Program &p)
      : p(p), onMemRef(p.oneIn(3)), asVector(onMemRef || p.oneIn(2)),
        divides(asVector && p.oneIn(3)),
        element(divides || p.oneIn(4) ? "i32" : "f32"),
        whole(format("{0}<8x8x{1}>", onMemRef ? "memref" : "tensor", element)),
        part(format("{0}<2x4x{1}>", asVector ? "vector" : "tensor", element)),
        row(p.oneIn(3) ? p.argument("row", "index") : p.constant(0)) {}

  void write() {
    std::string target = p.argument("c", whole);
    source = p.argument("a", whole);
    if (onMemRef && p.oneIn(2)) {
      std::string local = p.define("local", "memref.alloc() : " + whole);
      p.line(format("memref.copy {0}, {1} : {2} to {2}", target, local, whole));
      p.addResult(target = local, whole);
    }
    target = loop(target, p.pick({1, 1, 2}));
    if (!onMemRef)
      p.addResult(target, whole);
  }

private:
  std::string loop(std::string target, int depth) {
    iv = p.name("k");
    std::string upper =
        p.oneIn(3) ? p.argument("n", "index") : p.constant(p.between(0, 6));
    std::string head = format("scf.for {0} = {1} to {2} step {3}", iv,
                              p.constant(0), upper, p.constant(1));
    if (!onMemRef) {
      std::string carried = p.name("acc");
      head += format(" iter_args({0} = {1}) -> ({2})", carried, target, whole);
      target = carried;
    }
    Strings results = p.open(head, !onMemRef, "loop");
    if (depth > 1)
      target = loop(target, depth - 1);
    else
      for (int i = p.pick({1, 1, 2}); i--;)
        target = update(target);
    if (!onMemRef)
      p.line(format("scf.yield {0} : {1}", target, whole));
    p.close();
    return onMemRef ? target : results[0];
  }

  std::string place() {
    std::string first = p.oneIn(8)   ? iv
                        : p.oneIn(2) ? row
                                     : p.constant(p.pick({0, 1, 2, 6}));
    return first + ", " + p.constant(p.pick({0, 0, 2, 4}));
  }

  std::string bounds() const {
    return inBounds ? " {in_bounds = [true, true]}" : "";
  }

  std::string read(const std::string &from, const std::string &at,
                   const std::string &type) {
    return p.define(
        "part",
        asVector
            ? format("vector.transfer_read {0}[{1}], {2}{3}\n: {4}, {5}", from,
                     at, p.constant(p.pick({int(divides), 2, 100}), element),
                     bounds(), whole, type)
            : format("tensor.extract_slice {0}[{1}] [2, 4] [1, 1] : {2} to {3}",
                     from, at, whole, type));
  }

  std::string contract(const std::string &sum) {
    std::string at = iv + ", " + p.constant(0);
    bool transposed = p.oneIn(3);
    const char *shape = transposed ? "3x2" : "2x3";
    std::string lhs = format("vector<{0}x{1}>", shape, element),
                rhs = format("vector<3x4x{0}>", element);
    std::string a = read(source, at, lhs), b = read(source, at, rhs);
    auto map = [&](const char *results) {
      return p.map(format("(m, n, k) -> ({0})", results));
    };
    Strings maps = {map(transposed ? "k, m" : "m, k"), map("k, n"),
                    map("m, n")};
    return p.define(
        "product",
        format("vector.contract {{indexing_maps = [{0}],\niterator_types = "
               "[\"parallel\", \"parallel\", \"reduction\"], kind = "
               "#vector.kind<add>}\n{1}, {2}, {3} : {4}, {5} into {6}",
               commas(maps), a, b, sum, lhs, rhs, part));
  }

  std::string update(const std::string &target) {
    inBounds = !divides && !p.oneIn(4);
    std::string at = place();
    // A transfer that does not promise to be in bounds may hang over the edge.
    if (asVector && !inBounds && !p.oneIn(divides ? 6 : 2))
      at = p.constant(7) + ", " + p.constant(p.between(6, 7));
    std::string sum = read(target, at, part);
    if (asVector && !divides && p.oneIn(2)) {
      sum = contract(sum);
    } else {
      std::string term = p.oneIn(5)
                             ? read(target, place(), part)
                             : read(source, iv + ", " + p.constant(0), part);
      // As a divisor, a padded lane may reach zero when no real one does.
      const char *op = divides            ? p.pick({"divsi", "divui", "remsi"})
                       : element == "f32" ? "subf"
                                          : "subi";
      std::string next = writeBinary(p, op, term, sum, part);
      if (divides && !p.oneIn(3)) {
        std::string ones =
            p.define("ones", "arith.constant dense<1> : " + part);
        next = writeBinary(p, "subi", sum,
                           writeBinary(p, "minui", next, ones, part), part);
      }
      sum = next;
    }
    if (p.oneIn(8))
      at = place();
    std::string op =
        asVector
            ? format("vector.transfer_write {0}, {1}[{2}]{3}\n: {4}, {5}", sum,
                     target, at, bounds(), part, whole)
            : format("tensor.insert_slice {0} into {1}[{2}] [2, 4] [1, 1]\n: "
                     "{3} into {4}",
                     sum, target, at, part, whole);
    if (!onMemRef)
      return p.define("updated", op);
    p.line(op);
    return target;
  }

  Program &p;
  bool onMemRef, asVector, divides, inBounds = true;
  std::string element, whole, part, row, source, iv;
};

} // namespace

void writeAccumulator(Program &p) { AccumulatorWriter(p).write(); }

} // namespace mlir::assist
