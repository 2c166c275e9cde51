// A pack, an unpack or both, with any layout, between elementwise ops.

#include "tests/random/Families.h"
#include "tests/random/Tensors.h"
#include "llvm/ADT/Sequence.h"

namespace mlir::assist {
namespace {

class PackWriter : TensorWriter {
public:
  using TensorWriter::TensorWriter;

  void write() {
    plain = randomSizes(p.between(1, 3));
    chooseLayout();
    bool packs = llvm::any_of(plain, [](int64_t size) { return size < 0; }) ||
                 !p.oneIn(3);
    Tensor last = step(argument(packs ? plain : packed));
    if (packs)
      last = relayout("pack", last, emptyPacked());
    if (!packs || p.oneIn(2))
      last = relayout("unpack", packs ? step(last) : last, empty(plain));
    addResult(last);
  }

private:
  void chooseLayout() {
    inner = outer = llvm::to_vector(llvm::seq(plain.size()));
    p.shuffle(inner);
    inner.resize(p.between(1, std::min<size_t>(inner.size(), 2)));
    if (p.oneIn(2))
      p.shuffle(outer);
    tileOf.assign(plain.size(), 1);
    for (size_t d : inner) {
      tileOf[d] = p.pick({1, 2, 2, 2, 3, 4});
      pads |= plain[d] < 0 || plain[d] % tileOf[d];
    }
    for (size_t d : outer)
      packed.push_back(plain[d] < 0 ? -10 - int64_t(d)
                                    : (plain[d] + tileOf[d] - 1) / tileOf[d]);
    for (size_t d : inner)
      packed.push_back(tileOf[d]);
  }

  Tensor emptyPacked() {
    Strings counts;
    for (size_t d : outer)
      if (plain[d] < 0)
        counts.push_back(p.define(
            "count",
            format("affine.apply {0}({1})",
                   p.map(format("(d0) -> (d0 ceildiv {0})", tileOf[d])),
                   sizeValue(plain[d]))));
    Tensor result{p.define("empty", format("tensor.empty({0}) : {1}",
                                           commas(counts), type(packed))),
                  packed};
    noteSizes(result);
    return result;
  }

  Tensor step(const Tensor &t) {
    if (p.oneIn(5))
      return t;
    Tensor result = elementwise(t, anyInit(t.sizes), false);
    if (p.oneIn(4))
      addResult(result);
    return result;
  }

  Tensor relayout(StringRef op, const Tensor &from, const Tensor &into) {
    std::string detail;
    if (op == "pack" && (pads || p.oneIn(4)))
      detail =
          format(" padding_value({0} : {1})", p.constant(7, element), element);
    if (!llvm::is_sorted(outer) || p.oneIn(4))
      detail += format(" outer_dims_perm = [{0}]", llvm::iterator_range(outer));
    return {
        p.define(op, format("linalg.{0} {1}{2}\ninner_dims_pos = [{3}] "
                            "inner_tiles = [{4}]\ninto {5} : {6} -> {7}",
                            op, from.name, detail, llvm::iterator_range(inner),
                            llvm::iterator_range(
                                ArrayRef(packed).take_back(inner.size())),
                            into.name, type(from.sizes), type(into.sizes))),
        into.sizes};
  }

  Sizes plain, packed, tileOf;
  SmallVector<size_t> outer, inner;
  bool pads = false;
};

} // namespace

void writePacks(Program &p) { PackWriter(p).write(); }

} // namespace mlir::assist
