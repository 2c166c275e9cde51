#include "transforms/execution/Values.h"
#include "mlir/IR/BuiltinTypes.h"
#include "transforms/support/Failure.h"
#include "llvm/ADT/APFloat.h"
#include <cstring>

using llvm::APFloat;

namespace mlir::assist {

size_t ElementType::bytes() const {
  return llvm::bit_ceil(llvm::divideCeil(width, 8u));
}

uint64_t ElementType::fromInteger(int64_t value) const {
  return semantics ? fromDouble(double(value))
                   : value & llvm::maskTrailingOnes<uint64_t>(width);
}

uint64_t ElementType::fromDouble(double value) const {
  if (width == 32)
    return llvm::bit_cast<uint32_t>(float(value));
  APFloat converted(value);
  bool inexact;
  converted.convert(*semantics, APFloat::rmNearestTiesToEven, &inexact);
  return converted.bitcastToAPInt().getZExtValue();
}

int64_t ElementType::toInteger(uint64_t bits) const {
  return isUnsigned ? bits : llvm::SignExtend64(bits, width);
}

double ElementType::toDouble(uint64_t bits) const {
  if (width == 32)
    return llvm::bit_cast<float>(uint32_t(bits));
  return APFloat(*semantics, APInt(width, bits)).convertToDouble();
}

std::string ElementType::format(uint64_t bits) const {
  if (!semantics)
    return isUnsigned ? std::to_string(bits) : std::to_string(toInteger(bits));
  SmallString<32> text;
  APFloat(*semantics, APInt(width, bits)).toString(text);
  return text.str().str();
}

llvm::Expected<ValueType> ValueType::of(Type type) {
  ValueType result;
  llvm::raw_string_ostream(result.text) << type;
  Type element = type;
  auto vector = dyn_cast<VectorType>(type);
  if (isa<RankedTensorType, MemRefType>(type) ||
      (vector && !vector.isScalable())) {
    auto shaped = cast<ShapedType>(type);
    element = shaped.getElementType();
    result.kind = isa<MemRefType>(type) ? MemRef : Tensor;
    result.shape.assign(shaped.getShape());
  }
  auto memref = dyn_cast<MemRefType>(type);
  if (memref && !memref.getLayout().isIdentity() &&
      failed(memref.getStridesAndOffset(result.strides, result.offset)))
    return refuse("{0} has a layout that is not strided", result.text);

  if (isa<Float16Type, BFloat16Type, Float32Type, Float64Type>(element))
    result.element = {element.getIntOrFloatBitWidth(),
                      &cast<FloatType>(element).getFloatSemantics()};
  else if (auto integer = dyn_cast<IntegerType>(element);
           integer && integer.getWidth() >= 1 && integer.getWidth() <= 64)
    result.element = {integer.getWidth(), nullptr,
                      integer.isUnsigned() || integer.getWidth() == 1};
  else if (!element.isIndex())
    return refuse("values of type {0} are not supported", result.text);
  return result;
}

bool ValueType::hasDynamicStrides() const {
  return llvm::any_of(strides, ShapedType::isDynamic);
}

int64_t Layout::lowest() const {
  int64_t position = 0;
  for (auto [size, stride] : llvm::zip(sizes, strides))
    position += std::max<int64_t>(size - 1, 0) * std::min<int64_t>(stride, 0);
  return position;
}

int64_t Layout::highest() const {
  int64_t position = 0;
  for (auto [size, stride] : llvm::zip(sizes, strides))
    position += std::max<int64_t>(size - 1, 0) * std::max<int64_t>(stride, 0);
  return position;
}

bool Layout::mayRepeatElements() const {
  SmallVector<std::pair<int64_t, int64_t>, 4> dimensions;
  for (auto [size, stride] : llvm::zip(sizes, strides))
    if (size > 1)
      dimensions.emplace_back(std::abs(stride), size);
  llvm::sort(dimensions);
  int64_t reach = 0;
  for (auto [stride, size] : dimensions) {
    if (stride <= reach)
      return !isEmpty();
    reach += (size - 1) * stride;
  }
  return false;
}

Array::Array(ElementType element, Shape dims)
    : element(element), shape(std::move(dims)), width(element.bytes()),
      bytes(ShapedType::getNumElements(shape) * width) {}

uint64_t Array::get(size_t position) const {
  uint64_t bits = 0;
  std::memcpy(&bits, &bytes[position * width], width);
  return bits & llvm::maskTrailingOnes<uint64_t>(element.width);
}

void Array::set(size_t position, uint64_t bits) {
  std::memcpy(&bytes[position * width], &bits, width);
}

Shape Array::indexOf(size_t position) const {
  Shape index(shape.size());
  for (size_t d = shape.size(); d--; position /= shape[d])
    index[d] = position % shape[d];
  return index;
}

void forEachElement(ArrayRef<int64_t> shape, ArrayRef<int64_t> strides,
                    int64_t offset, function_ref<void(int64_t)> visit) {
  if (shape.empty())
    return visit(offset);
  for (int64_t i = 0; i < shape.front(); ++i)
    forEachElement(shape.drop_front(), strides.drop_front(),
                   offset + i * strides.front(), visit);
}

std::string formatShape(ArrayRef<int64_t> shape) {
  return llvm::formatv("{0:$[x]}", llvm::iterator_range(shape));
}

} // namespace mlir::assist
