// The arguments of one call, as a recipe from which their data follows.

#ifndef MLIR_ASSIST_TRANSFORMS_EXECUTION_INPUT_H
#define MLIR_ASSIST_TRANSFORMS_EXECUTION_INPUT_H

#include "transforms/execution/Kernel.h"

namespace mlir::assist {

/// The most bytes in the arguments of one call.
constexpr int64_t kMaxInputBytes = int64_t(1) << 30;

struct Input {
  struct Argument {
    Shape shape;
    /// The bits of each element, or one value for all. If empty, they come from
    /// the seed.
    SmallVector<uint64_t, 1> values;
    /// Whether the user chose the shape, or a scalar's value.
    bool given = false;
  };

  /// Where seeded elements lie. Many functions take only some: a divisor is not
  /// zero, and an index is small.
  enum Range { Signed, Positive, Tiny };

  /// Overrides arguments with the user's `text`, such as `3, 5x7, _, [1, 2]`.
  llvm::Error applyText(const Signature &signature, StringRef text);

  bool fitsInMemory(const Signature &signature) const;
  std::vector<Array> materialize(const Signature &signature) const;

  /// "%n = 3, %x: 5x7". `withData` adds the elements of small arguments.
  std::string describe(const Signature &signature, bool withData) const;

  std::vector<Argument> arguments;
  Range range = Signed;
  uint64_t seed = 0;
};

} // namespace mlir::assist

#endif
