#include "tests/random/LinalgBodies.h"
#include "tests/random/Scalars.h"

namespace mlir::assist {
namespace {

constexpr int64_t kTableSize = 16;

class BodyWriter {
public:
  BodyWriter(Program &p, const LinalgForm &form, ArrayRef<std::string> scalars)
      : p(p), form(form), scalars(scalars), type(form.operands.back().element),
        isFloat(isFloatType(type)) {}

  void write() {
    bool reduces = llvm::is_contained(form.reduces, true);
    // The body of a linalg.map cannot use its init.
    bool mayReadInit = form.body == LinalgForm::InLabel || !form.tail.empty();
    Strings yields;
    for (const std::string &old : scalars.take_back(form.inits)) {
      std::string value = term();
      if (mayReadInit && (reduces ? !p.oneIn(12) : p.oneIn(4)))
        value = combine(old, value);
      yields.push_back(value);
    }
    p.line(format("linalg.yield {0} : {1}", commas(yields),
                  commas(Strings(yields.size(), type))));
  }

private:
  std::string index() {
    return p.define("index", format("linalg.index {0} : index",
                                    p.between(0, form.extents.size() - 1)));
  }

  /// An index below `kTableSize`: fixed, ascending or neither.
  std::string tableIndex() {
    if (p.oneIn(4))
      return p.constant(2);
    std::string at = index();
    switch (p.between(0, 5)) {
    case 0:
      return writeBinary(p, "addi", at, p.oneIn(2) ? p.constant(1) : index(),
                         "index");
    case 1:
      return p.define(
          "at",
          format("affine.apply {0}({1})",
                 p.map(p.pick({"(d0) -> (d0 + 3)", "(d0) -> (d0 * 2)",
                               "(d0) -> (9 - d0)", "(d0) -> (d0 mod 3)"})),
                 at));
    default:
      return at;
    }
  }

  /// An element of a tensor or memref that is no operand.
  std::string lookUp() {
    Strings indices(form.extents.empty() ? 0 : p.between(0, 2));
    for (std::string &at : indices)
      at = tableIndex();
    bool isTensor = !p.oneIn(4);
    std::string table =
        format(isTensor ? "tensor<{0}>" : "memref<{0}>",
               shapeText(Sizes(indices.size(), kTableSize), type));
    return p.define("found",
                    format("{0} {1}[{2}] : {3}",
                           isTensor ? "tensor.extract" : "memref.load",
                           p.argument("table", table), commas(indices), table));
  }

  /// A value that is no input.
  std::string extra() {
    switch (p.between(0, 7)) {
    case 0:
      return p.constant(1, type);
    case 1:
      return p.define("one", format("arith.constant {0} : {1}",
                                    literal(p.pick({1, 3}), type), type));
    case 2:
      return p.argument("gain", type);
    case 3:
    case 4:
      return lookUp();
    default:
      return form.extents.empty() ? p.constant(1, type)
                                  : writeConversion(p, index(), "index", type);
    }
  }

  std::string apply(const std::string &lhs, const std::string &rhs) {
    if (p.oneIn(8))
      return select(lhs, rhs);
    // A narrow quotient can overflow, which is undefined but does not trap.
    bool divides = (type == "i32" || type == "i64") && p.oneIn(4);
    return writeBinary(p,
                       divides ? p.pick({"divsi", "remui", "floordivsi"})
                       : isFloat
                           ? p.pick({"mulf", "mulf", "addf", "subf"})
                           : p.pick({"muli", "muli", "addi", "subi", "andi"}),
                       lhs, rhs, type);
  }

  std::string select(const std::string &lhs, const std::string &rhs) {
    std::string test = p.define(
        "test", format("arith.{0}, {1}, {2} : {3}",
                       isFloat ? p.pick({"cmpf ogt", "cmpf olt", "cmpf uge"})
                               : p.pick({"cmpi sgt", "cmpi slt", "cmpi ugt",
                                         "cmpi ne"}),
                       lhs, rhs, type));
    bool swaps = p.oneIn(3);
    return p.define("chosen",
                    format("arith.select {0}, {1}, {2} : {3}", test,
                           swaps ? rhs : lhs, swaps ? lhs : rhs, type));
  }

  std::string term() {
    Strings parts;
    if (!p.oneIn(5))
      for (auto [input, value] : llvm::zip(form.inputs(), scalars))
        if (!p.oneIn(6))
          parts.push_back(writeConversion(p, value, input.element, type));
    if (parts.empty() || p.oneIn(4))
      parts.push_back(extra());
    p.shuffle(parts);
    std::string value = parts.front();
    for (const std::string &part : ArrayRef(parts).drop_front())
      value = apply(value, part);
    return value;
  }

  std::string combine(std::string old, std::string value) {
    if (p.oneIn(2))
      std::swap(old, value);
    if (p.oneIn(10))
      return select(old, value);
    const char *op = p.oneIn(2) ? (isFloat ? "addf" : "addi")
                     : isFloat ? p.pick({"mulf", "subf", "maximumf", "minimumf",
                                         "maxnumf", "minnumf"})
                               : p.pick({"muli", "subi", "andi", "ori", "xori",
                                         "maxsi", "minsi", "maxui", "minui"});
    return writeBinary(p, op, old, value, type);
  }

  Program &p;
  const LinalgForm &form;
  ArrayRef<std::string> scalars;
  std::string type;
  bool isFloat;
};

} // namespace

void writeLinalgBody(Program &p, const LinalgForm &form,
                     ArrayRef<std::string> scalars) {
  BodyWriter(p, form, scalars).write();
}

} // namespace mlir::assist
