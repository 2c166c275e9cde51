// Loops over scalars: every kind of bound, step, counter and iter_arg, with
// invariant ops that may trap.

#include "tests/random/Families.h"
#include "tests/random/Opaque.h"

namespace mlir::assist {
namespace {

class LoopWriter {
public:
  LoopWriter(Program &p, bool definesSymbols)
      : p(p), definesSymbols(definesSymbols), affine(p.oneIn(4)),
        counter(affine ? "index"
                       : p.pick({"index", "index", "index", "i64", "i32", "i16",
                                 "i8"})),
        buffer(p.argument("log", kBuffer)), divisor(p.argument("d", "i64")) {}

  void write() {
    Strings values = {p.argument("seed", "i64"), p.constant(3, "i64")};
    for (const std::string &result : loop(values, 0, ""))
      p.addResult(result, "i64");
  }

private:
  static constexpr const char *kBuffer = "memref<8xi64>";

  std::string number(int64_t value) { return p.constant(value, counter); }

  std::string scfBounds(const std::string &outer) {
    int64_t first = p.oneIn(2) ? 0 : p.between(-6, 9);
    int64_t last = first + p.between(-3, 20);
    if (counter == "i8" && p.oneIn(2)) {
      first = p.between(-128, 100);
      last = p.between(first, 120);
    }
    std::string lower = !outer.empty() && p.oneIn(6) ? outer
                        : p.oneIn(4)                 ? p.argument("lb", counter)
                                                     : number(first);
    std::string upper =
        p.oneIn(3) ? p.argument("ub", counter)
        : p.oneIn(6) && outer.empty()
            ? p.define("end", format("arith.addi {0}, {1} : {2}", lower,
                                     number(p.between(0, 9)), counter))
            : number(last);
    std::string step = !span.empty() ? span
                       : p.oneIn(5)  ? p.argument("step", counter)
                                     : number(p.pick({1, 1, 1, 2, 3, 4, 7}));
    if (outer.empty() && p.oneIn(4))
      span = p.define(
          "span", format("arith.subi {0}, {1} : {2}", upper, lower, counter));
    return format("{0} to {1} step {2}", lower, upper, step);
  }

  std::string affineBounds(const std::string &outer) {
    std::string lower = !outer.empty() && p.oneIn(5)
                            ? format("{0}({1})", p.map("(d0) -> (d0)"), outer)
                        : p.oneIn(4) ? p.argument("lb", "index")
                                     : std::to_string(p.pick({0, 0, 1, -3, 5}));
    if (!outer.empty() && p.oneIn(3))
      lower = format("max {0}({1})", p.map("(d0) -> (d0 - 1, 2)"), outer);
    std::string upper = std::to_string(p.between(0, 14));
    if (p.oneIn(3))
      upper = p.argument("ub", "index");
    else if (p.oneIn(4))
      upper = format("min {0}()[{1}]", p.map("()[s0] -> (s0 + 2, 11)"),
                     p.argument("ub", "index"));
    return format("{0} to {1} step {2}", lower, upper, p.pick({1, 1, 2, 3}));
  }

  std::string slot(const std::string &value) {
    std::string low = p.define("low", format("arith.andi {0}, {1} : i64", value,
                                             p.constant(7, "i64")));
    return p.define("slot", format("arith.index_cast {0} : i64 to index", low));
  }

  /// The outcome depends on the order in which values are mixed in.
  std::string mix(const std::string &total, const std::string &value) {
    std::string scaled =
        p.define("scaled", format("arith.muli {0}, {1} : i64", total,
                                  p.constant(31, "i64")));
    return p.define("next", format("arith.addi {0}, {1} : i64", scaled, value));
  }

  void statement(Strings &values) {
    std::string value = p.pick(values), other = values.back();
    switch (p.between(0, 5)) {
    case 0:
      return values.push_back(p.define(
          "q", format("arith.{0} {1}, {2} : i64",
                      p.pick({"divsi", "remsi", "remui", "floordivsi", "muli"}),
                      p.constant(100, "i64"), divisor)));
    case 1:
      return values.push_back(p.define(
          "x", format("memref.load {0}[{1}] : {2}", buffer,
                      p.oneIn(2) ? slot(value) : p.constant(2), kBuffer)));
    case 2:
      return p.line(format("memref.store {0}, {1}[{2}] : {3}", other, buffer,
                           slot(value), kBuffer));
    case 3: {
      std::string less = p.define(
          "less", format("arith.cmpi slt, {0}, {1} : i64", value, other));
      p.open("scf.if " + less);
      p.line(format("memref.store {0}, {1}[{2}] : {3}", mix(value, other),
                    buffer, p.constant(2), kBuffer));
      return p.close();
    }
    default:
      return values.push_back(mix(value, other));
    }
  }

  std::string widen(const std::string &value) {
    if (counter == "i64")
      return value;
    return p.define("wide", format("arith.{0} {1} : {2} to i64",
                                   counter == "index" ? "index_cast" : "extsi",
                                   value, counter));
  }

  /// `passed` are the iter_args of a loop that holds nothing but this one.
  Strings loop(Strings values, int depth, const std::string &outer,
               const std::optional<Strings> &passed = std::nullopt) {
    std::string iv = p.name(depth ? "j" : "i");
    std::string head =
        affine ? format("affine.for {0} = {1}", iv, affineBounds(outer))
               : format("scf.for {0}{1} = {2}", p.oneIn(8) ? "unsigned " : "",
                        iv, scfBounds(outer));
    Strings carried(passed ? passed->size() : p.between(0, 3)), inits;
    for (auto [i, value] : llvm::enumerate(carried)) {
      value = p.name("acc");
      inits.push_back(value + " = " + (passed ? (*passed)[i] : p.pick(values)));
    }
    std::string types = commas(Strings(carried.size(), "i64"));
    if (!carried.empty())
      head += format("\niter_args({0}) -> ({1})", commas(inits), types);
    if (counter != "index")
      head += " : " + counter;
    Strings results = p.open(head, carried.size(), "sum"), yields;
    llvm::append_range(values, carried);

    if (depth < 2 &&
        (p.oneIn(3 + 3 * depth) || (depth == 0 && !span.empty()))) {
      yields = loop(values, depth + 1, iv, carried);
    } else {
      if (passed)
        values.push_back(widen(outer));
      std::string position = widen(iv);
      values.push_back(passed ? mix(values.back(), position) : position);
      if (definesSymbols)
        writeSymbolDefinition(p);
      for (int i = p.between(0, 3); i--;)
        statement(values);
      if (depth == 0 && p.oneIn(4))
        llvm::append_range(values, loop(values, depth + 1, iv));
      for (const std::string &value : carried)
        yields.push_back(p.oneIn(3)   ? p.pick(values)
                         : p.oneIn(6) ? position
                                      : mix(value, values.back()));
      if (carried.empty())
        p.line(format("memref.store {0}, {1}[{2}] : {3}", values.back(), buffer,
                      slot(position), kBuffer));
    }
    if (!carried.empty())
      p.line(format("{0}.yield {1} : {2}", affine ? "affine" : "scf",
                    commas(yields), types));
    p.close(p.oneIn(5) ? "{app.note = 1 : i32}" : "");
    return results;
  }

  Program &p;
  bool definesSymbols, affine;
  std::string counter, buffer, divisor;
  /// A step that is positive only if the outermost loop runs.
  std::string span;
};

} // namespace

void writeLoops(Program &p) { LoopWriter(p, false).write(); }
void writeLoopsWithSymbols(Program &p) { LoopWriter(p, true).write(); }

} // namespace mlir::assist
