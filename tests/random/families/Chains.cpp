// Chains of linalg ops and reshapes, in which any value may have other uses.

#include "tests/random/Families.h"
#include "tests/random/Tensors.h"
#include "llvm/ADT/Sequence.h"

namespace mlir::assist {
namespace {

class ChainWriter : TensorWriter {
public:
  using TensorWriter::TensorWriter;

  void write() {
    Tensor last = argument(randomSizes(p.between(1, 3)));
    for (int i = p.between(2, 4); i--;) {
      made.push_back(last);
      std::optional<Tensor> next;
      while (!(next = tryStep(last))) {
      }
      if (made.size() > 1 && p.oneIn(5))
        addResult(last);
      last = *next;
    }
    addResult(last);
  }

private:
  std::optional<Tensor> tryStep(const Tensor &t) {
    switch (p.between(0, 19)) {
    case 0:
    case 1:
    case 2:
      return expand(t);
    case 3:
    case 4:
    case 5:
      return collapse(t);
    case 6:
    case 7:
      return contract(t);
    case 8:
      return named(p.pick({"add", "sub", "mul"}), {t, operand(t.sizes)},
                   anyInit(t.sizes));
    case 9:
      return transposeOrBroadcast(t);
    case 10:
      return p.oneIn(2) ? softmax(t) : p.oneIn(2) ? pad(t) : pack(t);
    default:
      std::vector<Tensor> results = generic(t, made);
      p.shuffle(results);
      if (results.size() > 1) {
        made.push_back(results[1]);
        if (!p.oneIn(3))
          addResult(results[1]);
      }
      return results[0];
    }
  }

  /// "[[0], [1, 2]]", where `pair` is the first of the two that are grouped.
  static std::string groups(size_t rank, size_t pair) {
    Strings parts;
    for (size_t d = 0; d < rank; d += 1 + (d == pair))
      parts.push_back(format(d == pair ? "[{0}, {1}]" : "[{0}]", d, d + 1));
    return "[" + commas(parts) + "]";
  }

  std::optional<Tensor> expand(const Tensor &t) {
    if (t.sizes.empty() || t.sizes.size() > 3)
      return std::nullopt;
    size_t d = p.between(0, t.sizes.size() - 1);
    int64_t factor = p.pick({1, 2, 2, 2, 3, 3, 4});
    if (factor > 1 && (t.sizes[d] < 0 || t.sizes[d] % factor))
      return std::nullopt;
    Sizes sizes = t.sizes;
    sizes[d] /= factor;
    sizes.insert(sizes.begin() + d + p.between(0, 1), factor);
    Strings shape;
    for (int64_t size : sizes)
      shape.push_back(size < 0 ? sizeValue(size) : std::to_string(size));
    return Tensor{
        p.define("expanded",
                 format("tensor.expand_shape {0} {1} output_shape [{2}]\n: {3} "
                        "into {4}",
                        t.name, groups(sizes.size(), d), commas(shape),
                        type(t.sizes), type(sizes))),
        sizes};
  }

  std::optional<Tensor> collapse(const Tensor &t) {
    if (t.sizes.size() < 2)
      return std::nullopt;
    size_t d = p.between(0, t.sizes.size() - 2);
    auto [low, high] = std::minmax(t.sizes[d], t.sizes[d + 1]);
    Sizes sizes = t.sizes;
    sizes.erase(sizes.begin() + d);
    sizes[d] = low > 0 || high == 1 ? low * high : --lastDynamicSize;
    Tensor result{
        p.define("collapsed",
                 format("tensor.collapse_shape {0} {1} : {2} into {3}", t.name,
                        groups(t.sizes.size(), d), type(t.sizes), type(sizes))),
        sizes};
    noteSizes(result);
    return result;
  }

  std::optional<Tensor> contract(const Tensor &t) {
    const Sizes &s = t.sizes;
    int64_t n = randomSize();
    if (s.size() == 1 && s[0] > 2)
      return named("conv_1d", {t, operand({2})}, definedInit({s[0] - 1}));
    if (s.size() == 1)
      return named("dot", {t, operand(s)}, definedInit({}));
    if (s.size() == 2 && p.oneIn(4))
      return named("matvec", {t, operand({s[1]})}, definedInit({s[0]}));
    if (s.size() == 2)
      return named("matmul", {t, operand({s[1], n})}, definedInit({s[0], n}));
    if (s.size() == 3)
      return named("batch_matmul", {t, operand({s[0], s[2], n})},
                   definedInit({s[0], s[1], n}));
    return std::nullopt;
  }

  std::optional<Tensor> transposeOrBroadcast(const Tensor &t) {
    Sizes sizes;
    std::string op = "transpose", detail;
    if (t.sizes.size() > 2 || (t.sizes.size() == 2 && p.oneIn(2))) {
      auto order = llvm::to_vector(llvm::seq(t.sizes.size()));
      p.shuffle(order);
      for (size_t d : order)
        sizes.push_back(t.sizes[d]);
      detail = format("permutation = [{0}]", llvm::iterator_range(order));
    } else {
      int64_t d = p.between(0, t.sizes.size());
      sizes = t.sizes;
      sizes.insert(sizes.begin() + d, randomSize());
      op = "broadcast";
      detail = format("dimensions = [{0}]", d);
    }
    return Tensor{p.define(op, format("linalg.{0} ins({1}) outs({2}) {3}", op,
                                      typed(t), typed(anyInit(sizes)), detail)),
                  sizes};
  }

  std::optional<Tensor> softmax(const Tensor &t) {
    if (!isFloat() || t.sizes.empty())
      return std::nullopt;
    return named(
        format("softmax dimension({0})", p.between(0, t.sizes.size() - 1)), t,
        empty(t.sizes));
  }

  std::optional<Tensor> pad(const Tensor &t) {
    if (t.sizes.empty())
      return std::nullopt;
    Sizes sizes = t.sizes, low, high;
    Strings indices;
    for (int64_t &size : sizes) {
      low.push_back(size < 0 ? 0 : p.between(0, 2));
      high.push_back(size < 0 ? 0 : p.between(0, 2));
      size += low.back() + high.back();
      indices.push_back(p.name("at") + ": index");
    }
    Strings results =
        p.open(format("tensor.pad {0} low[{1}] high[{2}]", t.name,
                      llvm::iterator_range(low), llvm::iterator_range(high)),
               1, "padded");
    p.label(commas(indices));
    p.line(format("tensor.yield {0} : {1}", p.constant(7, element), element));
    p.close(format(": {0} to {1}", type(t.sizes), type(sizes)));
    return Tensor{results[0], sizes};
  }

  /// Packs one dimension, and may unpack it again after an op on the tiles.
  std::optional<Tensor> pack(const Tensor &t) {
    if (t.sizes.empty() || t.sizes.size() > 2 ||
        *llvm::min_element(t.sizes) < 0)
      return std::nullopt;
    int64_t d = p.between(0, t.sizes.size() - 1), tile = p.between(2, 3);
    Sizes sizes = t.sizes;
    sizes[d] = (sizes[d] + tile - 1) / tile;
    sizes.push_back(tile);
    auto write = [&](StringRef op, const Tensor &from, const Sizes &to,
                     const std::string &padding) {
      return Tensor{
          p.define(op, format("linalg.{0} {1}{2} inner_dims_pos = [{3}] "
                              "inner_tiles = [{4}]\ninto {5} : {6} -> {7}",
                              op, from.name, padding, d, tile, empty(to).name,
                              type(from.sizes), type(to))),
          to};
    };
    Tensor packed =
        write("pack", t, sizes,
              t.sizes[d] % tile ? format(" padding_value({0} : {1})",
                                         p.constant(7, element), element)
                                : "");
    if (p.oneIn(2))
      return packed;
    return write("unpack", elementwise(packed, empty(sizes), false), t.sizes,
                 "");
  }

  std::vector<Tensor> made;
  int64_t lastDynamicSize = -10;
};

} // namespace

void writeChain(Program &p) { ChainWriter(p).write(); }

} // namespace mlir::assist
