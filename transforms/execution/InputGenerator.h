// Invents the sizes and integer arguments of inputs.
//
// Which sizes must agree is not worked out from the code. An input is run, and
// a failed check names the size to mend, which serves for every op alike.

#ifndef MLIR_ASSIST_TRANSFORMS_EXECUTION_INPUTGENERATOR_H
#define MLIR_ASSIST_TRANSFORMS_EXECUTION_INPUTGENERATOR_H

#include "transforms/execution/Input.h"
#include "transforms/execution/Random.h"
#include "transforms/execution/Runtime.h"

namespace mlir::assist {

class InputGenerator {
public:
  InputGenerator(const Kernel &kernel, uint64_t seed);

  /// Whether inputs can differ in more than their elements.
  bool hasChoices() const { return !slots.empty(); }

  /// How many ranges of elements are worth trying. Inputs take them in turn.
  size_t rangeCount() const;

  /// The first inputs are plain ones of several sizes, and the rest mix edge
  /// values.
  Input next();
  /// Every size and upper bound is `size`, and loops go from 0 by 1.
  Input plain(int64_t size);
  /// A size for `plain` that is worth timing.
  int64_t largeSize() const;

  /// Variants of the most varied of some valid inputs, each long in one
  /// dimension. Small ones never enter the main loop of tiled or vector code.
  std::vector<Input> stretched(ArrayRef<Input> inputs) const;

  /// Changes `input` so that it may get past `fault`. False if nothing would.
  bool mend(Input &input, const Fault &fault);

private:
  enum class Role { Size, Number, LowerBound, UpperBound, Step };

  /// A dynamic size or an integer argument.
  struct Slot {
    unsigned argument, dimension;
    Role role;
  };

  static Role roleOf(Value value);
  Input blank();
  Input mixed();
  int64_t get(const Input &input, Slot slot) const;
  void set(Input &input, Slot slot, int64_t value) const;

  const Signature &signature;
  Random random;
  std::vector<Slot> slots;
  /// Small sizes, and the neighbours of the code's own constants.
  std::vector<int64_t> sizes;
  size_t dynamicRank = 1;
  /// Whether an integer may lose bits, which small ones would not show.
  bool convertsIntegers = false;
  size_t count = 0;
};

} // namespace mlir::assist

#endif
