// A tiled loop that carries several tensors between a producer and a consumer.
// Its body may insert a tile only to read elsewhere, and a tensor may change
// its size from one iteration to the next.

#include "tests/random/Families.h"
#include "tests/random/Scalars.h"
#include "tests/random/Tensors.h"

namespace mlir::assist {
namespace {

class CarriedWriter : TensorWriter {
public:
  explicit CarriedWriter(Program &p)
      : TensorWriter(p), tile(p.between(2, 3)), size(tile * p.between(2, 3)),
        parallel(p.oneIn(2)) {}

  void write() {
    source = produce();
    std::vector<Tensor> inits;
    for (int i = p.between(1, 2); i--;)
      inits.push_back(p.oneIn(4)   ? source
                      : p.oneIn(3) ? argument({size})
                                   : produce());
    if (!parallel && p.oneIn(2))
      inits.push_back(argument({-1}));
    std::vector<Tensor> results = loop(inits);

    Tensor main = results[p.between(0, results.size() - 1)];
    if (main.sizes[0] < 0)
      main = results[0];
    for (const Tensor &result : results)
      if (result.name != main.name && p.oneIn(2))
        addResult(result);
    addResult(parallel && p.oneIn(2) ? main : consume(main, results));
  }

private:
  Tensor produce() {
    Tensor input = argument({size});
    return elementwise(input, definedInit({size}), p.oneIn(3));
  }

  Tensor extract(const Tensor &from, const std::string &offset) {
    return {
        p.define("slice",
                 format("tensor.extract_slice {0}[{1}] [{2}] [1] : {3} to {4}",
                        from.name, offset, tile, type(from.sizes),
                        type({tile}))),
        {tile}};
  }

  std::string insertion(StringRef op, const Tensor &part, const Tensor &into) {
    return format("tensor.{0} {1} into {2}[{3}] [{4}] [1]\n: {5} into {6}", op,
                  part.name, into.name, iv, tile, type({tile}),
                  type(into.sizes));
  }

  Tensor insert(const Tensor &part, const Tensor &into) {
    return {p.define("inserted", insertion("insert_slice", part, into)),
            into.sizes};
  }

  /// Reads a tile of `carried`, perhaps another one than the iteration's own.
  Tensor peek(Tensor carried) {
    if (!p.oneIn(3))
      carried = insert(extract(carried, iv), carried);
    return extract(
        carried,
        p.oneIn(4) ? iv : std::to_string(p.pick<int64_t>({0, 1, size - tile})));
  }

  Tensor resize(const Tensor &log) {
    if (p.oneIn(4))
      return log;
    std::string any = type(log.sizes);
    if (p.oneIn(2))
      return {
          p.define("longer",
                   format("tensor.concat dim(0) {0}, {1} : ({2}, {3}) -> {2}",
                          log.name, extract(source, iv).name, any,
                          type({tile}))),
          log.sizes};
    return {
        p.define("prefix",
                 format("tensor.extract_slice {0}[0] [{1}] [1] : {2} to {3}",
                        source.name, iv, type({size}), any)),
        log.sizes};
  }

  std::vector<Tensor> loop(std::vector<Tensor> carried) {
    iv = p.name("i");
    Strings bindings, types, updates;
    for (Tensor &tensor : carried) {
      std::string name = p.name("out");
      bindings.push_back(name + " = " + std::exchange(tensor.name, name));
      types.push_back(type(tensor.sizes));
    }
    std::string zero = p.constant(0), end = p.constant(size),
                step = p.constant(tile);
    Strings results = p.open(
        format(
            parallel
                ? "scf.forall ({0}) = ({1}) to ({2}) step ({3})\n"
                  "shared_outs({4}) -> ({5})"
                : "scf.for {0} = {1} to {2} step {3}\niter_args({4}) -> ({5})",
            iv, zero, end, step, commas(bindings), commas(types)),
        carried.size(), "loop");

    // A forall may peek only into a tensor that no thread writes.
    std::optional<Tensor> peeked;
    bool hasTwo = carried.size() > 1 && carried[1].sizes[0] > 0;
    if ((hasTwo || !parallel) && !p.oneIn(3))
      peeked = peek(carried[0]);
    for (const Tensor &tensor : carried) {
      bool isKept = peeked && hasTwo && &tensor == &carried[0] &&
                    (parallel || p.oneIn(2));
      if (isKept || tensor.sizes[0] < 0) {
        if (!parallel)
          updates.push_back(isKept ? tensor.name : resize(tensor).name);
        continue;
      }
      Tensor part = peeked && !p.oneIn(4) ? *peeked : extract(source, iv);
      if (!p.oneIn(3))
        part = elementwise(part, extract(tensor, iv), p.oneIn(2));
      updates.push_back(parallel
                            ? insertion("parallel_insert_slice", part, tensor)
                            : insert(part, tensor).name);
    }

    if (parallel) {
      p.open("scf.forall.in_parallel");
      for (const std::string &update : updates)
        p.line(update);
      p.close();
    } else {
      p.line(format("scf.yield {0} : {1}", commas(updates), commas(types)));
    }
    p.close();
    for (auto [tensor, result] : llvm::zip(carried, results))
      tensor.name = result;
    return carried;
  }

  /// It may use another result: whole, by its size or by one element.
  Tensor consume(const Tensor &main, ArrayRef<Tensor> results) {
    Tensor other = p.oneIn(3) ? p.pick(results) : results.back();
    if (other.sizes == main.sizes && p.oneIn(2))
      return elementwise({main, other}, anyInit({size}), false);
    bool bySize = other.sizes[0] < 0 || p.oneIn(2);
    std::string scalar =
        p.define("k", format(bySize ? "tensor.dim {0}, {1} : {2}"
                                    : "tensor.extract {0}[{1}] : {2}",
                             other.name, p.constant(0), type(other.sizes)));
    if (bySize)
      scalar = writeConversion(p, scalar, "index", element);

    Tensor init = anyInit({size});
    std::string x = p.name("x"), map = p.map("(d0) -> (d0)");
    Strings names =
        p.open(format("linalg.generic {{indexing_maps = [{0}, {0}], "
                      "iterator_types = [\"parallel\"]}\nins({1}) outs({2})",
                      map, typed(main), typed(init)),
               1);
    p.label(format("{0}: {2}, {1}: {2}", x, p.name("o"), element));
    p.line(format("linalg.yield {0} : {1}", arithmetic(x, scalar), element));
    p.close("-> " + type({size}));
    return {names[0], {size}};
  }

  int64_t tile, size;
  bool parallel;
  Tensor source;
  std::string iv;
};

} // namespace

void writeCarried(Program &p) { CarriedWriter(p).write(); }

} // namespace mlir::assist
