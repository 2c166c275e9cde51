// A vector.contract with any maps, kind, element types and mask.

#include "tests/random/Families.h"
#include "tests/random/IndexingMaps.h"
#include "tests/random/Scalars.h"

namespace mlir::assist {

static std::string writeMask(Program &p, const Sizes &extents, StringRef type) {
  bool isConstant = p.oneIn(2);
  Strings bounds;
  for (int64_t extent : extents)
    bounds.push_back(isConstant   ? std::to_string(p.between(1, extent))
                     : p.oneIn(2) ? p.constant(p.between(1, extent))
                                  : writeSmallIndex(p, extent, false));
  return p.define("mask", format(isConstant ? "vector.constant_mask [{0}] : {1}"
                                            : "vector.create_mask {0} : {1}",
                                 commas(bounds), type));
}

void writeVectorContraction(Program &p) {
  Contraction contraction = randomContraction(p);
  Sizes extents(contraction.reduces.size());
  // A transposed mask has the right type only if the sizes are equal.
  int64_t common = p.oneIn(2) ? p.between(2, 3) : 0;
  for (int64_t &extent : extents)
    extent = common ? common : p.between(1, 3);
  auto [narrow, wide] =
      p.pick<std::pair<const char *, const char *>>({{"f32", "f32"},
                                                     {"f32", "f32"},
                                                     {"i32", "i32"},
                                                     {"i32", "i32"},
                                                     {"i8", "i8"},
                                                     {"i8", "i32"},
                                                     {"f16", "f32"},
                                                     {"i4", "i8"},
                                                     {"i1", "i1"}});

  // Narrow vectors are made in registers, since memory holds them differently.
  auto stored = [](StringRef element) {
    return element == "i1" || element == "i4" ? "i8" : element.str();
  };
  auto shaped = [](StringRef kind, const Sizes &shape, StringRef element) {
    return shape.empty() ? element.str()
                         : format("{0}<{1}>", kind, shapeText(shape, element));
  };
  auto origin = [&](const Sizes &shape) {
    return commas(Strings(shape.size(), p.constant(0)));
  };
  Strings values, types;
  std::string source;
  Sizes shape;
  for (const IndexingMap &map : contraction.maps) {
    StringRef element = values.size() < 2 ? narrow : wide;
    shape = shapeOf(map, extents);
    std::string tensor = shaped("tensor", shape, stored(element)),
                vector = shaped("vector", shape, stored(element));
    std::string value = source = p.argument("in", tensor);
    if (!shape.empty()) {
      std::string at = origin(shape);
      value = p.define("read",
                       format("vector.transfer_read {0}[{1}], {2}\n: {3}, {4}",
                              source, at, p.constant(0, stored(element)),
                              tensor, vector));
    }
    types.push_back(shaped("vector", shape, element));
    if (types.back() != vector)
      value = p.define("low", format("arith.trunci {0} : {1} to {2}", value,
                                     vector, types.back()));
    values.push_back(value);
  }

  const char *kind = !p.oneIn(10) ? "add"
                     : isFloatType(wide)
                         ? p.pick({"mul", "maxnumf", "minimumf"})
                         : p.pick({"mul", "or", "xor", "maxsi"});
  std::string op = format("vector.contract {{{0},\n{1}, kind = "
                          "#vector.kind<{2}>}\n{3} : {4}, {5} into {6}",
                          mapsAttribute(contraction.maps, extents.size()),
                          iteratorsAttribute(contraction.reduces), kind,
                          commas(values), types[0], types[1], types[2]);
  if (p.oneIn(2)) {
    std::string type = shaped("vector", extents, "i1");
    op = format("vector.mask {0} {{ {1} } : {2} -> {3}",
                writeMask(p, extents, type), op, type, types[2]);
  }
  std::string result = p.define("product", op);

  std::string tensor = shaped("tensor", shape, stored(wide)),
              vector = shaped("vector", shape, stored(wide));
  if (vector != types[2])
    result = p.define("wide", format("arith.extui {0} : {1} to {2}", result,
                                     types[2], vector));
  if (!shape.empty())
    result =
        p.define("r", format("vector.transfer_write {0}, {1}[{2}] : {3}, {4}",
                             result, source, origin(shape), vector, tensor));
  p.addResult(result, tensor);
}

} // namespace mlir::assist
