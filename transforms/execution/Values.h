// The data that goes into and comes out of a function.

#ifndef MLIR_ASSIST_TRANSFORMS_EXECUTION_VALUES_H
#define MLIR_ASSIST_TRANSFORMS_EXECUTION_VALUES_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace llvm {
struct fltSemantics;
} // namespace llvm

namespace mlir {
class Type;
} // namespace mlir

namespace mlir::assist {

using Shape = SmallVector<int64_t, 4>;

/// An integer or a float. An element is passed around as its bits.
struct ElementType {
  unsigned width = 64;
  /// Null for an integer.
  const llvm::fltSemantics *semantics = nullptr;
  bool isUnsigned = false;

  size_t bytes() const;
  uint64_t fromInteger(int64_t value) const;
  uint64_t fromDouble(double value) const;
  int64_t toInteger(uint64_t bits) const;
  double toDouble(uint64_t bits) const;
  /// With enough digits to tell any two values apart.
  std::string format(uint64_t bits) const;
};

/// The type of an argument or result.
struct ValueType {
  /// A vector is passed as a tensor.
  enum Kind { Scalar, Tensor, MemRef };

  /// Refuses a type that cannot be passed.
  static llvm::Expected<ValueType> of(Type type);

  /// Whether the caller chooses some of the strides.
  bool hasDynamicStrides() const;

  Kind kind = Scalar;
  ElementType element;
  /// These may hold `ShapedType::kDynamic`. The identity layout has no strides.
  Shape shape, strides;
  int64_t offset = 0;
  std::string text;
};

/// Where the elements of a strided view are, from its first.
struct Layout {
  bool isEmpty() const { return llvm::is_contained(sizes, 0); }
  /// The extreme positions.
  int64_t lowest() const;
  int64_t highest() const;
  /// False if each stride spans all the smaller ones.
  bool mayRepeatElements() const;

  Shape sizes, strides;
};

/// Elements in row-major order. A scalar has rank 0.
class Array {
public:
  Array(ElementType element, Shape shape);

  size_t size() const { return bytes.size() / width; }
  uint64_t get(size_t position) const;
  void set(size_t position, uint64_t bits);
  Shape indexOf(size_t position) const;

  ElementType element;
  Shape shape;
  size_t width;
  std::vector<char> bytes;
};

/// Calls `visit` with the position of each element of a strided view, in
/// row-major order.
void forEachElement(ArrayRef<int64_t> shape, ArrayRef<int64_t> strides,
                    int64_t offset, function_ref<void(int64_t)> visit);

/// "5x7".
std::string formatShape(ArrayRef<int64_t> shape);

} // namespace mlir::assist

#endif
