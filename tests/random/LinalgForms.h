// Finds the structured ops in MLIR's registry, and valid ways to write each.
// No op is named here: attributes are chosen by their names, and the parser and
// the verifier tell the rest.

#ifndef MLIR_ASSIST_TESTS_RANDOM_LINALGFORMS_H
#define MLIR_ASSIST_TESTS_RANDOM_LINALGFORMS_H

#include "tests/random/IndexingMaps.h"

namespace mlir::assist {

struct RegisteredLinalgOp {
  enum Group { Contraction, Convolution, WithBody, Other };

  bool has(StringRef attribute) const {
    return llvm::is_contained(attributes, attribute);
  }

  std::string name;
  Group group;
  Strings attributes;
};

/// Every op with the LinalgOp interface.
ArrayRef<RegisteredLinalgOp> registeredLinalgOps();

/// An op with everything chosen but the values of its operands.
struct LinalgForm {
  struct Operand {
    std::string element;
    IndexingMap map;
    bool isScalar = false;
  };
  /// Where the arguments of the body are written.
  enum Body { Implied, InLabel, BeforeBrace };

  ArrayRef<Operand> inputs() const {
    return ArrayRef(operands).drop_back(inits);
  }
  ArrayRef<Operand> outputs() const {
    return ArrayRef(operands).take_back(inits);
  }

  /// The op up to its body, and what follows that.
  std::string opening(ArrayRef<std::string> values,
                      ArrayRef<std::string> types) const;
  std::string closing(ArrayRef<std::string> types) const;

  /// The text before `ins`, and after `outs`.
  std::string head, tail;
  Body body = Implied;
  bool listsResults = true;
  std::vector<Operand> operands;
  size_t inits = 1;
  /// For each loop.
  Sizes extents;
  std::vector<bool> reduces;
};

/// One that verifies. It is fatal if there seems to be none. If `uniform`, the
/// operands tend to have one element type.
LinalgForm randomForm(const RegisteredLinalgOp &op, Random &random,
                      bool uniform);

} // namespace mlir::assist

#endif
