// Linalg ops on tensors that stand for memrefs, through slices, reshapes and
// chains of inits. The memrefs are read and written in between, and a result
// may be unused but for its effect on them.

#include "tests/random/Families.h"
#include "tests/random/Tensors.h"

namespace mlir::assist {
namespace {

class InPlaceWriter : TensorWriter {
public:
  explicit InPlaceWriter(Program &p)
      : TensorWriter(p), sizes{4, p.pick({1, 2, 4, 4})} {}

  void write() {
    values.push_back(p.oneIn(2) ? backed(/*writable=*/p.oneIn(2))
                                : argument(sizes));
    for (int i = p.between(1, 3); i--;) {
      Tensor result = compute();
      if (p.oneIn(i ? 6 : 2))
        addResult(result);
      values.push_back(result);
      inits.push_back(result);
      if (p.oneIn(8))
        expose(result);
      if (p.oneIn(2))
        touchBuffer(/*mayReturn=*/true);
    }
  }

private:
  struct Backing {
    std::string name, type;
    bool mayWrite;
  };

  static std::string memrefOf(StringRef tensorType) {
    return "memref" +
           tensorType.drop_until([](char c) { return c == '<'; }).str();
  }

  Tensor backed(bool writable) {
    Sizes whole = sizes;
    bool isSliced = p.oneIn(3);
    whole[0] += 2 * isSliced;
    std::string tensor = type(whole), memref = memrefOf(tensor);
    buffers.push_back({p.argument("m", memref), memref, true});
    std::string name = p.define(
        "t", format("bufferization.to_tensor {0} restrict{1} : {2} to {3}",
                    buffers.back().name, writable ? " writable" : "", memref,
                    tensor));
    if (isSliced)
      name = p.define(
          "slice",
          format("tensor.extract_slice {0}[{1}, 0] [{2}] [1, 1] : {3} to {4}",
                 name, p.between(0, 2), llvm::iterator_range(sizes), tensor,
                 type(sizes)));
    return p.oneIn(8) ? reshape({name, sizes}) : Tensor{name, sizes};
  }

  /// There and back, with an op in between or not.
  Tensor reshape(const Tensor &tensor) {
    Sizes split = {2, 2, sizes[1]};
    Tensor expanded{
        p.define("expanded", format("tensor.expand_shape {0} [[0, 1], [2]] "
                                    "output_shape [{1}] : {2} into {3}",
                                    tensor.name, llvm::iterator_range(split),
                                    type(sizes), type(split))),
        split};
    if (p.oneIn(2))
      expanded =
          elementwise(expanded, p.oneIn(2) ? expanded : empty(split), false);
    return {p.define(
                "collapsed",
                format("tensor.collapse_shape {0} [[0, 1], [2]] : {1} into {2}",
                       expanded.name, type(split), type(sizes))),
            sizes};
  }

  void expose(const Tensor &tensor) {
    bool mayWrite = p.oneIn(2);
    std::string memref = memrefOf(type(sizes));
    buffers.push_back(
        {p.define("buffer",
                  format("bufferization.to_buffer {0}{1} : {2} to {3}",
                         tensor.name, mayWrite ? "" : " read_only", type(sizes),
                         memref)),
         memref, mayWrite});
    touchBuffer(/*mayReturn=*/true, buffers.back());
  }

  void touchBuffer(bool mayReturn) {
    if (!buffers.empty())
      touchBuffer(mayReturn, p.pick(buffers));
  }

  void touchBuffer(bool mayReturn, const Backing &buffer) {
    std::string row = p.constant(p.between(2, 3));
    std::string place = format("{0}[{1}, {2}] : {3}", buffer.name, row,
                               p.constant(0), buffer.type);
    if (buffer.mayWrite && !p.oneIn(4))
      p.line(format(p.oneIn(2) ? "memref.store {0}, {1}"
                               : "linalg.fill ins({0} : {2}) outs({3} : {4})",
                    p.constant(100, element), place, element, buffer.name,
                    buffer.type));
    else if (mayReturn)
      p.addResult(p.define("seen", "memref.load " + place), element);
  }

  Tensor input() {
    if (p.oneIn(6))
      return p.oneIn(2) ? backed(/*writable=*/false) : operand(sizes);
    Tensor value = p.oneIn(4) ? p.pick(values) : values.back();
    return p.oneIn(8) ? reshape(value) : value;
  }

  Tensor init(bool isRead) {
    if (!inits.empty() && p.oneIn(3))
      return inits.back();
    if (buffers.empty() || p.oneIn(2))
      return backed(/*writable=*/true);
    return isRead ? definedInit(sizes) : empty(sizes);
  }

  /// By rows. The input's rows, or with `accumulates` always the same one.
  Tensor loop(const Tensor &source, const Tensor &start, bool accumulates) {
    Sizes part = {2, sizes[1]};
    std::string iv = p.name("i"), out = p.name("out"), zero = p.constant(0),
                step = p.constant(2);
    Strings results = p.open(
        format(
            "scf.for {0} = {1} to {2} step {3}\niter_args({4} = {5}) -> ({6})",
            iv, zero, p.constant(4), step, out, start.name, type(sizes)),
        1, "loop");
    auto slice = [&](StringRef tensor, StringRef offset) {
      return format("{0}[{1}, 0] [2, {2}] [1, 1]", tensor, offset, sizes[1]);
    };
    auto extract = [&](StringRef tensor, StringRef offset) {
      return Tensor{
          p.define("slice",
                   format("tensor.extract_slice {0} : {1} to {2}",
                          slice(tensor, offset), type(sizes), type(part))),
          part};
    };
    std::string from = p.oneIn(4) ? "2" : iv, to = accumulates ? "2" : iv;
    Tensor rows = extract(source.name, from);
    if (p.oneIn(4))
      rows = elementwise(rows, empty(part), false);
    Tensor tile =
        elementwise(rows, extract(out, to), accumulates || p.oneIn(2));
    std::string updated = p.define(
        "inserted", format("tensor.insert_slice {0} into {1} : {2} into {3}",
                           tile.name, slice(out, to), type(part), type(sizes)));
    if (p.oneIn(2))
      touchBuffer(/*mayReturn=*/false);
    p.line(format("scf.yield {0} : {1}", updated, type(sizes)));
    p.close();
    return {results[0], sizes};
  }

  Tensor compute() {
    Tensor x = input();
    switch (p.between(0, 9)) {
    case 0:
      return {p.define("filled",
                       format("linalg.fill ins({0} : {1}) outs({2}) -> {3}",
                              p.constant(1, element), element,
                              typed(init(false)), type(sizes))),
              sizes};
    case 1: {
      Tensor weights = argument({sizes[1], sizes[1]});
      return named("matmul", {x, weights}, init(true));
    }
    case 2:
    case 3: {
      Tensor start = init(true);
      return loop(x, start, /*accumulates=*/p.oneIn(3));
    }
    case 4:
    case 5: {
      Tensor y = input(), out = init(false);
      return named(p.pick({"add", "mul"}), {x, y}, out);
    }
    default:
      bool readsInit = p.oneIn(4);
      return elementwise(x, init(readsInit), readsInit);
    }
  }

  Sizes sizes;
  /// What an op may read, and the results that it may write over.
  std::vector<Tensor> values, inits;
  std::vector<Backing> buffers;
};

} // namespace

void writeInPlace(Program &p) { InPlaceWriter(p).write(); }

} // namespace mlir::assist
