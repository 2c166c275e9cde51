// Writes the operands of a structured op: tensors or memrefs, of any origin,
// with static or dynamic sizes.

#ifndef MLIR_ASSIST_TESTS_RANDOM_LINALGOPERANDS_H
#define MLIR_ASSIST_TESTS_RANDOM_LINALGOPERANDS_H

#include "tests/random/Buffers.h"
#include "tests/random/LinalgForms.h"

namespace mlir::assist {

enum class Storage { Tensors, SeparateBuffers, SharedBuffers };

class OperandWriter {
public:
  struct Operand {
    std::string name, type;
  };

  OperandWriter(Program &p, const LinalgForm &form, Storage storage);

  Operand write(const LinalgForm::Operand &operand, bool isInit);

private:
  /// Where dynamic sizes come from.
  enum class Sizing { Static, Arguments, Casts, Slices };

  /// The shape of one operand.
  struct Shape {
    /// The largest that it can be, and as its type shows it.
    Sizes full, shown;
    /// What a slice of this shape is taken of, and the slice's sizes.
    Sizes whole;
    Strings sliceSizes;
  };

  Shape shapeFor(const IndexingMap &map);
  std::string slice(StringRef source, const Shape &shape) const;
  std::string staticTensor(const Sizes &sizes, StringRef element, bool isInit);
  Operand tensor(const Shape &shape, StringRef element, bool isInit);
  Operand memref(const Shape &shape, StringRef element, bool isInit);

  Program &p;
  const LinalgForm &form;
  Storage storage;
  Sizing sizing;
  BufferWriter buffers;
  /// For each loop that is dynamic, its size if that is a value.
  std::map<size_t, std::string> dynamicLoops;
  std::vector<std::pair<Strings, Operand>> tensors;
};

} // namespace mlir::assist

#endif
