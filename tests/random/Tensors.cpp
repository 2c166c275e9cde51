#include "tests/random/Tensors.h"
#include "llvm/ADT/Sequence.h"

namespace mlir::assist {

TensorWriter::TensorWriter(Program &p)
    : p(p), element(p.pick({"f32", "f32", "f32", "f32", "i32", "i32", "f64",
                            "f16", "i8"})),
      dynamic(p.oneIn(3)) {}

std::string TensorWriter::type(const Sizes &sizes) const {
  return "tensor<" + shapeText(sizes, element) + ">";
}

std::string TensorWriter::typed(ArrayRef<Tensor> tensors) const {
  Strings names, types;
  for (const Tensor &tensor : tensors) {
    names.push_back(tensor.name);
    types.push_back(type(tensor.sizes));
  }
  return commas(names) + " : " + commas(types);
}

int64_t TensorWriter::randomSize() {
  return dynamic && p.oneIn(2) ? -p.between(1, 3)
                               : p.pick({1, 2, 3, 4, 4, 5, 6, 6, 8});
}

Sizes TensorWriter::randomSizes(size_t rank) {
  Sizes sizes(rank);
  for (int64_t &size : sizes)
    size = randomSize();
  return sizes;
}

std::string TensorWriter::sizeValue(int64_t size) {
  if (size >= 0)
    return p.constant(size);
  if (!sizeOps.count(size))
    argument({size});
  return p.define("n", sizeOps[size]);
}

void TensorWriter::noteSizes(const Tensor &tensor) {
  for (auto [d, size] : llvm::enumerate(tensor.sizes))
    if (size < 0 && !sizeOps.count(size))
      sizeOps[size] = format("tensor.dim {0}, {1} : {2}", tensor.name,
                             p.constant(d), type(tensor.sizes));
}

Tensor TensorWriter::argument(const Sizes &sizes) {
  Tensor tensor{p.argument("in", type(sizes)), sizes};
  noteSizes(tensor);
  return tensor;
}

Tensor TensorWriter::empty(const Sizes &sizes) {
  Strings values;
  for (int64_t size : sizes)
    if (size < 0)
      values.push_back(sizeValue(size));
  return {p.define("empty", format("tensor.empty({0}) : {1}", commas(values),
                                   type(sizes))),
          sizes};
}

Tensor TensorWriter::fill(const Sizes &sizes) {
  Tensor init = empty(sizes);
  return {
      p.define("filled", format("linalg.fill ins({0} : {1}) outs({2}) -> {3}",
                                p.constant(p.between(0, 2), element), element,
                                typed(init), type(sizes))),
      sizes};
}

Tensor TensorWriter::operand(const Sizes &sizes) {
  if (p.oneIn(4) && llvm::all_of(sizes, [](int64_t size) { return size > 0; }))
    return {p.define("splat", format("arith.constant dense<{0}> : {1}",
                                     isFloat() ? "1.5" : "3", type(sizes))),
            sizes};
  return p.oneIn(8) ? fill(sizes) : argument(sizes);
}

Tensor TensorWriter::definedInit(const Sizes &sizes) {
  return p.oneIn(2) ? fill(sizes) : argument(sizes);
}

Tensor TensorWriter::anyInit(const Sizes &sizes) {
  return p.oneIn(3) ? definedInit(sizes) : empty(sizes);
}

Tensor TensorWriter::named(StringRef op, ArrayRef<Tensor> inputs,
                           const Tensor &init) {
  return {
      p.define("named", format("linalg.{0} ins({1})\nouts({2}) -> {3}", op,
                               typed(inputs), typed(init), type(init.sizes))),
      init.sizes};
}

std::string TensorWriter::arithmetic(const std::string &lhs,
                                     const std::string &rhs) {
  const char *op = isFloat()
                       ? p.pick({"addf", "addf", "subf", "mulf", "maximumf"})
                       : p.pick({"addi", "addi", "subi", "muli", "xori"});
  return p.define("v",
                  format("arith.{0} {1}, {2} : {3}", op, lhs, rhs, element));
}

std::vector<Tensor> TensorWriter::writeGeneric(ArrayRef<Access> inputs,
                                               ArrayRef<Access> inits,
                                               ArrayRef<bool> isReduction,
                                               bool readsInit) {
  Strings loops, iterators, maps, values, parameters, types, yields;
  for (auto [d, reduces] : llvm::enumerate(isReduction)) {
    loops.push_back(format("d{0}", d));
    iterators.push_back(reduces ? "\"reduction\"" : "\"parallel\"");
  }
  std::vector<Tensor> tensors;
  for (const Access &access : llvm::concat<const Access>(inputs, inits)) {
    maps.push_back(p.map(
        format("({0}) -> ({1})", commas(loops), commas(access.subscripts))));
    values.push_back(p.name(tensors.size() < inputs.size() ? "x" : "o"));
    parameters.push_back(values.back() + ": " + element);
    tensors.push_back(access.tensor);
  }
  Strings names = p.open(
      format("linalg.generic {{indexing_maps = [{0}],\niterator_types = [{1}]}"
             "\nins({2})\nouts({3})",
             commas(maps), commas(iterators),
             typed(ArrayRef(tensors).take_front(inputs.size())),
             typed(ArrayRef(tensors).take_back(inits.size()))),
      inits.size(), "g");
  p.label(commas(parameters));

  std::string value = values[0];
  for (size_t i = 1; i < inputs.size(); ++i)
    value = arithmetic(value, values[i]);
  if (!loops.empty() && p.oneIn(4)) {
    std::string index =
        p.define("index", format("linalg.index {0} : index",
                                 p.between(0, loops.size() - 1)));
    index = p.define("int", format("arith.index_cast {0} : index to {1}", index,
                                   isFloat() ? "i32" : element));
    if (isFloat())
      index = p.define("real",
                       format("arith.sitofp {0} : i32 to {1}", index, element));
    value = arithmetic(value, index);
  }
  std::vector<Tensor> results;
  for (auto [i, init] : llvm::enumerate(inits)) {
    if (i > 0 || p.oneIn(3))
      value = arithmetic(value, p.constant(p.between(2, 3), element));
    yields.push_back(readsInit ? arithmetic(values[inputs.size() + i], value)
                               : value);
    types.push_back(type(init.tensor.sizes));
    results.push_back({names[i], init.tensor.sizes});
  }
  p.line(format("linalg.yield {0} : {1}", commas(yields),
                commas(Strings(yields.size(), element))));
  p.close(format(types.size() > 1 ? "-> ({0})" : "-> {0}", commas(types)));
  return results;
}

Tensor TensorWriter::elementwise(ArrayRef<Tensor> inputs, const Tensor &init,
                                 bool readsInit) {
  Strings loops;
  for (size_t d = 0; d < init.sizes.size(); ++d)
    loops.push_back(format("d{0}", d));
  std::vector<Access> accesses;
  for (const Tensor &input : inputs)
    accesses.push_back({input, loops});
  return writeGeneric(accesses, Access{init, loops},
                      SmallVector<bool>(loops.size(), false), readsInit)[0];
}

std::vector<Tensor> TensorWriter::generic(const Tensor &first,
                                          ArrayRef<Tensor> others) {
  // Each dimension of `first` has a loop, and a further loop broadcasts it.
  size_t rank = first.sizes.size();
  auto order = llvm::to_vector(
      llvm::seq<size_t>(rank + (rank == 0 || (rank < 3 && p.oneIn(4)))));
  if (p.oneIn(2))
    p.shuffle(order);
  Sizes extents = randomSizes(order.size());
  std::vector<Access> inputs = {{first, {}}}, inits;
  SmallVector<bool> isReduction(order.size()), isPlain(order.size());
  // Only with several reductions can tiling change the order of the terms.
  int reductionOdds = p.oneIn(8) ? 1 : 8;
  for (auto [loop, size] : llvm::zip(order, first.sizes)) {
    std::string subscript = format("d{0}", loop);
    extents[loop] = size;
    if (size > 1 && p.oneIn(12)) {
      int64_t kind = p.between(0, 3), half = size / 2;
      extents[loop] = kind == 0 ? size : kind == 1 ? size - 1 : half;
      subscript = kind == 0   ? format("{0} - d{1}", size - 1, loop)
                  : kind == 1 ? subscript + " + 1"
                  : kind == 2 ? subscript + " * 2"
                              : subscript + " floordiv 2";
    } else {
      isPlain[loop] = true;
    }
    inputs[0].subscripts.push_back(subscript);
    isReduction[loop] = isPlain[loop] && p.oneIn(reductionOdds);
  }

  auto access = [&](bool isInit, auto make) {
    auto loops = llvm::to_vector(llvm::seq(order.size()));
    if (p.oneIn(4))
      p.shuffle(loops);
    Sizes sizes;
    Strings subscripts;
    for (size_t loop : loops) {
      if (isInit ? isReduction[loop] : p.oneIn(5))
        continue;
      sizes.push_back(extents[loop]);
      subscripts.push_back(format("d{0}", loop));
    }
    return Access{make(sizes), subscripts};
  };
  auto reuseOr = [&](const Sizes &sizes, auto make) {
    for (const Tensor &other : llvm::reverse(others))
      if (other.sizes == sizes && p.oneIn(2))
        return other;
    return (this->*make)(sizes);
  };
  for (int i = p.pick({0, 1, 1, 2}); i--;)
    inputs.push_back(access(false, [&](const Sizes &sizes) {
      return reuseOr(sizes, &TensorWriter::operand);
    }));
  p.shuffle(inputs);
  bool reduces = llvm::is_contained(isReduction, true);
  bool readsInit = reduces ? !p.oneIn(8) : p.oneIn(6);
  for (int i = p.pick({1, 1, 1, 2}); i--;)
    inits.push_back(access(true, [&](const Sizes &sizes) {
      return reuseOr(sizes, readsInit || reduces ? &TensorWriter::definedInit
                                                 : &TensorWriter::anyInit);
    }));
  return writeGeneric(inputs, inits, isReduction, readsInit);
}

} // namespace mlir::assist
