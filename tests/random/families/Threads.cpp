// A producer, and an scf.forall whose threads each walk a band of its result
// with an scf.for. The tiles may leave gaps, overlap or stray from the band.

#include "tests/random/Families.h"
#include "tests/random/Tensors.h"

namespace mlir::assist {
namespace {

class ThreadWriter : TensorWriter {
public:
  using TensorWriter::TensorWriter;

  void write() {
    std::vector<Tensor> produced;
    do
      produced = generic(argument(randomSizes(p.between(1, 2))));
    while (produced[0].sizes.empty());
    for (const Tensor &result : produced)
      addResult(result);
    source = produced[0];

    Box whole{Strings(source.sizes.size(), "0"), {}, source.sizes};
    for (int64_t size : source.sizes)
      whole.sizes.push_back(size < 0 ? sizeValue(size) : std::to_string(size));
    size_t across = p.between(0, source.sizes.size() - 1);
    int64_t width = p.between(1, 4);
    bool leavesGaps = p.oneIn(10);
    std::string thread = p.name("t"), shared = p.name("out"),
                init = definedInit(source.sizes).name;
    Strings results =
        p.open(format("scf.forall ({0}) = (0) to ({1}) step ({2})\n"
                      "shared_outs({3} = {4}) -> ({5})",
                      thread, whole.sizes[across], width + leavesGaps, shared,
                      init, type(source.sizes)),
               1, "loop");
    Box band = cut(whole, across, thread, width, leavesGaps);
    std::string done = walk(band, extract({shared, source.sizes}, band));
    p.open("scf.forall.in_parallel");
    p.line(format("tensor.parallel_insert_slice {0} into {1}\n: {2} into {3}",
                  done, slice(shared, band), type(band.shape),
                  type(source.sizes)));
    p.close();
    p.close();
    addResult({results[0], source.sizes});
  }

private:
  struct Box {
    Strings offsets, sizes;
    Sizes shape;
  };

  std::string lengthOf(const Box &box, size_t d) {
    return box.shape[d] < 0 ? box.sizes[d] : p.constant(box.shape[d]);
  }

  /// The part of `box` from `offset` on, at most `length` long.
  Box cut(Box box, size_t d, const std::string &offset, int64_t length,
          bool ragged) {
    ragged |= box.shape[d] < 0 || box.shape[d] % length;
    box.sizes[d] =
        ragged ? p.define(
                     "size",
                     format("affine.min {0}({1}, {2})",
                            p.map(format("(d0, d1) -> (d1 - d0, {0})", length)),
                            offset, lengthOf(box, d)))
               : std::to_string(length);
    box.shape[d] = ragged ? kTileSize : length;
    box.offsets[d] = offset;
    return box;
  }

  static std::string slice(const std::string &tensor, const Box &box) {
    return format("{0}[{1}] [{2}] [{3}]", tensor, commas(box.offsets),
                  commas(box.sizes), commas(Strings(box.sizes.size(), "1")));
  }

  Tensor extract(const Tensor &from, const Box &box) {
    return {p.define("slice", format("tensor.extract_slice {0}\n: {1} to {2}",
                                     slice(from.name, box), type(from.sizes),
                                     type(box.shape))),
            box.shape};
  }

  std::string walk(const Box &band, const Tensor &start) {
    size_t along = p.between(0, band.shape.size() - 1);
    int64_t length = p.between(1, 3);
    bool startsLate = p.oneIn(12);
    std::string counter = p.name("j"), carried = p.name("band");
    Strings results = p.open(format("scf.for {0} = {1} to {2} step {3}\n"
                                    "iter_args({4} = {5}) -> ({6})",
                                    counter, p.constant(startsLate),
                                    lengthOf(band, along), p.constant(length),
                                    carried, start.name, type(band.shape)),
                             1, "walked");
    Box local = cut({Strings(band.shape.size(), "0"), band.sizes, band.shape},
                    along, counter, length, startsLate),
        global{band.offsets, local.sizes, local.shape};
    global.offsets[along] =
        band.offsets[along] == "0" || p.oneIn(8)
            ? counter
            : p.define("offset", format("affine.apply {0}({1}, {2})",
                                        p.map("(d0, d1) -> (d0 + d1)"),
                                        band.offsets[along], counter));
    Tensor read = extract(source, global);
    Tensor tile =
        elementwise(read, extract({carried, band.shape}, local), p.oneIn(2));
    std::string next = p.define(
        "inserted",
        format("tensor.insert_slice {0} into {1}\n: {2} into {3}", tile.name,
               slice(carried, local), type(local.shape), type(band.shape)));
    p.line(format("scf.yield {0} : {1}", next, type(band.shape)));
    p.close();
    return results[0];
  }

  /// Any dynamic size: nothing asks for its value.
  static constexpr int64_t kTileSize = -100;

  Tensor source;
};

} // namespace

void writeThreads(Program &p) { ThreadWriter(p).write(); }

} // namespace mlir::assist
