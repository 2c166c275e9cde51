// Writes random ops on tensors of one element type.

#ifndef MLIR_ASSIST_TESTS_RANDOM_TENSORS_H
#define MLIR_ASSIST_TESTS_RANDOM_TENSORS_H

#include "tests/random/Program.h"

namespace mlir::assist {

struct Tensor {
  std::string name;
  /// A dynamic size is equal to the others of the same number.
  Sizes sizes;
};

class TensorWriter {
public:
  explicit TensorWriter(Program &p);

  bool isFloat() const { return StringRef(element).contains('f'); }
  std::string type(const Sizes &sizes) const;
  /// "%t : tensor<...>".
  std::string typed(ArrayRef<Tensor> tensors) const;

  int64_t randomSize();
  Sizes randomSizes(size_t rank);
  /// Lets `sizeValue` read the dynamic sizes of `tensor`.
  void noteSizes(const Tensor &tensor);
  std::string sizeValue(int64_t size);

  Tensor argument(const Sizes &sizes);
  Tensor empty(const Sizes &sizes);
  Tensor fill(const Sizes &sizes);
  /// An argument, a splat or a fill.
  Tensor operand(const Sizes &sizes);
  /// An init that may be read.
  Tensor definedInit(const Sizes &sizes);
  /// An init that need not hold anything.
  Tensor anyInit(const Sizes &sizes);

  /// `op ins(...) outs(...) -> type`.
  Tensor named(StringRef op, ArrayRef<Tensor> inputs, const Tensor &init);
  /// A linalg.generic that reads `first`, and perhaps some of `others`, through
  /// random maps.
  std::vector<Tensor> generic(const Tensor &first,
                              ArrayRef<Tensor> others = {});
  /// A linalg.generic with identity maps.
  Tensor elementwise(ArrayRef<Tensor> inputs, const Tensor &init,
                     bool readsInit);
  /// A scalar op on two values.
  std::string arithmetic(const std::string &lhs, const std::string &rhs);

  void addResult(const Tensor &tensor) {
    p.addResult(tensor.name, type(tensor.sizes));
  }

  Program &p;
  const std::string element;
  bool dynamic;

private:
  struct Access {
    Tensor tensor;
    Strings subscripts;
  };

  std::vector<Tensor> writeGeneric(ArrayRef<Access> inputs,
                                   ArrayRef<Access> inits,
                                   ArrayRef<bool> isReduction, bool readsInit);

  /// For each dynamic size, the op that reads it.
  std::map<int64_t, std::string> sizeOps;
};

} // namespace mlir::assist

#endif
