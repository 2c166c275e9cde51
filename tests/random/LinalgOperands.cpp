#include "tests/random/LinalgOperands.h"
#include "tests/random/Scalars.h"

namespace mlir::assist {

static std::string tensorType(const Sizes &sizes, StringRef element) {
  return "tensor<" + shapeText(sizes, element) + ">";
}

OperandWriter::OperandWriter(Program &p, const LinalgForm &form,
                             Storage storage)
    : p(p), form(form), storage(storage),
      sizing(p.oneIn(2) || form.extents.empty()
                 ? Sizing::Static
                 : p.pick({Sizing::Arguments, Sizing::Casts, Sizing::Slices,
                           Sizing::Slices})),
      buffers(p) {
  for (int i = sizing == Sizing::Static ? 0 : p.between(1, 3); i--;) {
    size_t loop = p.between(0, form.extents.size() - 1);
    dynamicLoops[loop] =
        sizing == Sizing::Slices
            ? writeSmallIndex(p, form.extents[loop], !p.oneIn(4))
            : "";
  }
}

OperandWriter::Shape OperandWriter::shapeFor(const IndexingMap &map) {
  Shape shape;
  for (const Subscript &subscript : map) {
    // Only a plain subscript needs all of its dimension.
    int64_t size =
        subscript.span(form.extents) + (!subscript.isPlain() && p.oneIn(4));
    bool isDynamic = llvm::any_of(subscript.terms, [&](Subscript::Term term) {
      return dynamicLoops.count(term.loop);
    });
    // The ops that do not list their results want the same shape in each type.
    if (sizing == Sizing::Casts && form.listsResults && p.oneIn(6))
      isDynamic = false;
    shape.full.push_back(size);
    shape.shown.push_back(isDynamic ? -1 : size);
    // Even an empty slice must start within its source.
    shape.whole.push_back(size + (size == 0 || p.oneIn(3)));
    shape.sliceSizes.push_back(
        !isDynamic || sizing != Sizing::Slices ? std::to_string(size)
        : subscript.isPlain() ? dynamicLoops[subscript.terms[0].loop]
                              : p.constant(size));
  }
  return shape;
}

std::string OperandWriter::slice(StringRef source, const Shape &shape) const {
  size_t rank = shape.full.size();
  return format("{0}[{1}] [{2}] [{3}]", source, commas(Strings(rank, "0")),
                commas(shape.sliceSizes), commas(Strings(rank, "1")));
}

std::string OperandWriter::staticTensor(const Sizes &sizes, StringRef element,
                                        bool isInit) {
  std::string type = tensorType(sizes, element);
  auto empty = [&] { return p.define("empty", "tensor.empty() : " + type); };
  switch (p.between(0, sizing == Sizing::Casts ? 5 : 11)) {
  case 0:
  case 1:
    return p.define("splat", format("arith.constant dense<{0}> : {1}",
                                    literal(p.between(1, 3), element), type));
  case 2: {
    std::string init = empty();
    return p.define("filled",
                    format("linalg.fill ins({0} : {1}) outs({2} : {3}) -> {3}",
                           p.constant(p.between(0, 1), element), element, init,
                           type));
  }
  case 3: {
    if (isInit)
      break;
    std::string source = p.argument("in", type), init = empty();
    return p.define("squared", format("linalg.mul ins({0}, {0} : {2}, {2}) "
                                      "outs({1} : {2}) -> {2}",
                                      source, init, type));
  }
  }
  return p.argument(isInit ? "out" : "in", type);
}

OperandWriter::Operand OperandWriter::tensor(const Shape &shape,
                                             StringRef element, bool isInit) {
  std::string type = tensorType(shape.shown, element);
  if (shape.shown == shape.full)
    return {staticTensor(shape.full, element, isInit), type};
  if (sizing == Sizing::Arguments)
    return {p.argument(isInit ? "out" : "in", type), type};
  if (sizing == Sizing::Casts)
    return {p.define("any", format("tensor.cast {0} : {1} to {2}",
                                   staticTensor(shape.full, element, isInit),
                                   tensorType(shape.full, element), type)),
            type};
  return {
      p.define("slice",
               format("tensor.extract_slice {0}\n: {1} to {2}",
                      slice(staticTensor(shape.whole, element, isInit), shape),
                      tensorType(shape.whole, element), type)),
      type};
}

OperandWriter::Operand OperandWriter::memref(const Shape &shape,
                                             StringRef element, bool isInit) {
  bool isStatic = shape.shown == shape.full;
  if (!isStatic && sizing == Sizing::Arguments &&
      storage == Storage::SeparateBuffers) {
    std::string type = Buffer::plain(shape.shown, element).type();
    return {p.argument(isInit ? "out" : "in", type), type};
  }
  bool isSliced = !isStatic && sizing == Sizing::Slices;
  const Sizes &sizes = isSliced ? shape.whole : shape.full;
  Buffer source = storage == Storage::SharedBuffers
                      ? buffers.shared(sizes, element)
                      : buffers.separate(sizes, element, isInit);
  if (isStatic)
    return {source.name, source.type()};
  Buffer view = source;
  view.sizes = shape.shown;
  view.hasLayout |= isSliced;
  return {p.define("part",
                   format("memref.{0} {1}\n: {2} to {3}",
                          isSliced ? "subview" : "cast",
                          isSliced ? slice(source.name, shape) : source.name,
                          source.type(), view.type())),
          view.type()};
}

OperandWriter::Operand OperandWriter::write(const LinalgForm::Operand &operand,
                                            bool isInit) {
  const std::string &element = operand.element;
  if (operand.isScalar)
    return {p.oneIn(2) ? p.argument("k", element) : p.constant(1, element),
            element};
  Shape shape = shapeFor(operand.map);
  if (storage != Storage::Tensors)
    return memref(shape, element, isInit);
  for (const auto &[sizes, earlier] : tensors)
    if (sizes == shape.sliceSizes &&
        earlier.type == tensorType(shape.shown, element) && p.oneIn(5))
      return earlier;
  return tensors.emplace_back(shape.sliceSizes, tensor(shape, element, isInit))
      .second;
}

} // namespace mlir::assist
