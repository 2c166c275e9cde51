// A producer, and loops that take slices of it. The slices may leave gaps,
// overlap, stop short or lie on a diagonal.

#include "tests/random/Families.h"
#include "tests/random/Tensors.h"

namespace mlir::assist {
namespace {

class SliceWriter : TensorWriter {
public:
  using TensorWriter::TensorWriter;

  void write() {
    std::vector<Tensor> produced = produce();
    source = p.pick(produced);
    for (const Tensor &result : produced)
      if (!p.oneIn(3))
        addResult(result);

    for (int64_t size : source.sizes) {
      offsets.push_back("0");
      sizes.push_back(size < 0 ? sizeValue(size) : std::to_string(size));
      strides.push_back("1");
    }
    tileSizes = source.sizes;
    for (size_t d = 0; d < source.sizes.size(); ++d)
      if (!p.oneIn(3) && tiled.size() < 2)
        tiled.push_back(d);
    if (tiled.empty())
      tiled.push_back(0);
    p.shuffle(tiled);

    throughInit = p.oneIn(8);
    Tensor result = {
        loop(0, throughInit ? source.name : definedInit(source.sizes).name),
        source.sizes};
    bool consumed = p.oneIn(2);
    if (consumed)
      for (const Tensor &value : generic(result, produced))
        addResult(value);
    if (!consumed || p.oneIn(2))
      addResult(result);
  }

private:
  std::vector<Tensor> produce() {
    if (p.oneIn(5)) {
      Sizes s = randomSizes(3);
      return {named("matmul", {argument({s[0], s[2]}), argument({s[2], s[1]})},
                    definedInit({s[0], s[1]}))};
    }
    if (p.oneIn(10))
      return {fill(randomSizes(2))};
    std::vector<Tensor> results =
        generic(argument(randomSizes(p.between(1, 2))));
    if (results[0].sizes.empty())
      return produce();
    return results;
  }

  struct Stepping {
    int64_t tile, lower, step, stride;
    std::string upper;
    /// Whether the counter counts tiles, and not elements.
    bool normalized;
    bool ragged;
  };

  Stepping chooseStepping(int64_t size, bool parallel) {
    int64_t tile = p.between(1, size < 0 ? 4 : std::min<int64_t>(size, 4));
    Stepping s{tile, 0, tile, 1, "", false, size < 0 || size % tile};
    int64_t upper = size;
    switch (size < 0 ? p.between(4, 15) : p.between(0, 15)) {
    case 0:
      upper = p.between(0, size - tile + 1);
      s.ragged = false;
      break;
    case 1:
      s.stride = 2;
      s.tile = (size + 1) / 2;
      s.step = 1;
      s.ragged = false;
      upper = size % 2 ? 1 : 2;
      break;
    case 2:
    case 3:
      s.normalized = true;
      s.step = 1;
      upper = (size + tile - 1) / tile;
      break;
    case 4:
      s.lower = 1;
      s.ragged = true;
      break;
    case 5:
      s.step = parallel || tile == 1 || p.oneIn(2) ? tile + 1 : tile - 1;
      s.ragged = true;
      break;
    }
    s.upper = sizeValue(upper);
    return s;
  }

  void setSlice(size_t d, const std::string &iv, const Stepping &s) {
    offsets[d] = iv;
    if (s.normalized)
      offsets[d] = p.define(
          "offset",
          p.oneIn(2)
              ? format("affine.apply {0}({1})",
                       p.map(format("(d0) -> (d0 * {0})", s.tile)), iv)
              : format("arith.muli {0}, {1} : index", iv, p.constant(s.tile)));
    strides[d] = std::to_string(s.stride);
    sizes[d] = std::to_string(s.tile);
    tileSizes[d] = s.tile;
    if (!s.ragged && !p.oneIn(10))
      return;
    sizes[d] =
        !s.ragged
            ? p.constant(s.tile)
            : p.define("size", format("affine.min {0}({1})[{2}]",
                                      p.map(format("(d0)[s0] -> (s0 - d0, {0})",
                                                   s.tile)),
                                      offsets[d], sizeValue(source.sizes[d])));
    tileSizes[d] = kTileSize;
  }

  std::string slice(const std::string &tensor) const {
    return format("{0}[{1}] [{2}] [{3}]", tensor, commas(offsets),
                  commas(sizes), commas(strides));
  }

  Tensor extract(const std::string &tensor) {
    return {p.define("slice", format("tensor.extract_slice {0}\n: {1} to {2}",
                                     slice(tensor), type(source.sizes),
                                     type(tileSizes))),
            tileSizes};
  }

  std::string insert(StringRef op, const std::string &out) {
    Tensor init = extract(out);
    std::vector<Tensor> inputs = {throughInit ? init : extract(source.name)};
    if (p.oneIn(8))
      inputs.push_back(extract(source.name));
    Tensor tile =
        p.oneIn(6) ? inputs[0] : elementwise(inputs, init, p.oneIn(2));
    return format("tensor.{0} {1} into {2}\n: {3} into {4}", op, tile.name,
                  slice(out), type(tileSizes), type(source.sizes));
  }

  std::string loop(size_t level, const std::string &init) {
    std::string whole = type(source.sizes);
    if (level == tiled.size())
      return p.define("inserted", insert("insert_slice", init));
    size_t d = tiled[level];
    bool parallel = level + 1 == tiled.size() && p.oneIn(3);
    Stepping s = chooseStepping(source.sizes[d], parallel);
    std::string iv = p.name("i"), out = p.name("out");
    Strings results = p.open(
        format(parallel ? "scf.forall ({0}) = ({1}) to ({2}) step ({3})\n"
                          "shared_outs({4} = {5}) -> ({6})"
                        : "scf.for {0} = {1} to {2} step {3}\n"
                          "iter_args({4} = {5}) -> ({6})",
               iv, p.constant(s.lower), s.upper, p.constant(s.step), out, init,
               whole),
        1, "loop");
    setSlice(d, iv, s);
    // With one counter for two dimensions, only the diagonal is visited.
    for (size_t other = 0; other < tileSizes.size(); ++other)
      if (source.sizes[other] == source.sizes[d] &&
          !llvm::is_contained(tiled, other) && p.oneIn(3))
        setSlice(other, iv, s);

    if (parallel) {
      std::string op = insert("parallel_insert_slice", out);
      p.open("scf.forall.in_parallel");
      p.line(op);
      p.close();
    } else {
      p.line(format("scf.yield {0} : {1}", loop(level + 1, out), whole));
    }
    p.close();
    return results[0];
  }

  /// Any dynamic size: nothing asks for its value.
  static constexpr int64_t kTileSize = -100;

  Tensor source;
  bool throughInit = false;
  std::vector<size_t> tiled;
  Strings offsets, sizes, strides;
  Sizes tileSizes;
};

} // namespace

void writeSlices(Program &p) { SliceWriter(p).write(); }

} // namespace mlir::assist
